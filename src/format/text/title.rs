//! Telling a title from a row with a typo, where no header states the size.
//!
//! Skipping a row would give another board without a word, while refusing a
//! title only gives a message. So in doubt a line is a row.

use super::{Gaps, Line, Rows, is_cell, is_mine, is_separator, whole_numbers};

/// What the rows of a board look like.
pub(in crate::format) struct Likeness {
    gaps: Gaps,
    width: usize,
    has_numbers: bool,
    has_letters: bool,
    has_only_mines: bool,
}

impl Likeness {
    pub fn of(rows: &Rows<'_>) -> Self {
        let clean = rows.iter().filter(|line| line.symbols().all(is_cell));
        let mut cells = clean.clone().flat_map(|line| rows.gaps.cells(line)).map(|(_, c)| c);
        Self {
            gaps: rows.gaps,
            width: clean.clone().next().map_or(0, |line| rows.gaps.cells(line).count()),
            has_numbers: cells.clone().any(|c| c.is_ascii_digit()),
            has_letters: cells.clone().any(char::is_alphabetic),
            has_only_mines: cells.all(is_mine),
        }
    }

    /// Whether a line above or below the rows may be one of them.
    pub fn fits(&self, line: Line<'_>) -> bool {
        let has_word = has_word(line);
        // Titles are full of dates and sizes, so digits alone prove little.
        let digits_count = !has_word && (self.has_numbers || line.text.contains('*'));
        let counts = |c: char| match c {
            '0'..='9' => digits_count,
            'a'..='z' | 'A'..='Z' => is_mine(c) && (self.has_letters || !has_word),
            // A word processor makes an ellipsis of three safe cells.
            _ => is_cell(c) || c == '…' || c == ' ',
        };
        let symbols = self.gaps.cells(line).map(|(_, c)| c);
        let (len, cells) = (symbols.clone().count(), symbols.filter(|&c| counts(c)).count());

        // Half, since one typo in a row of two must still count.
        let is_mostly_cells = cells > 0 && 2 * cells >= len;
        // A row may have lost or gained a cell, and a long one several.
        let is_about_as_wide = len.abs_diff(self.width) <= 1 + self.width / 4;
        // Perhaps the whole board uses another character for its safe cells.
        let is_foreign_row = len == self.width
            && (self.has_only_mines || (!has_word && line.text.contains(['*', '.'])));
        (is_mostly_cells && (is_about_as_wide || !has_word))
            || (!line.is_comment() && (is_foreign_row || self.holds_row(line)))
    }

    /// Whether a line is a row with a label before it or a remark after it.
    fn holds_row(&self, line: Line<'_>) -> bool {
        let mut parts = line.text.split(|c| !is_cell(c) && !is_separator(c)).enumerate();
        parts.any(|(index, part)| {
            let len = part.chars().filter(|&c| is_cell(c)).count();
            // A full stop, an ellipsis or a year is too short to count within a sentence.
            let least = if index == 0 { self.width } else { self.width.max(5) };
            let has_marks = part.contains(['*', '.', '~']) || (self.has_numbers && len > 4);
            len >= least && has_marks
        })
    }
}

/// Whether a line is a number or a size such as `8x8`, and cannot be a row like
/// `next` although it is made of cell characters.
pub(in crate::format) fn is_caption(line: Line<'_>, next: Line<'_>) -> bool {
    let fields = || line.content().split(['x', 'X']);
    (whole_numbers::<1>(fields()).is_some() || whole_numbers::<2>(fields()).is_some())
        && line.symbols().count() != next.symbols().count()
        && !next.symbols().any(|c| c.is_ascii_digit())
}

/// Whether a line has a word: three letters in a row of which two are no mines,
/// or a label such as `3BV:`.
fn has_word(line: Line<'_>) -> bool {
    let is_word =
        |word: &str| word.chars().count() >= 3 && word.chars().filter(|&c| !is_mine(c)).count() > 1;
    line.text.split(|c: char| !c.is_alphabetic()).any(is_word)
        || line.text.split_once(':').is_some_and(|(label, _)| label.ends_with(char::is_alphabetic))
}
