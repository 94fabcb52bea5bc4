//! Cells as plain indices, for work that visits each cell many times.

use super::{Neighbours, Pos, Size, Topology};
use crate::memory::OutOfMemory;

/// Numbers a board's positions row by row, or column by column, with a margin around
/// them. So on the classic board a neighbour is one addition away, and no bound is tested.
#[derive(Clone, Copy)]
pub(crate) struct Lattice<const BY_COLUMNS: bool = false> {
    size: Size,
    topology: Topology,
    /// The margin after one row or column is also that before the next.
    stride: usize,
    len: usize,
}

impl<const BY_COLUMNS: bool> Lattice<BY_COLUMNS> {
    pub fn new(size: Size, topology: Topology) -> Result<Self, OutOfMemory> {
        let (lines, stride) = Self::in_order(size.rows as u64, size.cols as u64);
        let (len, stride) = ((lines + 2) * (stride + 1) + 1, stride + 1);
        let len = isize::try_from(len).map_err(|_| OutOfMemory::for_items::<u8>(len))?;
        Ok(Self { size, topology, stride: stride as usize, len: len as usize })
    }

    #[inline]
    fn in_order<T>(row: T, col: T) -> (T, T) {
        if BY_COLUMNS { (col, row) } else { (row, col) }
    }

    /// The number of indices, with the margin.
    pub const fn len(self) -> usize {
        self.len
    }

    /// The index of `pos`, which must be on the board.
    #[inline]
    pub fn index(self, pos: Pos) -> usize {
        let (line, along) = Self::in_order(pos.row as usize, pos.col as usize);
        (line + 1) * self.stride + along + 1
    }

    /// The position of `cell`, which must not lie in the margin.
    #[inline]
    pub fn pos(self, cell: usize) -> Pos {
        Self::in_order(cell / self.stride - 1, cell % self.stride - 1).into()
    }

    /// The neighbour of a cell in each [direction](super::topology::Steps). Where it has
    /// none, that is an index in the margin, and perhaps the same one several times.
    #[inline]
    pub fn around(self, cell: usize) -> [usize; 8] {
        if !self.topology.is_classic() {
            return self.around_by_topology(cell);
        }
        let (row, col) = Self::in_order(self.stride, 1);
        let (up, down) = (cell - row, cell + row);
        [up - col, up, up + col, cell - col, cell + col, down - col, down, down + col]
    }

    #[inline(never)]
    fn around_by_topology(self, cell: usize) -> [usize; 8] {
        let mut around = [0; 8];
        for (direction, pos) in Neighbours::new(self.size, self.topology, self.pos(cell)).directed()
        {
            around[direction] = self.index(pos);
        }
        around
    }

    /// The neighbours whose directions are the set bits of `mask`.
    #[inline]
    pub fn among(self, cell: usize, mut mask: u8) -> impl Iterator<Item = usize> {
        let around = self.around(cell);
        core::iter::from_fn(move || {
            let next = *around.get(mask.trailing_zeros() as usize)?;
            mask &= mask - 1;
            Some(next)
        })
    }
}
