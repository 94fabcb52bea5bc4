//! The Minesweeper Board Format: width, height, a big-endian count of mines,
//! and then the column and the row of each.

use alloc::vec::Vec;

use super::error::{Place, ReadError, ReadErrorKind, WriteError};
use super::kind::{Board, Format};
use super::options::Quota;
use super::output::Output;
use super::text::{self, Fault, Lines, expected};
use super::{hex, rows};
use crate::geometry::Size;
use crate::layout::MineLayout;

const MAX: Size = Size::new(255, 255);

/// Whether a file is as long as its mine count says. MBF has no other signature.
pub(super) fn has_exact_length(bytes: &[u8]) -> bool {
    matches!(*bytes, [_, _, high, low, ref mines @ ..] if mines.len() == 2 * count(high, low))
}

pub(super) fn read(bytes: &[u8], quota: &mut Quota) -> Result<Vec<Board>, ReadError> {
    let layout =
        parse(bytes, quota).map_err(|(offset, kind)| Place::Byte { offset }.error(kind))?;
    Ok(alloc::vec![layout.into()])
}

/// Whether a line is hexadecimal, perhaps but for a typo, and so no title.
fn starts_hex(line: &str) -> bool {
    let symbols = line.chars().filter(|&c| !text::is_separator(c));
    let (len, digits) =
        (symbols.clone().count(), line.chars().filter(char::is_ascii_hexdigit).count());
    len > 0
        && len - digits <= len / 8
        && symbols.clone().all(|c| c.is_ascii_alphanumeric() && !matches!(c, 'x' | 'X'))
}

/// The titles, and the digits from the first line of them to the last.
fn split(text: &str) -> (&str, &str) {
    let mut lines = Lines::new(text);
    let titles = lines.take_until(starts_hex);
    (titles, lines.take_through_last(|line| !text::is_blank(line) && !text::is_comment(line)))
}

/// Whether a text is all pairs of hexadecimal digits, as many as its mine count says, and
/// has no line that could be a row with them.
pub(super) fn is_hex(text: &str) -> bool {
    let (_, digits) = split(text);
    let is_pairs = |field: &str| {
        field.len().is_multiple_of(2) && field.bytes().all(|it| it.is_ascii_hexdigit())
    };
    let stated = digits.chars().filter_map(|c| c.to_digit(16)).skip(4).take(4);
    let stated = stated.fold(0, |count, digit| count * 16 + digit as usize);
    if !text::fields(digits).all(is_pairs) || text::symbols(digits).count() != 8 + 4 * stated {
        return false;
    }
    let mut lines = Lines::new(digits).filter(|line| !text::is_blank(line));
    let width = lines.next().map_or(0, |line| text::symbols(line).count());
    let is_binary_rows = lines.next().is_some() && digits.chars().all(|c| "01\r\n".contains(c));
    let is_row = |line: &str| {
        text::symbols(line).count() == width
            && line.chars().all(|c| "-#".contains(c) || c.is_ascii_digit())
    };
    let is_damaged_row =
        |line: &str| line.contains('*') && line.matches(char::is_alphabetic).nth(1).is_none();
    let mut others = Lines::new(text).filter(|line| !starts_hex(line));
    !is_binary_rows
        && !others.any(|line| rows::may_be_row(line) || is_row(line) || is_damaged_row(line))
}

/// Whether a text that is no board was most likely meant as hexadecimal MBF.
pub(super) fn resembles_hex(text: &str) -> bool {
    let mut fields = text::fields(split(text).1);
    let len = fields.clone().map(str::len).sum::<usize>();
    let is_spaced = fields.clone().take(4).filter(|field| field.len() == 2).count() == 4
        && Lines::new(text).any(|line| text::fields(line).nth(3).is_some());
    len >= 8
        && fields
            .clone()
            .all(|field| field.bytes().all(|it| it.is_ascii_alphanumeric() && !b"xX".contains(&it)))
        && (is_spaced || fields.any(|field| field.contains(['a', 'c', 'd', 'A', 'C', 'D'])))
}

pub(super) fn read_hex(text: &str, quota: &mut Quota) -> Result<Vec<Board>, Fault> {
    let (_, body) = split(text);
    let digits = text::symbols(body);
    if let Some(stray) = digits.clone().find(|it| !it.starts_with(|c: char| c.is_ascii_hexdigit()))
    {
        return Err(expected(stray, "a hexadecimal digit"));
    }
    if let Some((_, last)) = digits.clone().enumerate().last().filter(|(index, _)| index % 2 == 0) {
        return Err(expected(last, "two hexadecimal digits for each byte"));
    }
    let layout = parse(&hex::bytes(digits.clone().flat_map(str::chars))?, quota);
    let layout = layout.map_err(|(offset, kind)| {
        Fault::new(digits.clone().nth(2 * offset).unwrap_or(body), kind)
    })?;
    Ok(alloc::vec![layout.into()])
}

pub(super) fn write(
    layout: &MineLayout,
    format: Format,
    file: &mut Output,
) -> Result<(), WriteError> {
    let size = layout.size();
    let (Ok(cols), Ok(rows)) = (u8::try_from(size.cols), u8::try_from(size.rows)) else {
        return Err(WriteError::TooLarge { format, size, max: MAX });
    };
    let mines = layout.mine_positions().flat_map(|pos| [pos.col as u8, pos.row as u8]);
    let count = (layout.mine_count() as u16).to_be_bytes();
    let mut bytes = [cols, rows].into_iter().chain(count).chain(mines).peekable();
    while let Some(byte) = bytes.next() {
        match (format, bytes.peek()) {
            (Format::Mbf, _) => file.push(&[byte])?,
            (_, Some(_)) => write!(file, "{byte:02x} ")?,
            (_, None) => writeln!(file, "{byte:02x}")?,
        }
    }
    Ok(())
}

fn count(high: u8, low: u8) -> usize {
    u16::from_be_bytes([high, low]).into()
}

/// An error comes with the offset of its byte.
fn parse(bytes: &[u8], quota: &mut Quota) -> Result<MineLayout, (usize, ReadErrorKind)> {
    let [cols, rows, high, low, ref mines @ ..] = *bytes else {
        let what = "the width, height and mine count of an MBF file";
        return Err((0, ReadErrorKind::Expected { what }));
    };
    if !has_exact_length(bytes) {
        let (stated, found) = (4 + 2 * count(high, low) as u64, bytes.len() as u64);
        let what = "bytes in an MBF file with this mine count";
        return Err((2, ReadErrorKind::Count { what, stated, found }));
    }
    let shape = quota.claim(rows.into(), cols.into()).map_err(|kind| (0, kind))?;
    let mut offset = 2;
    let positions = mines.chunks_exact(2).map(|pair| (pair[1], pair[0])).inspect(|_| offset += 2);
    MineLayout::from_positions(shape, positions)
        .map_err(|error| (offset, ReadErrorKind::of_layout(error)))
}
