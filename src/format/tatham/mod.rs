//! The game IDs and saved games of Simon Tatham's Mines.
//!
//! An ID is parameters and a description of the mines, `W[xH][nN][a]:[x,y,][m|u]HEX`. It stands on
//! a line of its own, bare or in a link. A `.sav` file has both in records `KEY:length:value`.

#[cfg(feature = "tatham")]
mod mask;

use alloc::vec::Vec;

use super::error::WriteError;
use super::kind::{Board, Format};
use super::pasted::Document;
use crate::file::text::{self, split_digits};
use crate::file::{Fault, Output, Quota, ReadErrorKind, expected, hex, packed};
use crate::geometry::{Pos, Size};
use crate::layout::{MineLayout, Shape};
use crate::memory;

const ID: &str = "a game ID, such as 4x3n1:0,2,u100";

/// A line that has the form of a game ID.
struct GameId<'a> {
    cols: u64,
    rows: u64,
    /// The rest of the line, from the `:`, `#` or `%` on.
    rest: &'a str,
    /// Whether it stands outside a link and states both sides. No title does that by chance.
    is_full: bool,
}

/// Whether a line is so clearly a game ID that it counts as one even if rows follow it.
pub(super) fn is_full_id(line: &str) -> bool {
    id(line).is_some_and(|id| id.is_full)
}

pub(super) fn is_any_id(line: &str) -> bool {
    id(line).is_some()
}

fn id(line: &str) -> Option<GameId<'_>> {
    let line = text::content(line);
    let in_link =
        line.split_once('#').filter(|(address, _)| address.contains(['/', '.'])).map(|it| it.1);
    let content = in_link.map_or(line, |id| id.split([' ', ')', '>']).next().unwrap_or(id));
    let (parameters, rest) = content.split_at(content.find([':', '#', '%'])?);
    let (cols, rows, is_square) = size(parameters)?;
    // "9x9:", "9x9: 10 mines" and "12:30" are titles.
    let is_of_id =
        |c: char| c.is_ascii_hexdigit() || matches!(c, ' ' | ',' | 'm' | 'M' | 'u' | 'U');
    let is_title = rest.len() == 1
        || (rest[1..].starts_with(' ') && !rest[1..].chars().all(is_of_id))
        || (is_square
            && rest[1..].len() as u64 != (cols.saturating_mul(rows)).div_ceil(4)
            && rest[1..].bytes().all(|it| it.is_ascii_digit())
            && !rest.starts_with('#'));
    let is_full = in_link.is_none() && !is_square && !rest.starts_with('%');
    (!is_title).then_some(GameId { cols, rows, rest, is_full })
}

pub(super) fn read_ids(document: &Document<'_>) -> Result<Vec<Board>, Fault> {
    // A line with a colon before a digit, `u` or `m` and no space may be an ID with a typo.
    let may_be_id = |line: &str| {
        let (size, rest) = text::content(line).split_once(':').unwrap_or_default();
        is_any_id(line)
            || (size.contains(|c: char| c.is_ascii_digit())
                && rest.starts_with(|c: char| {
                    c.is_ascii_digit() || matches!(c, 'u' | 'm' | 'U' | 'M')
                })
                && !size.contains(' '))
    };
    document.read_lines(ID, may_be_id, read_line)
}

fn read_line(line: &str, quota: &mut Quota) -> Result<Board, Fault> {
    let line = text::content(line);
    let decoded = text::rewrite(line, "%", |rest| {
        let (digits, rest) = rest.split_at_checked(2)?;
        Some((Some(u8::from_str_radix(digits, 16).ok().filter(u8::is_ascii)?.into()), rest))
    })?;
    let read = match id(&decoded) {
        None => Err(expected(&*decoded, ID)),
        Some(id) if id.rest.starts_with('#') => Err(Fault::new(id.rest, ReadErrorKind::SeedOnly)),
        Some(id) => board(&decoded, [id.rows, id.cols], id.rest, id.rest[1..].trim_start(), quota),
    };
    // A place in a decoded copy does not exist in the file, so the fault points at the whole line.
    if decoded.as_ptr() == line.as_ptr() {
        read
    } else {
        read.map_err(|fault| fault.moved_to(line))
    }
}

pub(super) fn is_saved(text: &str) -> bool {
    text::after(text.trim_start_matches(text::is_space), "SAVEFILE:").is_some()
}

