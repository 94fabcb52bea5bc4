//! Which lines around the rows may be left out: only those that cannot be a row.
//!
//! Dropping a row would give another board without a word, while refusing a title only
//! gives a message.

use super::legend::{LEGENDS, Legend};
use super::token::Token::{Dash, Foreign, Hash};
use super::token::{Census, DIGITS, Gaps, Speller, Tokens, Written};
use crate::format::text::{self, Fault};

/// Within a sentence, fewer marks than this are a full stop, an ellipsis or a year.
const FEWEST_IN_A_SENTENCE: usize = 5;

/// What the rows look like.
pub(super) struct Likeness<'a> {
    pub speller: Speller<'a>,
    pub legend: &'a Legend,
    pub census: Census,
    pub width: usize,
    /// Whether any row has a gap between its cells.
    pub is_spaced: bool,
    /// Whether the rows are of mines and spaces.
    pub has_space_cells: bool,
    /// Whether the cells are words, such as `true` or `:boom:`.
    pub is_worded: bool,
}

impl<'a> Likeness<'a> {
    /// Refuses a line that could be a row, at its first token that the legend lacks.
    pub fn check(&self, line: &'a str) -> Result<(), Fault> {
        let mut cells = self.speller.tokens(line, Gaps::Separators);
        let Some(first) = cells.clone().next().filter(|_| self.could_be_row(line)) else {
            return Ok(());
        };
        match cells.find(|cell| !self.legend.tokens().has(cell.token)) {
            Some(stray) => Err(Fault::stray(stray.text)),
            None => Err(text::expected(first.text, "no more rows outside the list or the labels")),
        }
    }

    fn could_be_row(&self, line: &'a str) -> bool {
        let start = text::content(line);
        if start.starts_with("//") || start.starts_with("```") {
            return false;
        }
        let (cells, present) = (self.speller.tokens(line, Gaps::Separators), self.census.tokens());
        let (census, legend) = (Census::of(cells.clone()), self.legend);
        let (len, has_word) = (census.len(), self.has_word(line));
        // Titles are full of dates and sizes, so digits count only where the rows have some.
        let has_numbers = present.meets(DIGITS) || line.contains('*');
        let own = if has_numbers { legend.tokens() } else { legend.tokens().less(DIGITS) };
        let has_safe = !present.less(legend.mines).is_empty();

        if self.is_worded {
            let has_cell = cells.clone().any(|cell| is_word(cell) && cell.token != Foreign);
            // One slip can spoil a word, or join the two words of a row.
            if has_cell || (self.width <= 2 && text::fields(line).count() + self.width <= 3) {
                return true;
            }
        }
        if self.is_spaced && !start.starts_with("# ") && self.has_one_bad_field(line, own) {
            return true;
        }
        if start.starts_with('#')
            && (has_word || (start.starts_with("# ") && !self.is_spaced && census.count(own) == 0))
        {
            return false;
        }
        let is_about_as_wide = len.abs_diff(self.width) <= 1;
        if (len == self.width && !has_safe) || (is_about_as_wide && self.is_one_slip_from(census)) {
            return true;
        }
        if has_word {
            return self.holds_row(line, own);
        }
        if (self.has_space_cells || !has_safe)
            && line.contains(' ')
            && line.chars().count() <= self.width + 1
        {
            return true;
        }
        let owned = census.count(own);
        let is_typo = len - census.count(legend.tokens()) == 1;
        let is_table_row = self.is_spaced && len > 1 && text::fields(line).count() == len;
        // Perhaps the board has another character for its mines, and no mine further in.
        let is_rule =
            census.tokens().meets(Tokens::of(&[Dash, Hash])) || start.starts_with(['=', '_']);
        let is_of_mines = len == self.width
            && !present.meets(legend.mines)
            && !is_rule
            && census.count(DIGITS) == 0;
        (owned > 0 && (2 * owned >= len || owned + 1 >= self.width || len == self.width))
            || (is_about_as_wide && (is_typo || is_table_row))
            || is_of_mines
            || (!has_safe && census.count(DIGITS) > 0)
            || line.contains('*')
    }

    /// Whether a line is a row with something else, such as `NaN`, in the place of one cell.
    fn has_one_bad_field(&self, line: &'a str, own: Tokens) -> bool {
        let is_cell = |field: &&'a str| {
            let census = Census::of(self.speller.tokens(field, Gaps::Separators));
            // The other rows alone may have suggested a legend of 0 and 1.
            let is_number = own.meets(DIGITS) && census.count(DIGITS) == 1;
            census.len() == 1 && (census.count(own) == 1 || is_number || *field == "*")
        };
        let before = text::fields(line).take_while(is_cell).count();
        let after = text::fields(line).fold(0, |run, it| if is_cell(&it) { run + 1 } else { 0 });
        let least = if line.contains(text::is_delimiter) { 1 } else { 2 };
        before + after + 1 >= self.width && before + after >= least
    }

    /// Whether a legend reads a line and the rows, but for one cell.
    fn is_one_slip_from(&self, line: Census) -> bool {
        let strays = |it: Census, legend: &Legend| it.len() - it.count(legend.tokens());
        let mut others = LEGENDS.iter().filter(|it| self.legend.is_position || !it.is_position);
        others.any(|it| {
            strays(line, it) < line.len() && strays(line, it) + strays(self.census, it) <= 1
        })
    }

    /// Three letters in a row, of which two differ and are no cells; or a label such as `3BV:`.
    fn has_word(&self, line: &'a str) -> bool {
        let is_word = |letters: &'a str| {
            let mut others = self
                .speller
                .tokens(letters, Gaps::Cells)
                .filter(|cell| !self.legend.tokens().has(cell.token));
            let first = others.next().map_or("", |cell| cell.text);
            letters.chars().nth(2).is_some()
                && (first.len() > 3 || others.any(|cell| !cell.text.eq_ignore_ascii_case(first)))
        };
        line.split(|c: char| !c.is_alphabetic()).any(is_word)
            || line
                .split_once(':')
                .is_some_and(|(label, _)| label.len() > 1 && label.ends_with(char::is_alphabetic))
    }

    /// Whether a line is a row with a label before it or a remark after it.
    fn holds_row(&self, line: &'a str, own: Tokens) -> bool {
        let (mut run, mut has_marks, mut least) = (0, false, self.width);
        for cell in self.speller.tokens(line, Gaps::Separators) {
            if own.has(cell.token) && !is_in_percentage(line, cell) {
                run += 1;
                has_marks |= !cell.text.starts_with(char::is_alphanumeric);
                if run >= least && (has_marks || run >= FEWEST_IN_A_SENTENCE) {
                    return true;
                }
            } else {
                (run, has_marks, least) = (0, false, self.width.max(FEWEST_IN_A_SENTENCE));
            }
        }
        false
    }
}

pub(super) fn is_word(cell: Written<'_>) -> bool {
    cell.text.len() > 2 && cell.text.is_ascii()
}

/// Whether a cell of a line is part of a figure such as `100.0%`.
fn is_in_percentage(line: &str, cell: Written<'_>) -> bool {
    let at = cell.text.as_ptr().addr().wrapping_sub(line.as_ptr().addr());
    let rest = line.get(at..).unwrap_or_default();
    let end = rest.bytes().take("100.0%".len()).position(|byte| byte == b'%');
    end.is_some_and(|end| rest[..end].parse::<f32>().is_ok())
}
