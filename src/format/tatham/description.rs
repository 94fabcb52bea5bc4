//! The two halves of a game ID: its parameters, and the description of its mines.

use super::bitmap::{locate, padding};
#[cfg(feature = "tatham")]
use super::mask;
use crate::file::text::{self, Fault, expected, split_digits};
use crate::file::{Quota, ReadErrorKind, hex};
use crate::format::kind::Board;
use crate::geometry::Pos;
use crate::layout::{MineLayout, Shape};

/// The columns and rows of some parameters, and whether they give only one side. A count of
/// mines among them is a setting, which his program never compares with the board.
pub(super) fn size(parameters: &str) -> Option<(u64, u64, bool)> {
    let (cols, rest) = split_digits(parameters);
    let height = rest.strip_prefix(['x', 'X']).map(split_digits);
    let (rows, mut options) = height.unwrap_or((cols, rest));
    while !options.is_empty() {
        options = split_digits(options.strip_prefix(|c| "nNaAxXyY".contains(c))?).1;
    }
    Some((text::whole_number(cols)?, text::whole_number(rows)?, height.is_none()))
}

/// The board of a `description`, whose size stands at `header`. A seed is reported at `mark`.
pub(super) fn board(
    header: &str,
    [rows, cols]: [u64; 2],
    mark: &str,
    description: &str,
    quota: &mut Quota,
) -> Result<Board, Fault> {
    if description.starts_with(['r', 'R']) {
        return Err(Fault::new(mark, ReadErrorKind::SeedOnly));
    }
    let shape = quota.claim(rows, cols).map_err(|kind| Fault::new(header, kind))?;
    let Some((click, bitmap)) = description.rsplit_once(',') else {
        return Ok(layout(description, shape)?.into());
    };
    let layout = layout(bitmap.trim_start(), shape)?;
    let [col, row] = text::whole_numbers(click.split(','))
        .ok_or(expected(click, "the first click as `x,y,`"))?;
    let pos = Pos::from((row, col));
    layout
        .size()
        .locate(pos)
        .map_err(|error| Fault::new(click, ReadErrorKind::OutOfBounds(error)))?;
    if layout.is_mine(pos) == Some(true) {
        return Err(expected(click, "a first click on a safe cell, not on a mine"));
    }
    Ok(Board { layout, start: Some(pos) })
}

/// The mines of `[m|u]HEX`.
pub(super) fn layout(bitmap: &str, shape: Shape) -> Result<MineLayout, Fault> {
    let size = shape.size();
    let digits = bitmap.strip_prefix(['m', 'M', 'u', 'U']).unwrap_or(bitmap);
    if let Some(stray) = digits.matches(|c: char| !c.is_ascii_hexdigit()).next() {
        return Err(expected(stray, "a hexadecimal digit"));
    }
    Fault::count(digits, "hexadecimal digits", size.area().div_ceil(4), digits.len() as u64)?;
    let mut bytes = hex::bytes(digits.chars())?;
    if bytes.last().is_some_and(|last| last & padding(size.area()) != 0) {
        return Err(expected(&digits[digits.len() - 1..], "no bit past the last cell"));
    }
    if bitmap.starts_with(['m', 'M']) {
        unmask(&mut bytes, size.area()).map_err(|kind| Fault::new(bitmap, kind))?;
    }
    Ok(MineLayout::from_fn(shape, |pos| {
        let (byte, bit) = locate(pos, size.cols);
        bytes[byte] & bit != 0
    })?)
}

#[cfg(feature = "tatham")]
fn unmask(bitmap: &mut [u8], bits: u64) -> Result<(), ReadErrorKind> {
    mask::remove(bitmap, bits);
    Ok(())
}

#[cfg(not(feature = "tatham"))]
fn unmask(_: &mut [u8], _: u64) -> Result<(), ReadErrorKind> {
    Err(ReadErrorKind::Masked)
}
