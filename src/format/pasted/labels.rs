//! The labels above columns and before rows. They count up from 0, 1 or A.

use super::symbols::{Alphabet, unquoted};
use crate::file::text;

/// What may stand before the number of a label.
const NAMES: [&str; 7] = ["", "c", "col", "column", "r", "row", "v"];

/// The first label is read again for each of the others, so a longer one would make reading slow.
const LONGEST: usize = 10;

/// A line of nothing but column labels, perhaps after a name for the corner.
#[derive(Clone, Copy)]
pub(super) struct ColumnLabels<'a> {
    pub line: &'a str,
    pub count: usize,
    pub first: &'a str,
    /// How many characters one label lies after the one before.
    pub pitch: usize,
    /// Whether it starts with an indent, an empty field or a name.
    has_corner: bool,
}

impl<'a> ColumnLabels<'a> {
    pub fn of(line: &'a str, alphabet: &Alphabet<'_>) -> Option<Self> {
        let fields =
            text::fields(line).map(bare).filter(|it| !text::is_any(it, &["col", "column", ""]));
        let first = fields.clone().next()?;
        let counted = |labels: &mut dyn Iterator<Item = &'a str>, has_corner| {
            let (first, mut count, mut pitch) = (labels.next()?, 1, 2);
            for label in labels {
                is_label(label, first, count).then_some(())?;
                if count == 1 {
                    pitch = text::offset(first, label) + label.len() - first.len();
                }
                count += 1;
            }
            is_label(first, first, 0).then_some(Self { line, count, first, pitch, has_corner })
        };
        let is_indented = line.starts_with(text::is_separator) && !line.starts_with('"')
            || line.starts_with("\"\"");
        let is_one_field = fields.clone().nth(1).is_none();
        counted(&mut fields.clone(), is_indented)
            .or_else(|| counted(&mut fields.skip(1), true).filter(|_| !alphabet.knows(first)))
            .or_else(|| counted(&mut text::symbols(first), is_indented).filter(|_| is_one_field))
    }

    /// The labels after the first, which stands in the corner.
    pub fn without_first(self) -> Self {
        let rest = &self.line[text::offset(self.line, self.first) + self.first.len()..];
        let first = rest.matches('1').next().unwrap_or(self.first);
        Self { first, count: self.count - 1, ..self }
    }

    /// Whether the line is more likely labels than a size or a narrow row, such as `0 1`.
    pub const fn is_likely(&self) -> bool {
        self.has_corner || self.count > 2
    }

    /// Whether the labels could be cells, as letters cannot.
    pub fn are_digits(&self) -> bool {
        text::whole_number(self.first).is_some()
    }
}

/// A row, split after its label.
#[derive(Clone, Copy)]
pub(super) struct RowLabel<'a> {
    pub label: &'a str,
    /// Whether a colon, a `)`, a single bar or the word `Row` shows that the label is not a cell.
    pub is_marked: bool,
    /// What follows the label, its delimiter and one space.
    pub cells: &'a str,
}

impl<'a> RowLabel<'a> {
    pub fn of(row: &'a str) -> Option<Self> {
        let row = row.trim_start_matches(|c: char| c.is_whitespace() && c != '\t');
        let named = text::after(row, "row").map(str::trim_start);
        let row = named.unwrap_or(row);
        let end = row
            .find(|c: char| c.is_whitespace() || text::is_delimiter(c) || matches!(c, ':' | ')'));
        let (label, rest) = row.split_at(end.unwrap_or(row.len()));
        let mark = rest.trim_start_matches(' ');
        let after_mark = mark.strip_prefix(|c| text::is_delimiter(c) || c == ':' || c == ')');
        let has_one_bar =
            mark.starts_with(text::is_bar) && !text::content(mark).contains(text::is_bar);
        let is_marked = named.is_some()
            || mark.starts_with([':', ')'])
            || (has_one_bar && text::fields(mark).nth(1).is_some());
        let cells = mark.strip_prefix(",]").or(after_mark).unwrap_or(rest);
        let cells = cells.strip_prefix([' ', '\u{a0}']).unwrap_or(cells);
        (!label.is_empty()).then_some(Self { label: bare(label), is_marked, cells })
    }
}

/// Whether `label` comes `index` places after `first`. A number may be cut to its last digit,
/// or follow a name, as in `c1`.
pub(super) fn is_label(label: &str, first: &str, index: usize) -> bool {
    if let [start @ (b'a' | b'A')] = *first.as_bytes() {
        return index < 26 && label.as_bytes() == [start + index as u8];
    }
    if first.len() > LONGEST {
        return false;
    }
    let name = first.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = |label: &str| text::whole_number(label.strip_prefix(name)?);
    let is_name = text::is_any(name.trim_end_matches('_'), &NAMES);
    let wanted = number(first).filter(|&start| start < 2 && is_name).map(|it| it + index as u64);
    wanted.zip(number(label)).is_some_and(|(wanted, it)| it == wanted || it == wanted % 10)
}

/// A label without its quotes, the stars that make it bold, or the one bracket of R's `[,1]`.
fn bare(label: &str) -> &str {
    let is_cut = label.starts_with('[') != label.ends_with(']');
    let label = label.trim_matches(|c| is_cut && matches!(c, '[' | ']'));
    let inside = label.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    unquoted(inside.filter(|it| it.starts_with(char::is_alphanumeric)).unwrap_or(label))
}
