//! Board links: `?b=SIZE&m=MINES`, with five cells to a digit of base 32, the high bit first.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::error::WriteError;
use super::kind::{Board, Format};
use super::pasted::Document;
use crate::file::text::{self, Fault, expected};
use crate::file::{Output, Quota, bitmap};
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
    let (mut boards, mut quota) = (Vec::new(), document.quota());
    for line in document.own_lines("a link such as ?b=54&m=g0g1", is_link)? {
        memory::push(&mut boards, document.stated.board(layout(line, &mut quota)?, None)?)?;
    }
    Ok(boards)
}

fn layout(line: &str, quota: &mut Quota) -> Result<MineLayout, Fault> {
    let (size, digits) = (parameter(line, "b=").unwrap_or(line), parameter(line, "m="));
    let [cols, rows] = match size.as_bytes() {
        &[level @ b'1'..=b'3'] => {
            let level = LEVELS[usize::from(level - b'1')];
            [level.cols as u64, level.rows as u64]
        }
        _ => <[&str; 2]>::from(size.split_at(size.len() / 2))
            .map(|side| text::whole_number(side).unwrap_or(0)),
    };
    let shape = quota.claim(rows, cols).map_err(|kind| Fault::new(size, kind))?;
    // The websites take missing digits for safe cells, so a truncated link gives them a different
    // board. Here it is refused, and only a link with no `m` at all has no mines.
    let after_size = line[text::offset(line, size) + size.len()..].trim_end();
    let is_truncated = ["&", "&m"].iter().any(|end| end.eq_ignore_ascii_case(after_size));
    if let Some(digits) = digits.or(is_truncated.then_some(&after_size[..0])) {
        let wanted = (rows * cols).div_ceil(5);
        Fault::count(digits, "digits for the mines", wanted, digits.len() as u64)?;
    } else if rows.max(cols) > MAX.rows as u64 {
        return Err(expected(size, "sides of at most 100 in a link without mines"));
    }
    let digits = digits.unwrap_or_default();
    if let Some(stray) = digits.matches(|c: char| !c.is_digit(32)).next() {
        return Err(expected(stray, "a digit from 0 to 9 or a to v"));
    }
    let values = digits.chars().filter_map(|c| Some(c.to_digit(32)? as u8));
    if values.clone().next_back().is_some_and(|last| last & bitmap::padding(rows * cols, 5) != 0) {
        return Err(expected(&digits[digits.len() - 1..], "no bit past the last cell"));
    }
    Ok(bitmap::layout(shape, values, 5)?)
}

pub(super) fn write(layout: &MineLayout, file: &mut Output) -> Result<(), WriteError> {
    let size = layout.size();
    // A reader splits the digits of a size in half, so a width of one digit allows 99 rows at most.
    let max = if size.cols < 10 { Size::new(99, 9) } else { MAX };
    if size.rows > max.rows || size.cols > max.cols {
        return Err(WriteError::TooLarge { format: Format::Link, size, max });
    }
    match LEVELS.iter().position(|&level| level == size) {
        Some(level) => write!(file, "?b={}&m=", level + 1)?,
        None => write!(file, "?b={}{:02$}&m=", size.cols, size.rows, size.cols.to_string().len())?,
    }
    for digit in bitmap::digits(layout, 5) {
        write!(file, "{}", char::from_digit(digit.into(), 32).unwrap_or('0'))?;
    }
    Ok(file.push(b"\n")?)
}
