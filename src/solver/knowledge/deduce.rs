//! The cheap rules, for one number and for two, that prove most cells.

use super::Knowledge;
use crate::memory::{self, OutOfMemory};
use crate::solver::clue::{Clue, Key};
use crate::solver::error::Stop;
use crate::view::View;

impl Knowledge {
    /// Applies the rules for one number and for two, until they give nothing more
    /// or `is_enough` says so.
    pub fn deduce(
        &mut self,
        view: View<'_>,
        is_enough: impl Fn(&mut Self) -> bool,
    ) -> Result<(), Stop> {
        while !is_enough(self) {
            if let Some(number) = self.changed.pop() {
                self.use_alone(self.clue(view, number)?)?;
            } else if let Some(number) = self.unpaired.pop() {
                self.is_unpaired.flip(number.spot());
                self.use_in_pairs(view, number)?;
            } else {
                break;
            }
        }
        Ok(())
    }

    fn use_alone(&mut self, Clue { cells, mines }: Clue) -> Result<(), OutOfMemory> {
        if mines == 0 || mines == cells.len() {
            cells.cells().try_for_each(|cell| self.decide(cell, mines > 0))?;
        } else if !self.is_unpaired.get(cells.centre.spot()) {
            memory::push(&mut self.unpaired, cells.centre)?;
            self.is_unpaired.flip(cells.centre.spot());
        }
        Ok(())
    }

    /// If one number exceeds another by as many mines as it has cells of its own,
    /// those are all mines, and the other's own cells are all safe.
    fn use_in_pairs(&mut self, view: View<'_>, number: Key) -> Result<(), Stop> {
        let ours = self.clue(view, number)?;
        if ours.cells.is_empty() {
            return Ok(());
        }
        for other in (0..25).map(|i| number.step((i / 5 - 2, i % 5 - 2))) {
            if !other.is_within(self.frame()) || !self.open.get(other.spot()) {
                continue;
            }
            if ours.cells.shared_with(self.undecided_around(other)).len() < 2 {
                continue;
            }
            let theirs = self.clue(view, other)?;
            for (more, fewer) in [(ours, theirs), (theirs, ours)] {
                let (mines, safe) =
                    (more.cells.without(fewer.cells), fewer.cells.without(more.cells));
                if more.mines == fewer.mines + mines.len() && !(mines.is_empty() && safe.is_empty())
                {
                    mines.cells().try_for_each(|cell| self.decide(cell, true))?;
                    safe.cells().try_for_each(|cell| self.decide(cell, false))?;
                    // Its other partners have not been tried.
                    return Ok(memory::push(&mut self.changed, number)?);
                }
            }
        }
        Ok(())
    }
}
