//! Game IDs of Simon Tatham's Mines: `WxH[nN][a]:[x,y,][m|u]HEX`, one a line.

#[cfg(feature = "tatham")]
mod mask;

use alloc::vec::Vec;

use super::reader::Quota;
use super::text::{self, Line, Lines};
use super::writer::Output;
use super::{Board, Format, ReadError, ReadErrorKind, WriteError, hex};
use crate::geometry::Pos;
use crate::layout::{MineLayout, Shape};
use crate::memory;

const ID: &str = "a game ID, such as 4x3n1:0,2,u100";
/// Tatham's program refuses an ID that leaves no room for a 3×3 opening.
const FEWEST_SAFE_CELLS: u64 = 9;

/// A line that has the outline of a game ID.
pub(super) struct Id<'a> {
    cols: u64,
    rows: u64,
    /// The digits of the mine count.
    mines: Option<&'a str>,
    /// All from the `:` or `#` on.
    rest: &'a str,
}

pub(super) fn id(line: Line<'_>) -> Option<Id<'_>> {
    let content = line.content();
    let (parameters, rest) = content.split_at(content.find([':', '#'])?);
    let (cols, parameters) = split_digits(parameters);
    let (rows, mut options) = split_digits(parameters.strip_prefix(['x', 'X'])?);
    let mut mines = None;
    while !options.is_empty() {
        let (digits, after) = split_digits(options.strip_prefix(|c| "nNaAxXyY".contains(c))?);
        if options.starts_with(['n', 'N']) {
            mines = Some(digits);
        }
        options = after;
    }
    // "9x9:" and "9x9: 10 mines" are titles.
    let is_of_id = |c: char| c.is_ascii_hexdigit() || " ,mMuU".contains(c);
    let is_title =
        rest.len() == 1 || (rest[1..].starts_with(' ') && !rest[1..].chars().all(is_of_id));
    let (cols, rows) = (text::whole_number(cols)?, text::whole_number(rows)?);
    (!is_title).then_some(Id { cols, rows, mines, rest })
}

pub(super) fn read(mut lines: Lines<'_>, quota: &mut Quota) -> Result<Vec<Board>, ReadError> {
    let mut boards = Vec::new();
    while boards.is_empty() || !lines.is_finished() {
        let (line, id) = match lines.peek() {
            // Below the first ID, a line that is none may be one with a typo.
            Some(line) if !boards.is_empty() => {
                lines.next();
                (line, id(line).ok_or_else(|| line.error(ReadErrorKind::Expected { what: ID }))?)
            }
            _ => lines.header(ID, id)?,
        };
        memory::push(&mut boards, board(line, &id, quota)?)?;
    }
    Ok(boards)
}

pub(super) fn write(
    layout: &MineLayout,
    start: Option<Pos>,
    format: Format,
    file: &mut Output,
) -> Result<(), WriteError> {
    let size = layout.size();
    if layout.safe_count() < FEWEST_SAFE_CELLS {
        return Err(WriteError::TooFewSafeCells { format, min: FEWEST_SAFE_CELLS });
    }
    write!(file, "{}x{}n{}:", size.cols, size.rows, layout.mine_count())?;
    if let Some(pos) = start {
        if layout.is_mine(pos) != Some(false) {
            return Err(WriteError::Start { pos });
        }
        write!(file, "{},{},", pos.col, pos.row)?;
    }
    let mut bitmap = memory::filled(size.area().div_ceil(8), 0)?;
    for pos in layout.mine_positions() {
        let (byte, bit) = locate(pos, size.cols);
        bitmap[byte] |= bit;
    }
    match format {
        #[cfg(feature = "tatham")]
        Format::TathamMasked => {
            mask::apply(&mut bitmap, size.area());
            file.push(b"m")?;
        }
        #[cfg(not(feature = "tatham"))]
        Format::TathamMasked => return Err(WriteError::Masked),
        _ => file.push(b"u")?,
    }
    let mut digits = hex::digits(&bitmap).zip(0..size.area().div_ceil(4));
    digits.try_for_each(|(digit, _)| file.push(&[digit]))?;
    Ok(file.push(b"\n")?)
}

fn board(line: Line<'_>, id: &Id<'_>, quota: &mut Quota) -> Result<Board, ReadError> {
    let expected = |part, what| line.place_of(part).error(ReadErrorKind::Expected { what });
    let description = id.rest[1..].trim_start();
    if id.rest.starts_with('#') || description.starts_with(['r', 'R']) {
        return Err(line.place_of(id.rest).error(ReadErrorKind::SeedOnly));
    }
    let shape = quota.claim(id.rows, id.cols).map_err(|kind| line.error(kind))?;
    let (click, bitmap) = match description.rsplit_once(',') {
        Some((click, bitmap)) => (Some(click), bitmap.trim_start()),
        None => (None, description),
    };
    let layout = layout(line, bitmap, shape)?;

    if let Some(digits) = id.mines {
        let stated = text::whole_number(digits).ok_or_else(|| expected(digits, "a mine count"))?;
        let found = layout.mine_count();
        if stated != found {
            let kind = ReadErrorKind::Count { what: "mines", stated, found };
            return Err(line.place_of(digits).error(kind));
        }
    }
    let Some(click) = click else { return Ok(layout.into()) };
    let [col, row] = text::whole_numbers(click.split(','))
        .ok_or_else(|| expected(click, "the first click as `x,y,`"))?;
    let pos = Pos::from((row, col));
    if let Err(error) = layout.size().locate(pos) {
        return Err(line.place_of(click).error(ReadErrorKind::OutOfBounds(error)));
    }
    if layout.is_mine(pos) == Some(true) {
        return Err(expected(click, "a first click on a safe cell, not on a mine"));
    }
    Ok(Board { layout, start: Some(pos) })
}

/// The mines of `[m|u]HEX`.
fn layout(line: Line<'_>, bitmap: &str, shape: Shape) -> Result<MineLayout, ReadError> {
    let error = |part, kind| Err(line.place_of(part).error(kind));
    let size = shape.size();
    let digits = bitmap.strip_prefix(['m', 'M', 'u', 'U']).unwrap_or(bitmap);
    if let Some(stray) = digits.matches(|c: char| !c.is_ascii_hexdigit()).next() {
        return error(stray, ReadErrorKind::Expected { what: "a hexadecimal digit" });
    }
    let (stated, found) = (size.area().div_ceil(4), digits.len() as u64);
    if stated != found {
        return error(digits, ReadErrorKind::Count { what: "hexadecimal digits", stated, found });
    }
    let mut bytes = hex::bytes(digits.chars())?;
    if bytes.last().is_some_and(|last| last & padding(size.area()) != 0) {
        let what = "no bit past the last cell";
        return error(&digits[digits.len() - 1..], ReadErrorKind::Expected { what });
    }
    if bitmap.starts_with(['m', 'M']) {
        unmask(&mut bytes, size.area()).map_err(|kind| line.place_of(bitmap).error(kind))?;
    }
    Ok(MineLayout::from_fn(shape, |pos| {
        let (byte, bit) = locate(pos, size.cols);
        bytes[byte] & bit != 0
    })?)
}

#[cfg(feature = "tatham")]
fn unmask(bitmap: &mut [u8], bits: u64) -> Result<(), ReadErrorKind> {
    mask::remove(bitmap, bits);
    Ok(())
}

#[cfg(not(feature = "tatham"))]
fn unmask(_: &mut [u8], _: u64) -> Result<(), ReadErrorKind> {
    Err(ReadErrorKind::Masked)
}

/// The byte and the bit of a cell: row by row, the high bit first.
fn locate(pos: Pos, cols: usize) -> (usize, u8) {
    let index = pos.row as u64 * cols as u64 + pos.col as u64;
    ((index / 8) as usize, 0x80 >> (index % 8))
}

/// The bits of the last byte that stand for no cell.
fn padding(bits: u64) -> u8 {
    (1 << (bits.wrapping_neg() % 8)) - 1
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}
