//! The board of a RAWVF replay: `Key: value` lines, `Board:` and the rows.

use alloc::vec::Vec;

use super::kind::Board;
use super::options::{Quota, Reader};
use super::output::Output;
use super::rows;
use super::text::{self, Fault, Lines, expected, value};
use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};

pub(super) fn is_rawvf(text: &str) -> bool {
    take_first_keys(&mut Lines::new(text)).len() < text.len()
}

pub(super) fn read(text: &str, quota: &mut Quota) -> Result<Vec<Board>, Fault> {
    let (mut lines, mut boards) = (Lines::new(text), Vec::new());
    let mut keys = take_first_keys(&mut lines);
    while let Some(line) = lines.next() {
        memory::push(&mut boards, board(keys, line, &mut lines, quota)?.into())?;
        // After a board come its events, and then perhaps the keys of another.
        keys = lines.take_until(starts_board);
    }
    if boards.is_empty() {
        return Err(expected(keys, "`Width:` and `Height:` lines, and a `Board:` line below them"));
    }
    Ok(boards)
}

pub(super) fn write(layout: &MineLayout, file: &mut Output) -> Result<(), OutOfMemory> {
    let (size, mines, three_bv) = (layout.size(), layout.mine_count(), layout.try_three_bv()?);
    writeln!(file, "RawVF_Version: Rev5\nWidth: {}\nHeight: {}", size.cols, size.rows)?;
    writeln!(file, "Mines: {mines}\nBBBV: {three_bv}\nBoard:")?;
    file.layout(layout, b'*', b'0')?;
    writeln!(file, "Events:")
}

/// A time and then a name. Some programs write no `Events:` line above these.
fn is_event(line: &str) -> bool {
    let mut fields = text::fields(line);
    fields.next().is_some_and(|time| time.parse::<f64>().is_ok())
        && fields
            .next()
            .is_some_and(|name| name.starts_with(char::is_alphabetic) && !text::is_plain_row(name))
}

/// The board whose `Board:` line is `start`, and whose rows are next in `lines`.
pub(super) fn board(
    keys: &str,
    start: &str,
    lines: &mut Lines<'_>,
    quota: &mut Quota,
) -> Result<MineLayout, Fault> {
    let body = lines.take_until(|line| line.contains(':') || is_event(line));
    let required = |key, what| number(keys, key)?.ok_or(expected(start, what));
    let (_, cols) = required("width", "a `Width:` line above `Board:`")?;
    let (height, rows) = required("height", "a `Height:` line above `Board:`")?;
    let shape = quota.claim(rows, cols).map_err(|kind| Fault::new(height, kind))?;
    let layout = rows::sized_layout(body, (height, shape), &Reader::new(), true)?;
    if let Some((place, stated)) = number(keys, "mines")? {
        Fault::count(place, "mines", stated, layout.mine_count())?;
    }
    Ok(layout)
}

/// Splits off the lines above a `Board:` that follows a size. Either alone may be a title.
pub(super) fn take_first_keys<'a>(lines: &mut Lines<'a>) -> &'a str {
    let mut has_size = false;
    lines.take_until(|line| {
        has_size |= value(line, "width").or(value(line, "height")).is_some();
        has_size && starts_board(line)
    })
}

pub(super) fn starts_board(line: &str) -> bool {
    value(line, "board") == Some("")
}

/// The number under a key, and its place. Repeats must agree.
pub(super) fn number<'a>(keys: &'a str, key: &str) -> Result<Option<(&'a str, u64)>, Fault> {
    let mut found = None;
    for value in Lines::new(keys).filter_map(|line| value(line, key)) {
        let number = text::whole_number(value).ok_or(expected(value, "a whole number"))?;
        if found.get_or_insert((value, number)).1 != number {
            return Err(expected(value, "the same value as this key has above"));
        }
    }
    Ok(found)
}
