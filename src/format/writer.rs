//! The one door out for board files.

use alloc::vec::Vec;

use super::error::WriteError;
use super::kind::{Board, Format};
use super::output::Output;
use super::{contest, link, mbf, mine, rawvf, tatham};
use crate::geometry::Pos;
use crate::layout::{MineLayout, Shape};
use crate::memory::OutOfMemory;
use crate::view::View;

/// Writes a layout as a file, in linear time. Every format but [`Format::Mbf`]
/// is ASCII text that ends with a newline.
///
/// # Errors
///
/// [`WriteError`] if the format cannot hold the board, or memory runs out.
pub fn write_layout(layout: &MineLayout, format: Format) -> Result<Vec<u8>, WriteError> {
    write([(layout, None)].into_iter(), format)
}

/// Writes boards as one file, in linear time. Contest text and Tatham's IDs
/// hold any number, the other formats one. Only Tatham's IDs keep a first click.
///
/// ```
/// use minegrid::format::{self, Board, Format};
///
/// let mut board = Board::from("...*\n....\n....".parse::<minegrid::MineLayout>()?);
/// board.start = Some((2, 0).into());
/// assert_eq!(format::write_boards(&[board], Format::Tatham)?, b"4x3n1:0,2,u100\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`WriteError`] if the format cannot hold the boards, or memory runs out.
pub fn write_boards(boards: &[Board], format: Format) -> Result<Vec<u8>, WriteError> {
    write(boards.iter().map(|board| (&board.layout, board.start)), format)
}

/// Writes a player's position as a `.mine` file, in linear time. The file does
/// not keep question marks, lives, or whether the next reveal is [protected](View::protection).
///
/// # Errors
///
/// [`WriteError`] if the board has holes or is not classic, the player does not know the mine
/// total, the view shows a mine or a wrong flag, or memory runs out.
pub fn write_snapshot(view: View<'_>) -> Result<Vec<u8>, WriteError> {
    let mut file = Output::default();
    check_shape(view.shape(), Format::Mine)?;
    mine::write_snapshot(view, &mut file)?;
    Ok(file.bytes)
}

fn write<'a>(
    boards: impl ExactSizeIterator<Item = (&'a MineLayout, Option<Pos>)>,
    format: Format,
) -> Result<Vec<u8>, WriteError> {
    let count = boards.len();
    let holds_several = matches!(format, Format::Contest | Format::Tatham | Format::TathamMasked);
    if count == 0 || (count > 1 && !holds_several) {
        return Err(WriteError::BoardCount { format, count });
    }
    let mut file = Output::default();
    for (layout, start) in boards {
        check_shape(layout.shape(), format)?;
        match format {
            Format::Plain => writeln!(file, "{layout}")?,
            Format::Exercism => file.layout(layout, b'*', b' ')?,
            Format::Contest => contest::write(layout, &mut file)?,
            Format::Mbf | Format::MbfHex => mbf::write(layout, format, &mut file)?,
            Format::Link => link::write(layout, &mut file)?,
            Format::Pasted => write_list(layout, &mut file)?,
            Format::Rawvf => rawvf::write(layout, &mut file)?,
            Format::Mine => mine::write_layout(layout, &mut file)?,
            Format::Tatham | Format::TathamMasked => {
                tatham::write(layout, start, format, &mut file)?;
            }
        }
    }
    if format == Format::Contest {
        file.push(contest::END)?;
    }
    Ok(file.bytes)
}

fn write_list(layout: &MineLayout, file: &mut Output) -> Result<(), OutOfMemory> {
    for pos in layout.size().positions() {
        if pos.col == 0 {
            file.push(if pos.row == 0 { b"[\"" } else { b"\",\n \"" })?;
        }
        file.push(if layout.is_mine(pos) == Some(true) { b"*" } else { b"." })?;
    }
    file.push(b"\"]\n")
}

/// Only our own text holds more than a classic rectangle.
fn check_shape(shape: &Shape, format: Format) -> Result<(), WriteError> {
    match shape.topology() {
        _ if format == Format::Plain => Ok(()),
        _ if shape.has_holes() => Err(WriteError::Holes { format }),
        topology if !topology.is_classic() => Err(WriteError::Topology { format, topology }),
        _ => Ok(()),
    }
}
