//! Groups the rows of a text into boards, each with its size and the prose around it.

use alloc::vec::Vec;
use core::ops::Range;

use super::document::Document;
use super::labels::ColumnLabels;
use super::line::{Role, TextLine};
use super::prose;
use super::stated::Fact;
use super::symbols::Alphabet;
use crate::file::text::{self, Fault, expected};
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
    Sides {
        sides: Fact<'a, [u64; 2]>,
        mines: Option<u64>,
    },
    Rows(Fact<'a, u64>),
}

/// The rows and columns that the line above a contest's board states.
pub(crate) fn contest_size(line: &str) -> Option<[u64; 2]> {
    text::whole_numbers(text::fields(line))
}

/// Whether the first row of a text is a size, and cannot be a row like the others.
pub(crate) fn starts_with_size(document: &Document<'_>) -> bool {
    size_line(&document.lines, &document.alphabet()).is_some()
}

/// The boards of a text. Where `has_space_cells`, a line of separators is a row too.
pub(super) fn pasted<'a>(
    lines: &'a [TextLine<'a>],
    alphabet: &Alphabet<'_>,
    has_space_cells: bool,
) -> Result<Vec<BoardLines<'a>>, Fault> {
    let is_all_spaces = !lines.iter().any(|line| line.is_row() || line.has_words());
    let ends_board = |line: &TextLine<'_>| line.has_words() || line.role == Role::Break;
    let mut finder = BoardFinder::new(lines, has_space_cells);
    let mut next = 0;
    for run in lines.split(ends_board) {
        let (start, end) = (next, next + run.len());
        next = end + 1;
        if !is_all_spaces && !run.iter().any(TextLine::is_row) {
            continue;
        }
        let (mut size, skipped) = size_line(run, alphabet).unzip();
        let rows = (start + skipped.unwrap_or(0)..end).filter(|&at| finder.is_row(&lines[at]));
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
            finder.add(board[0]..board[board.len() - 1] + 1, size.take())?;
        }
    }
    finder.boards.iter().skip(1).try_for_each(|board| check_separator(board.above))?;
    Ok(finder.boards)
}

/// The boards of a contest: each is below its size, and `0 0` may end them.
pub(super) fn contest<'a>(
    lines: &'a [TextLine<'a>],
    has_space_cells: bool,
) -> Result<Vec<BoardLines<'a>>, Fault> {
    let mut finder = BoardFinder::new(lines, has_space_cells);
    let mut rows = lines.iter().enumerate().filter(|(_, line)| line.is_row()).peekable();
    while let Some((start, line)) = rows.next() {
        let at = text::content(line.text);
        let size @ [height, width] = contest_size(at).ok_or(expected(at, CONTEST_SIZE))?;
        if size == [0, 0] && !finder.boards.is_empty() {
            if let Some((_, line)) = rows.next() {
                return Err(expected(line.text, "nothing after the closing `0 0`"));
            }
            break;
        }
        // On a board of two columns, a row of numbers looks like a size, so the height decides.
        let (mut end, mut seen, mut may_be_numbered) = (start + 1, 0, width == 2);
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
        finder.add(start + 1..end + blanks, Some(SizeLine::Contest(Fact { at, value: size })))?;
    }
    if finder.boards.is_empty() {
        return Err(expected(lines.first().map_or("", |line| line.text), CONTEST_SIZE));
    }
    Ok(finder.boards)
}

struct BoardFinder<'a> {
    lines: &'a [TextLine<'a>],
    has_space_cells: bool,
    /// The length in bytes of the last row of the text.
    row_len: usize,
    boards: Vec<BoardLines<'a>>,
    /// The index of the line after the last board that was found.
    end: usize,
}

impl<'a> BoardFinder<'a> {
    fn new(lines: &'a [TextLine<'a>], has_space_cells: bool) -> Self {
        let row_len = lines.iter().rfind(|line| line.is_row()).map_or(0, |line| line.text.len());
        Self { lines, has_space_cells, row_len, boards: Vec::new(), end: 0 }
    }

    /// A line of spaces that is exactly as long as a row is never taken for a blank line.
    fn is_row(&self, line: &TextLine<'_>) -> bool {
        let is_as_long =
            line.text.len() == self.row_len && line.text.trim_start_matches(' ').is_empty();
        line.is_row()
            || (line.role == Role::Blank
                && !line.text.is_empty()
                && (self.has_space_cells || is_as_long))
    }

    fn add(&mut self, span: Range<usize>, size: Option<SizeLine<'a>>) -> Result<(), Fault> {
        let (above, below) = (&self.lines[self.end..span.start], &self.lines[span.end..]);
        if let Some(last) = self.boards.last_mut() {
            last.below = above;
        }
        self.end = span.end;
        let rows = memory::collect(self.lines[span].iter().copied().filter(|it| self.is_row(it)))?;
        Ok(memory::push(&mut self.boards, BoardLines { rows, size, above, below })?)
    }
}

/// Prose alone does not separate two boards, since it may be a mistyped row of a single board. The
/// `Field #1` of contest programs does separate them.
fn check_separator(between: &[TextLine<'_>]) -> Result<(), Fault> {
    let separates = |line: &TextLine<'_>| !line.has_words() || prose::is_contest_title(line.text);
    match between.first().filter(|_| !between.iter().any(separates)) {
        Some(line) => {
            Err(expected(text::content(line.text), "a row, or a blank line between boards"))
        }
        None => Ok(()),
    }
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
    let is_labels = line.contains(text::is_bar)
        || ColumnLabels::of(line, alphabet).is_some_and(|it| it.is_likely());
    // Beside numbers, the spaces at the ends of a row may be blanks.
    let is_padded = line.len() > at.len() && line.len() == lines[second_end - 1].text.len();
    if role != Role::Row
        || is_labels
        || is_padded
        || (is_numbered && [second, last].map(width_of) == [width_of(at); 2])
    {
        return None;
    }
    let sides = |value, mines| SizeLine::Sides { sides: Fact { at, value }, mines };
    if let Some(value) = text::whole_numbers(at.split(['x', 'X', '×'])).or(contest_size(at)) {
        return Some((sides(value, None), end));
    }
    if let Some([first, second, mines]) = text::whole_numbers(text::fields(at)) {
        return Some((sides([first, second], Some(mines)), end));
    }
    let first = text::whole_number(at).filter(|_| !at.starts_with('0'))?;
    Some(match text::whole_number(second).filter(|_| width_of(second) != width_of(last)) {
        Some(second) => (sides([first, second], None), second_end),
        None => (SizeLine::Rows(Fact { at, value: first }), end),
    })
}
