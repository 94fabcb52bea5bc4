//! What revealing some cells at once risks, for the review of a game.

use alloc::vec;
use alloc::vec::Vec;

use super::budget::Budget;
use super::clue::{Clue, Key};
use super::coin_toss::is_forced;
use super::counted::Counted;
use super::error::Stop;
use super::{SolveError, Solver};
use crate::geometry::Pos;
use crate::memory;
use crate::view::View;

pub(crate) struct MoveRisk {
    /// The chance that a mine is hit.
    pub risk: f64,
    /// The chances that exactly 0, 1, 2 and so on are hit, as far as they were asked for.
    pub hits: Vec<f64>,
    /// Whether it is a guess that playing elsewhere first could not avoid.
    pub is_forced: bool,
}

impl MoveRisk {
    pub fn none() -> Self {
        Self { risk: 0.0, hits: vec![1.0], is_forced: false }
    }
}

impl Solver {
    /// The risk of revealing `cells`, with the chances of up to `most_hits` hits. It counts layouts
    /// only if one number or two do not decide all the cells.
    pub(crate) fn risk_of(
        &mut self,
        view: View<'_>,
        cells: &[Pos],
        most_hits: usize,
    ) -> Result<MoveRisk, SolveError> {
        let cells = Key::all(view.shape(), cells)?;
        self.work(view, |work| {
            work.known.deduce_all(view)?;
            let is_counted = cells.iter().any(|&cell| work.known.is_undecided(cell));
            let counted = is_counted.then(|| work.count_uncertain()).transpose()?;
            cells.iter().for_each(|&cell| work.known.expect_opened(cell));

            let certain = cells.iter().filter(|&&cell| work.known.is_mine(cell)).count();
            let mut hits = memory::filled(most_hits.min(cells.len()) as u64 + 1, 0.0)?;
            let Some(counted) = counted else {
                hits.get_mut(certain).into_iter().for_each(|chance| *chance = 1.0);
                return Ok(MoveRisk { risk: (certain > 0).into(), hits, is_forced: false });
            };
            let undecided =
                memory::collect(cells.iter().copied().filter(|&it| work.known.is_undecided(it)))?;
            let more = hits.get_mut(certain..).unwrap_or_default();
            add_hits(&counted, &undecided, &mut Vec::new(), more, work.budget)?;
            // `1 - hits[0]` alone could round a slight risk to zero, or zero to a slight risk.
            let risks = cells.iter().map(|&cell| counted.risk_of_any(work.known, cell));
            let highest = risks.fold(0.0, f64::max);
            let risk = if highest == 0.0 || undecided.len() < 2 {
                highest
            } else {
                highest.max(1.0 - hits[0])
            };
            hits[0] = 1.0 - risk;
            Ok(MoveRisk { risk, hits, is_forced: is_forced(&cells, &counted, work)? })
        })
    }
}

/// Adds to `hits[n]` the chance that `assumed` holds, and exactly `n` of `cells` are mines.
fn add_hits(
    counted: &Counted,
    cells: &[Key],
    assumed: &mut Vec<Clue>,
    hits: &mut [f64],
    budget: &mut Budget,
) -> Result<(), Stop> {
    let Some((none, more)) = hits.split_first_mut() else { return Ok(()) };
    let before = assumed.len();
    // The layouts with a mine are split by the first cell that has one.
    for (first, &cell) in cells.iter().enumerate() {
        memory::push(assumed, Clue::assume(cell, true))?;
        if !more.is_empty() && counted.chance_of(assumed, budget)? > 0.0 {
            add_hits(counted, &cells[first + 1..], assumed, more, budget)?;
        }
        assumed[before + first].mines = 0;
    }
    *none += match assumed[..] {
        [] => 1.0,
        [only] if only.mines == 0 => 1.0 - counted.risk(only.cells.centre),
        _ => counted.chance_of(assumed, budget)?,
    };
    assumed.truncate(before);
    Ok(())
}
