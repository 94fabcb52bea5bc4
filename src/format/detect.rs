//! Tells the text formats apart, and hands a text to the reader of its format.
//!
//! A format with a header or signature is tried first. Digits alone can be a size, a row or bytes,
//! so a text that fails in that format is tried as pasted rows, and last as hexadecimal MBF.

use alloc::vec;
use alloc::vec::Vec;

use super::kind::{Board, Format};
use super::options::Reader;
use super::pasted::{self, Document};
use super::{link, mbf, mine, rawvf, tatham};
use crate::file::ReadErrorKind::{Ambiguous, AmbiguousGap, NoBoard, PositionOnly, UnknownTotal};
use crate::file::rawvf::is_rawvf;
use crate::file::{Fault, Lines, expected, plain, text};
use crate::view::Snapshot;

pub(super) const POSITION: &str = "a player's position, not where the mines are";

/// The format that a text was read as, and the result.
type Found = (Format, Result<Vec<Board>, Fault>);

pub(super) fn read_boards(text: &str, named: Option<Format>, reader: &Reader) -> Found {
    // Spaces are Exercism's row of safe cells only if a line ending shows that they were meant.
    let is_empty = text.trim().is_empty() && !text.contains(['\n', '\r']);
    if is_empty && named.is_none() && reader.legend.is_empty() {
        return (Format::Pasted, Err(NoBoard.into()));
    }
    let direct = match read_directly(text, named, reader) {
        Some(found) if found.1.is_ok() || named.is_some() => return found,
        direct => direct,
    };
    match (Document::new(text, reader), named) {
        (Err(fault), _) => direct.unwrap_or((Format::Pasted, Err(fault))),
        (Ok(document), Some(format)) => (format, read_as(format, &document).1),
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
    let position = document.and_then(|document| pasted::read_position(&document));
    let is_layout = || {
        matches!(marked, Some(Format::Tatham | Format::Link))
            || matches!(
                read_directly(text, None, reader),
                Some((Format::Tatham | Format::Rawvf, Ok(_)))
            )
    };
    if !may_be_position(&position) && is_layout() {
        Err(expected(text, POSITION))
    } else {
        position
    }
}

/// Whether a position was read, or would be if the caller gave a total or a legend.
fn may_be_position(position: &Result<Snapshot, Fault>) -> bool {
    position.as_ref().err().is_none_or(|it| matches!(*it.kind, UnknownTotal | Ambiguous { .. }))
}

/// Reads the formats that need no [`Document`], if the text is in one.
fn read_directly(text: &str, named: Option<Format>, reader: &Reader) -> Option<Found> {
    let (may_be, mut quota) = (|format| named.is_none_or(|named| named == format), reader.quota());
    if may_be(Format::Plain)
        && reader.legend.is_empty()
        && let Ok(rows) = plain::Rows::of(Lines::new(text))
    {
        Some((Format::Plain, rows.to_layout(text, quota).map(|layout| vec![layout.into()])))
    } else if (may_be(Format::Tatham) || may_be(Format::TathamMasked)) && tatham::is_saved(text) {
        Some((Format::Tatham, tatham::read_saved(text, &mut quota).map(|board| vec![board])))
    } else if named.map_or_else(|| is_rawvf(text), |format| format == Format::Rawvf) {
        Some((Format::Rawvf, rawvf::read(text, quota)))
    } else {
        None
    }
}

/// Reads a text whose format is not named. If no format reads it, the fault is that of the one
/// which its first row suggests. `direct` is the failed result of [`read_directly`], if it had one.
fn guess(direct: Option<Found>, document: &Document<'_>) -> Found {
    let marked = direct.or_else(|| Some(read_as(marked_format(document)?, document)));
    // The two numbers that mark a contest may also be the first of some pasted rows.
    let is_sure = !matches!(marked, Some((Format::Contest, _)))
        || document.rows().nth(1).is_none()
        || pasted::starts_with_size(document);
    let marked = match marked {
        Some(found @ (_, Ok(_))) if is_sure => return found,
        marked => marked,
    };
    let is_position =
        |found: &Found| matches!(&found.1, Err(it) if matches!(*it.kind, PositionOnly));
    match (marked, read_as(Format::Pasted, document)) {
        (Some((format, Ok(_))), (_, Ok(_))) => {
            let what = "a named format, as this is the size of a contest's board or a pasted row";
            (format, Err(expected(text::content(document.first_row()), what)))
        }
        (_, found @ (_, Ok(_))) | (Some(found @ (_, Ok(_))), _) => found,
        (Some(found), _) if is_position(&found) => found,
        (marked, pasted) => match read_as(Format::MbfHex, document) {
            hex @ (_, Ok(_)) => hex,
            _ if is_position(&pasted) => pasted,
            hex if mbf::resembles_hex(document.first_row()) => hex,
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

fn read_as(format: Format, document: &Document<'_>) -> Found {
    let (first, is_plain) = (document.first_row(), format == Format::Plain);
    let boards = match format {
        Format::Mbf | Format::MbfHex => mbf::read_hex(document).map(|board| vec![board]),
        Format::Mine => mine::read_layout(document).map(|board| vec![board]),
        Format::Link => link::read(document),
        Format::Tatham | Format::TathamMasked => tatham::read_ids(document),
        _ => Err(match pasted::read_layouts(document, format) {
            Ok((boards, found)) if !is_plain || found == format => return (found, Ok(boards)),
            Ok(_) => expected(first, "plain rows of `*` and `.`"),
            Err(fault) => match *fault.kind {
                // Plain text has no cell that is a space, so the error must not offer one.
                Ambiguous { .. } if is_plain => Fault::new(first, AmbiguousGap),
                Ambiguous { .. } => fault,
                _ if !is_plain && may_be_position(&pasted::read_position(document)) => {
                    PositionOnly.into()
                }
                _ => fault,
            },
        }),
    };
    (format, boards)
}
