//! Makes a board of a graph one that logic alone clears.
//!
//! The board is played by the rules for one number and for two, and by the total. Wherever those are
//! stuck, a number's undecided cells all become safe, or all become mines. Mines are then added or
//! removed at random until the count is right, and the board is played again. It is accepted only
//! after a pass that changed nothing.

use alloc::vec::Vec;

use crate::lists::Lists;
use crate::memory::{self, OutOfMemory};
use crate::placement::{Effort, PlacementError};
use crate::random::Stream;
use crate::solver::Deducer;

/// The search may do this much work, and as much more as 200 passes take at the least.
const EFFORT: u64 = 100_000_000;
/// A pass costs about this much on the smallest graph, for its allocations.
const PASS: u64 = 2000;

struct Search<'a> {
    neighbours: &'a Lists,
    mines: &'a mut [bool],
    /// How many mines there are beyond the count that is wanted.
    surplus: i64,
    knows_total: bool,
    random: Stream,
    passes: u64,
    effort: Effort,
}

/// Moves `mines` until no guess is needed from `first`. The `protected` cells stay safe.
pub(super) fn repair(
    neighbours: &Lists,
    mines: &mut [bool],
    first: usize,
    protected: &[usize],
    knows_total: bool,
    seed: u64,
) -> Result<(), PlacementError> {
    let pass = (neighbours.len() + neighbours.item_count()) as u64 + PASS;
    let (random, effort) = (Stream::new(seed, u64::MAX), Effort::new(EFFORT + 200 * pass));
    let mut search =
        Search { neighbours, mines, surplus: 0, knows_total, random, passes: 0, effort };
    while !search.effort.is_spent() {
        search.passes += 1;
        search.effort.spend(pass);
        if search.play(first)? {
            return Ok(());
        }
        // Each flip of a repair can be undone here, so the count can always be put right.
        while search.surplus != 0 {
            let cell = search.random.below(neighbours.len() as u64) as usize;
            search.effort.spend(1);
            if search.mines[cell] == (search.surplus > 0) && !protected.contains(&cell) {
                search.flip(cell);
            }
        }
    }
    Err(PlacementError::GraphNeedsGuess { start: first })
}

impl Search<'_> {
    fn flip(&mut self, cell: usize) {
        self.mines[cell] ^= true;
        self.surplus += if self.mines[cell] { 1 } else { -1 };
    }

    /// Plays the board and repairs it on the way. Tells whether it was cleared with no repair.
    fn play(&mut self, first: usize) -> Result<bool, OutOfMemory> {
        let mut deducer = Deducer::new(self.neighbours, self.neighbours)?;
        let (mut open, mut is_unchanged) = (memory::with_capacity(self.mines.len() as u64)?, true);
        deducer.decide(first, false);
        while !self.effort.is_spent() {
            if let Some(cell) = deducer.safe.pop().map(|cell| cell as usize) {
                let number = self.neighbours.of(cell).filter(|&other| self.mines[other]).count();
                deducer.learn(cell, number as i16);
                open.push(cell);
            } else if let Ok(Some(work)) = deducer.step() {
                self.effort.spend(work);
            } else if self.repair_a_number(&mut deducer, &mut open) {
                is_unchanged = false;
            } else {
                return Ok(self.finish(&deducer.cells) && is_unchanged);
            }
        }
        Ok(false)
    }

    /// Of three random numbers that are stuck, repairs the one that needs the fewest flips and best
    /// steers the count back. Tells whether there was any.
    fn repair_a_number(&mut self, deducer: &mut Deducer<'_>, open: &mut Vec<usize>) -> bool {
        let (mut best, mut tried) = (None, 0);
        while tried < 3 && !open.is_empty() {
            let at = self.random.below(open.len() as u64) as usize;
            let rest = deducer.rests[open[at]];
            if rest.undecided == 0 || !rest.is_clue {
                open.swap_remove(at);
                continue;
            }
            let clearing = -i64::from(rest.lacking);
            for added in [clearing, clearing + i64::from(rest.undecided)] {
                // Chance has more say with each pass, so that two repairs cannot undo each other for ever.
                let noise = self.random.below(self.passes.min(32)) as i64;
                let cost = added.abs() + (self.surplus + added).abs() + noise;
                let repair = (cost, open[at], added > 0);
                best = Some(repair.min(best.unwrap_or(repair)));
            }
            tried += 1;
        }
        let Some((_, number, is_mine)) = best else { return false };
        for cell in self.neighbours.of(number) {
            if deducer.cells[cell].is_none() && self.mines[cell] != is_mine {
                self.flip(cell);
                for around in self.neighbours.of(cell) {
                    if deducer.rests[around].is_clue {
                        deducer.learn(around, if is_mine { 1 } else { -1 });
                    }
                }
            }
        }
        true
    }

    /// Deals with the cells that no number reaches. Tells whether they need no guess, which is so
    /// if they are all mines, or if the total shows them all to be safe.
    fn finish(&mut self, cells: &[Option<bool>]) -> bool {
        let left = || (0..cells.len()).filter(|&cell| cells[cell].is_none());
        let mines = left().filter(|&cell| self.mines[cell]).count();
        let safe = left().count() - mines;
        if safe == 0 || (mines == 0 && self.knows_total) {
            return true;
        }
        // A few safe cells are filled. Otherwise the mines that wall them in get a gap, and a part
        // that is linked to nothing is cleared.
        let walls = |cell| self.neighbours.of(cell).find(|&other| cells[other] == Some(true));
        let wall = left()
            .filter(|&cell| !self.mines[cell])
            .find_map(walls)
            .or_else(|| left().find_map(walls));
        match wall.filter(|_| safe > 3) {
            Some(wall) => self.flip(wall),
            None => {
                let is_mine = wall.is_some() || safe < mines;
                for cell in left() {
                    if self.mines[cell] != is_mine {
                        self.flip(cell);
                    }
                }
            }
        }
        false
    }
}
