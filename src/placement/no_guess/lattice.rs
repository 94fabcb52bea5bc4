//! Cells as plain indices, so that a neighbour is one addition away.

use crate::geometry::{Pos, Size};
use crate::memory::OutOfMemory;
use crate::plane::bits::ones;

/// Numbers a board's positions row by row, with a margin two cells wide so that
/// no bound is ever tested. The margin after one row is also that before the next.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    stride: usize,
    len: usize,
}

impl Lattice {
    pub fn new(Size { rows, cols }: Size) -> Result<Self, OutOfMemory> {
        let len = (rows as u64 + 4) * (cols as u64 + 2) + 2;
        let len = isize::try_from(len).map_err(|_| OutOfMemory::for_items::<u8>(len))?;
        Ok(Self { stride: cols + 2, len: len as usize })
    }

    /// The number of indices, with the margin.
    pub const fn len(self) -> usize {
        self.len
    }

    /// The index of `pos`, which must be on the board.
    pub const fn index(self, pos: Pos) -> usize {
        (pos.row as usize + 2) * self.stride + pos.col as usize + 2
    }

    /// The index some rows down and columns to the right, within the margin.
    #[inline]
    pub const fn step(self, cell: usize, (down, right): (isize, isize)) -> usize {
        cell.wrapping_add_signed(down * self.stride as isize + right)
    }

    /// The eight indices around a cell, in reading order. A place in this list is
    /// a *direction*, and the way back from direction `d` is `7 - d`.
    #[inline]
    pub fn around(self, cell: usize) -> [usize; 8] {
        let (up, down) = (cell - self.stride, cell + self.stride);
        [up - 1, up, up + 1, cell - 1, cell + 1, down - 1, down, down + 1]
    }

    /// The neighbours whose directions are the set bits of `mask`.
    #[inline]
    pub fn among(self, cell: usize, mask: u8) -> impl Iterator<Item = usize> {
        let around = self.around(cell);
        ones(mask.into()).map(move |direction| around[direction as usize])
    }
}
