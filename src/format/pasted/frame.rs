//! Takes the border, the labels and the quotes off the rows of one board.
//!
//! On a classic board, no first row or column can show 0, 1, 2 or 1, 2, 3: the last number would
//! need more mines than the one before leaves room for. So three numbers that count up are
//! labels there, even if nothing else says so.

use alloc::vec::Vec;

use super::boards::BoardLines;
use super::labels::{ColumnLabels, RowLabel, is_label};
use super::line::{Role, TextLine};
use super::symbols::{Alphabet, unquoted};
use crate::file::{Fault, expected, text};
use crate::geometry::Topology;
use crate::memory;

#[derive(Clone, Copy)]
pub(super) struct BareRow<'a> {
    pub line: TextLine<'a>,
    /// The part of the line that holds its cells.
    pub cells: &'a str,
}

/// The rows of a board, and what was around them.
pub(super) struct Unframed<'a> {
    pub source: &'a BoardLines<'a>,
    pub alphabet: &'a Alphabet<'a>,
    pub rows: Vec<BareRow<'a>>,
    pub header: Option<ColumnLabels<'a>>,
    /// Whether cells stand between `||` and `||`, as a chat hides them.
    pub has_spoilers: bool,
    /// Whether the rows had labels, or stood in a list.
    pub had_frame: bool,
    /// Whether odd rows may be shifted by a space.
    pub is_hex: bool,
}

impl<'a> Unframed<'a> {
    pub fn new(
        source: &'a BoardLines<'a>,
        alphabet: &'a Alphabet<'a>,
        topology: Topology,
    ) -> Result<Self, Fault> {
        let (lines, is_classic) = (&source.rows[..], topology.is_classic());
        let has_spoilers = lines.iter().any(|row| row.text.contains("||"))
            && lines.iter().all(|row| row.text.matches("||").count().is_multiple_of(2))
            && !lines.iter().flat_map(|row| row.text.split("||")).any(|it| it.contains('|'));
        let had_frame = lines.iter().any(|row| matches!(row.role, Role::Items | Role::Quoted));
        let rows = memory::collect(lines.iter().map(|&line| BareRow { line, cells: line.text }))?;
        let (header, is_hex) = (None, topology.kind() == Topology::HEX);
        let mut board = Self { source, alphabet, rows, header, has_spoilers, had_frame, is_hex };
        if has_spoilers {
            return Ok(board);
        }
        let mut has_row_labels = false;
        if let Some((header, body)) = find_header(source, alphabet) {
            board.rows = without_border(body)?;
            let is_prose = body.len() == lines.len();
            let fields = text::fields(body[0].text).count();
            if let Some(header) = header_with_corner(header, &board.rows)? {
                (board.header, has_row_labels) = (Some(header), true);
            } else if (header.count == fields || !is_prose)
                && (!header.are_digits() || (is_classic && header.count > 2))
            {
                board.header = Some(header);
                has_row_labels =
                    header.count != fields && has_labels_without_corner(&board.rows, is_classic)?;
            }
        }
        if board.header.is_none() {
            board.rows = without_border(lines)?;
            has_row_labels = has_labels_without_corner(&board.rows, is_classic)?;
        }
        board.had_frame |= has_row_labels || board.header.is_some();
        if has_row_labels {
            board.take_row_labels();
        }
        // A row may be one string, as in a source file.
        for row in board.rows.iter_mut().filter(|row| row.line.role != Role::Items) {
            let field = row.cells.trim().trim_end_matches([',', ';']);
            let inside = unquoted(field);
            if inside.len() + 2 <= field.trim().len() && !inside.contains(['"', '\'', '`']) {
                (row.cells, row.line.role) = (inside, Role::Quoted);
            }
        }
        Ok(board)
    }

    /// The bar after a label may be the left side of a border. The right side is then removed too.
    fn take_row_labels(&mut self) {
        let has_border = self.rows.iter().all(|row| row.cells.trim_end().ends_with(text::is_bar))
            && !self.rows.iter().any(|row| row.line.text.trim_start().starts_with(text::is_bar));
        for row in &mut self.rows {
            let cells = RowLabel::of(row.cells).map_or(row.cells, |label| label.cells);
            let inside = cells.trim_end().strip_suffix(text::is_bar).filter(|_| has_border);
            row.cells = inside.unwrap_or(cells);
        }
    }
}

