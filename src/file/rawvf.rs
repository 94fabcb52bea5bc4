//! What RAWVF holds as a board file and as a replay: `Key: value` lines, `Board:` and the rows.

use super::fault::{Fault, expected};
use super::limits::Quota;
use super::text::{self, Lines, value};
use crate::layout::MineLayout;

pub(crate) const SAME_VALUE: &str = "the same value as this key has above";

pub(crate) fn is_rawvf(text: &str) -> bool {
    take_first_keys(&mut Lines::new(text)).len() < text.len()
}

/// An event is a time and then a name. Some programs write no `Events:` line above the events.
fn is_event(line: &str) -> bool {
    let mut fields = text::fields(line);
    fields.next().is_some_and(|time| time.parse::<f64>().is_ok())
        && fields.next().is_some_and(|name| name.starts_with(char::is_alphabetic) && name.len() > 1)
}

/// The board whose `Board:` line is `start`, and whose rows are next in `lines`.
pub(crate) fn board(
    keys: &str,
    start: &str,
    lines: &mut Lines<'_>,
    quota: &mut Quota,
) -> Result<MineLayout, Fault> {
    let body = lines.take_until(|line| line.contains(':') || is_event(line));
    let required = |key, what| number(keys, key)?.ok_or(expected(start, what));
    let (_, cols) = required("width", "a `Width:` line above `Board:`")?;
    let (height, rows) = required("height", "a `Height:` line above `Board:`")?;
    let shape = quota.claim_at(height, rows, cols)?;
    let body = Lines::new(body).filter(|line| !text::is_blank(line) && !text::is_comment(line));
    for row in body.clone() {
        Fault::row(row, "*0.", shape.size().cols)?;
    }
    Fault::count(height, "rows", rows, body.clone().count() as u64)?;
    let mut symbols = body.flat_map(text::symbols);
    let layout = MineLayout::from_fn(shape, |_| symbols.next() == Some("*"))?;
    if let Some((place, stated)) = number(keys, "mines")? {
        Fault::count(place, "mines", stated, layout.mine_count())?;
    }
    Ok(layout)
}

/// Splits off the lines above the first `Board:` that follows a `Width:` or `Height:`. Both are
/// required, since either alone may be the title of pasted rows.
pub(crate) fn take_first_keys<'a>(lines: &mut Lines<'a>) -> &'a str {
    let mut has_size = false;
    lines.take_until(|line| {
        has_size |= value(line, "width").or(value(line, "height")).is_some();
        has_size && starts_board(line)
    })
}

pub(crate) fn starts_board(line: &str) -> bool {
    value(line, "board") == Some("")
}

/// The value under the key `name`, unless that is missing or empty. Repeats must agree.
pub(crate) fn key<'a>(keys: &'a str, name: &str) -> Result<Option<&'a str>, Fault> {
    let mut found = None;
    for value in Lines::new(keys).filter_map(|line| value(line, name)) {
        if !value.is_empty() && !found.get_or_insert(value).eq_ignore_ascii_case(value) {
            return Err(expected(value, SAME_VALUE));
        }
    }
    Ok(found)
}

/// The number under a key, and its place. Repeats must agree.
pub(crate) fn number<'a>(keys: &'a str, key: &str) -> Result<Option<(&'a str, u64)>, Fault> {
    let mut found = None;
    for value in Lines::new(keys).filter_map(|line| value(line, key)) {
        let number = text::whole_number(value).ok_or(expected(value, "a whole number"))?;
        if found.get_or_insert((value, number)).1 != number {
            return Err(expected(value, SAME_VALUE));
        }
    }
    Ok(found)
}
