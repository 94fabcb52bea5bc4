//! The Minesweeper Board Format: width, height, a big-endian count of mines,
//! and then the column and the row of each.

use super::error::WriteError;
use super::kind::{Board, Format};
use super::pasted::Document;
use crate::file::{Fault, Output, Quota, expected, hex, packed, text};
use crate::geometry::{Pos, Size};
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

pub(super) fn read(bytes: &[u8], quota: &mut Quota) -> Result<MineLayout, Fault> {
    let [cols, rows, high, low, ref mines @ ..] = *bytes else {
        return Err(expected(bytes, "the width, height and mine count of an MBF file"));
    };
    let what = "bytes in an MBF file with this mine count";
    Fault::count(&bytes[2..], what, 4 + 2 * count(high, low) as u64, bytes.len() as u64)?;
    let shape = quota.claim_at(bytes, rows.into(), cols.into())?;
    packed::from_list(shape, mines, |col, row| Pos::new(row, col))
}

/// Whether a line starts with four pairs of characters, as hexadecimal MBF does.
pub(super) fn resembles_hex(line: &str) -> bool {
    let is_pair =
        |field: &&str| field.len() == 2 && field.bytes().all(|it| it.is_ascii_alphanumeric());
    text::fields(line).take(4).filter(is_pair).count() == 4
}

/// Fails at the first symbol that is no hexadecimal digit.
fn check_hex(line: &str) -> Result<(), Fault> {
    let stray = text::symbols(line).find(|symbol| !symbol.as_bytes()[0].is_ascii_hexdigit());
    stray.map_or(Ok(()), |stray| Err(expected(stray, "a hexadecimal digit")))
}

pub(super) fn read_hex(document: &Document<'_>) -> Result<Board, Fault> {
    // A line of digits such as `0acd` may have been classified as prose.
    let lines = document
        .lines
        .iter()
        .filter(|line| line.is_row() || resembles_hex(line.text) || check_hex(line.text).is_ok());
    lines.clone().try_for_each(|line| check_hex(line.text))?;
    let is_odd = |field: &&str| field.len() % 2 == 1;
    if let Some(odd) = lines.clone().find_map(|line| text::fields(line.text).find(is_odd)) {
        return Err(expected(odd, "two hexadecimal digits for each byte"));
    }
    let mut digits = lines.flat_map(|line| text::symbols(line.text));
    let bytes = hex::bytes(digits.clone().map(|digit| digit.as_bytes()[0].into()))?;
    let layout = read(&bytes, &mut document.quota()).map_err(|fault| {
        let digit = fault.offset(&bytes).and_then(|offset| digits.nth(2 * offset));
        fault.moved_to(digit.unwrap_or_default())
    });
    document.stated.board(layout?.into())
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
    let [high, low] = (layout.mine_count() as u16).to_be_bytes();
    let mut write_pair = |joint, first: u8, second: u8| match format {
        Format::Mbf => file.push(&[first, second]),
        _ => write!(file, "{joint}{first:02x} {second:02x}"),
    };
    write_pair("", cols, rows);
    write_pair(" ", high, low);
    for pos in layout.mine_positions() {
        write_pair(" ", pos.col as u8, pos.row as u8);
    }
    file.push(if format == Format::Mbf { b"" } else { b"\n" });
    Ok(())
}

fn count(high: u8, low: u8) -> usize {
    u16::from_be_bytes([high, low]).into()
}
