//! A tile that a move has reached, stored in two bits a cell.
//!
//! One bit holds the mine, and the other says that the cell was played. A played cell is nearly
//! always a flag if it holds a mine, and open if not. The few *mistakes*, which are wrong flags
//! and mines that were hit, are listed apart.

use alloc::vec::Vec;
use core::array;

use super::world::Bits;
use crate::geometry::Pos;
use crate::geometry::stencil::{King, Stencil};
use crate::memory::{self, OutOfMemory};
use crate::view::{Cell, Fact};

#[derive(Clone)]
pub(super) struct StoredTile {
    pub corner: Pos,
    /// The mines of each row, with one more row above and below for the numbers on the rim.
    mines: [u64; 66],
    /// Beside each of those rows, bit 0 is the mine to its right and bit 1 the one to its left.
    sides: [u8; 66],
    /// The cells that are open, exploded or flagged.
    pub played: Bits,
    /// Each row that ever had a mistake, with a mask of its present mistakes. No row is removed, so
    /// taking a move back needs no memory.
    mistakes: Vec<(usize, u64)>,
}

/// A change to one row of the tile at `corner`. Making it again takes it back.
#[derive(Clone, Copy)]
pub(super) struct RowFlip {
    pub corner: Pos,
    pub row: usize,
    pub revealed: u64,
    pub flags: u64,
}

impl StoredTile {
    /// A tile that is all covered. `mines` gives the mines of the tile at any corner.
    pub fn new(corner: Pos, mines: impl Fn(Pos) -> Bits) -> Self {
        let [left, own, right] = [-64, 0, 64].map(|cols| {
            let tiles = [-64, 0, 64].map(|rows| mines(corner.offset(rows, cols)));
            array::from_fn(|line| tiles.as_flattened()[63 + line])
        });
        let sides = array::from_fn(|line| (left[line] >> 63 << 1 | right[line] & 1) as u8);
        Self { corner, mines: own, sides, played: [0; 64], mistakes: Vec::new() }
    }

    pub const fn mines(&self, row: usize) -> u64 {
        self.mines[row + 1]
    }

    #[inline]
    pub fn flags(&self, row: usize) -> u64 {
        let mistakes = self.mistakes.iter().find(|it| it.0 == row).map_or(0, |it| it.1);
        self.played[row] & (self.mines(row) ^ mistakes)
    }

    #[inline(always)]
    pub fn flip(
        &mut self,
        RowFlip { row, revealed, flags, .. }: RowFlip,
    ) -> Result<(), OutOfMemory> {
        let cells = revealed & self.mines(row) | flags & !self.mines(row);
        if cells != 0 {
            match self.mistakes.iter_mut().find(|it| it.0 == row) {
                Some((_, listed)) => *listed ^= cells,
                None => memory::push(&mut self.mistakes, (row, cells))?,
            }
        }
        self.played[row] ^= revealed | flags;
        Ok(())
    }

    /// The safe cells of a row that have no mine around them.
    #[inline]
    pub fn blanks(&self, row: usize) -> u64 {
        let beside = self.sides[row] | self.sides[row + 1] | self.sides[row + 2];
        let near = King::near(|by| self.mines[(row + 1).wrapping_add_signed(by)], 0);
        !(near | u64::from(beside).rotate_right(1))
    }

    /// What a row shows, as a function of the column.
    #[inline]
    pub fn row(&self, row: usize) -> impl Fn(usize) -> Cell + use<> {
        let (played, flags, mines) = (self.played[row], self.flags(row), self.mines(row));
        // These are the row and those above and below it, each widened by one cell on both sides.
        let [above, own, below] = [row, row + 1, row + 2].map(|line| {
            let side = u128::from(self.sides[line]);
            side >> 1 | u128::from(self.mines[line]) << 1 | (side & 1) << 65
        });
        move |col| {
            let has = |cells: u64| cells >> col & 1 == 1;
            let three = |line: u128| [0, 1, 1, 2, 1, 2, 2, 3][(line >> (col % 64)) as usize & 7];
            let holds = |fact| match fact {
                Fact::Revealed => has(played & !flags),
                Fact::Mine => has(mines),
                Fact::Flag => has(flags),
                Fact::Question => false,
            };
            Cell::shown(holds, || three(above) + three(own) + three(below))
        }
    }
}
