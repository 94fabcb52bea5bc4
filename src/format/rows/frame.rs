//! Step one: taking off what surrounds the cells.

use super::labels::{self, Table};
use super::list::{self, List};
use super::token::{Gaps, Speller};
use crate::format::text::{self, Fault, Lines};

/// A text, cut into its rows and the lines above and below them.
#[derive(Clone, Copy)]
pub(super) struct Sheet<'a> {
    pub above: &'a str,
    pub frame: Frame<'a>,
    pub below: &'a str,
}

#[derive(Clone, Copy)]
pub(super) enum Frame<'a> {
    /// Each line may be a row. Which are is left to the legend.
    Lines {
        text: &'a str,
        has_border: bool,
    },
    List(List<'a>),
    Table(Table<'a>),
}

impl<'a> Sheet<'a> {
    /// A text that is taken to have no frame.
    pub const fn bare(text: &'a str) -> Self {
        Self { above: "", frame: Frame::Lines { text, has_border: false }, below: "" }
    }

    pub fn new(text: &'a str, speller: Speller<'a>) -> Result<Self, Fault> {
        if let Some((above, list)) = list::find(text) {
            let (list, below) = List::read(list)?;
            return Ok(Self { above, frame: Frame::List(list), below });
        }
        if let Some((above, table, below)) = labels::find(text, speller) {
            table.check_end(below)?;
            return Ok(Self { above, frame: Frame::Table(table), below });
        }
        let has_border = text.contains(text::is_bar) && Lines::new(text).any(is_border);
        let is_open = |line: &&str| {
            let after_bar = line.strip_prefix(text::is_bar);
            after_bar.is_some() != after_bar.unwrap_or(line).ends_with(text::is_bar)
        };
        match Lines::new(text).map(str::trim).filter(|_| has_border).find(is_open) {
            Some(line) => Err(text::expected(line, "a border at both ends of this row")),
            None => Ok(Self { above: "", frame: Frame::Lines { text, has_border }, below: "" }),
        }
    }
}

impl<'a> Frame<'a> {
    /// The cells of each line, and what their gaps are if the frame settles that.
    pub fn rows(self, is_hex: bool) -> impl Iterator<Item = (&'a str, Option<Gaps>)> + Clone {
        let (mut lines, mut list, mut table) = (None, None, None);
        match self {
            Self::Lines { text, has_border } => {
                lines = Some(Lines::new(text).filter_map(move |line| unframe(line, has_border)));
            }
            Self::List(it) => {
                list = Some(it.rows().map(move |row| (row, it.is_nested.then_some(Gaps::Quoted))))
            }
            Self::Table(it) => table = Some(it.rows(is_hex).map(move |row| (row, Some(it.gaps)))),
        }
        lines
            .into_iter()
            .flatten()
            .chain(list.into_iter().flatten())
            .chain(table.into_iter().flatten())
    }
}

/// The cells of a line, unless it is a part of the border.
pub(super) fn unframe(line: &str, has_border: bool) -> Option<(&str, Option<Gaps>)> {
    if !has_border {
        return Some(list::unwrap(line).map_or((line, None), |cells| (cells, Some(Gaps::Quoted))));
    }
    let inside =
        line.trim().strip_prefix(text::is_bar).and_then(|rest| rest.strip_suffix(text::is_bar));
    (!is_border(line)).then_some((inside.unwrap_or(line), None))
}

/// A level line with a corner at each end.
fn is_border(line: &str) -> bool {
    let is_corner = |c| c == '+' || (('─'..='╿').contains(&c) && !text::is_bar(c));
    let line = line.trim();
    let inside = line.strip_prefix(is_corner).and_then(|rest| rest.strip_suffix(is_corner));
    inside.is_some_and(|inside| inside.chars().all(|c| is_corner(c) || c == '-' || c == '='))
}
