//! Applies the rules for one number and for two, which prove most cells.

use super::{Knowledge, shown_at};
use crate::memory;
use crate::plane::bits::ones;
use crate::plane::{CENTRE, Frame};
use crate::rules::Difficulty;
use crate::solver::clue::{Clue, Key, NearbyCells};
use crate::solver::deduction::{Clues, Proof, by_one, by_two};
use crate::solver::error::Stop;
use crate::view::View;

impl Knowledge {
    /// Applies the rules up to `level`, until they give nothing more or `is_enough` says so.
    pub fn deduce(
        &mut self,
        view: View<'_>,
        level: Difficulty,
        is_enough: impl Fn(&mut Self) -> bool,
    ) -> Result<(), Stop> {
        let frame = &self.frame();
        while !is_enough(self)
            && let Some(proof) = self.next_proof(view, level)?
        {
            proof.cells(frame).try_for_each(|(cell, is_mine)| self.decide(cell, is_mine))?;
        }
        Ok(())
    }

    /// Takes in what is new in `view`, and applies both rules to the end.
    pub fn deduce_all(&mut self, view: View<'_>) -> Result<(), Stop> {
        self.catch_up(view)?;
        self.deduce(view, Difficulty::Medium, |_| false)
    }

    /// The easiest proof up to `level`. It is given again until its cells are decided.
    pub fn next_proof(
        &mut self,
        view: View<'_>,
        level: Difficulty,
    ) -> Result<Option<Proof<Key>>, Stop> {
        while let Some(&number) = self.changed.last() {
            let clue = self.clue(view, number)?;
            if let Some(proof) = by_one(clue) {
                return Ok(Some(proof));
            }
            self.changed.pop();
            if !clue.cells.is_empty() && !self.is_unpaired.get(number.spot()) {
                memory::push(&mut self.unpaired, number)?;
                self.is_unpaired.flip(number.spot());
            }
        }
        while let Some(&number) = self.unpaired.last().filter(|_| level > Difficulty::Easy) {
            let numbers = Numbers { known: self, view, frame: self.frame() };
            if let Some(proof) = by_two(&numbers, numbers.clue(number)) {
                return Ok(Some(proof));
            }
            self.unpaired.pop();
            self.is_unpaired.flip(number.spot());
        }
        Ok(None)
    }
}

/// The numbers of a view, once each has been checked alone for a contradiction.
struct Numbers<'a> {
    known: &'a Knowledge,
    view: View<'a>,
    frame: Frame,
}

impl Clues for Numbers<'_> {
    type Cell = Key;

    fn clue(&self, number: Key) -> Clue {
        let found = self.known.mines.count_around(number.spot());
        let mines = shown_at(self.view, number).saturating_sub(found);
        Clue { cells: self.known.undecided_around(number), mines }
    }

    fn cells(&self, cells: NearbyCells) -> impl Iterator<Item = Key> {
        cells.cells(&self.frame)
    }

    fn numbers_around(&self, cell: Key) -> impl Iterator<Item = NearbyCells> {
        let open = self.known.open_around(cell);
        // The bits of two opposite directions lie equally far from the centre's.
        let back =
            |(bit, centre): (u32, Key)| NearbyCells { centre, mask: 1 << (2 * CENTRE - bit) };
        ones(open.mask.into()).zip(self.cells(open)).map(back)
    }
}
