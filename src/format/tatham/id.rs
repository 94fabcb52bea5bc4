//! Reads game IDs: `W[xH][nN][a]:[x,y,][m|u]HEX`, one a line, bare or in a link.

use alloc::vec::Vec;

use super::description::{board, size};
use crate::file::text::{self, Fault, expected};
use crate::file::{Quota, ReadErrorKind};
use crate::format::kind::Board;
use crate::format::pasted::Document;
use crate::memory;

const ID: &str = "a game ID, such as 4x3n1:0,2,u100";

/// A line that has the form of a game ID.
struct GameId<'a> {
    cols: u64,
    rows: u64,
    /// The rest of the line, from the `:`, `#` or `%` on.
    rest: &'a str,
    /// Whether it stands outside a link and states both sides. No title does that by chance.
    is_full: bool,
}

/// Whether a line is so clearly a game ID that it counts as one even if rows follow it.
pub(crate) fn is_full_id(line: &str) -> bool {
    id(line).is_some_and(|id| id.is_full)
}

pub(crate) fn is_any_id(line: &str) -> bool {
    id(line).is_some()
}

fn id(line: &str) -> Option<GameId<'_>> {
    let line = text::content(line);
    let in_link =
        line.split_once('#').filter(|(address, _)| address.contains(['/', '.'])).map(|it| it.1);
    let content = in_link.map_or(line, |id| id.split([' ', ')', '>']).next().unwrap_or(id));
    let (parameters, rest) = content.split_at(content.find([':', '#', '%'])?);
    let (cols, rows, is_square) = size(parameters)?;
    // "9x9:", "9x9: 10 mines" and "12:30" are titles.
    let is_of_id = |c: char| c.is_ascii_hexdigit() || " ,mMuU".contains(c);
    let is_title = rest.len() == 1
        || (rest[1..].starts_with(' ') && !rest[1..].chars().all(is_of_id))
        || (is_square
            && rest[1..].len() as u64 != (cols.saturating_mul(rows)).div_ceil(4)
            && rest[1..].bytes().all(|it| it.is_ascii_digit())
            && !rest.starts_with('#'));
    let is_full = in_link.is_none() && !is_square && !rest.starts_with('%');
    (!is_title).then_some(GameId { cols, rows, rest, is_full })
}

pub(crate) fn read_ids(document: &Document<'_>) -> Result<Vec<Board>, Fault> {
    let (mut boards, mut quota) = (Vec::new(), document.quota());
    // A line with a colon before a digit, `u` or `m` and no space may be an ID with a typo.
    let resembles_id = |line: &str| {
        let (size, rest) = text::content(line).split_once(':').unwrap_or_default();
        size.contains(|c: char| c.is_ascii_digit())
            && rest.starts_with(|c: char| c.is_ascii_digit() || "umUM".contains(c))
            && !size.contains(' ')
    };
    for line in document.own_lines(ID, |line| is_any_id(line) || resembles_id(line))? {
        let Board { layout, start } = read_line(text::content(line), &mut quota)?;
        memory::push(&mut boards, document.stated.board(layout, start)?)?;
    }
    Ok(boards)
}

fn read_line(line: &str, quota: &mut Quota) -> Result<Board, Fault> {
    let decoded = text::rewrite(line, "%", |rest| {
        let (digits, rest) = rest.split_at_checked(2)?;
        Some((Some(u8::from_str_radix(digits, 16).ok().filter(u8::is_ascii)?.into()), rest))
    })?;
    let read = match id(&decoded) {
        None => Err(expected(&decoded, ID)),
        Some(id) if id.rest.starts_with('#') => Err(Fault::new(id.rest, ReadErrorKind::SeedOnly)),
        Some(id) => board(&decoded, [id.rows, id.cols], id.rest, id.rest[1..].trim_start(), quota),
    };
    // A place in a decoded copy does not exist in the file, so the fault points at the whole line.
    read.map_err(
        |fault| if decoded.as_ptr() == line.as_ptr() { fault } else { fault.moved_to(line) },
    )
}
