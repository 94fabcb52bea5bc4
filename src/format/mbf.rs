//! The Minesweeper Board Format: width, height, a big-endian count of mines,
//! and then the column and the row of each.

use alloc::vec::Vec;

use super::error::WriteError;
use super::kind::{Board, Format};
use super::pasted::Document;
use crate::file::hex;
use crate::file::text::{self, Fault, expected};
use crate::file::{Output, Place, Quota, ReadError, ReadErrorKind};
use crate::geometry::Size;
use crate::layout::MineLayout;

const MAX: Size = Size::new(255, 255);

/// Whether a file is as long as its mine count says. MBF has no other signature.
pub(super) fn has_exact_length(bytes: &[u8]) -> bool {
    matches!(*bytes, [_, _, high, low, ref mines @ ..] if mines.len() == 2 * count(high, low))
}

/// Whether a file may be MBF, though damaged: its length is right, or its mines fit on its board.
pub(super) fn resembles(bytes: &[u8]) -> bool {
    let [cols, rows, high, low, ref mines @ ..] = *bytes else { return true };
    let mut mines = mines.chunks_exact(2).take(count(high, low));
    has_exact_length(bytes)
        || ((1..=usize::from(cols) * usize::from(rows)).contains(&count(high, low).max(1))
            && mines.all(|mine| mine[0] < cols && mine[1] < rows))
}

pub(super) fn read(bytes: &[u8], quota: &mut Quota) -> Result<Vec<Board>, ReadError> {
    let layout =
        parse(bytes, quota).map_err(|(offset, kind)| Place::Byte { offset }.error(kind))?;
    Ok(alloc::vec![layout.into()])
}

/// Whether a line starts with four pairs of characters, as hexadecimal MBF does.
pub(super) fn resembles_hex(line: &str) -> bool {
    let is_pair =
        |field: &&str| field.len() == 2 && field.bytes().all(|it| it.is_ascii_alphanumeric());
    text::fields(line).take(4).filter(is_pair).count() == 4
}

pub(super) fn read_hex(document: &Document<'_>) -> Result<Board, Fault> {
    let is_digit = |symbol: &str| symbol.starts_with(|c: char| c.is_ascii_hexdigit());
    // A line of digits such as `0acd` may have been classified as prose.
    let lines = document.lines.iter().filter(|line| {
        line.is_row() || resembles_hex(line.text) || text::symbols(line.text).all(is_digit)
    });
    let digits = lines.clone().flat_map(|line| text::symbols(line.text));
    if let Some(stray) = digits.clone().find(|symbol| !is_digit(symbol)) {
        return Err(expected(stray, "a hexadecimal digit"));
    }
    let mut fields = lines.flat_map(|line| text::fields(line.text));
    if let Some(odd) = fields.find(|field| field.len() % 2 == 1) {
        return Err(expected(odd, "two hexadecimal digits for each byte"));
    }
    let layout = parse(&hex::bytes(digits.clone().flat_map(str::chars))?, &mut document.quota());
    let place = |offset| digits.clone().nth(2 * offset).unwrap_or_default();
    document.stated.board(layout.map_err(|(offset, kind)| Fault::new(place(offset), kind))?, None)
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
