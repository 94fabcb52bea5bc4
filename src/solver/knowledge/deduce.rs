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

    /// Applies the rule for one number, until it gives nothing more.
    pub fn deduce_alone(&mut self, view: View<'_>) -> Result<(), Stop> {
        self.deduce(view, |known| known.changed.is_empty())
    }

    fn use_alone(&mut self, Clue { cells, mines }: Clue) -> Result<(), OutOfMemory> {
        let frame = &self.frame();
        if mines == 0 || mines == cells.len() {
            cells.cells(frame).try_for_each(|cell| self.decide(cell, mines > 0))?;
        } else if !self.is_unpaired.get(cells.centre.spot()) {
            memory::push(&mut self.unpaired, cells.centre)?;
            self.is_unpaired.flip(cells.centre.spot());
        }
        Ok(())
    }

    /// If one number exceeds another by as many mines as it has cells of its own,
    /// those are all mines, and the other's own cells are all safe.
    fn use_in_pairs(&mut self, view: View<'_>, number: Key) -> Result<(), Stop> {
        let (frame, ours) = (&self.frame(), self.clue(view, number)?);
        // A partner shares two cells or more. Among 32 numbers, the knight has the most.
        let (mut met, mut count) = ([(Key::default(), 0_u8); 32], 0);
        for cell in ours.cells.cells(frame) {
            for other in self.open_around(cell).cells(frame).filter(|&other| other != number) {
                let at =
                    met[..count].iter().position(|&(known, _)| known == other).unwrap_or(count);
                (met[at], count) = ((other, met[at].1 + 1), count.max(at + 1));
            }
        }
        for &(other, _) in met[..count].iter().filter(|&&(_, shared)| shared >= 2) {
            let theirs = self.clue(view, other)?;
            for (more, fewer) in [(ours, theirs), (theirs, ours)] {
                let (mines, safe) = (
                    more.cells.without(fewer.cells, frame),
                    fewer.cells.without(more.cells, frame),
                );
                if more.mines == fewer.mines + mines.len() && !(mines.is_empty() && safe.is_empty())
                {
                    mines.cells(frame).try_for_each(|cell| self.decide(cell, true))?;
                    safe.cells(frame).try_for_each(|cell| self.decide(cell, false))?;
                    // Its other partners have not been tried.
                    return Ok(memory::push(&mut self.changed, number)?);
                }
            }
        }
        Ok(())
    }
}
