//! Tells the text formats apart, and hands a text to the reader of its format.
//!
//! A format with a header or signature is tried first. Digits alone can be a size, a row or bytes,
//! so a text that fails in that format is tried as pasted rows, and last as hexadecimal MBF.

use alloc::vec;
use alloc::vec::Vec;

use super::kind::{Board, Format};
use super::options::Reader;
use super::pasted::{self, Document};
use super::{link, mbf, mine, plain, rawvf, tatham};
use crate::file::ReadErrorKind;
use crate::file::rawvf::is_rawvf;
use crate::file::text::{self, Fault, expected};
use crate::view::Snapshot;

/// The format that a file was read as, and the result.
pub(super) struct Found<E> {
    pub format: Format,
    pub boards: Result<Vec<Board>, E>,
}

impl Found<Fault> {
    fn is_position(&self) -> bool {
        self.boards.as_ref().is_err_and(|fault| fault.kind == ReadErrorKind::PositionOnly)
    }
}

pub(super) fn read_boards(text: &str, named: Option<Format>, reader: &Reader) -> Found<Fault> {
    // Spaces are Exercism's row of safe cells only if a line ending shows that they were meant.
    if named.is_none()
        && reader.legend.is_empty()
        && text.trim().is_empty()
        && !text.contains(['\n', '\r'])
    {
        return Found { format: Format::Pasted, boards: Err(ReadErrorKind::NoBoard.into()) };
    }
    let direct = match read_directly(text, named, reader) {
        Some(found) if found.boards.is_ok() || named.is_some() => return found,
        direct => direct,
    };
    match (Document::new(text, reader), named) {
        (Err(fault), _) => direct.unwrap_or(Found { format: Format::Pasted, boards: Err(fault) }),
        (Ok(document), Some(format)) => Found { format, ..read_as(format, &document) },
        (Ok(document), None) => guess(direct, &document),
    }
}

pub(super) fn read_position(text: &str, reader: &Reader) -> Result<Snapshot, Fault> {
    let document = Document::new(text, reader);
    let marked = document.as_ref().ok().and_then(marked_format);
    if reader.format.map_or(!reader.guess, |format| format == Format::Mine)
        || marked == Some(Format::Mine)
    {
        return mine::read_position(&document?);
    }
    document.and_then(|document| pasted::read_position(&document)).map_err(|fault| {
        let is_layout = read_directly(text, None, reader)
            .is_some_and(|found| found.format != Format::Plain && found.boards.is_ok());
        let is_doubt =
            matches!(fault.kind, ReadErrorKind::UnknownTotal | ReadErrorKind::Ambiguous { .. });
        if !is_doubt && (is_layout || matches!(marked, Some(Format::Tatham | Format::Link))) {
            expected(text, "a player's position, not where the mines are")
        } else {
            fault
        }
    })
}

/// Reads the formats that need no [`Document`], if the text is in one.
fn read_directly(text: &str, named: Option<Format>, reader: &Reader) -> Option<Found<Fault>> {
    let may_be = |format| named.is_none_or(|named| named == format);
    if may_be(Format::Plain)
        && reader.legend.is_empty()
        && let Some(layout) = plain::read(text, reader.quota()).transpose()
    {
        Some(Found { format: Format::Plain, boards: layout.map(|layout| vec![layout.into()]) })
    } else if (may_be(Format::Tatham) || may_be(Format::TathamMasked)) && tatham::is_saved(text) {
        let board = tatham::read_saved(text, &mut reader.quota());
        Some(Found { format: Format::Tatham, boards: board.map(|board| vec![board]) })
    } else if named.map_or_else(|| is_rawvf(text), |format| format == Format::Rawvf) {
        Some(Found { format: Format::Rawvf, boards: rawvf::read(text, reader.quota()) })
    } else {
        None
    }
}

