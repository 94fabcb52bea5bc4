//! A board whose mines may still move.

use alloc::vec::Vec;

use super::uniform::Room;
use crate::geometry::Lattice;
use crate::layout::{MineLayout, Shape};
use crate::memory::{self, OutOfMemory};

/// The mines, with every cell's number kept up to date.
pub(super) struct TrialBoard {
    pub lattice: Lattice,
    cells: Vec<u8>,
    mine_count: usize,
}

const NUMBER: u8 = 0x0f;
const MINE: u8 = 0x10;
/// Repairs and moves leave such a cell as it is. It is protected, kept clear, cut off from the
/// start, or part of a path that was cleared to walled-in cells.
const PINNED: u8 = 0x20;

impl TrialBoard {
    /// The mines of `layout`, with the cells that `room` leaves out pinned.
    pub fn new(layout: &MineLayout, room: &Room) -> Result<Self, OutOfMemory> {
        let lattice = Lattice::new(room.shape.size(), room.shape.topology())?;
        let cells = memory::filled(lattice.len() as u64, 0)?;
        let mut board = Self { lattice, cells, mine_count: 0 };
        layout.mine_positions().for_each(|pos| board.flip(lattice.index(pos)));
        for &spot in &room.clear {
            board.pin(lattice.index(room.shape.frame().pos(spot)));
        }
        Ok(board)
    }

    pub const fn mine_count(&self) -> usize {
        self.mine_count
    }

    #[inline]
    pub fn number(&self, cell: usize) -> u8 {
        self.cells[cell] & NUMBER
    }

    #[inline]
    pub fn is_mine(&self, cell: usize) -> bool {
        self.cells[cell] & MINE != 0
    }

    #[inline]
    pub fn is_pinned(&self, cell: usize) -> bool {
        self.cells[cell] & PINNED != 0
    }

    pub fn pin(&mut self, cell: usize) {
        self.cells[cell] |= PINNED;
    }

    /// Adds a mine, or takes one away.
    pub fn flip(&mut self, cell: usize) {
        self.cells[cell] ^= MINE;
        let change = if self.is_mine(cell) { 1 } else { -1 };
        self.mine_count = self.mine_count.wrapping_add_signed(change.into());
        for neighbour in self.lattice.around(cell) {
            self.cells[neighbour] = self.cells[neighbour].wrapping_add_signed(change);
        }
    }

    pub fn to_layout(&self, shape: &Shape) -> Result<MineLayout, OutOfMemory> {
        MineLayout::from_fn(shape.clone(), |pos| self.is_mine(self.lattice.index(pos)))
    }
}
