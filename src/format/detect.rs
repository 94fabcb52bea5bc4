//! Telling the formats apart by their content.

use alloc::vec::Vec;

use super::reader::one;
use super::text::{self, Line, Lines};
use super::{Board, Format, ReadError, ReadErrorKind, Reader};
use super::{contest, mbf, mine, plain, rawvf, saved, tatham};

pub(super) fn read(reader: &Reader, bytes: &[u8]) -> Result<Vec<Board>, ReadError> {
    // MBF goes first, since a 255×254 board starts like UTF-16. A long text can
    // have the right length by chance, but then lists some mine twice.
    let mbf_error = match mbf::read(bytes, &mut reader.quota()) {
        Ok(layout) => return one(layout),
        Err(error) => error,
    };
    if bytes.starts_with(&saved::MAGIC) {
        return Err(ReadErrorKind::SavedGame.into());
    }
    let text = text::decode(bytes)?;
    if text.contains(|c| matches!(c, '\0'..='\x08')) {
        return Err(mbf_error);
    }
    read_text(reader, Lines::new(&text)).map_err(|error| {
        let is_mostly_ascii = 2 * text.bytes().filter(u8::is_ascii).count() > text.len();
        if mbf::has_exact_length(bytes) && !is_mostly_ascii { mbf_error } else { error }
    })
}

fn read_text(reader: &Reader, all: Lines<'_>) -> Result<Vec<Board>, ReadError> {
    if rawvf::is_rawvf(all.clone()) {
        return reader.read_text(Format::Rawvf, all);
    }
    let is_start = |line| header_format(line).is_some() || line.is_row();
    let mut lines = all.clone();
    lines.take_until(|line| is_start(line) || mbf::starts_hex(line));
    let is_hex = lines.peek().is_some_and(mbf::starts_hex) && mbf::resembles_hex(lines.clone());
    lines.take_until(is_start);
    let headed = [is_hex.then_some(Format::MbfHex), lines.peek().and_then(header_format)];
    let mut headed = headed.into_iter().flatten();
    let read = |format| reader.read_text(format, all.clone());
    let Some(likeliest) = headed.next() else { return read(plain::format_of(all.clone())) };
    read(likeliest).or_else(|error| {
        let mut others = headed.chain(may_be_numbered_rows(lines).then_some(Format::Plain));
        others.find_map(|format| read(format).ok()).ok_or(error)
    })
}

fn header_format(line: Line<'_>) -> Option<Format> {
    if contest::header(line).is_some() {
        Some(Format::Contest)
    } else if mine::header(line).is_some() {
        Some(Format::Mine)
    } else {
        tatham::id(line).map(|_| Format::Tatham)
    }
}

/// Whether what looks like a header, such as `1 1` or `1x2x1`, may be the first
/// row of a board with its numbers filled in. Those numbers are then checked.
fn may_be_numbered_rows(lines: Lines<'_>) -> bool {
    let mut rows = lines.filter(|line| !line.is_blank() && !line.is_comment());
    let Some(first) = rows.next().filter(|line| line.is_row()) else { return false };
    rows.all(|row| row.content().len() == first.content().len())
}
