//! What a move risks, for the review of a game.

use alloc::vec::Vec;

use super::clue::{Clue, Key};
use super::forced::is_forced;
use super::{SolveError, Solver, count_uncertain};
use crate::geometry::Pos;
use crate::view::View;

#[derive(Default)]
pub(crate) struct Stakes {
    /// The chance that the move hits a mine.
    pub risk: f64,
    /// Whether it is a guess that waiting would not spare.
    pub is_forced: bool,
}

impl Solver {
    /// The stakes of a move in a game that opens the covered `cells`, which are at most eight.
    /// It counts only if one number or two do not prove them all safe.
    pub(crate) fn stakes(&mut self, view: View<'_>, cells: &[Pos]) -> Result<Stakes, SolveError> {
        let cells: Vec<Key> = cells.iter().filter_map(|&pos| Key::of(view.shape(), pos)).collect();
        self.work(view, |known, budget| {
            known.deduce_all(view)?;
            let mut stakes = Stakes::default();
            if cells.iter().any(|&cell| known.is_mine(cell)) {
                stakes.risk = 1.0;
            } else if cells.iter().any(|&cell| known.is_undecided(cell)) {
                let counted = count_uncertain(known, view, budget)?;
                let risks = cells.iter().map(|&cell| counted.risk_of_any(known, cell));
                stakes.risk = risks.fold(0.0, f64::max);
                let undecided = cells.iter().filter(|&&cell| known.is_undecided(cell));
                let all_safe: Vec<Clue> = undecided.map(|&it| Clue::assume(it, false)).collect();
                if all_safe.len() > 1 && stakes.risk > 0.0 {
                    let chance = counted.suppose(&all_safe, budget, |it| it.chance)?;
                    stakes.risk = stakes.risk.max(1.0 - chance.unwrap_or(0.0));
                }
                stakes.is_forced = is_forced(&cells, known, &counted, view, budget)?;
            }
            cells.iter().for_each(|&cell| known.expect_opened(cell));
            Ok(stakes)
        })
    }
}
