//! The board of a RAWVF replay: `Key: value` lines, `Board:` and the rows.

use alloc::vec::Vec;

use super::reader::Quota;
use super::text::{self, Gaps, Line, Lines, Rows};
use super::writer::Output;
use super::{Board, Place, ReadError, ReadErrorKind};
use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};

pub(super) fn is_rawvf(mut lines: Lines<'_>) -> bool {
    take_first_keys(&mut lines);
    lines.next().is_some()
}

pub(super) fn read(mut lines: Lines<'_>, quota: &mut Quota) -> Result<Vec<Board>, ReadError> {
    let mut boards = Vec::new();
    let mut keys = take_first_keys(&mut lines);
    while let Some(line) = lines.next() {
        let body = lines.take_until(|line| line.text.contains(':'));
        memory::push(&mut boards, board(&keys, line.place(1), body, quota)?.into())?;
        // After a board come its events, and then perhaps the keys of another.
        keys = lines.take_until(starts_board);
    }
    if boards.is_empty() {
        let what = "`Width:` and `Height:` lines, and a `Board:` line below them";
        return Err(keys.place().error(ReadErrorKind::Expected { what }));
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

/// The board whose `Board:` line is at `start`.
fn board(
    keys: &Lines<'_>,
    start: Place,
    mut body: Lines<'_>,
    quota: &mut Quota,
) -> Result<MineLayout, ReadError> {
    let required =
        |key, what| number(keys, key)?.ok_or(start.error(ReadErrorKind::Expected { what }));
    let (_, cols) = required("width", "a `Width:` line above `Board:`")?;
    let (height, rows) = required("height", "a `Height:` line above `Board:`")?;
    let shape = quota.claim(rows, cols).map_err(|kind| height.error(kind))?;

    let lines = body.take_through_last(|line| !line.is_blank() && !line.is_comment());
    let rows = Rows { lines, gaps: Gaps::Separators };
    rows.check(shape.size(), height, &body, text::is_cell)?;
    let layout = rows.layout(shape)?;
    // Here `0` is any safe cell.
    rows.check_numbers(&layout, 1)?;
    match number(keys, "mines")? {
        Some((place, stated)) if stated != layout.mine_count() => {
            let found = layout.mine_count();
            Err(place.error(ReadErrorKind::Count { what: "mines", stated, found }))
        }
        _ => Ok(layout),
    }
}

/// Splits off the lines above a `Board:` that follows a size. Either alone may be a title.
fn take_first_keys<'a>(lines: &mut Lines<'a>) -> Lines<'a> {
    let mut has_size = false;
    lines.take_until(|line| {
        has_size |= value(line, "width").or(value(line, "height")).is_some();
        has_size && starts_board(line)
    })
}

fn starts_board(line: Line<'_>) -> bool {
    value(line, "board") == Some("")
}

fn value<'a>(line: Line<'a>, key: &str) -> Option<&'a str> {
    let (name, value) = line.text.split_once(':')?;
    let is_key = name.trim_matches(text::is_separator).eq_ignore_ascii_case(key);
    is_key.then(|| value.trim_matches(text::is_separator))
}

/// The number under a key, and its place. Repeats must agree.
fn number(keys: &Lines<'_>, key: &str) -> Result<Option<(Place, u64)>, ReadError> {
    let mut found = None;
    for (line, value) in keys.clone().filter_map(|line| Some((line, value(line, key)?))) {
        let place = line.place_of(value);
        let expected = |what| place.error(ReadErrorKind::Expected { what });
        let number = text::whole_number(value).ok_or(expected("a whole number"))?;
        if found.get_or_insert((place, number)).1 != number {
            return Err(expected("the same value as this key has above"));
        }
    }
    Ok(found)
}
