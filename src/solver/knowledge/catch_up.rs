//! Brings what is known up to date with a view, by finding the cells that were opened since.

use alloc::vec::Vec;

use super::{Knowledge, filled_words, keys};
use crate::memory::{self, OutOfMemory};
use crate::plane::Plane;
use crate::solver::clue::Key;
use crate::solver::error::Stop;
use crate::view::{Cell, View};

/// The newly revealed cells of one word of a plane.
#[derive(Clone, Copy)]
struct NewCells {
    strip: usize,
    line: usize,
    cells: u64,
}

impl Knowledge {
    /// Records the mines that exploded among `new`, and removes them from `new`.
    fn take_explosions(&mut self, view: View<'_>, new: &mut NewCells) -> Result<(), Stop> {
        let (NewCells { strip, line, cells }, frame) = (*new, self.frame());
        // A game's planes give 64 cells at once, but a snapshot must be read cell by cell.
        let hits = match view.game() {
            Some(planes) => cells & planes.exploded(strip, line),
            None => keys(strip, line, cells)
                .filter(|cell| view.cell(cell.pos(frame)) == Some(Cell::Exploded))
                .map(|cell| 1 << cell.spot().bit)
                .sum(),
        };
        new.cells ^= hits;
        for cell in keys(strip, line, hits) {
            let exploded = match &mut self.exploded {
                Some(exploded) => exploded,
                none => none.insert(Plane::new(frame)?),
            };
            exploded.flip(cell.spot());
            if self.is_undecided(cell) {
                self.decide(cell, true)?;
            } else if !self.is_mine(cell) {
                return Err(Stop::Contradiction(cell));
            }
        }
        Ok(())
    }

    /// Whether `view` is a later state of the same game, so that all these proofs hold in it.
    pub fn leads_to(&self, view: View<'_>) -> bool {
        self.generation.as_ref().is_some_and(|ours| ours.is(view.generation()))
            && !view.status().is_over()
    }

    /// Brings `kept` up to date with `view`, or starts afresh if its proofs may not hold there.
    pub fn follow(kept: Option<Self>, view: View<'_>, trusts_promises: bool) -> Result<Self, Stop> {
        let kept = kept.filter(|it| it.leads_to(view) && it.trusts_promises == trusts_promises);
        let mut known = kept.map_or_else(|| Self::new(view, trusts_promises), Ok)?;
        known.catch_up(view)?;
        Ok(known)
    }

    /// Takes in the cells that were opened since the last time. It goes word by word, so that the
    /// inside of a game's huge opening costs next to nothing. A snapshot's numbers may contradict
    /// each other, so all of them are queued for a check.
    pub fn catch_up(&mut self, view: View<'_>) -> Result<(), Stop> {
        let revealed_count = view.open_count() + view.mines_hit;
        let mut new_cells =
            self.find_new_cells(view.revealed(), revealed_count - self.revealed_count)?;
        self.revealed_count = revealed_count;
        if view.mines_hit > 0 {
            new_cells.iter_mut().try_for_each(|new| self.take_explosions(view, new))?;
        }
        for &NewCells { strip, line, cells: opened } in &new_cells {
            if let Some(mine) = keys(strip, line, opened & self.mines.word(strip, line)).next() {
                return Err(Stop::Contradiction(mine));
            }
            let unproved = opened & self.undecided.word(strip, line);
            self.undecided.strip_mut(strip)[line] ^= unproved;
            self.undecided_count -= u64::from(unproved.count_ones());
            for cell in keys(strip, line, unproved & self.open.near_word(strip, line)) {
                self.queue_numbers_around(cell)?;
            }
        }
        for NewCells { strip, line, cells: opened } in new_cells {
            self.open.strip_mut(strip)[line] |= opened;
            let informative =
                if self.is_real_game { self.undecided.near_word(strip, line) } else { !0 };
            for number in keys(strip, line, opened & informative) {
                memory::push(&mut self.changed, number)?;
            }
        }
        Ok(())
    }

    /// Finds the `count` cells of `open` that are not known to be revealed.
    ///
    /// They mostly lie where they were expected, or in a flood from there. Only if some are still
    /// missing is the whole board compared.
    fn find_new_cells(
        &mut self,
        open: &Plane,
        mut count: u64,
    ) -> Result<Vec<NewCells>, OutOfMemory> {
        let frame = self.frame();
        let mut everywhere = filled_words(open).map(|(strip, line, _)| (strip, line));
        let mut new_cells = Vec::new();
        while count > 0 {
            let expected = self.expected.pop().map(|cell| (cell.spot().strip, cell.spot().line));
            let Some((strip, line)) = expected.or_else(|| everywhere.next()) else { break };
            let opened = open.word(strip, line) ^ self.revealed_word(strip, line);
            if opened != 0 {
                memory::push(&mut new_cells, NewCells { strip, line, cells: opened })?;
                // The cells count as open until the search ends, so that none is found twice.
                self.open.strip_mut(strip)[line] ^= opened;
                count -= u64::from(opened.count_ones());
                let ([across, along], reach) = (frame.axes(), frame.topology.reach() as isize);
                let ends = [-1, 0, frame.strip_width(strip) as isize];
                for line in (-reach..=reach).filter_map(|by| across.step(line, by)) {
                    for at in ends.into_iter().filter_map(|by| along.step(strip * 64, by)) {
                        self.expect_opened(Key::new(line, at));
                    }
                }
            }
        }
        self.expected.clear();
        new_cells.iter().for_each(|it| self.open.strip_mut(it.strip)[it.line] ^= it.cells);
        Ok(new_cells)
    }

    /// Notes a cell that is likely to have been opened by the next time. Such notes only
    /// save time, so one for which there is no memory is dropped.
    pub fn expect_opened(&mut self, cell: Key) {
        let _ = memory::push(&mut self.expected, cell);
    }
}
