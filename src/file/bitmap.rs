//! Mines as other programs pack them: one bit a cell, row by row, in *digits* of up to eight bits
//! whose highest comes first. The board must have no holes.

use crate::layout::{MineLayout, Shape};
use crate::memory::OutOfMemory;

/// The digits of `width` bits that hold the mines of `layout`.
pub(crate) fn digits(layout: &MineLayout, width: u8) -> impl Iterator<Item = u8> {
    let size = layout.size();
    let mut mines = size.positions().map(|pos| u8::from(layout.plane().contains(pos)));
    (0..size.area().div_ceil(width.into()))
        .map(move |_| (0..width).fold(0, |digit, _| digit << 1 | mines.next().unwrap_or(0)))
}

/// The layout that `digits` of `width` bits hold. Cells past the last digit are safe.
pub(crate) fn layout(
    shape: Shape,
    digits: impl Iterator<Item = u8>,
    width: u8,
) -> Result<MineLayout, OutOfMemory> {
    let mut bits = digits.flat_map(|digit| (0..width).rev().map(move |bit| digit >> bit & 1));
    MineLayout::from_fn(shape, |_| bits.next() == Some(1))
}

/// The mask of the unused bits in the last digit, for a board of `cells` cells.
pub(crate) fn padding(cells: u64, width: u8) -> u8 {
    (1 << (cells.next_multiple_of(width.into()) - cells)) - 1
}
