//! Moves single mines at random. Changing any random draw here would change the seeded boards that
//! have a range of 3BV.

use alloc::vec::Vec;

use super::trial::TrialBoard;
use crate::layout::Shape;
use crate::memory::{self, OutOfMemory};
use crate::random::Stream;

/// At most this many random moves are tried in search of one that is likely to help.
pub(super) const MAX_ATTEMPTS: usize = 16;

/// The cells whose mines may move, and those that they may move to.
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
        let cells = shape.positions().map(|pos| board.lattice.index(pos));
        let mut is_cell = memory::filled(board.lattice.len() as u64, false)?;
        cells.clone().for_each(|cell| is_cell[cell] = true);
        let movable = cells.filter(|&cell| !board.is_pinned(cell));
        let list =
            |is_mine| memory::collect(movable.clone().filter(|&it| board.is_mine(it) == is_mine));
        Ok(Self { mines: list(true)?, free: list(false)?, is_cell })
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
