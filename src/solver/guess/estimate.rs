//! A move for a position that is too hard to count within the budget.

use alloc::vec::Vec;

use crate::memory;
use crate::solver::budget::Budget;
use crate::solver::clue::Key;
use crate::solver::count::{Builder, Odds, Prior};
use crate::solver::error::Stop;
use crate::solver::knowledge::Knowledge;
use crate::view::View;

/// What each component may cost. Being fixed, it keeps the work linear.
const STEPS_PER_COMPONENT: u64 = 20_000;

/// The cell that seems safest, and its estimated risk. The risk is 0 only if the
/// cell is certainly safe.
///
/// Small components are counted each on its own, as if mines were independent;
/// what is impossible then is impossible under any total. In the others, a cell
/// gets the highest share of mines that any of its clues has.
pub(in crate::solver) fn safest(
    known: &Knowledge,
    view: View<'_>,
) -> Result<Option<(Key, f64)>, Stop> {
    let prior = Prior::of(known, view)?;
    let frame = &known.frame();
    let density = prior.density();
    let clues = known.clues(view)?;
    // Each cell may come several times. Counted risks sort first, then high shares.
    let mut risks: Vec<(Key, bool, f64)> = Vec::new();
    for clue in &clues {
        let share = f64::from(clue.mines) / f64::from(clue.cells.len());
        clue.cells
            .cells(frame)
            .try_for_each(|cell| memory::push(&mut risks, (cell, true, share)))?;
    }

    let mut builder = Builder::new(&clues, frame)?;
    loop {
        let budget = &mut Budget::new(STEPS_PER_COMPONENT);
        let Some(built) = Stop::unless_over_budget(builder.build_next(budget))? else { continue };
        let Some(component) = built else { break };
        let odds =
            Odds::new(&[&component], Prior::Independent(density.clamp(0.001, 0.999)), budget);
        for (group, risk) in Stop::unless_over_budget(odds)?
            .iter()
            .flat_map(|odds| component.groups().zip(&odds.risks))
        {
            group
                .cells(frame)
                .try_for_each(|cell| memory::push(&mut risks, (cell, false, *risk)))?;
        }
    }
    risks.sort_unstable_by(|a, b| (a.0, a.1).cmp(&(b.0, b.1)).then(b.2.total_cmp(&a.2)));
    risks.dedup_by_key(|&mut (cell, ..)| cell);

    let frontier = risks.into_iter().map(|(cell, _, risk)| (cell, risk));
    let interior = known.interior_cells().next().map(|cell| (cell, density));
    Ok(interior.into_iter().chain(frontier).min_by(|a, b| a.1.total_cmp(&b.1)))
}
