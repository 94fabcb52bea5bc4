//! Gaps that may or may not be cells.

use super::cells::Cells;
use super::frame::Frame;
use super::token::Token::{Space, Zero};
use super::token::{DIGITS, Gaps, Tokens};
use crate::format::error::ReadErrorKind;
use crate::format::text::{self, Fault, Lines};
use crate::geometry::Size;

/// What the spaces in some rows can be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spaces {
    Separators,
    Cells,
    /// Blanks among numbers, if that fits the numbers.
    Either,
}

impl<'a> Cells<'a> {
    /// The rows whose gaps are open to doubt.
    fn unsettled(self) -> impl Iterator<Item = &'a str> + Clone {
        self.frame.rows(self.is_hex).filter(|(_, gaps)| gaps.is_none()).map(|(row, _)| row)
    }

    /// A space is a cell only where nothing else stands for one without a number.
    pub fn spaces(self, present: Tokens) -> Spaces {
        let mut gaps = self
            .unsettled()
            .flat_map(|row| row.chars().filter(|&c| text::is_separator(c)))
            .peekable();
        let is_written =
            present.has(Zero) || (present.meets(self.legend.plain) && !self.legend.is_position);
        if is_written
            || !self.legend.tokens().has(Space)
            || gaps.peek().is_none()
            || gaps.any(|c| c != ' ')
        {
            Spaces::Separators
        } else if present.less(self.legend.mines).is_empty() && !self.legend.is_position {
            Spaces::Cells
        } else if present.meets(DIGITS) {
            Spaces::Either
        } else {
            Spaces::Separators
        }
    }

    /// Refuses a gap that is taken for a separator, but may be a cell.
    pub fn check_separators(self, present: Tokens) -> Result<(), Fault> {
        let is_written = present.has(Zero) || present.meets(self.legend.plain);
        let has_only_mines =
            present.less(self.legend.mines).is_empty() && self.legend.tokens().has(Space);
        let is_spoiler = |row: &str| row.trim().starts_with("||") && row.trim().ends_with("||");
        let doubtful = |row: &'a str| {
            let space = || row.matches(|c: char| c.is_whitespace() && c != '\t').next();
            empty_field(row, is_written)
                .or_else(|| has_only_mines.then(space)?)
                .or_else(|| self.gap_among_numbers(row))
        };
        self.unsettled()
            .filter(|row| !is_spoiler(row))
            .find_map(doubtful)
            .map_or(Ok(()), |gap| Err(ambiguous(gap)))
    }

    /// A gap in a numbered row whose other cells touch, as in `*1 1*`: it may be a blank.
    pub fn gap_among_numbers(self, row: &'a str) -> Option<&'a str> {
        let gap = text::content(row).matches(text::is_separator).next()?;
        let cells = |text| self.speller.tokens(text, Gaps::Separators);
        let has_touching_cells = text::fields(row).any(|field| cells(field).nth(1).is_some());
        (has_touching_cells && Tokens::among(cells(row)).meets(DIGITS)).then_some(gap)
    }

    pub fn first_gap_among_numbers(self) -> Option<&'a str> {
        self.unsettled().find_map(|row| self.gap_among_numbers(row))
    }

    pub fn first_space(self) -> &'a str {
        self.unsettled().find_map(|row| row.matches(' ').next()).unwrap_or_default()
    }

    /// Where no other token stands for a blank, lines that fill a rectangle with spaces are a
    /// board of that size, but for a slip. Any other `size` read from `sheet` is refused,
    /// unless the gaps line up as separators do.
    pub fn check_rectangle(self, sheet: Frame<'a>, size: Size) -> Result<(), Fault> {
        let mut blanks =
            self.iter().filter(|it| it.token == Zero || self.legend.plain.has(it.token));
        if blanks.nth(1).is_some() || self.iter().any(|cell| cell.text.len() > 1) {
            return Ok(());
        }
        let is_title = |line: &'a str| {
            let is_rule = line.chars().all(|c| "=-_`#".contains(c));
            (is_rule || line.matches(char::is_alphabetic).nth(1).is_some()) && !self.is_row(line)
        };
        let lines = Cells { frame: sheet, ..self }.unsettled();
        let lines = lines.filter(|line| !line.is_empty() && !is_title(line));
        let Some(space) = lines.clone().find_map(|line| line.matches(' ').next()) else {
            return Ok(());
        };
        let widths = lines.clone().map(str::len);
        let (least, most) = widths.fold((usize::MAX, 0), |(a, b), it| (a.min(it), b.max(it)));
        let gaps = |line: &'a str| line.trim_end().match_indices(' ').map(|(at, _)| at);
        let are_separators =
            lines.clone().zip(lines.clone().skip(1)).all(|(a, b)| gaps(a).eq(gaps(b)))
                && !lines.clone().all(|line| line.ends_with(' ') && least < most);
        // Within a border or quotes, nothing indents or pads.
        let is_bare = matches!(sheet, Frame::Lines { has_border: false, .. });
        let are_separators =
            are_separators && (is_bare || !lines.clone().any(|it| it.contains("  ")));
        let is_whole = lines.clone().count() == size.rows;
        if most - least > 1 || (is_whole && (size.cols == least || are_separators)) {
            return Ok(());
        }
        Err(ambiguous(space))
    }

    fn is_row(self, line: &'a str) -> bool {
        self.legend.reads(Tokens::among(self.speller.tokens(line, Gaps::Separators)))
    }

    /// An editor that trims lines makes an empty one of a row of spaces.
    pub fn check_untrimmed(self) -> Result<(), Fault> {
        let Frame::Lines { text, has_border: false } = self.frame else { return Ok(()) };
        let empty = Lines::new(text).find(|line| line.is_empty());
        match empty.filter(|_| !Lines::new(text).any(|line| line.ends_with(' '))) {
            Some(empty) => Err(ambiguous(empty)),
            None => Ok(()),
        }
    }
}

pub(super) fn ambiguous(gap: &str) -> Fault {
    Fault::new(gap, ReadErrorKind::AmbiguousGap)
}

/// An empty field of a table, which may stand for a safe cell. At the ends of a
/// row it is only padding, if the table has another way to write one.
fn empty_field(row: &str, ends_are_padding: bool) -> Option<&str> {
    let mut fields =
        if ends_are_padding { text::content(row) } else { row }.split(text::is_delimiter);
    fields.clone().nth(1)?;
    fields.find(|field| text::is_blank(field))
}