/// Reads a text whose format is not named. If no format reads it, the fault is that of the one
/// which its first row suggests. `direct` is the failed result of [`read_directly`], if it had one.
fn guess(direct: Option<Found<Fault>>, document: &Document<'_>) -> Found<Fault> {
    let marked = direct.or_else(|| Some(read_as(marked_format(document)?, document)));
    let first = document.rows().next().unwrap_or_default();
    // The two numbers that mark a contest may also be the first of some pasted rows.
    let is_sure = marked.as_ref().is_some_and(|found| found.format != Format::Contest)
        || document.rows().nth(1).is_none()
        || pasted::starts_with_size(document);
    let marked = match marked {
        Some(found) if found.boards.is_ok() && is_sure => return found,
        marked => marked,
    };
    let pasted = read_as(Format::Pasted, document);
    match marked {
        Some(Found { format, boards: Ok(_) }) if pasted.boards.is_ok() => {
            let what = "a named format, as this is the size of a contest's board or a pasted row";
            Found { format, boards: Err(expected(text::content(first), what)) }
        }
        _ if pasted.boards.is_ok() => pasted,
        Some(found) if found.boards.is_ok() || found.is_position() => found,
        _ => match read_as(Format::MbfHex, document) {
            hex if hex.boards.is_ok() => hex,
            _ if pasted.is_position() => pasted,
            hex if mbf::resembles_hex(first) => hex,
            _ => marked.filter(|_| is_sure).unwrap_or(pasted),
        },
    }
}

/// The format whose header comes before any row. Beside rows, a link is only their title.
fn marked_format(document: &Document<'_>) -> Option<Format> {
    let mut lines = document.lines.iter();
    let is_address = |line: &str| link::is_link(line) || tatham::is_any_id(line);
    match lines
        .clone()
        .find(|it| tatham::is_full_id(it.text) || (it.is_row() && !is_address(it.text)))
    {
        Some(line) if pasted::contest_size(line.text).is_some() => Some(Format::Contest),
        Some(line) if mine::header(line.text).is_some() => Some(Format::Mine),
        Some(line) => tatham::is_full_id(line.text).then_some(Format::Tatham),
        None => lines
            .find(|line| is_address(line.text))
            .map(|line| if link::is_link(line.text) { Format::Link } else { Format::Tatham }),
    }
}

fn read_as(format: Format, document: &Document<'_>) -> Found<Fault> {
    let boards = match format {
        Format::Mbf | Format::MbfHex => mbf::read_hex(document).map(|board| vec![board]),
        Format::Mine => mine::read_layout(document).map(|board| vec![board]),
        Format::Link => link::read(document),
        Format::Tatham | Format::TathamMasked => tatham::read_ids(document),
        _ => return read_rows(format, document),
    };
    Found { format, boards }
}

fn read_rows(format: Format, document: &Document<'_>) -> Found<Fault> {
    use ReadErrorKind::{Ambiguous, PositionOnly, UnknownTotal};

    let is_position = || match pasted::read_position(document) {
        Ok(_) => true,
        Err(fault) => matches!(fault.kind, UnknownTotal | Ambiguous { .. }),
    };
    let boards = match pasted::read_layouts(document, format) {
        Ok((_, found)) if format == Format::Plain && found != Format::Plain => {
            Err(expected(document.rows().next().unwrap_or_default(), "plain rows of `*` and `.`"))
        }
        // In plain text no space is a cell, so the error must not offer a legend in which one is.
        Err(fault) if format == Format::Plain && matches!(fault.kind, Ambiguous { .. }) => {
            Err(Fault::new(document.rows().next().unwrap_or_default(), ReadErrorKind::AmbiguousGap))
        }
        Ok((boards, format)) => return Found { format, boards: Ok(boards) },
        Err(fault) if matches!(fault.kind, Ambiguous { .. }) || format == Format::Plain => {
            Err(fault)
        }
        Err(_) if is_position() => Err(PositionOnly.into()),
        Err(fault) => Err(fault),
    };
    Found { format, boards }
}
