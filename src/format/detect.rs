//! Telling the formats apart, each by a mark of its own.

use super::kind::Format;
use super::text::{self, Lines};
use super::{contest, link, mbf, mine, rawvf, rows, tatham};

/// Whether a file that is no sound MBF is still more like that than like its `text`.
pub(super) fn is_binary(bytes: &[u8], text: &str, reads_as_text: bool) -> bool {
    let is_mostly_ascii = 2 * text.bytes().filter(u8::is_ascii).count() > text.len();
    text.contains(|c| matches!(c, '\0'..='\x08'))
        || (!reads_as_text && mbf::has_exact_length(bytes) && !is_mostly_ascii)
}

pub(super) fn format_of(text: &str) -> Format {
    if tatham::is_saved(text) {
        Format::Tatham
    } else if rawvf::is_rawvf(text) {
        Format::Rawvf
    } else if rows::is_framed(text) {
        Format::Pasted
    } else if mbf::is_hex(text) {
        Format::MbfHex
    } else if let Some(format) = by_first_line(text) {
        format
    } else if Lines::new(text).any(rows::may_be_row) {
        // Beside rows, a link is only their title.
        Format::Pasted
    } else if Lines::new(text).any(link::is_link) {
        Format::Link
    } else if has_id(text) {
        Format::Tatham
    } else {
        Format::Pasted
    }
}

/// `12#34` alone is a short ID with a seed. Among lines like it, it is a row of a position.
fn has_id(text: &str) -> bool {
    let lines = Lines::new(text).filter(|line| !text::is_blank(line));
    let has_rows = lines.clone().filter(|line| rows::has_only_cells(line)).nth(1).is_some();
    lines
        .into_iter()
        .any(|line| tatham::is_any_id(line) && !(has_rows && rows::has_only_cells(line)))
}

/// The format whose header comes before any row.
pub(super) fn by_first_line(text: &str) -> Option<Format> {
    // Below such a row, two numbers are the next row and not a size.
    let is_row = |line| {
        let mut fields = text::fields(line);
        (fields.clone().count() == 2 || fields.any(|it| it == "-1")) && rows::has_only_cells(line)
    };
    Lines::new(text)
        .find(|&line| header_format(line).is_some() || text::is_plain_row(line) || is_row(line))
        .and_then(header_format)
}

fn header_format(line: &str) -> Option<Format> {
    if contest::header(line).is_some() {
        Some(Format::Contest)
    } else if mine::header(line).is_some() {
        Some(Format::Mine)
    } else {
        tatham::is_full_id(line).then_some(Format::Tatham)
    }
}

/// Digits alone can be a size, a row of numbers or bytes. For a text that failed as
/// `format`, this is the one other thing that they may have been.
pub(super) fn second_reading(format: Format, text: &str) -> Option<Format> {
    let mut lines =
        Lines::new(text).filter(|line| !text::is_blank(line) && !text::is_comment(line));
    let header = lines.find(|&line| {
        header_format(line).is_some() || format == Format::MbfHex && text::fields(line).count() == 1
    });
    // A size that disagrees with the cells is a row, if it is built like the row below it.
    let build = |line| match text::fields(line).count() {
        1 => (1, text::content(line).len()),
        fields => (fields, 0),
    };
    let is_row =
        header.is_some_and(|header| lines.next().is_none_or(|next| build(next) == build(header)));
    if matches!(format, Format::Contest | Format::Mine | Format::MbfHex) && is_row {
        return Some(Format::Pasted);
    }
    (format != Format::MbfHex && mbf::resembles_hex(text)).then_some(Format::MbfHex)
}
