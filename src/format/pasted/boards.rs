//! Groups the rows of a text into boards, each with its size and the prose around it.

use alloc::vec::Vec;
use core::ops::Range;

use super::document::Document;
use super::labels::ColumnLabels;
use super::line::{Role, TextLine, is_contest_title};
use super::stated::Fact;
use super::symbols::Alphabet;
use crate::file::{Fault, ReadErrorKind, expected, text};
use crate::format::kind::Format;
use crate::memory;

const CONTEST_SIZE: &str = "a line with the numbers of rows and columns";

/// The lines of one board.
pub(super) struct BoardLines<'a> {
    /// Its rows, with their labels.
    pub rows: Vec<TextLine<'a>>,
    pub size: Option<SizeLine<'a>>,
    /// The lines between the previous board and this one.
    pub above: &'a [TextLine<'a>],
    /// The lines between this board and the next.
    pub below: &'a [TextLine<'a>],
}

impl<'a> BoardLines<'a> {
    /// The line just above the rows, and the one just below them.
    pub fn beside(&self) -> impl Iterator<Item = &'a TextLine<'a>> + Clone {
        self.above.last().into_iter().chain(self.below.first())
    }
}

/// A line of bare numbers above the rows, which states their size.
#[derive(Clone, Copy)]
pub(super) enum SizeLine<'a> {
    /// Rows and then columns, as in a contest.
    Contest(Fact<'a, [u64; 2]>),
    /// The two sides in either order, and perhaps the mines.
    Sides(Fact<'a, [u64; 2]>, Option<u64>),
    Rows(Fact<'a, u64>),
}

/// The rows and columns that the line above a contest's board states.
pub(crate) fn contest_size(line: &str) -> Option<[u64; 2]> {
    text::whole_numbers(&mut text::fields(line))
}

/// Whether the first row of a text is a size, and cannot be a row like the others.
pub(crate) fn starts_with_size(document: &Document<'_>) -> bool {
    size_line(&document.lines, &document.alphabet()).is_some()
}

/// The boards of a text: at least one. Where `has_space_cells`, a line of separators is a row too.
pub(super) fn find<'a>(
    document: &'a Document<'a>,
    alphabet: &Alphabet<'_>,
    format: Format,
    has_space_cells: bool,
) -> Result<Vec<BoardLines<'a>>, Fault> {
    let lines = &document.lines[..];
    // A line of spaces that is exactly as long as a row is never taken for a blank line.
    let row_len = document.rows().next_back().map_or(0, str::len);
    let is_row = |line: &TextLine<'_>| {
        let is_as_long = line.text.len() == row_len && line.text.bytes().all(|it| it == b' ');
        let is_spaces = line.role == Role::Blank && !line.text.is_empty();
        line.is_row() || (is_spaces && (has_space_cells || is_as_long))
    };
    let spans = match format {
        Format::Contest => contest(lines, has_space_cells)?,
        _ => pasted(lines, alphabet, is_row)?,
    };
    let (mut boards, mut end) = (Vec::new(), 0);
    for (index, (span, size)) in spans.iter().cloned().enumerate() {
        let next = spans.get(index + 1).map_or(lines.len(), |(next, _)| next.start);
        let (above, below) = (&lines[end..span.start], &lines[span.end..next]);
        if index > 0 && format != Format::Contest {
            check_separator(above)?;
        }
        end = span.end;
        let rows = memory::collect(lines[span].iter().copied().filter(is_row))?;
        memory::push(&mut boards, BoardLines { rows, size, above, below })?;
    }
    if boards.is_empty() { Err(ReadErrorKind::NoBoard.into()) } else { Ok(boards) }
}

/// The indices of each board's lines, and its size.
type Spans<'a> = Vec<(Range<usize>, Option<SizeLine<'a>>)>;

fn pasted<'a>(
    lines: &[TextLine<'a>],
    alphabet: &Alphabet<'_>,
    is_row: impl Fn(&TextLine<'_>) -> bool,
) -> Result<Spans<'a>, Fault> {
    let is_all_spaces = !lines.iter().any(|line| line.is_row() || line.has_words());
    let ends_board = |line: &TextLine<'_>| line.has_words() || line.role == Role::Break;
    let (mut spans, mut next) = (Vec::new(), 0);
    for run in lines.split(ends_board) {
        let (start, end) = (next, next + run.len());
        next = end + 1;
        if !is_all_spaces && !run.iter().any(TextLine::is_row) {
            continue;
        }
        let (mut size, skipped) = size_line(run, alphabet).unzip();
        let rows = (start + skipped.unwrap_or(0)..end).filter(|&at| is_row(&lines[at]));
        let rows = memory::collect(rows)?;
        // The least distance between two rows is the line spacing. A greater one separates boards.
        let distance = |above: usize, below: usize| {
            let labels = || ColumnLabels::of(lines[above].text, alphabet);
            let is_header = rows.iter().take(2).any(|&top| top == above)
                && labels().is_some_and(|it| it.is_likely());
            (!is_header).then_some(below - above)
        };
        let spacing = rows.windows(2).filter_map(|pair| distance(pair[0], pair[1])).min();
        for board in rows.chunk_by(|&above, &below| distance(above, below) <= spacing) {
            memory::push(&mut spans, (board[0]..board[board.len() - 1] + 1, size.take()))?;
        }
    }
    Ok(spans)
}

