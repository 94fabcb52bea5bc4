//! Refuses a line that was classified as prose, but resembles the rows and may be one of them.

use super::cut::Cut;
use super::labels::RowLabel;
use super::line::{Role, TextLine, is_contest_title};
use super::symbols::Symbol;
use super::table::SymbolTable;
use crate::file::{Fault, text};

impl SymbolTable<'_> {
    /// Checks each line of prose around the board.
    pub fn check_prose(&self) -> Result<(), Fault> {
        let source = self.board.source;
        let header = self.board.header.map(|header| header.line.as_ptr());
        let is_listed =
            source.rows.iter().all(|row| matches!(row.role, Role::Items | Role::Quoted));
        let is_prose =
            |it: &&TextLine<'_>| it.role == Role::Prose && Some(it.text.as_ptr()) != header;
        for &TextLine { text: line, .. } in source.above.iter().chain(source.below).filter(is_prose)
        {
            // Beside a list, only what is in brackets can be one more row.
            let bracket = line.find(['[', '{']).or(line.contains(']').then_some(0));
            let Some(start) = (if is_listed { bracket } else { Some(0) }) else { continue };
            let line = &line[start..];
            self.check_line(line)?;
            // Among labelled rows, the line may have a label too.
            if self.board.had_frame
                && let Some(RowLabel { label, cells, .. }) = RowLabel::of(text::content(line))
                && (label.len() == 1 || text::whole_number(label).is_some())
            {
                self.check_line(cells)?;
            }
        }
        Ok(())
    }

    /// Refuses prose that may be a row with a label, a remark or a typo in it.
    fn check_line(&self, line: &str) -> Result<(), Fault> {
        let (alphabet, width) = (self.board.alphabet, self.rectangle.size().cols);
        let is_heading = ["# ", "##"].iter().any(|mark| line.trim_start().starts_with(mark));
        // In `Openings: 12`, the number is a count and no cell.
        let is_count =
            |it: &str| it == "0" || (!it.starts_with('0') && text::whole_number(it).is_some());
        let key = line.split_once([':', '=']).filter(|(_, value)| is_count(value.trim()));
        let words = key.map_or(line, |(key, _)| key);
        let has_bar = |line: &str| line.trim_start().starts_with(text::is_bar);
        let is_title = is_like_title(line);
        let fills_row = if matches!(self.cut, Cut::Tokens | Cut::Columns { pitch: 1, .. }) {
            let is_figure = |it: &str| {
                it.chars().all(|c| c.is_ascii_digit() || matches!(c, '-' | '/' | ':' | '.'))
            };
            (words.split(|c| text::is_separator(c) || matches!(c, '=' | '(' | ')' | ',' | '\'')))
                .filter(|field| field.len() == width || !(is_figure(field) || field.ends_with('%')))
                .any(|field| self.fills(line, &mut alphabet.tokens(field), true))
                || (!is_title && self.fills(line, &mut text::symbols(words), false))
        } else {
            let mut fields = text::fields(words).map(|it| it.trim_matches(['[', ']', '\'', '`']));
            self.fills(line, &mut fields, is_title)
        };
        let mut fields = line.split(text::is_delimiter);
        let is_full = !is_title && width > 1 && !line.ends_with(text::is_delimiter);
        let is_cell = |it| self.is_cell(it) || (it == " " && self.has_spaces());
        // Where spaces are cells, a row may be one mark, or one word beside a space or a mark.
        let is_mark = |it: &str| self.is_cell(it) && !it.starts_with(char::is_alphanumeric);
        let is_lone = text::fields(line).filter(|it| it.contains(char::is_alphabetic)).count() == 1;
        let is_set_off = is_lone && (line.trim() != line || alphabet.tokens(line).any(is_mark));
        let may_be_row = fills_row
            || (fields.clone().count() == width && (is_full || fields.any(is_cell)))
            || (has_bar(line) && has_bar(self.board.source.rows[0].text))
            || (self.has_spaces() && (is_set_off || text::fields(line).any(is_mark)));
        if !may_be_row || is_contest_title(line) || (is_heading && !self.is_cell("#")) {
            return Ok(());
        }
        let stray = |field| alphabet.tokens(field).find(|token| !self.is_cell(token));
        Err(Fault::stray(text::fields(line).find_map(stray).unwrap_or(line)))
    }

    /// Whether the `parts` of a line may be a row with words for cells. A title needs more cells.
    fn fills(&self, line: &str, parts: &mut dyn Iterator<Item = &str>, is_title: bool) -> bool {
        let (alphabet, width) = (self.board.alphabet, self.rectangle.size().cols);
        let is_dense = matches!(self.cut, Cut::Tokens | Cut::Columns { pitch: 1, .. });
        let mut is_table = line.contains(text::is_delimiter) && !line.contains(' ');
        let (mut cells, mut words, mut phrases, mut word) = (0, 0, 0, None);
        for part in parts {
            // A word may touch the cell beside it.
            let is_cell = self.is_cell(part)
                || self.is_cell(part.trim_matches(char::is_alphabetic))
                || alphabet.tokens(part).any(|it| it.len() > 3 && self.is_cell(it))
                || (!is_title && alphabet.knows(part) && !part.contains(char::is_alphanumeric));
            (cells, words) = (cells + usize::from(is_cell), words + usize::from(!is_cell));
            phrases += usize::from(!is_cell && word.is_none());
            is_table |= word == Some(part) && part.len() > 2;
            word = (!is_cell).then_some(part);
        }
        // Where each letter is a part, a word takes three. A spare space may be a blank.
        let has_blanks = line.contains("  ") || (is_dense && self.has_spaces());
        let blanks = if has_blanks { line.matches(' ').count() } else { 0 };
        let most = cells + blanks + if is_dense { phrases.max(words / 3) } else { words };
        (cells + 1 >= width.max(3) && (is_dense || phrases < 2 || cells > 2))
            || (is_dense && cells >= words && cells + words >= width)
            || (!is_dense && cells + words == width && (is_table || cells >= (width / 2).max(1)))
            || (!is_title && cells > 0 && (cells + phrases..=most).contains(&width))
    }

    /// Whether `field` is a symbol that this board uses, or is likely to use.
    fn is_cell(&self, field: &str) -> bool {
        let Some(symbol) = self.board.alphabet.symbol(field).filter(|it| !it.is_space()) else {
            return false;
        };
        // A board of one symbol does not show what the others are.
        let may_be_other = self.symbols.len() == 1
            && (symbol.spelling.len() > 2 || !symbol.spelling.starts_with(char::is_alphanumeric));
        let is_alike = |own: &Symbol<'_>| {
            own.spelling == symbol.spelling || (own.is_digit() && symbol.is_digit())
        };
        may_be_other || symbol.spelling == "*" || self.symbols.iter().any(is_alike)
    }
}

/// Whether a line starts with a capitalised word, is a date, or has a colon or `, `.
fn is_like_title(line: &str) -> bool {
    let mut start = line.trim_start_matches(['*', '#', '=', '-', '"', ' ']).chars();
    let is_capital = start.next().is_some_and(|c| c.is_alphabetic() && !c.is_lowercase());
    let is_word = !start.next().is_some_and(|c| c.is_uppercase() || c.is_numeric());
    let is_punctuated = line.contains(':') || line.contains(", ");
    (is_capital && is_word) || is_punctuated || !line.contains(char::is_alphabetic)
}
