//! The counters of a [`Snapshot`](super::Snapshot), and what they rule out.

use super::{Cell, Digest, SnapshotError};
use crate::geometry::Pos;
use crate::rules::{FirstReveal, Mines, Status, is_probability};

/// All that a position's status follows from.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub cells: u64,
    pub mines: Mines,
    pub lives: u32,
    pub open: u64,
    pub flags: u64,
    pub exploded: u64,
    shown_mines: u64,
    wrong_flags: u64,
    pub digest: Digest,
}

impl Tally {
    /// The counters for a board of `cells` cells, all covered.
    pub fn new(cells: u64, mines: Mines, lives: u32) -> Self {
        Self { cells, mines, lives, digest: Digest::COVERED, ..Self::default() }
    }

    #[inline]
    pub fn replace(&mut self, pos: Pos, old: Cell, new: Cell) {
        let change = |count: &mut u64, is: fn(Cell) -> bool| {
            *count = *count + u64::from(is(new)) - u64::from(is(old));
        };
        change(&mut self.open, |cell| matches!(cell, Cell::Open(_)));
        change(&mut self.flags, Cell::has_flag);
        change(&mut self.exploded, |cell| cell == Cell::Exploded);
        change(&mut self.shown_mines, |cell| cell == Cell::Mine);
        change(&mut self.wrong_flags, |cell| cell == Cell::WrongFlag);
        self.digest = self.digest + Digest::of_cell(pos, new) - Digest::of_cell(pos, old);
    }

    /// The status that the cells show.
    pub fn status(&self) -> Result<Status, SnapshotError> {
        let room = self.cells - self.open;
        let is_cleared = match self.mines {
            Mines::Count(mines) if mines > room => {
                return Err(SnapshotError::TooManyMines { mines, room });
            }
            Mines::Count(mines) => mines == room,
            Mines::Probability(probability) if !is_probability(probability) => {
                return Err(SnapshotError::Probability { probability });
            }
            // Only a final view shows a mine.
            Mines::Probability(_) => self.shown_mines > 0 || room == self.exploded,
        };
        match Status::of(self.lives, self.exploded, self.open, is_cleared) {
            Status::Playing if self.shown_mines + self.wrong_flags > 0 => {
                Err(SnapshotError::NotOver)
            }
            status => Ok(status),
        }
    }

    /// Refuses a status that the cells rule out. They do not tell of a win where the total of
    /// mines is unknown.
    pub fn allow_status(&self, status: Status) -> Result<(), SnapshotError> {
        let shown = self.status()?;
        let may_be_won = shown == Status::Playing
            && self.open > 0
            && matches!(self.mines, Mines::Probability(_));
        if status != shown && !(status == Status::Won && may_be_won) {
            return Err(SnapshotError::Status { status });
        }
        Ok(())
    }

    pub fn allow_protection(&self, protection: FirstReveal) -> Result<(), SnapshotError> {
        let is_begun = self.open > 0 || self.exploded > 0;
        let is_full = self.mines == Mines::Count(self.cells);
        if protection != FirstReveal::Unprotected && (is_begun || is_full) {
            return Err(SnapshotError::Protection);
        }
        Ok(())
    }
}
