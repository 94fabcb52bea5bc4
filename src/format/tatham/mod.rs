//! Game IDs of Simon Tatham's Mines: `W[xH][nN][a]:[x,y,][m|u]HEX`, one a line, bare or in a link.

#[cfg(feature = "tatham")]
mod mask;
mod saved;

pub(super) use saved::is_saved;

use alloc::vec::Vec;

use super::error::{ReadErrorKind, WriteError};
use super::hex;
use super::kind::{Board, Format};
use super::options::Quota;
use super::output::Output;
use super::text::{self, Fault, Lines, expected, split_digits};
use crate::geometry::{Pos, Size};
use crate::layout::{MineLayout, Shape};
use crate::memory;

const ID: &str = "a game ID, such as 4x3n1:0,2,u100";
/// His program wants room for a 3×3 opening, and for a mine beside it.
const FEWEST_SAFE_CELLS: u64 = 9;
const LONGEST_SIDE: usize = 32767;
const MOST_CELLS: u64 = (1 << 28) - 1;

/// A line that has the outline of a game ID.
struct Id<'a> {
    cols: u64,
    rows: u64,
    /// All from the `:` or `#` on.
    rest: &'a str,
    /// Whether it is bare and states both sides, which no title does by chance.
    is_full: bool,
}

/// Whether a line is a game ID, even where rows follow it.
pub(super) fn is_full_id(line: &str) -> bool {
    id(line).is_some_and(|id| id.is_full)
}

pub(super) fn is_any_id(line: &str) -> bool {
    id(line).is_some()
}

fn id(line: &str) -> Option<Id<'_>> {
    let line = text::content(line);
    let in_link =
        line.split_once('#').filter(|(address, _)| address.contains(['/', '.'])).map(|it| it.1);
    let content = in_link.map_or(line, |id| id.split([' ', ')', '>']).next().unwrap_or(id));
    let (parameters, rest) = content.split_at(content.find([':', '#', '%'])?);
    let (cols, rows, is_square) = size(parameters)?;
    // "9x9:", "9x9: 10 mines" and "12:30" are titles.
    let is_of_id = |c: char| c.is_ascii_hexdigit() || " ,mMuU".contains(c);
    let is_title = rest.len() == 1
        || (rest[1..].starts_with(' ') && !rest[1..].chars().all(is_of_id))
        || (is_square
            && rest[1..].len() as u64 != (cols.saturating_mul(rows)).div_ceil(4)
            && rest[1..].bytes().all(|it| it.is_ascii_digit())
            && !rest.starts_with('#'));
    let is_full = in_link.is_none() && !is_square && !rest.starts_with('%');
    (!is_title).then_some(Id { cols, rows, rest, is_full })
}

/// The columns and rows of some parameters, and whether they give only one side. A count of
/// mines among them is a setting, which his program never compares with the board.
fn size(parameters: &str) -> Option<(u64, u64, bool)> {
    let (cols, rest) = split_digits(parameters);
    let height = rest.strip_prefix(['x', 'X']).map(split_digits);
    let (rows, mut options) = height.unwrap_or((cols, rest));
    while !options.is_empty() {
        options = split_digits(options.strip_prefix(|c| "nNaAxXyY".contains(c))?).1;
    }
    Some((text::whole_number(cols)?, text::whole_number(rows)?, height.is_none()))
}

pub(super) fn read(text: &str, quota: &mut Quota) -> Result<Vec<Board>, Fault> {
    if is_saved(text) {
        return Ok(alloc::vec![saved::read(text, quota)?]);
    }
    let (mut lines, mut boards) = (Lines::new(text), Vec::new());
    // Above a full ID, a short one is a title such as a time of day.
    let has_full = lines.clone().any(is_full_id);
    let (mut line, _) = lines.header(ID, |line| id(line).filter(|id| id.is_full || !has_full))?;
    loop {
        memory::push(&mut boards, read_line(line, quota)?)?;
        if lines.is_finished() {
            return Ok(boards);
        }
        // Below the first ID, a line that is none may be one with a typo.
        line = text::content(lines.next().unwrap_or_default());
    }
}

