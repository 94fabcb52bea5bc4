//! A frame: a line of column labels, and a label before each row.

use super::token::{Gaps, Speller};
use crate::format::text::{self, Fault, Lines, expected};

/// The widest board whose rows may have lost their last spaces. Our programs print none
/// wider, and without a bound a short text could claim a huge board.
const MOST_PITCHED: usize = 40;

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    /// The labelled rows, and the rules among them.
    text: &'a str,
    pub width: usize,
    pub gaps: Gaps,
}

/// The lines above a table, the table, and the lines below.
pub(super) fn find<'a>(
    text: &'a str,
    speller: Speller<'a>,
) -> Option<(&'a str, Table<'a>, &'a str)> {
    let (mut lines, mut above) = (Lines::new(text), 0);
    loop {
        let line = lines.next()?;
        if let Some(width) = count_labels(line)
            && (width > 1 || line.starts_with(text::is_separator))
            && let Some((label, cells)) = lines.clone().find(|line| !is_rule(line)).and_then(split)
        {
            let gaps =
                if is_pitched(line, width) { Gaps::Pitched(width) } else { Gaps::Separators };
            if is_label(label, label, 0) && speller.tokens(cells, gaps).count() == width {
                let mut index = 0;
                let rows = lines.take_until(|line| {
                    let is_next = split(line).is_some_and(|(next, _)| is_label(next, label, index));
                    index += usize::from(is_next);
                    !is_next && !is_rule(line)
                });
                return Some((&text[..above], Table { text: rows, width, gaps }, lines.rest));
            }
        }
        // The tens of labels that are written downward belong to the table.
        let tens = line.split_once(text::is_bar).filter(|(before, _)| text::is_blank(before));
        if !tens.is_some_and(|(_, digits)| digits.chars().all(|c| c == ' ' || c.is_ascii_digit())) {
            above = text.len() - lines.rest.len();
        }
    }
}

impl<'a> Table<'a> {
    /// Where a table ends for a wrong label, the line there must not pass for a remark.
    pub fn check_end(self, below: &str) -> Result<(), Fault> {
        let first = Lines::new(below).next().and_then(|line| text::fields(line).next());
        match first.filter(|first| {
            (first.chars().count() <= 2 || first.starts_with(char::is_numeric))
                && !text::is_comment(first)
                && *first != ">"
        }) {
            Some(first) => Err(expected(first, "the label of the next row")),
            None => Ok(()),
        }
    }

    /// `is_hex`: odd rows may be indented by half a cell.
    pub fn rows(self, is_hex: bool) -> impl Iterator<Item = &'a str> + Clone {
        let rows = Lines::new(self.text).filter_map(split).enumerate();
        rows.map(move |(row, (_, cells))| {
            cells.strip_prefix(' ').filter(|_| is_hex && row % 2 == 1).unwrap_or(cells)
        })
    }
}

/// How many labels a line has, if it has nothing else. They may touch.
fn count_labels(line: &str) -> Option<usize> {
    fn count<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
        let first = labels.clone().next()?;
        labels
            .enumerate()
            .try_fold(0, |_, (index, label)| is_label(label, first, index).then_some(index + 1))
    }
    count(text::fields(line)).or_else(|| count(text::symbols(line)))
}

/// Whether `label` comes so long after `first`, which must be 0, 1 or A. A number may be cut
/// to its last digit.
fn is_label(label: &str, first: &str, index: usize) -> bool {
    match *first.as_bytes() {
        [start @ (b'0' | b'1')] => {
            let number = index as u64 + u64::from(start - b'0');
            text::whole_number(label).is_some_and(|it| it == number || it == number % 10)
        }
        [start @ (b'a' | b'A')] => index < 26 && label.as_bytes() == [start + index as u8],
        _ => false,
    }
}

/// A line's label, and what follows it and its bar.
fn split(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start_matches(text::is_separator);
    let (label, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_alphanumeric).count());
    let after_bar = rest.trim_start_matches(' ').strip_prefix(|c| text::is_bar(c) || c == ':');
    let cells = after_bar.or(rest.starts_with(text::is_separator).then_some(rest))?;
    (!label.is_empty()).then_some((label, cells))
}

fn is_pitched(labels: &str, width: usize) -> bool {
    let after_bar = labels.split_once(text::is_bar).map(|(_, rest)| rest.trim_end());
    width <= MOST_PITCHED
        && after_bar.is_some_and(|rest| {
            rest.len() == 2 * width && rest.bytes().step_by(2).all(|it| it == b' ')
        })
}

/// Under labels, a line without one is no row.
fn is_rule(line: &str) -> bool {
    line.chars().all(|c| text::is_separator(c) || "-=_+:".contains(c) || ('─'..='╿').contains(&c))
}
