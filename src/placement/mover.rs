//! Moves single mines at random. Seeded boards with a range of 3BV depend on every draw here.

use alloc::vec::Vec;

use super::trial::Trial;
use crate::layout::Shape;
use crate::memory::{self, OutOfMemory};
use crate::random::Stream;

/// How many random moves are looked at for one that promises to help.
pub(super) const LOOKS: usize = 16;

/// The cells whose mines may move, and those that they may move to.
pub(super) struct Mover {
    mines: Vec<usize>,
    free: Vec<usize>,
    is_cell: Vec<bool>,
}

/// The places in the two lists of the cells that a move exchanged.
#[derive(Clone, Copy)]
pub(super) struct Exchange {
    mine: usize,
    free: usize,
}

impl Mover {
    pub fn new(trial: &Trial, shape: &Shape) -> Result<Self, OutOfMemory> {
        let cells = shape.positions().map(|pos| trial.lattice.index(pos));
        let mut is_cell = memory::filled(trial.lattice.len() as u64, false)?;
        cells.clone().for_each(|cell| is_cell[cell] = true);
        let movable = cells.filter(|&cell| !trial.is_pinned(cell));
        let list =
            |is_mine| memory::collect(movable.clone().filter(|&it| trial.is_mine(it) == is_mine));
        Ok(Self { mines: list(true)?, free: list(false)?, is_cell })
    }

    pub fn can_move(&self) -> bool {
        !self.mines.is_empty() && !self.free.is_empty()
    }

    /// Makes a move that leaves fewer blanks if `rise` is positive, which tends to raise the 3BV,
    /// and more if it is negative. If none turns up, it makes the last that it looked at if it
    /// `takes_any`, and otherwise none.
    pub fn make(
        &mut self,
        trial: &mut Trial,
        rise: i64,
        takes_any: bool,
        random: &mut Stream,
    ) -> Option<Exchange> {
        (1..=LOOKS).find_map(|look| {
            let [mine, free] =
                [&self.mines, &self.free].map(|it| random.below(it.len() as u64) as usize);
            core::mem::swap(&mut self.mines[mine], &mut self.free[free]);
            let more_blanks =
                self.flip(trial, self.mines[mine]) + self.flip(trial, self.free[free]);
            let made = Exchange { mine, free };
            if more_blanks * rise < 0 || (takes_any && look == LOOKS) {
                return Some(made);
            }
            self.take_back(trial, made);
            None
        })
    }

    pub fn take_back(&mut self, trial: &mut Trial, Exchange { mine, free }: Exchange) {
        core::mem::swap(&mut self.mines[mine], &mut self.free[free]);
        trial.flip(self.mines[mine]);
        trial.flip(self.free[free]);
    }

    /// Flips `cell`, and gives the blanks that this adds.
    fn flip(&self, trial: &mut Trial, cell: usize) -> i64 {
        let around = trial.lattice.around(cell);
        let blanks = |trial: &Trial| {
            let is_blank =
                |it: usize| self.is_cell[it] & !trial.is_mine(it) & (trial.number(it) == 0);
            around.into_iter().chain([cell]).map(|it| i64::from(is_blank(it))).sum::<i64>()
        };
        let before = blanks(trial);
        trial.flip(cell);
        blanks(trial) - before
    }
}
