//! What every search for a board needs: a board whose mines may still move, random moves on it, and
//! a limit on the effort.

use alloc::vec::Vec;
use core::cell::Cell;

use super::uniform::Room;
use crate::geometry::Lattice;
use crate::layout::{MineLayout, Shape};
use crate::memory::{self, OutOfMemory};
use crate::random::Stream;

/// The mines, with every cell's number kept up to date.
pub(super) struct TrialBoard {
    pub lattice: Lattice,
    cells: Vec<u8>,
    pub mine_count: usize,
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

/// At most this many random moves are tried in search of one that is likely to help.
pub(super) const MAX_ATTEMPTS: usize = 16;

/// The cells whose mines may move, and those that they may move to. Changing any random draw here
/// would change the seeded boards that have a range of 3BV.
pub(super) struct Mover {
    mines: Vec<usize>,
    free: Vec<usize>,
    is_cell: Vec<bool>,
}

/// The indices, in `mines` and `free`, of the two cells that a move exchanged.
#[derive(Clone, Copy)]
pub(super) struct Exchange {
    mine: usize,
    free: usize,
}

impl Mover {
    pub fn new(board: &TrialBoard, shape: &Shape) -> Result<Self, OutOfMemory> {
        let (mut mines, mut free) = (Vec::new(), Vec::new());
        let mut is_cell = memory::filled(board.lattice.len() as u64, false)?;
        for pos in shape.positions() {
            let cell = board.lattice.index(pos);
            is_cell[cell] = true;
            if !board.is_pinned(cell) {
                memory::push(if board.is_mine(cell) { &mut mines } else { &mut free }, cell)?;
            }
        }
        Ok(Self { mines, free, is_cell })
    }

    pub fn can_move(&self) -> bool {
        !self.mines.is_empty() && !self.free.is_empty()
    }

    /// Makes a move that leaves fewer blanks if `rise` is positive, which tends to raise the 3BV,
    /// and more blanks if it is negative. If it finds no such move, it makes none, or the last one
    /// that it tried if `takes_any` is set.
    pub fn make(
        &mut self,
        board: &mut TrialBoard,
        rise: i64,
        takes_any: bool,
        random: &mut Stream,
    ) -> Option<Exchange> {
        (1..=MAX_ATTEMPTS).find_map(|attempt| {
            let [mine, free] =
                [&self.mines, &self.free].map(|it| random.below(it.len() as u64) as usize);
            core::mem::swap(&mut self.mines[mine], &mut self.free[free]);
            let more_blanks =
                self.flip(board, self.mines[mine]) + self.flip(board, self.free[free]);
            let made = Exchange { mine, free };
            if more_blanks * rise < 0 || (takes_any && attempt == MAX_ATTEMPTS) {
                return Some(made);
            }
            self.take_back(board, made);
            None
        })
    }

    pub fn take_back(&mut self, board: &mut TrialBoard, Exchange { mine, free }: Exchange) {
        core::mem::swap(&mut self.mines[mine], &mut self.free[free]);
        board.flip(self.mines[mine]);
        board.flip(self.free[free]);
    }

    /// Adds or removes the mine of `cell`, and gives the change in the number of blanks.
    fn flip(&self, board: &mut TrialBoard, cell: usize) -> i64 {
        let around = board.lattice.around(cell);
        let blanks = |board: &TrialBoard| {
            let is_blank =
                |it: usize| self.is_cell[it] & !board.is_mine(it) & (board.number(it) == 0);
            around.into_iter().chain([cell]).map(|it| i64::from(is_blank(it))).sum::<i64>()
        };
        let before = blanks(board);
        board.flip(cell);
        blanks(board) - before
    }
}

/// Any board may take this much, which is about a tenth of a second.
const BASE_EFFORT: u64 = 3 << 20;
/// A large board may take this much more for each cell, which leaves room for dense ones.
const EFFORT_PER_CELL: u64 = 48;

/// The work that a search has left. It counts work and not time, so a seed's result is repeatable.
/// One unit is the cost of deducing one cell in one game.
pub(crate) struct Effort(Cell<u64>);

impl Effort {
    pub const fn new(work: u64) -> Self {
        Self(Cell::new(work))
    }

    pub fn for_shape(shape: &Shape) -> Self {
        let work = BASE_EFFORT + EFFORT_PER_CELL * shape.cell_count();
        // Neighbours take longer to find on any other board.
        Self::new(if shape.topology().is_classic() { work } else { work / 2 })
    }

    pub fn spend(&self, work: u64) {
        self.0.update(|left| left.saturating_sub(work));
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() == 0
    }
}
