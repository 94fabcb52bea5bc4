//! The bitmap of the mines.

use crate::geometry::Pos;

/// The byte and the bit of a cell: row by row, the high bit first.
pub(super) fn locate(pos: Pos, cols: usize) -> (usize, u8) {
    let index = pos.row as u64 * cols as u64 + pos.col as u64;
    ((index / 8) as usize, 0x80 >> (index % 8))
}

/// The bits of the last byte that stand for no cell.
pub(super) fn padding(bits: u64) -> u8 {
    (1 << (bits.wrapping_neg() % 8)) - 1
}
