//! From constraints to risks: the rules for one number and for two, and then the count.

use alloc::vec::Vec;

use super::{Constraints, Deducer};
use crate::memory;
use crate::solver::budget::Budget;
use crate::solver::count::{DiagramBuilder, Links, Odds, Prior};
use crate::solver::error::Stop;
use crate::solver::{SolveError, Solver};

impl Solver {
    /// Each cell's exact chance of a mine. It is 0 or 1 only where that is certain.
    ///
    /// It takes time linear in the cells and the sets, and on top of that up to its budget. It
    /// remembers nothing from one call to the next.
    ///
    /// ```
    /// use minegrid::Mines;
    /// use minegrid::solver::{Constraints, Solver};
    ///
    /// let mut known = Constraints::new(4, Mines::Count(2))?;
    /// known.add([0, 1], 1)?;
    /// known.add([0, 1, 2], 1)?;
    /// assert_eq!(Solver::new().odds(&known)?, [0.5, 0.5, 0.0, 1.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SolveError`] if the constraints contradict each other or the total, or the budget or memory
    /// runs out.
    pub fn odds(&mut self, known: &Constraints) -> Result<Vec<f64>, SolveError> {
        risks(known, &mut Budget::new(self.budget)).map_err(|stop| {
            stop.into_error_with(known.mines, self.budget, |constraint| SolveError::Unsatisfiable {
                constraint,
            })
        })
    }
}

fn risks(known: &Constraints, budget: &mut Budget) -> Result<Vec<f64>, Stop<usize>> {
    let sets_of = known.sets.inverse(known.cells)?;
    let mut deducer = Deducer::new(&known.sets, &sets_of)?;
    known.numbers.iter().enumerate().for_each(|(set, &mines)| deducer.learn(set, mines.into()));
    while let Some(work) = deducer.step().map_err(Stop::Contradiction)? {
        budget.spend(work)?;
    }
    let Deducer { cells, rests, safe, .. } = deducer;

    let mut links = Links::new(rests.iter().map(|it| (it.undecided, it.lacking as u8)))?;
    let (mut frontier, mut undecided) = (Vec::new(), 0);
    for cell in (0..known.cells).filter(|&cell| cells[cell].is_none()) {
        undecided += 1;
        let clues = sets_of.get(cell).iter().copied().filter(|&set| rests[set as usize].is_clue);
        if let Some(group) = links.add_cell(clues)? {
            memory::push(&mut frontier, (cell, group))?;
        }
    }
    let (mut builder, mut diagrams) = (DiagramBuilder::new(links)?, Vec::new());
    while let Some(diagram) = builder.build_next(budget)? {
        memory::push(&mut diagrams, diagram)?;
    }

    let found = (known.cells - safe.len()) as u64 - undecided;
    let is_one_safe = || (safe.len() as u64) < known.fewest_safe && frontier.is_empty();
    let prior = Prior::of(known.mines, undecided, found, is_one_safe)?;
    let odds = Odds::of(&memory::collect(&diagrams)?, prior, budget)?;

    let mut by_group = memory::filled(odds.risks.len() as u64, 0.0)?;
    let layers = diagrams.iter().flat_map(|diagram| &diagram.layers);
    layers.zip(odds.risks).for_each(|(layer, risk)| by_group[layer.group] = risk);
    let mut risks = memory::collect(cells.iter().map(|it| it.map_or(odds.interior, f64::from)))?;
    frontier.into_iter().for_each(|(cell, group)| risks[cell] = by_group[group]);
    Ok(risks)
}