pub(super) fn read_saved(text: &str, quota: &mut Quota) -> Result<Board, Fault> {
    let [mut game, mut parameters, mut description, mut private] = [None; 4];
    let mut rest = text.trim_start_matches(text::is_space);
    while !rest.is_empty() {
        let (key, value, after) =
            record(rest).ok_or(expected(rest, "a record `KEY:length:value`"))?;
        match &*key.trim_end().to_ascii_uppercase() {
            "GAME" => game = Some(value),
            // `PARAMS` is the setting for the next game, and may differ from this.
            "CPARAMS" => parameters = Some(value),
            "DESC" => description = Some(value),
            "PRIVDESC" => private = Some(value),
            _ => {}
        }
        rest = after.trim_start();
    }
    if !game.is_some_and(|game| game.eq_ignore_ascii_case("Mines")) {
        return Err(expected(game.unwrap_or(text), "a saved game of Mines, not of another puzzle"));
    }
    let (parameters, description) =
        parameters.zip(description).ok_or(expected(text, "the records `CPARAMS` and `DESC`"))?;
    let (cols, rows, _) = size(parameters).ok_or(expected(parameters, "a size such as 9x9n10"))?;
    let mut board = board(parameters, [rows, cols], description, description, quota)?;
    // Tatham's loader takes the mines from `PRIVDESC`, and the first click from `DESC`.
    if let Some(private) = private {
        board.layout = layout(private, board.layout.shape().clone())?;
        board.start = board.start.filter(|&pos| board.layout.is_mine(pos) == Some(false));
    }
    Ok(board)
}

/// The key, the value, and what follows.
fn record(text: &str) -> Option<(&str, &str, &str)> {
    let (key, rest) = text.split_once(':')?;
    let (len, rest) = rest.split_once(':')?;
    let (value, rest) = rest.split_at_checked(len.parse().ok()?)?;
    (key.len() <= 8).then_some((key, value, rest))
}

/// The columns and rows of some parameters, and whether they give only one side. A count of
/// mines among them is a setting, which Tatham's program never compares with the board.
fn size(parameters: &str) -> Option<(u64, u64, bool)> {
    let (cols, rest) = split_digits(parameters);
    let height = rest.strip_prefix(['x', 'X']).map(split_digits);
    let (rows, mut options) = height.unwrap_or((cols, rest));
    while !options.is_empty() {
        options = split_digits(options.strip_prefix(['n', 'N', 'a', 'A', 'x', 'X', 'y', 'Y'])?).1;
    }
    Some((text::whole_number(cols)?, text::whole_number(rows)?, height.is_none()))
}

/// The board of a `description`. A fault in the size is reported at `header`, and a description
/// that is only a seed at `mark`.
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
    let shape = quota.claim_at(header, rows, cols)?;
    let Some((click, mines)) = description.rsplit_once(',') else {
        return Ok(layout(description, shape)?.into());
    };
    let layout = layout(mines.trim_start(), shape)?;
    let [col, row] =
        text::numbers_between(click, &[',']).ok_or(expected(click, "the first click as `x,y,`"))?;
    let pos = Pos::from((row, col));
    layout.size().locate(pos).map_err(|it| Fault::new(click, ReadErrorKind::OutOfBounds(it)))?;
    if layout.is_mine(pos) == Some(true) {
        return Err(expected(click, "a first click on a safe cell, not on a mine"));
    }
    Ok(Board { layout, start: Some(pos) })
}

/// The mines of `[m|u]HEX`.
fn layout(mines: &str, shape: Shape) -> Result<MineLayout, Fault> {
    let cells = shape.size().area();
    let digits = mines.strip_prefix(['m', 'M', 'u', 'U']).unwrap_or(mines);
    if let Some(stray) = digits.matches(|c: char| !c.is_ascii_hexdigit()).next() {
        return Err(expected(stray, "a hexadecimal digit"));
    }
    Fault::count(digits, "hexadecimal digits", cells.div_ceil(4), digits.len() as u64)?;
    let bytes = hex::bytes(digits.chars())?;
    if bytes.last().is_some_and(|last| last & packed::padding(cells, 8) != 0) {
        return Err(expected(&digits[digits.len() - 1..], "no bit past the last cell"));
    }
    let bytes = match mines.starts_with(['m', 'M']) {
        #[cfg(feature = "tatham")]
        true => mask::remove(bytes, cells),
        #[cfg(not(feature = "tatham"))]
        true => return Err(Fault::new(mines, ReadErrorKind::Masked)),
        false => bytes,
    };
    packed::from_digits(shape, &bytes, 8)
}

/// His program wants room for a 3×3 opening, and for a mine beside it.
const FEWEST_SAFE_CELLS: u64 = 9;
const LONGEST_SIDE: usize = 32767;
const MOST_CELLS: u64 = (1 << 28) - 1;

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
    write!(file, "{}x{}", size.cols, size.rows);
    match layout.mine_count() {
        // His program refuses `n0`, but takes an empty board without a count.
        0 => file.push(b":"),
        count => write!(file, "n{count}:"),
    }
    if let Some(pos) = start {
        write!(file, "{},{},", pos.col, pos.row);
    }
    let bytes = memory::collect(packed::digits(layout, 8))?;
    let (mark, bytes) = match format {
        #[cfg(feature = "tatham")]
        Format::TathamMasked => (b"m", mask::apply(bytes, size.area())),
        #[cfg(not(feature = "tatham"))]
        Format::TathamMasked => return Err(WriteError::Masked),
        _ => (b"u", bytes),
    };
    file.push(mark);
    for (digit, _) in hex::digits(&bytes).zip(0..size.area().div_ceil(4)) {
        file.push(&[digit]);
    }
    writeln!(file);
    Ok(())
}
