//! Rows without a header: our plain text, and Exercism's.

use core::str::FromStr;

use super::reader::Quota;
use super::text::title::{self, Likeness};
use super::text::{self, Gaps, Line, Lines, Rows};
use super::{Format, Place, ReadError, ReadErrorKind, Reader};
use crate::layout::MineLayout;
use crate::layout::drawing::Tag;

/// Reads [`Format::Plain`] alone, as leniently as a [`Reader`] does.
impl FromStr for MineLayout {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read(Lines::new(text), &mut Reader::new().quota())
    }
}

/// Which of the two formats a text without a header is in.
pub(super) fn format_of(lines: Lines<'_>) -> Format {
    let rows = lines.filter(|line| line.is_row() || line.is_blank());
    let mut chars = rows.flat_map(|line| line.text.chars());
    if chars.clone().all(|c| c == ' ' || text::is_mine(c)) && chars.any(|c| c == ' ') {
        Format::Exercism
    } else {
        Format::Plain
    }
}

/// The name in a line such as `topology: hex`.
fn tag(line: &str) -> Option<&str> {
    let (key, name) = line.trim_matches(text::is_separator).split_once(':')?;
    key.trim_end().eq_ignore_ascii_case(Tag::KEY).then_some(name)
}

pub(super) fn read(mut lines: Lines<'_>, quota: &mut Quota) -> Result<MineLayout, ReadError> {
    let mut rest = lines.clone();
    let before = rest.take_until(|line| tag(line.text).is_some());
    if let Some(line) = rest.next() {
        let what = "the name of a topology";
        let name = tag(line.text).unwrap_or_default();
        quota.topology = name.parse().map_err(|_| line.error(ReadErrorKind::Expected { what }))?;
        lines = if rest.clone().is_finished() { before } else { lines };
    }
    let rows = find_rows(lines, Gaps::Separators)?;
    let safe_cells_are_written = rows.lines.as_str().contains(['.', '0']);
    let has_only_mines = rows.cells().all(|(_, c)| text::is_mine(c));
    let doubtful_gap = |line| {
        empty_field(line, safe_cells_are_written)
            .or_else(|| has_only_mines.then(|| first_space(line))?)
            .or_else(|| gap_among_numbers(line))
    };
    let mut clean = rows.lines.clone().filter(|line| line.symbols().all(text::is_cell));
    if let Some(place) = clean.find_map(doubtful_gap) {
        return Err(place.error(ReadErrorKind::AmbiguousGap));
    }
    layout(&rows, text::is_cell, quota)
}

pub(super) fn read_exercism(lines: Lines<'_>, quota: &mut Quota) -> Result<MineLayout, ReadError> {
    let rows = find_rows(lines, Gaps::Cells)?;
    // An editor that trims lines makes an empty one of a row of safe cells.
    if !rows.iter().any(|line| line.text.ends_with(' '))
        && let Some(empty) = rows.lines.clone().find(|line| line.text.is_empty())
    {
        return Err(empty.error(ReadErrorKind::AmbiguousGap));
    }
    layout(&rows, |c| c == ' ' || text::is_mine(c) || text::number(c).is_some(), quota)
}

fn layout(
    rows: &Rows<'_>,
    is_cell: fn(char) -> bool,
    quota: &mut Quota,
) -> Result<MineLayout, ReadError> {
    let width = rows.iter().next().map_or(0, |line| rows.gaps.cells(line).count());
    let height = rows.measure(width, is_cell)?;
    let shape = quota.claim(height as u64, width as u64);
    let layout = rows.layout(shape.map_err(|kind| rows.lines.place().error(kind))?)?;
    rows.check_numbers(&layout, 0)?;
    Ok(layout)
}

/// The lines that are left without the titles above and the comments below.
fn find_rows(all: Lines<'_>, gaps: Gaps) -> Result<Rows<'_>, ReadError> {
    let mut below = all.clone();
    let mut above = below.take_until(Line::is_row);
    let is_title = |line: Line<'_>| !line.is_blank();
    if below.peek().is_none() && (gaps == Gaps::Separators || above.clone().any(is_title)) {
        return Err(without_rows(all));
    }
    // Blank lines after the last title are rows, where spaces are cells.
    let titles = above.take_through_last(is_title);
    let last_title = titles.clone().last().map_or(0, |line| line.number);
    below = all;
    below.take_until(|line| line.number > last_title && gaps.is_row(line));
    let mut filled = below.clone().filter(|line| !line.is_blank());
    if let (Some(first), Some(next)) = (filled.next(), filled.next())
        && title::is_caption(first, next)
    {
        below.take_until(|line| line.number > first.number && gaps.is_row(line));
    }
    let lines = below.take_through_last(|line| gaps.is_row(line) && !line.is_comment());
    let rows = Rows { lines, gaps };
    if rows.iter().next().is_none() {
        return Err(ReadErrorKind::NoBoard.into());
    }

    let likeness = Likeness::of(&rows);
    let mut others = titles.chain(above).chain(below);
    if let Some(error) = others.clone().filter(|&line| likeness.fits(line)).find_map(stray) {
        return Err(error);
    }
    // A table's row of empty fields at either end may be a row of safe cells.
    if !rows.lines.as_str().contains(['.', '0'])
        && let Some(line) =
            others.find(|line| line.is_blank() && line.text.contains(text::is_delimiter))
    {
        return Err(line.error(ReadErrorKind::AmbiguousGap));
    }
    Ok(rows)
}

/// The error for a text in which no line is a row.
fn without_rows(lines: Lines<'_>) -> ReadError {
    let likeness = Likeness::of(&Rows { lines: Lines::new(""), gaps: Gaps::Separators });
    let mut near_misses = lines.filter(|&line| line.text.contains('*') || likeness.fits(line));
    near_misses.find_map(stray).unwrap_or(ReadErrorKind::NoBoard.into())
}

/// The error for the first character of a line that no row could have.
fn stray(line: Line<'_>) -> Option<ReadError> {
    let (place, found) = Gaps::Separators.cells(line).find(|&(_, c)| !text::is_cell(c))?;
    Some(place.error(ReadErrorKind::NotACell { found }))
}

/// An empty field of a table, which may stand for a safe cell. At the ends of a
/// row it is only padding, if the table has another way to write one.
fn empty_field(line: Line<'_>, ends_are_padding: bool) -> Option<Place> {
    let text = if ends_are_padding { line.content() } else { line.text };
    let mut fields = text.split(text::is_delimiter);
    fields.clone().nth(1)?;
    fields.find(|field| field.chars().all(text::is_separator)).map(|field| line.place_of(field))
}

fn first_space(line: Line<'_>) -> Option<Place> {
    line.chars().find(|&(_, c)| c.is_whitespace() && c != '\t').map(|(place, _)| place)
}

/// A gap in a numbered row whose other cells touch, as in `*1 1*`: it may be a blank.
fn gap_among_numbers(line: Line<'_>) -> Option<Place> {
    let content = line.content();
    let gap = content.matches(text::is_separator).next()?;
    let has_touching_cells = content.split(text::is_separator).any(|field| field.len() > 1);
    (has_touching_cells && content.contains(|c: char| c.is_ascii_digit()))
        .then(|| line.place_of(gap))
}
