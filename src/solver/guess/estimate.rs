//! A move for a position that is too hard to count within the budget.

use alloc::vec::Vec;

use crate::memory;
use crate::solver::Suggestion;
use crate::solver::budget::Budget;
use crate::solver::clue::{Key, NearbyCells};
use crate::solver::count::{ComponentBuilder, Odds, Prior};
use crate::solver::error::Stop;
use crate::solver::knowledge::Knowledge;
use crate::sort;
use crate::view::View;

/// What each component may cost. Being fixed, it keeps the work linear.
const UNITS_PER_COMPONENT: u64 = 20_000;

struct Estimate {
    cell: Key,
    is_rough: bool,
    risk: f64,
}

/// The cell that seems safest, with its estimated risk. The risk is 0 only if the
/// cell is certainly safe.
///
/// Small components are counted each on its own, as if mines were independent;
/// what is impossible then is impossible under any total. In the others, a cell
/// gets the highest share of mines that any of its clues has.
pub fn safest(known: &Knowledge, view: View<'_>) -> Result<Option<Suggestion>, Stop> {
    let (frame, clues) = (&known.frame(), known.clues(view)?);
    let density = known.prior(view, &clues)?.density();
    // A cell may get several estimates. One from counting is preferred, then the highest.
    let mut estimates: Vec<Estimate> = Vec::new();
    let mut note = |cells: NearbyCells, is_rough, risk| {
        let mut notes = cells.cells(frame).map(|cell| Estimate { cell, is_rough, risk });
        notes.try_for_each(|estimate| memory::push(&mut estimates, estimate))
    };
    for clue in &clues {
        note(clue.cells, true, f64::from(clue.mines) / f64::from(clue.cells.len()))?;
    }

    let mut builder = ComponentBuilder::new(&clues, frame)?;
    loop {
        let budget = &mut Budget::new(UNITS_PER_COMPONENT);
        let Some(built) = Stop::unless_over_budget(builder.build_next(budget))? else { continue };
        let Some(component) = built else { break };
        let prior = Prior::Independent(density.clamp(0.001, 0.999));
        let odds = Odds::new(&[&component.diagram], prior, budget);
        if let Some(Odds { risks, .. }) = Stop::unless_over_budget(odds)? {
            component.groups.iter().zip(risks).try_for_each(|(&it, risk)| note(it, false, risk))?;
        }
    }
    let order = |it: &Estimate| (it.cell, it.is_rough);
    sort::by(&mut estimates, |a, b| order(a).cmp(&order(b)).then(b.risk.total_cmp(&a.risk)));
    estimates.dedup_by_key(|it| it.cell);

    let frontier = estimates.into_iter().map(|it| (it.cell, it.risk));
    let interior = known.interior_cells().next().map(|cell| (cell, density));
    let safest = interior.into_iter().chain(frontier).min_by(|a, b| a.1.total_cmp(&b.1));
    Ok(safest.map(|(cell, risk)| {
        let mut suggestion = Suggestion::new(view, cell, risk);
        suggestion.is_exact = suggestion.is_certain();
        suggestion
    }))
}