/// What may be the column labels of a board, and the rows below them.
fn find_header<'a>(
    source: &'a BoardLines<'a>,
    alphabet: &Alphabet<'_>,
) -> Option<(ColumnLabels<'a>, &'a [TextLine<'a>])> {
    let labels = |line: &TextLine<'a>| ColumnLabels::of(line.text, alphabet);
    // Labels that are written vertically have their tens on the line above.
    let is_tens = |line: &&TextLine<'_>| {
        let tens = line.text.split_once(text::is_bar).filter(|(corner, _)| text::is_blank(corner));
        tens.is_some_and(|(_, tens)| tens.chars().all(|c| c == ' ' || c.is_ascii_digit()))
    };
    let ones = source.rows.iter().take_while(is_tens).count().saturating_sub(1);
    let [top, body @ ..] = &source.rows[ones..] else { return None };
    let header = labels(top).filter(|it| !body.is_empty() && (ones == 0 || it.count > 10));
    // A line of labels that has a word among them was classified as prose.
    let above = source.above.iter().rfind(|line| line.role != Role::Rule);
    let prose = above.and_then(labels).filter(|it| it.count > 1).map(|it| (it, &source.rows[..]));
    prose.or(header.map(|header| (header, body)))
}

fn without_border<'a>(rows: &[TextLine<'a>]) -> Result<Vec<BareRow<'a>>, Fault> {
    let inside = |line: &TextLine<'a>| {
        line.text.trim().strip_prefix(text::is_bar).and_then(|it| it.strip_suffix(text::is_bar))
    };
    let has_border = rows.iter().any(|line| inside(line).is_some());
    if let Some(open) = rows.iter().find(|line| has_border && inside(line).is_none()) {
        return Err(expected(open.text.trim_start(), "a border at both ends of this row"));
    }
    let bare = |&line: &TextLine<'a>| BareRow { line, cells: inside(&line).unwrap_or(line.text) };
    Ok(memory::collect(rows.iter().map(bare))?)
}

/// How many rows from the top start with labels that count up.
fn count_labels(rows: &[BareRow<'_>]) -> usize {
    let labels = rows.iter().map_while(|row| Some(RowLabel::of(row.cells)?.label));
    let first = labels.clone().next().unwrap_or_default();
    labels.enumerate().take_while(|&(index, label)| is_label(label, first, index)).count()
}

/// The column labels, if the rows have labels too and the header has a corner above those. A `0` in
/// that corner is dropped.
fn header_with_corner<'a>(
    header: ColumnLabels<'a>,
    rows: &[BareRow<'a>],
) -> Result<Option<ColumnLabels<'a>>, Fault> {
    let counted = count_labels(rows);
    let Some(RowLabel { label, .. }) = RowLabel::of(rows[0].cells).filter(|_| counted > 0) else {
        return Ok(None);
    };
    let fields = text::fields(rows[0].cells).count();
    let is_long = header.count > 2 || !header.are_digits();
    let is_short_of_row = is_long && header.count + 1 == fields;
    let is_shifted =
        text::offset(rows[0].line.text, label) < text::offset(header.line, header.first);
    if let Some(row) = rows.get(counted) {
        let fault = expected(text::content(row.cells), "the label of the next row");
        return if is_short_of_row && header.count > 2 { Err(fault) } else { Ok(None) };
    }
    let has_zero_corner =
        (header.first, label) == ("0", "1") && header.count == fields && counted > 1;
    Ok(match (is_shifted || is_short_of_row, has_zero_corner) {
        (true, _) => Some(header),
        (false, true) => Some(header.without_first()),
        (false, false) => None,
    })
}

/// Whether the rows have labels, in a board where no header has a corner above them.
fn has_labels_without_corner(rows: &[BareRow<'_>], is_classic: bool) -> Result<bool, Fault> {
    let has_cells =
        |row: &BareRow<'_>| RowLabel::of(row.cells).is_some_and(|it| !it.cells.is_empty());
    let first = rows.first().and_then(|row| RowLabel::of(row.cells));
    let is_counted = count_labels(rows) == rows.len() && rows.iter().all(has_cells);
    let Some(first) = first.filter(|_| is_counted) else { return Ok(false) };
    let is_letter = text::whole_number(first.label).is_none();
    if first.is_marked || (is_letter && rows.len() > 1) || (is_classic && rows.len() > 2) {
        return Ok(true);
    }
    // Two numbers that count up cannot be cells either, unless 1 marks a mine. They may be a typo
    // and not labels, so the text is refused.
    let is_binary = |row: &BareRow<'_>| {
        text::fields(row.cells)
            .all(|it| matches!(unquoted(it), "0" | "1" | "0." | "1." | "0.0" | "1.0"))
    };
    if is_classic && rows.len() == 2 && !rows.iter().all(is_binary) {
        let what = "a number that can be beside the one above it, or a `:` after each row's label";
        return Err(expected(text::content(rows[1].cells), what));
    }
    Ok(false)
}
