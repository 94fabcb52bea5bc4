//! One call of the solver, and the counting that all kinds of call share.

use super::budget::Budget;
use super::clue::Clue;
use super::count::Component;
use super::counted::Counted;
use super::error::Stop;
use super::knowledge::Knowledge;
use crate::memory;
use crate::view::View;

/// With at most this many cells undecided, a count is cheap and the total is likely to matter.
const FEW_UNDECIDED: u64 = 32;
/// Millions of cells that touch no number can be certain, so only this many are recorded at once.
pub(super) const INTERIOR_BATCH: usize = 4096;

/// A position, what has been proved about it, and what the call may still spend.
pub(super) struct Work<'a> {
    pub view: View<'a>,
    pub known: &'a mut Knowledge,
    pub budget: &'a mut Budget,
}

impl Work<'_> {
    /// Runs `part` in a [scope](Budget::scope) of the budget.
    pub fn scope<T>(&mut self, part: impl FnOnce(&mut Work<'_>) -> T) -> T {
        self.budget.scope(|budget| part(&mut Work { view: self.view, known: self.known, budget }))
    }

    /// Counts the layouts of the undecided cells, with `more` clues added.
    pub fn count_assuming(&mut self, more: &[Clue]) -> Result<Counted, Stop> {
        let (frame, mut clues) = (&self.known.frame(), self.known.clues(self.view)?);
        let prior = self.known.prior(self.view, &clues);
        memory::reserve(&mut clues, more.len())?;
        clues.extend(more);
        Counted::weigh(Component::all(&clues, frame, self.budget)?, prior?, frame, self.budget)
    }

    /// Deduces all that one number or two give, and counts the layouts of the cells that are left.
    pub fn count_all(&mut self) -> Result<Counted, Stop> {
        self.known.deduce_all(self.view)?;
        let counted = self.count_assuming(&[])?;
        self.known.is_checked = true;
        Ok(counted)
    }

    /// Records the cells that a count proves, with at most `most` of those that touch no number.
    pub fn prove_by_counting(&mut self, most: usize) -> Result<(), Stop> {
        self.scope(|work| work.count_all()?.record_certain(work.known, most).map(drop))
    }

    /// Counts only the cells that are not certain, so the result does not depend on earlier calls.
    pub fn count_uncertain(&mut self) -> Result<Counted, Stop> {
        let counted = self.scope(|work| work.count_all())?;
        if !counted.record_certain(self.known, 0)? {
            return Ok(counted);
        }
        drop(counted);
        self.count_all()
    }

    /// Whether the cells opened since the last call can be taken in without counting layouts in
    /// search of a contradiction.
    pub fn is_trusted(&self) -> bool {
        let known = &self.known;
        known.is_real_game || (known.is_checked && known.undecided_count > FEW_UNDECIDED)
    }

    /// Looks for a contradiction that only counting shows, on half the budget.
    pub fn check_snapshot(&mut self) -> Result<(), Stop> {
        if !self.is_trusted() {
            let Self { view, known, budget } = self;
            budget.attempt(budget.units / 2, |budget| {
                Work { view: *view, known, budget }.count_all()
            })?;
        }
        Ok(())
    }
}
