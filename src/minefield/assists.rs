//! The moves that a game makes for its player: auto-flag and auto-open.
//!
//! Assists go in rounds, each of which looks only around what the last one changed. A round first
//! sets flags, and then makes all its chords as one reveal, so the order of cells does not matter.

use alloc::vec::Vec;

use super::flip::{Flip, Mark};
use super::pending::PendingMove;
use super::targets::Targets;
use crate::flood::RevealStrategy;
use crate::geometry::Pos;
use crate::memory::{self, OutOfMemory};
use crate::plane::bits::ones;
use crate::plane::{Spot, visit_around_word};
use crate::rules::Status;

impl PendingMove<'_> {
    /// Runs the game's assists until they change nothing more, or the game is over.
    pub fn assist(&mut self) -> Result<(), OutOfMemory> {
        if !self.rules.auto_flag && !self.rules.auto_open {
            return Ok(());
        }
        // `first` is the index of the first flip whose neighbours no round has examined.
        let mut first = 0;
        while first < self.recorder.flips()?.1.len() && !self.view().status().is_over() {
            if self.rules.auto_flag {
                self.flag_near(first)?;
            }
            // The chords see this round's flags, and what they open is for the next round.
            let next_round = self.recorder.flips()?.1.len();
            if self.rules.auto_open {
                self.chord_near(first)?;
            }
            first = next_round;
        }
        if self.rules.auto_flag && self.view().status() == Status::Won {
            self.flag_every_mine()?;
        }
        Ok(())
    }

    /// Flags around the numbers near the cells that the flips from `first` on have opened.
    fn flag_near(&mut self, first: usize) -> Result<(), OutOfMemory> {
        for number in self.open_cells_near(first, |flip| flip.open)? {
            let mines = Targets::from(self.view().to_flag(number));
            self.mark(&mines, Some(Mark::Flag))?;
        }
        Ok(())
    }

    /// Chords on the numbers near the cells that the flips from `first` on have opened or flagged.
    fn chord_near(&mut self, first: usize) -> Result<(), OutOfMemory> {
        let numbers = self.open_cells_near(first, |flip| flip.open | flip.flags)?;
        let (view, mut cells) = (self.view(), Vec::new());
        for number in numbers {
            view.to_chord(number).try_for_each(|pos| memory::push(&mut cells, pos))?;
        }
        cells.sort_unstable();
        cells.dedup();
        // A one-ring game floods here too, since later rounds would open the same cells.
        if cells.is_empty() { Ok(()) } else { self.reveal(&cells, RevealStrategy::Iterative) }
    }

    /// The revealed cells in or next to the mask that `cells` takes from each flip from `first` on.
    /// Each comes once. A cell whose neighbours are all revealed allows no move, and is left out.
    fn open_cells_near(
        &mut self,
        first: usize,
        cells: fn(&Flip) -> u64,
    ) -> Result<Vec<Pos>, OutOfMemory> {
        let (state, flips) = self.recorder.flips()?;
        let (open, frame, mut near) = (state.revealed(), state.revealed().frame(), Vec::new());
        for flip in flips[first..].iter().filter(|flip| cells(flip) != 0) {
            let word = (flip.strip as usize, flip.line as usize, cells(flip));
            // These flips are never made. They only gather cells by the word, to be merged.
            visit_around_word(frame, word, &mut |strip, line, cells| {
                let revealed = cells & open.word(strip, line);
                memory::push(&mut near, Flip::of_open(Spot { strip, line, bit: 0 }, revealed))
            })?;
        }
        Flip::merge(&mut near, |a, b| a | b);
        let (sides, mut numbers) = (frame.topology.directions(0).count_ones() as u8, Vec::new());
        for word in near {
            for spot in ones(word.open).map(|bit| word.spot(bit)) {
                if open.count_around(spot) < sides {
                    memory::push(&mut numbers, frame.pos(spot))?;
                }
            }
        }
        Ok(numbers)
    }

    /// After a win, the only cells still covered are mines. This is the only assist that reads the
    /// whole board, 64 cells at a time, and only if a mine lacks its flag.
    fn flag_every_mine(&mut self) -> Result<(), OutOfMemory> {
        let Some(layout) = &self.mines.layout else { return Ok(()) };
        let covered = layout.mine_count() - self.recorder.state().mines_hit;
        for spot in layout.shape().frame().every_word() {
            let state = self.recorder.state();
            if state.flag_count == covered {
                break;
            }
            let mines = layout.plane().word(spot.strip, spot.line) & !state.word(spot).open;
            self.recorder.mark(spot, mines, Some(Mark::Flag))?;
        }
        Ok(())
    }
}
