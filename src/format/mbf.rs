//! The Minesweeper Board Format: width, height, a big-endian count of mines,
//! and then the column and the row of each.

use super::reader::Quota;
use super::text::{self, Gaps, Line, Lines, Rows};
use super::writer::Output;
use super::{Format, Place, ReadError, ReadErrorKind, WriteError, hex};
use crate::geometry::Size;
use crate::layout::MineLayout;

const MAX: Size = Size::new(255, 255);

/// Whether a file is as long as its mine count says. MBF has no other signature.
pub(super) fn has_exact_length(bytes: &[u8]) -> bool {
    matches!(*bytes, [_, _, high, low, ref mines @ ..] if mines.len() == 2 * count(high, low))
}

pub(super) fn read(bytes: &[u8], quota: &mut Quota) -> Result<MineLayout, ReadError> {
    parse(bytes, quota).map_err(|(offset, kind)| Place::Byte { offset }.error(kind))
}

/// Whether a line is hexadecimal, perhaps but for a typo, and so no title.
pub(super) fn starts_hex(line: Line<'_>) -> bool {
    let len = line.symbols().count();
    let digits = line.symbols().filter(char::is_ascii_hexdigit).count();
    len > 0
        && len - digits <= len / 8
        && line.symbols().all(|c| c.is_ascii_alphanumeric() && !matches!(c, 'x' | 'X'))
}

/// Whether a text that [starts as hex](starts_hex) is more like MBF than like numbered rows.
pub(super) fn resembles_hex(lines: Lines<'_>) -> bool {
    let lines = lines.filter(|line| !line.is_comment());
    let mut digits = lines.clone().flat_map(Line::symbols);
    let len = digits.clone().count();
    let stated = digits.clone().skip(4).take(4).filter_map(|c| c.to_digit(16));
    let is_exact = len == 8 + 4 * stated.fold(0, |count, digit| count * 16 + digit as usize);
    let is_in_pairs = lines.clone().any(|line| line.content().contains(text::is_separator))
        && lines.flat_map(|line| line.text.split(text::is_separator)).all(|f| f.len() % 2 == 0);
    len >= 8
        && digits.clone().all(|c| c.is_ascii_alphanumeric() && !matches!(c, 'x' | 'X'))
        && (is_exact || is_in_pairs || digits.any(|c| c.is_ascii_hexdigit() && !text::is_cell(c)))
}

pub(super) fn read_hex(mut lines: Lines<'_>, quota: &mut Quota) -> Result<MineLayout, ReadError> {
    lines.take_until(starts_hex);
    let start = lines.place();
    let lines = lines.take_through_last(|line| !line.is_blank() && !line.is_comment());
    let digits = Rows { lines, gaps: Gaps::Separators }.cells();
    let expected = |place: Place, what| Err(place.error(ReadErrorKind::Expected { what }));
    if let Some((place, _)) = digits.clone().find(|(_, c)| !c.is_ascii_hexdigit()) {
        return expected(place, "a hexadecimal digit");
    }
    if let Some((index, (place, _))) = digits.clone().enumerate().last()
        && index % 2 == 0
    {
        return expected(place, "two hexadecimal digits for each byte");
    }
    parse(&hex::bytes(digits.clone().map(|(_, c)| c))?, quota).map_err(|(offset, kind)| {
        digits.clone().nth(2 * offset).map_or(start, |(place, _)| place).error(kind)
    })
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
