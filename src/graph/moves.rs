//! The moves of a game on a graph.

use alloc::vec::Vec;

use super::game::{Act, Counts, Entry, Game, State};
use crate::geometry::NoSuchCell;
use crate::memory;
use crate::minefield::{Outcome, RevealError};
use crate::view::Cell;

impl Game {
    /// Opens `cell`, and from a blank all that it leads to. A flag stops the flood.
    ///
    /// # Errors
    ///
    /// [`RevealError`] if the game is over, the cell is out of range or flagged, the mines cannot be
    /// placed, or memory runs out.
    pub fn reveal(&mut self, cell: usize) -> Result<Outcome, RevealError> {
        self.make(Act::Reveal, cell)
    }

    /// On an open cell with exactly its number of flags around it, reveals its other neighbours.
    /// Otherwise it does nothing.
    ///
    /// # Errors
    ///
    /// [`RevealError`] if the game is over, the cell is out of range, or memory runs out.
    pub fn chord(&mut self, cell: usize) -> Result<Outcome, RevealError> {
        self.make(Act::Chord, cell)
    }

    /// Sets a flag on a covered cell, or takes it off.
    ///
    /// # Errors
    ///
    /// [`RevealError`] if the game is over, the cell is out of range or open, or memory runs out.
    pub fn toggle_flag(&mut self, cell: usize) -> Result<Outcome, RevealError> {
        self.make(Act::ToggleFlag, cell)
    }

    /// Takes back the last move, even one that ended the game, and tells whether there was one. The
    /// mines stay.
    pub fn undo(&mut self) -> bool {
        let entry = self.history.pop();
        self.changes = entry.map_or(0..0, |entry| self.log_end()..entry.end);
        for at in self.changes.clone() {
            self.toggle(self.log[at] as usize);
        }
        entry.is_some()
    }

    /// Covers every cell and clears the history. The mines stay.
    pub fn restart(&mut self) {
        self.log.drain(..).for_each(|cell| self.states[cell as usize] = State::Covered);
        (self.changes, self.counts) = (0..0, Counts::default());
        self.history.clear();
    }

    fn log_end(&self) -> usize {
        self.history.last().map_or(0, |entry| entry.end)
    }

    /// Flags a covered cell, and covers any other.
    fn toggle(&mut self, cell: usize) {
        let (state, counts) = (&mut self.states[cell], &mut self.counts);
        match core::mem::replace(state, State::Covered) {
            State::Covered => (*state, counts.flags) = (State::Flagged, counts.flags + 1),
            State::Flagged => counts.flags -= 1,
            State::Revealed if self.is_mine[cell] => counts.hit -= 1,
            State::Revealed => counts.open -= 1,
        }
    }

    pub(super) fn make(&mut self, act: Act, cell: usize) -> Result<Outcome, RevealError> {
        if self.status().is_over() {
            return Err(RevealError::GameOver { status: self.status() });
        }
        NoSuchCell::check(cell, self.states.len())?;
        // All that can fail comes before the first change.
        let (start, before) = (self.log_end(), self.counts);
        memory::reserve(&mut self.log, self.states.len() - before.open as usize)?;
        memory::reserve(&mut self.history, 1)?;
        match (act, self.shown(cell)) {
            (Act::Reveal, Cell::Flagged) => return Err(RevealError::CellFlagged { cell }),
            (Act::ToggleFlag, Cell::Open(_)) => return Err(RevealError::CellOpen { cell }),
            (Act::Reveal, _) if self.mine_count.is_none() => {
                self.lay(&self.options.place(&self.graph, cell)?);
                self.start = self.options.no_guess.then_some(cell);
            }
            _ => {}
        }
        self.log.truncate(start);

        let counts = |&other: &usize| self.shown(other).counts_as_mine();
        let counted = || self.graph.lists.of(cell).filter(counts).count();
        match (act, self.shown(cell)) {
            (Act::ToggleFlag, _) => {
                self.toggle(cell);
                self.log.push(cell as u32);
            }
            (Act::Reveal, Cell::Covered) => self.flood(&[cell as u32]),
            (Act::Reveal, shown) if shown != Cell::Open(0) => {}
            (Act::Chord, shown) if !shown.allows_chord(counted) => {}
            _ => self.flood(self.graph.clone().lists.get(cell)),
        }

        self.changes = start..self.log.len();
        let changed = !self.changes.is_empty();
        if changed {
            self.history.push(Entry { act, cell: cell as u32, end: self.log.len() });
        }
        let (opened, mines_hit) = (self.counts.open - before.open, self.counts.hit);
        Ok(Outcome { opened, mines_hit, changed, status: self.status(), is_unjudged: false })
    }

    /// Opens the covered cells among `starts`, and goes on from each blank. The log is the queue.
    fn flood(&mut self, starts: &[u32]) {
        let Self { graph, states, numbers, is_mine, log, counts, .. } = self;
        let (first, states) = (log.len(), states.as_mut_slice());
        let mut open = |cells: &[u32], log: &mut Vec<u32>| {
            for &cell in cells {
                if states[cell as usize] == State::Covered {
                    states[cell as usize] = State::Revealed;
                    log.push(cell);
                }
            }
        };
        open(starts, log);
        let mut next = first;
        while next < log.len() {
            let batch = next..log.len().min(next + 32);
            // The lists lie far apart in memory. Sampling a batch of them first overlaps the waits.
            let sample =
                |&cell: &u32| graph.lists.get(cell as usize).iter().step_by(12).sum::<u32>();
            core::hint::black_box(log[batch.clone()].iter().map(sample).max());
            next = batch.end;
            for at in batch {
                let cell = log[at] as usize;
                if is_mine[cell] {
                    counts.hit += 1;
                } else if numbers[cell] == 0 {
                    open(graph.lists.get(cell), log);
                }
            }
        }
        counts.open += (log.len() - first) as u64 - counts.hit;
    }
}
