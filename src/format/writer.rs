//! The public functions that write board files.

use alloc::string::String;
use alloc::vec::Vec;

use super::error::WriteError;
use super::kind::{Board, Format};
use super::spoilers::MESSAGE_CELLS;
use super::{labelled, link, mbf, mine, rawvf, spoilers, tatham};
use crate::file::Output;
use crate::geometry::{Pos, Size};
use crate::layout::{MineLayout, Shape};
use crate::memory;
use crate::view::View;

/// Writes a layout as a file, in linear time. Every format but [`Format::Mbf`]
/// is ASCII text that ends with a newline.
///
/// # Errors
///
/// [`WriteError`] if the format cannot hold the board, or memory runs out.
pub fn write_layout(layout: &MineLayout, format: Format) -> Result<Vec<u8>, WriteError> {
    write(&[(layout, None)], format)
}

/// Writes boards as one file, in linear time. Contest text and Tatham's IDs
/// hold any number, the other formats one. A format that has no place for a
/// [first click](Board::start) refuses a board that has one.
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
    write(&memory::collect(boards.iter().map(|board| (&board.layout, board.start)))?, format)
}

/// Writes [`Format::Spoilers`] as chat messages that each fit in Discord, in linear time. A message
/// has whole rows, and at most 99 cells. Joined by newlines, they read back as the board.
///
/// # Errors
///
/// [`WriteError`] if the format cannot hold the board, a row has more than 99 cells, or memory runs
/// out.
pub fn write_spoiler_messages(board: &Board) -> Result<Vec<String>, WriteError> {
    let (format, size) = (Format::Spoilers, board.layout.size());
    check(&board.layout, board.start, format, 1)?;
    if size.cols > MESSAGE_CELLS {
        let max = Size::new(size.rows, MESSAGE_CELLS);
        return Err(WriteError::TooLarge { format, size, max });
    }
    Ok(spoilers::messages(&board.layout, board.start)?)
}

/// Writes a player's position as a `.mine` file, which other programs read.
///
/// # Errors
///
/// As [`write_snapshot_as`] with [`Format::Mine`].
pub fn write_snapshot(view: View<'_>) -> Result<Vec<u8>, WriteError> {
    write_snapshot_as(view, Format::Mine)
}

/// Writes a player's position, in linear time. What is written reads back equal.
///
/// ```
/// use minegrid::format::{self, Format};
///
/// let mut game = minegrid::Minefield::from_layout("..*.".parse()?);
/// game.reveal((0, 0))?;
/// let text = format::write_snapshot_as(game.view(), Format::Labelled)?;
/// assert!(text.ends_with(b"0 | 0 1 . .\n"));
/// assert_eq!(format::read_snapshot(&text)?.view(), game.view());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`WriteError`] if the format cannot hold the position, or memory runs out.
/// [`Format::Labelled`] holds every one. [`Format::Mine`] holds only numbers, flags, covered
/// cells and the total, on a classic rectangle. The other formats hold no position.
pub fn write_snapshot_as(view: View<'_>, format: Format) -> Result<Vec<u8>, WriteError> {
    let mut file = Output::default();
    match format {
        Format::Labelled => labelled::write_position(view, &mut file),
        Format::Mine => {
            check_shape(view.shape(), format)?;
            mine::write_position(view, &mut file)?;
        }
        _ => {
            let what = "a player's position";
            return Err(WriteError::CannotHold { format, what, fits_labelled: true });
        }
    }
    Ok(file.finish()?)
}

fn write(boards: &[(&MineLayout, Option<Pos>)], format: Format) -> Result<Vec<u8>, WriteError> {
    let count = boards.len();
    let holds_several = matches!(format, Format::Contest | Format::Tatham | Format::TathamMasked);
    if count == 0 || (count > 1 && !holds_several) {
        return Err(WriteError::BoardCount { format, count });
    }
    let mut file = Output::default();
    for &(layout, start) in boards {
        check(layout, start, format, count)?;
        match format {
            Format::Plain => {
                writeln!(file, "{layout}");
                labelled::write_start(start, &mut file);
            }
            Format::Labelled => labelled::write_layout(layout, start, &mut file),
            Format::Spoilers if layout.size().area() > MESSAGE_CELLS as u64 => {
                return Err(WriteError::SeveralMessages);
            }
            Format::Spoilers => writeln!(file, "{}", spoilers::messages(layout, start)?[0]),
            Format::Exercism => file.layout(layout, b'*', b' '),
            Format::Contest => {
                writeln!(file, "{} {}", layout.size().rows, layout.size().cols);
                file.layout(layout, b'*', b'.');
            }
            Format::Mbf | Format::MbfHex => mbf::write(layout, format, &mut file)?,
            Format::Link => link::write(layout, &mut file)?,
            Format::Pasted => write_list(layout, &mut file),
            Format::Rawvf => rawvf::write(layout, &mut file)?,
            Format::Mine => mine::write_layout(layout, &mut file),
            Format::Tatham | Format::TathamMasked => {
                tatham::write(layout, start, format, &mut file)?;
            }
        }
    }
    if format == Format::Contest {
        file.push(b"0 0\n");
    }
    Ok(file.finish()?)
}

fn write_list(layout: &MineLayout, file: &mut Output) {
    for pos in layout.size().positions() {
        if pos.col == 0 {
            file.push(if pos.row == 0 { b"[\"" } else { b"\",\n \"" });
        }
        file.push(if layout.is_mine(pos) == Some(true) { b"*" } else { b"." });
    }
    file.push(b"\"]\n");
}

/// Only this crate's own text formats hold holes or a topology.
fn check_shape(shape: &Shape, format: Format) -> Result<(), WriteError> {
    match shape.topology() {
        _ if matches!(format, Format::Plain | Format::Labelled) => Ok(()),
        _ if shape.has_holes() => Err(WriteError::Holes { format }),
        topology if !topology.is_classic() => Err(WriteError::Topology { format, topology }),
        _ => Ok(()),
    }
}

/// Fails if `format` cannot hold the shape or the first click of this one of `count` boards.
fn check(
    layout: &MineLayout,
    start: Option<Pos>,
    format: Format,
    count: usize,
) -> Result<(), WriteError> {
    use Format::{Labelled, Plain, Spoilers, Tatham, TathamMasked};

    check_shape(layout.shape(), format)?;
    let Some(pos) = start else { return Ok(()) };
    let is_safe = layout.is_mine(pos) == Some(false);
    if !matches!(format, Plain | Labelled | Spoilers | Tatham | TathamMasked) {
        let fits_labelled = is_safe && count == 1;
        return Err(WriteError::CannotHold { format, what: "a first click", fits_labelled });
    }
    if is_safe { Ok(()) } else { Err(WriteError::Start { pos }) }
}
