//! Mines as other programs pack them: as a list of positions, or as one bit a cell, row by row, in
//! *digits* of up to eight bits whose highest comes first. The board must have no holes.

use super::error::ReadErrorKind;
use super::fault::{Fault, expected};
use crate::geometry::Pos;
use crate::layout::{LayoutError, MineLayout, Shape};

/// The digits of `width` bits that hold the mines of `layout`.
pub(crate) fn digits(layout: &MineLayout, width: u8) -> impl Iterator<Item = u8> {
    let size = layout.size();
    let mut mines = size.positions().map(|pos| u8::from(layout.plane().contains(pos)));
    (0..size.area().div_ceil(width.into()))
        .map(move |_| (0..width).fold(0, |digit, _| digit << 1 | mines.next().unwrap_or(0)))
}

/// The layout that `digits` of `width` bits hold. Cells past the last digit are safe.
pub(crate) fn from_digits(shape: Shape, digits: &[u8], width: u8) -> Result<MineLayout, Fault> {
    let mut bits =
        digits.iter().flat_map(|digit| (0..width).rev().map(move |bit| digit >> bit & 1));
    Ok(MineLayout::from_fn(shape, |_| bits.next() == Some(1))?)
}

/// The layout whose mines are the pairs of bytes in `list`. `pos` makes a position of each pair.
pub(crate) fn from_list(
    shape: Shape,
    list: &[u8],
    pos: fn(i64, i64) -> Pos,
) -> Result<MineLayout, Fault> {
    let mut last = list;
    let mines = list.chunks_exact(2).map(|pair| {
        last = pair;
        pos(pair[0].into(), pair[1].into())
    });
    MineLayout::from_positions(shape, mines).map_err(|error| match error {
        LayoutError::OutOfBounds(error) => Fault::new(last, ReadErrorKind::OutOfBounds(error)),
        LayoutError::Duplicate { pos } => Fault::new(last, ReadErrorKind::DuplicateMine { pos }),
        LayoutError::Hole { .. } => expected(last, "a cell, not a hole"),
        LayoutError::OutOfMemory(error) => error.into(),
    })
}

/// The mask of the unused bits in the last digit, for a board of `cells` cells.
pub(crate) fn padding(cells: u64, width: u8) -> u8 {
    (1 << (cells.next_multiple_of(width.into()) - cells)) - 1
}
