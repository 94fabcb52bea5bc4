//! Refuses a line that was classified as prose, but resembles the rows and may be one of them.

use super::cut::Cut;
use super::labels::RowLabel;
use super::line::Role;
use super::prose::is_contest_title;
use super::symbols::{Symbol, spelled};
use super::table::SymbolTable;
use crate::file::text::{self, Fault};

impl SymbolTable<'_> {
    /// Checks each line of prose around the board.
    pub fn check_prose(&self) -> Result<(), Fault> {
        let source = self.board.source;
        let header = self.board.header.map(|header| header.line.as_ptr());
        let is_listed =
            source.rows.iter().all(|row| matches!(row.role, Role::Items | Role::Quoted));
        let prose = source.above.iter().chain(source.below).filter(|it| it.role == Role::Prose);
        for mut line in prose.map(|it| it.text).filter(|line| Some(line.as_ptr()) != header) {
            // Beside a list, only what is in brackets can be one more row.
            if is_listed {
                let Some(at) = line.find(['[', '{']).or(line.contains(']').then_some(0)) else {
                    continue;
                };
                line = &line[at..];
            }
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
        let is_heading = ["# ", "##"].iter().any(|mark| line.trim_start().starts_with(mark));
        // In `Openings: 12`, the number is a count and no cell.
        let is_count =
            |it: &str| it == "0" || (!it.starts_with('0') && text::whole_number(it).is_some());
        let key = line.split_once([':', '=']).filter(|(_, value)| is_count(value.trim()));
        let words = key.map_or(line, |(key, _)| key);
        let is_dense = matches!(self.cut, Cut::Tokens | Cut::Columns { pitch: 1, .. });
        // If the rows start with a bar, any line that starts with one may be a row.
        let has_bar = |line: &str| line.trim_start().starts_with(text::is_bar);
        let may_be_row =
            if is_dense { self.is_like_dense_row(words) } else { self.is_like_split_row(words) }
                || (self.has_spaces() && self.is_like_sparse_row(line))
                || (has_bar(self.board.source.rows[0].text) && has_bar(line));
        if !may_be_row || is_contest_title(line) || (is_heading && !self.is_cell("#")) {
            return Ok(());
        }
        let mut tokens = text::fields(line).flat_map(|field| self.board.alphabet.tokens(field));
        Err(Fault::stray(tokens.find(|token| !self.is_cell(token)).unwrap_or(line)))
    }

    /// Whether `field` is a symbol that this board uses, or is likely to use.
    fn is_cell(&self, field: &str) -> bool {
        let Some(symbol) = self.board.alphabet.symbol(spelled(field)).filter(|it| !it.is_space())
        else {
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

    /// Where spaces are cells, a row may be mostly empty. So a line resembles one if it has a cell
    /// that is no letter or digit, or a single word with a space or such a cell at its side.
    fn is_like_sparse_row(&self, line: &str) -> bool {
        let is_mark = |it: &str| self.is_cell(it) && !it.starts_with(char::is_alphanumeric);
        let words = text::fields(line).filter(|field| field.contains(char::is_alphabetic));
        text::fields(line).any(is_mark)
            || (words.count() == 1
                && (line.trim() != line || self.board.alphabet.tokens(line).any(is_mark)))
    }

    /// Whether a line resembles a row whose cells have separators. It does if at most one cell is
    /// missing, or if it has as many fields as a row and is a table's line, repeats a field or is
    /// half cells. It also does if it has a word that the board uses for a cell.
    fn is_like_split_row(&self, line: &str) -> bool {
        let width = self.rectangle.size().cols;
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
        let is_as_wide = fields().count() == width
            || (line.contains(text::is_delimiter)
                && line.split(text::is_delimiter).count() == width);
        has_cell_word
            || at_ends >= width.saturating_sub(1).max(2)
            || cells >= width.saturating_sub(1).max(3)
            || (is_as_wide && (cells >= (width / 2).max(1) || has_repeat))
            || (is_table && width > 1 && fields().count() == width)
    }

    /// Whether a line resembles a row whose cells have no separators. Some field must be about as
    /// long as a row, and either half of it is cells or it is at most one cell short of a row.
    fn is_like_dense_row(&self, line: &str) -> bool {
        let width = self.rectangle.size().cols;
        line.split(|c| text::is_separator(c) || "=(),'".contains(c)).any(|field| {
            let len = self.board.alphabet.tokens(field).count();
            let own = self.board.alphabet.tokens(field).filter(|token| self.is_cell(token));
            let cells = own.clone().count();
            let is_figure = !field.contains(char::is_alphabetic)
                && own.clone().all(|it| text::whole_number(it).is_some())
                || field.ends_with('%');
            let is_near = len + 1 >= width && (len == width || !is_figure);
            is_near
                && (2 * cells >= len || cells + 1 >= width)
                && (cells > 1 || (cells > 0 && len == width))
        })
    }
}
