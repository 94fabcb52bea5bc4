//! Board links: `?b=SIZE&m=MINES`, with five cells to a digit of base 32, the high bit first.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::error::WriteError;
use super::kind::{Board, Format};
use super::pasted::Document;
use crate::file::{Fault, Output, Quota, expected, packed, text};
use crate::geometry::Size;
use crate::layout::MineLayout;
use crate::memory;

/// The sizes that `b=1`, `b=2` and `b=3` stand for.
const LEVELS: [Size; 3] = [Size::new(9, 9), Size::new(16, 16), Size::new(16, 30)];
/// The largest size that the websites accept. It also limits a link that lists no mines.
const MAX: Size = Size::new(100, 100);

/// The letters and digits of a parameter, which may stand after a `#`, or alone.
fn parameter<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let value = text::content(line).split(['?', '&']).find_map(|pair| text::after(pair, name))?;
    value.split(|c: char| !c.is_ascii_alphanumeric()).next()
}

pub(super) fn is_link(line: &str) -> bool {
    parameter(line, "b=").and_then(text::whole_number).is_some()
}

pub(super) fn read(document: &Document<'_>) -> Result<Vec<Board>, Fault> {
    document.read_lines("a link such as ?b=54&m=g0g1", is_link, board)
}

fn board(line: &str, quota: &mut Quota) -> Result<Board, Fault> {
    let (size, digits) = (parameter(line, "b=").unwrap_or(line), parameter(line, "m="));
    let (cols, rows) = size.split_at(size.len() / 2);
    let (cols, rows) = match text::whole_number(rows).unwrap_or(0) {
        level @ 1..=3 if cols.is_empty() => {
            let level = LEVELS[level as usize - 1];
            (level.cols as u64, level.rows as u64)
        }
        rows => (text::whole_number(cols).unwrap_or(0), rows),
    };
    let shape = quota.claim_at(size, rows, cols)?;
    // The websites take missing digits for safe cells, so a truncated link gives them a different
    // board. Here it is refused, and only a link with no `m` at all has no mines.
    let after_size = line[text::offset(line, size) + size.len()..].trim_end();
    let is_truncated = text::is_any(after_size, &["&", "&m"]);
    if let Some(digits) = digits.or(is_truncated.then_some(&after_size[..0])) {
        let wanted = (rows * cols).div_ceil(5);
        Fault::count(digits, "digits for the mines", wanted, digits.len() as u64)?;
    } else if rows.max(cols) > MAX.rows as u64 {
        return Err(expected(size, "sides of at most 100 in a link without mines"));
    }
    let (digits, mut values) = (digits.unwrap_or_default(), Vec::new());
    for digit in text::symbols(digits) {
        let Ok(value) = u8::from_str_radix(digit, 32) else {
            return Err(expected(digit, "a digit from 0 to 9 or a to v"));
        };
        memory::push(&mut values, value)?;
    }
    if values.last().is_some_and(|last| last & packed::padding(rows * cols, 5) != 0) {
        return Err(expected(&digits[digits.len() - 1..], "no bit past the last cell"));
    }
    Ok(packed::from_digits(shape, &values, 5)?.into())
}

pub(super) fn write(layout: &MineLayout, file: &mut Output) -> Result<(), WriteError> {
    let size = layout.size();
    // A reader splits the digits of a size in half, so a width of one digit allows 99 rows at most.
    let max = if size.cols < 10 { Size::new(99, 9) } else { MAX };
    if size.rows > max.rows || size.cols > max.cols {
        return Err(WriteError::TooLarge { format: Format::Link, size, max });
    }
    match LEVELS.iter().position(|&level| level == size) {
        Some(level) => write!(file, "?b={}&m=", level + 1),
        None => write!(file, "?b={}{:02$}&m=", size.cols, size.rows, size.cols.to_string().len()),
    }
    for digit in packed::digits(layout, 5) {
        write!(file, "{}", char::from_digit(digit.into(), 32).unwrap_or('0'));
    }
    writeln!(file);
    Ok(())
}

/// Links and Tatham's IDs both give a whole board in one line.
impl Document<'_> {
    /// Reads a board from each line that `is_own` accepts. It fails if there is none, or if any
    /// other line is a row.
    pub(super) fn read_lines(
        &self,
        what: &'static str,
        is_own: fn(&str) -> bool,
        read: fn(&str, &mut Quota) -> Result<Board, Fault>,
    ) -> Result<Vec<Board>, Fault> {
        if let Some(row) = self.rows().find(|row| !is_own(row)) {
            return Err(expected(text::content(row), what));
        }
        let (mut boards, mut quota) = (Vec::new(), self.quota());
        for line in self.lines.iter().filter(|line| is_own(line.text)) {
            memory::push(&mut boards, self.stated.board(read(line.text, &mut quota)?)?)?;
        }
        let first = self.lines.first().map_or("", |line| line.text);
        if boards.is_empty() { Err(expected(first, what)) } else { Ok(boards) }
    }
}
