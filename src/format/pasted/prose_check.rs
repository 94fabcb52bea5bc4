//! Refuses a line that was classified as prose, but resembles the rows and may be one of them.

use super::cut::Cut;
use super::labels::RowLabel;
use super::line::Role;
use super::prose::is_contest_title;
use super::symbols::Symbol;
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
        for line in prose.map(|it| it.text).filter(|line| Some(line.as_ptr()) != header) {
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
        let fills_row = if matches!(self.cut, Cut::Tokens | Cut::Columns { pitch: 1, .. }) {
            let is_figure = |it: &str| it.chars().all(|c| c.is_ascii_digit() || "-/:.".contains(c));
            (words.split(|c| text::is_separator(c) || "=(),'".contains(c)))
                .filter(|field| field.len() == width || !(is_figure(field) || field.ends_with('%')))
                .any(|field| self.may_be_row(alphabet.tokens(field), false))
        } else {
            let fields = text::fields(words).map(|it| it.trim_matches(['[', ']', '\'', '`']));
            self.may_be_row(fields, line.contains(text::is_delimiter) && !line.contains(' '))
        };
        let fields = line.split(text::is_delimiter);
        let may_be_row = fills_row
            || (fields.clone().count() == width && fields.clone().any(|it| self.is_cell(it)))
            || (has_bar(line) && has_bar(self.board.source.rows[0].text))
            || (self.has_spaces() && self.may_be_sparse_row(line));
        if !may_be_row || is_contest_title(line) || (is_heading && !self.is_cell("#")) {
            return Ok(());
        }
        let mut tokens = text::fields(line).flat_map(|field| alphabet.tokens(field));
        Err(Fault::stray(tokens.find(|token| !self.is_cell(token)).unwrap_or(line)))
    }

    /// Whether a line may be a row, given its `pieces` when it is cut as the rows are. Either the
    /// cells at its ends lack at most one of a row, or it has half a row of cells and words in
    /// place of the rest. A word that is repeated, or is a field of CSV, counts toward that half.
    fn may_be_row<'t>(&self, pieces: impl Iterator<Item = &'t str>, is_csv: bool) -> bool {
        let (mut cells, mut leading, mut trailing, mut word) = (0, 0, 0, None);
        // Words in a run stand for one cell at the fewest, and for one each at the most.
        let (mut fewest, mut most) = (0, 0);
        for piece in pieces {
            // A word may touch the cell beside it.
            let is_cell = self.is_cell(piece)
                || self.is_cell(piece.trim_matches(char::is_alphabetic))
                || self.board.alphabet.tokens(piece).any(|it| it.len() > 3 && self.is_cell(it));
            cells += usize::from(is_cell || is_csv || (piece.len() > 2 && word == Some(piece)));
            match is_cell {
                true if leading == most => leading += 1,
                true => trailing += 1,
                false => trailing = 0,
            }
            (fewest, most) = (fewest + usize::from(is_cell || word.is_none()), most + 1);
            word = (!is_cell).then_some(piece);
        }
        let width = self.rectangle.size().cols;
        let half = if most == width { width / 2 } else { width.div_ceil(2) };
        leading + trailing + 1 >= width.max(3)
            || (cells >= half.max(1) && (fewest..=most).contains(&width))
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

    /// Where spaces are cells, a row may be nearly empty. So it is enough that a line has a cell
    /// that is no letter or digit, or a lone word with a space or such a cell at its side.
    fn may_be_sparse_row(&self, line: &str) -> bool {
        let is_mark = |it: &str| self.is_cell(it) && !it.starts_with(char::is_alphanumeric);
        let words = text::fields(line).filter(|field| field.contains(char::is_alphabetic));
        let is_set_off = line.trim() != line || self.board.alphabet.tokens(line).any(is_mark);
        text::fields(line).any(is_mark) || (words.count() == 1 && is_set_off)
    }
}