fn read_line(line: &str, quota: &mut Quota) -> Result<Board, Fault> {
    let decoded = text::rewrite(line, "%", |rest| {
        let (digits, rest) = rest.split_at_checked(2)?;
        Some((Some(u8::from_str_radix(digits, 16).ok().filter(u8::is_ascii)?.into()), rest))
    })?;
    let read = id(&decoded).ok_or(expected(&decoded, ID)).and_then(|id| {
        let seed = id.rest.starts_with('#').then(|| Fault::new(id.rest, ReadErrorKind::SeedOnly));
        seed.map_or_else(
            || board(&decoded, [id.rows, id.cols], id.rest, id.rest[1..].trim_start(), quota),
            Err,
        )
    });
    read.map_err(
        |fault| if decoded.as_ptr() == line.as_ptr() { fault } else { fault.moved_to(line) },
    )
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
    if size.area() == FEWEST_SAFE_CELLS {
        return Err(WriteError::TooFewSafeCells { format, min: FEWEST_SAFE_CELLS + 1 });
    }
    if size.rows.max(size.cols) > LONGEST_SIDE || size.area() > MOST_CELLS {
        let cols = size.cols.min(LONGEST_SIDE);
        let max = Size::new(LONGEST_SIDE.min((MOST_CELLS / cols as u64) as usize), cols);
        return Err(WriteError::TooLarge { format, size, max });
    }
    write!(file, "{}x{}", size.cols, size.rows)?;
    match layout.mine_count() {
        // His program refuses `n0`, but takes an empty board without a count.
        0 => file.push(b":")?,
        count => write!(file, "n{count}:")?,
    }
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

/// The board of a `description`, whose size stands at `header`. A seed is reported at `mark`.
fn board(
    header: &str,
    [rows, cols]: [u64; 2],
    mark: &str,
    description: &str,
    quota: &mut Quota,
) -> Result<Board, Fault> {
    if description.starts_with(['r', 'R']) {
        return Err(Fault::new(mark, ReadErrorKind::SeedOnly));
    }
    let shape = quota.claim(rows, cols).map_err(|kind| Fault::new(header, kind))?;
    let Some((click, bitmap)) = description.rsplit_once(',') else {
        return Ok(layout(description, shape)?.into());
    };
    let layout = layout(bitmap.trim_start(), shape)?;
    let [col, row] = text::whole_numbers(click.split(','))
        .ok_or(expected(click, "the first click as `x,y,`"))?;
    let pos = Pos::from((row, col));
    layout
        .size()
        .locate(pos)
        .map_err(|error| Fault::new(click, ReadErrorKind::OutOfBounds(error)))?;
    if layout.is_mine(pos) == Some(true) {
        return Err(expected(click, "a first click on a safe cell, not on a mine"));
    }
    Ok(Board { layout, start: Some(pos) })
}

/// The mines of `[m|u]HEX`.
fn layout(bitmap: &str, shape: Shape) -> Result<MineLayout, Fault> {
    let size = shape.size();
    let digits = bitmap.strip_prefix(['m', 'M', 'u', 'U']).unwrap_or(bitmap);
    if let Some(stray) = digits.matches(|c: char| !c.is_ascii_hexdigit()).next() {
        return Err(expected(stray, "a hexadecimal digit"));
    }
    Fault::count(digits, "hexadecimal digits", size.area().div_ceil(4), digits.len() as u64)?;
    let mut bytes = hex::bytes(digits.chars())?;
    if bytes.last().is_some_and(|last| last & padding(size.area()) != 0) {
        return Err(expected(&digits[digits.len() - 1..], "no bit past the last cell"));
    }
    if bitmap.starts_with(['m', 'M']) {
        unmask(&mut bytes, size.area()).map_err(|kind| Fault::new(bitmap, kind))?;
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
