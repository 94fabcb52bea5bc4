//! Tells a title or a remark from a row.
//!
//! To take a row for prose would give another board without a word, while to take prose for a
//! row only gives an error. So every doubt goes to the row.

use super::symbols::{Alphabet, Symbol, spelled};
use crate::file::text::{self, Fault};

/// Whether a line has a word, a key such as `3BV:`, or a date.
pub(super) fn has_word(line: &str, alphabet: &Alphabet<'_>) -> bool {
    // `Row 1:` is the label of a row.
    let line = text::after(text::content(line), "row")
        .filter(|rest| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()))
        .unwrap_or(line);
    // A single letter before a colon is the label of a row too.
    let is_key = line.split_once([':', '=']).is_some_and(|(key, _)| {
        let last = key.trim_end_matches([' ', '"']).matches(|_| true).next_back().unwrap_or("0");
        let is_label = key.trim().len() == 1 && line[key.len()..].starts_with(':');
        !is_label && last.starts_with(char::is_alphabetic) && !alphabet.knows(last)
    });
    let is_date =
        |field: &str| field.split('-').map(str::len).eq([4, 2, 2]) && field.starts_with("20");
    is_key || has_letters_of_word(line, alphabet) || text::fields(line).next().is_some_and(is_date)
}

/// A word has three different letters side by side, or two outside ASCII, and not all of them
/// are cells.
fn has_letters_of_word(line: &str, alphabet: &Alphabet<'_>) -> bool {
    let (mut letters, mut count, mut is_foreign) = ([""; 3], 0, false);
    line.contains(char::is_alphabetic)
        && alphabet.glyphs(line).any(|glyph| {
            if !glyph.starts_with(char::is_alphabetic) {
                (count, is_foreign) = (0, false);
                return false;
            }
            if count < 3 && !letters[..count].iter().any(|seen| seen.eq_ignore_ascii_case(glyph)) {
                (letters[count], count) = (glyph, count + 1);
            }
            is_foreign = is_foreign || !alphabet.knows(glyph);
            is_foreign
                && (count == 3 || (count == 2 && !letters[0].is_ascii() && !glyph.is_ascii()))
        })
}

/// Whether a line is the `Field #1:` that contest programs print above each board.
pub(super) fn is_contest_title(line: &str) -> bool {
    let number = text::after(text::content(line), "field #");
    number.and_then(|number| text::whole_number(number.trim_end_matches(':'))).is_some()
}

/// What the rows of a board look like.
pub(super) struct Likeness<'a> {
    pub alphabet: &'a Alphabet<'a>,
    pub symbols: &'a [Symbol<'a>],
    pub width: usize,
    /// Whether spaces or delimiters stand between the cells.
    pub is_separated: bool,
    /// Whether some cells are gaps, so that a row may have few fields.
    pub has_gaps: bool,
    /// Whether the rows start with a bar, which makes a row of any line that does.
    pub has_border: bool,
}

impl Likeness<'_> {
    /// Refuses prose that may be a row with a label, a remark or a slip in it.
    pub fn check(&self, line: &str) -> Result<(), Fault> {
        let is_heading = ["# ", "##"].iter().any(|mark| line.trim_start().starts_with(mark));
        // In `Openings: 12`, the number is a count and no cell.
        let is_count =
            |it: &str| it == "0" || (!it.starts_with('0') && text::whole_number(it).is_some());
        let key = line.split_once([':', '=']).filter(|(_, value)| is_count(value.trim()));
        let words = key.map_or(line, |(key, _)| key);
        let may_be_row =
            if self.is_separated { self.has_fields(words) } else { self.has_stretch(words) }
                || (self.has_gaps && self.has_mark(line))
                || (self.has_border && line.trim_start().starts_with(text::is_bar));
        if !may_be_row || is_contest_title(line) || (is_heading && !self.is_cell("#")) {
            return Ok(());
        }
        let mut glyphs = text::fields(line).flat_map(|field| self.alphabet.glyphs(field));
        Err(Fault::stray(glyphs.find(|glyph| !self.is_cell(glyph)).unwrap_or(line)))
    }

    /// Whether the board has this cell, or is likely to.
    fn is_cell(&self, field: &str) -> bool {
        let Some(symbol) = self.alphabet.symbol(spelled(field)).filter(|it| !it.is_gap()) else {
            return false;
        };
        // A board of one symbol does not show what the others are.
        let may_be_other = self.symbols.len() == 1
            && (symbol.spelling.len() > 2 || !symbol.spelling.starts_with(char::is_alphanumeric));
        may_be_other
            || symbol.spelling == "*"
            || self
                .symbols
                .iter()
                .any(|own| own.spelling == symbol.spelling || (own.is_digit() && symbol.is_digit()))
    }

    /// With gaps for cells, a row may be a single mark, or one word between gaps.
    fn has_mark(&self, line: &str) -> bool {
        let is_mark = |it: &str| self.is_cell(it) && !it.starts_with(char::is_alphanumeric);
        let words = text::fields(line).filter(|field| field.contains(char::is_alphabetic));
        text::fields(line).any(is_mark)
            || (words.count() == 1
                && (line.trim() != line || self.alphabet.glyphs(line).any(is_mark)))
    }

    /// Whether a line has all cells of a row but one, or as many fields as a row and a reason
    /// to be one: a cell, a repeat, or a word in every column of a table.
    fn has_fields(&self, line: &str) -> bool {
        let fields = || text::fields(line).map(|it| it.trim_matches(['[', ']', '\'', '`']));
        // A long word may touch the cell beside it.
        let is_cell =
            |it: &str| self.is_cell(it) || self.is_cell(it.trim_matches(char::is_alphabetic));
        let cells = fields().filter(|field| is_cell(field)).count();
        let run = |run, field| if is_cell(field) { run + 1 } else { 0 };
        let at_ends = fields().take_while(|field| is_cell(field)).count() + fields().fold(0, run);
        let has_repeat = fields().zip(fields().skip(1)).any(|(a, b)| a == b);
        let is_table = line.contains(text::is_delimiter) && !text::content(line).contains(' ');
        let has_cell_word = self.symbols.iter().any(|own| {
            own.spelling.len() > 2 && own.spelling.is_ascii() && line.contains(own.spelling)
        });
        let is_as_wide = fields().count() == self.width
            || (line.contains(text::is_delimiter)
                && line.split(text::is_delimiter).count() == self.width);
        has_cell_word
            || at_ends >= self.width.saturating_sub(1).max(2)
            || cells >= self.width.saturating_sub(1).max(3)
            || (is_as_wide && (cells >= (self.width / 2).max(1) || has_repeat))
            || (is_table && self.width > 1 && fields().count() == self.width)
    }

    /// Whether some field is about as long as a row, and is half cells or has all of a row but one.
    fn has_stretch(&self, line: &str) -> bool {
        line.split(|c| text::is_separator(c) || "=(),'".contains(c)).any(|field| {
            let len = self.alphabet.glyphs(field).count();
            let own = self.alphabet.glyphs(field).filter(|glyph| self.is_cell(glyph));
            let cells = own.clone().count();
            let is_figure = !field.contains(char::is_alphabetic)
                && own.clone().all(|it| text::whole_number(it).is_some())
                || field.ends_with('%');
            let is_near = len + 1 >= self.width && (len == self.width || !is_figure);
            is_near
                && (2 * cells >= len || cells + 1 >= self.width)
                && (cells > 1 || (cells > 0 && len == self.width))
        })
    }
}