/// The boards of a contest: each is below its size, and `0 0` may end them.
fn contest<'a>(lines: &[TextLine<'a>], has_space_cells: bool) -> Result<Spans<'a>, Fault> {
    let mut spans = Vec::new();
    let mut rows = lines.iter().enumerate().filter(|(_, line)| line.is_row()).peekable();
    while let Some((start, line)) = rows.next() {
        let at = text::content(line.text);
        let size @ [height, width] = contest_size(at).ok_or(expected(at, CONTEST_SIZE))?;
        if size == [0, 0] && !spans.is_empty() {
            if let Some((_, line)) = rows.next() {
                return Err(expected(line.text, "nothing after the closing `0 0`"));
            }
            break;
        }
        // A row of two numbers looks like a size, so the height decides. Rows of spaces are not seen.
        let (mut end, mut seen) = (start + 1, 0);
        let mut may_be_numbered = width == 2 || !has_space_cells;
        while let Some((at, line)) = rows.next_if(|(_, line)| {
            (may_be_numbered && seen < height) || contest_size(line.text).is_none()
        }) {
            (end, seen) = (at + 1, seen + 1);
            may_be_numbered &= !line.text.contains('.');
        }
        if let Some(prose) = lines[start..end].iter().find(|line| line.has_words()) {
            return Err(expected(text::content(prose.text), "a row"));
        }
        let blanks = lines[end..].iter().take_while(|line| line.role == Role::Blank).count();
        let size = SizeLine::Contest(Fact { at, value: size });
        memory::push(&mut spans, (start + 1..end + blanks, Some(size)))?;
    }
    let first = lines.first().map_or("", |line| line.text);
    if spans.is_empty() { Err(expected(first, CONTEST_SIZE)) } else { Ok(spans) }
}

/// Prose alone does not separate two boards, since it may be a mistyped row of a single board. The
/// `Field #1` of contest programs does separate them.
fn check_separator(between: &[TextLine<'_>]) -> Result<(), Fault> {
    let separates = |line: &TextLine<'_>| !line.has_words() || is_contest_title(line.text);
    let Some(line) = between.first().filter(|_| !between.iter().any(separates)) else {
        return Ok(());
    };
    Err(expected(text::content(line.text), "a row, or a blank line between boards"))
}

/// The size above some rows, and the index of the line after it. A size is `8x4`, `4 8`, `4 8 10`,
/// the rows alone, or two lines of one side each. A line as wide as the rows is a row.
fn size_line<'a>(lines: &[TextLine<'a>], alphabet: &Alphabet<'_>) -> Option<(SizeLine<'a>, usize)> {
    let rows = lines.iter().enumerate().filter(|(_, line)| line.is_row());
    let mut rows = rows.map(|(index, line)| (index + 1, text::content(line.text), line.role));
    let ((end, at, role), (second_end, second, _)) = (rows.next()?, rows.next()?);
    let (_, last, _) = rows.clone().next_back().unwrap_or((0, second, role));
    let width_of = |row| match text::fields(row).count() {
        1 => (1, alphabet.tokens(row).count()),
        fields => (fields, 0),
    };
    // Only among rows whose mines are `x` can `3x3` be a mine between two numbers.
    let has_x = |row: &str| row.contains(['x', 'X']);
    let is_numbered = !has_x(at) || has_x(second) || rows.any(|(_, row, _)| has_x(row));
    let line = lines[end - 1].text;
    let is_framed = line.contains(text::is_bar)
        || line.starts_with([',', ';'])
        || ColumnLabels::of(line, alphabet).is_some_and(|it| it.is_likely());
    // Beside numbers, the spaces at the ends of a row may be blanks.
    let is_padded = line.len() > at.len() && line.len() == lines[second_end - 1].text.len();
    // Of the rows below it, one may have an empty field.
    let full = [second, last].into_iter().filter(|row| width_of(row) == width_of(at)).count();
    if role != Role::Row
        || is_framed
        || is_padded
        || (is_numbered && (full == 2 || (full == 1 && at.contains(text::is_delimiter))))
    {
        return None;
    }
    let sides = |value, mines| SizeLine::Sides(Fact { at, value }, mines);
    if let Some(value) = text::numbers_between(at, text::TIMES).or(contest_size(at)) {
        return Some((sides(value, None), end));
    }
    if let Some([first, second, mines]) = text::whole_numbers(&mut text::fields(at)) {
        return Some((sides([first, second], Some(mines)), end));
    }
    let first = text::whole_number(at).filter(|_| !at.starts_with('0'))?;
    Some(match text::whole_number(second).filter(|_| width_of(second) != width_of(last)) {
        Some(second) => (sides([first, second], None), second_end),
        None => (SizeLine::Rows(Fact { at, value: first }), end),
    })
}
