//! A position with all its layouts counted, and questions of the kind "what if".

use alloc::vec::Vec;

use super::budget::Budget;
use super::clue::{Clue, Key};
use super::count::{Component, Odds, Prior, is_certain};
use super::error::Stop;
use super::knowledge::Knowledge;
use crate::memory;
use crate::plane::Frame;
use crate::view::View;

/// The risk of each undecided cell. Those that touch a number are the *frontier*, and all
/// others the *interior*.
pub(super) struct Counted {
    frame: Frame,
    pub components: Vec<Component>,
    pub prior: Prior,
    pub odds: Odds,
    /// The cells that touch a number, in ascending order.
    pub frontier: Vec<FrontierCell>,
}

#[derive(Clone, Copy)]
pub(super) struct FrontierCell {
    pub cell: Key,
    pub risk: f64,
    component: usize,
}

/// The position as it would be if some assumptions held.
pub(super) struct Supposed<'a> {
    /// How likely the assumptions are.
    pub chance: f64,
    pub components: &'a [&'a Component],
    pub odds: Odds,
}

impl Counted {
    /// Counts the position with `more` clues added.
    pub fn assuming(
        more: &[Clue],
        known: &Knowledge,
        view: View<'_>,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let mut clues = known.clues(view)?;
        let prior = known.prior(view, &clues);
        memory::reserve(&mut clues, more.len())?;
        clues.extend(more);
        let components = Component::all(&clues, &known.frame(), budget)?;
        Self::weigh(components, prior?, &known.frame(), budget)
    }

    /// The risks that follow from `components` alone.
    pub fn weigh(
        components: Vec<Component>,
        prior: Prior,
        frame: &Frame,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let all = memory::collect(&components)?;
        let odds = Odds::new(&all, prior, budget)?;

        let groups = (0..)
            .zip(&components)
            .flat_map(|(index, component)| component.groups().map(move |group| (index, group)));
        let cells = groups.zip(&odds.risks).flat_map(|((component, group), &risk)| {
            group.cells(frame).map(move |cell| FrontierCell { cell, risk, component })
        });
        let mut frontier = memory::collect(cells)?;
        frontier.sort_unstable_by_key(|entry| entry.cell);
        Ok(Self { frame: *frame, components, prior, odds, frontier })
    }

    /// The risk of an undecided cell.
    pub fn risk(&self, cell: Key) -> f64 {
        self.find(cell).map_or(self.odds.interior, |entry| entry.risk)
    }

    /// The risk of any cell, decided or not.
    pub fn risk_of_any(&self, known: &Knowledge, cell: Key) -> f64 {
        if known.is_undecided(cell) { self.risk(cell) } else { known.is_mine(cell).into() }
    }

    /// The index of the component that holds `cell`.
    pub fn component_of(&self, cell: Key) -> Option<usize> {
        Some(self.find(cell)?.component)
    }

    fn find(&self, cell: Key) -> Option<FrontierCell> {
        self.frontier
            .binary_search_by_key(&cell, |entry| entry.cell)
            .ok()
            .map(|at| self.frontier[at])
    }

    /// Records the cells that are certain, and says whether there were any. Of the
    /// interior it records at most `most_interior`.
    pub fn record_certain(
        &self,
        known: &mut Knowledge,
        most_interior: usize,
    ) -> Result<bool, Stop> {
        let before = known.undecided_count;
        for entry in self.frontier.iter().filter(|entry| is_certain(entry.risk)) {
            known.decide(entry.cell, entry.risk == 1.0)?;
        }
        if is_certain(self.odds.interior) {
            for cell in memory::collect(known.interior_cells().take(most_interior))? {
                known.decide(cell, self.odds.interior == 1.0)?;
            }
        }
        Ok(known.undecided_count < before)
    }

    /// Gives `then` the position under some assumptions, or returns `None` if they
    /// are impossible. Only the components that they touch are built again.
    pub fn suppose<T>(
        &self,
        assumptions: &[Clue],
        budget: &mut Budget,
        then: impl FnOnce(Supposed<'_>) -> T,
    ) -> Result<Option<T>, Stop> {
        let frame = &self.frame;
        let cells = assumptions.iter().flat_map(|clue| clue.cells.cells(frame));
        let touched: Vec<usize> = cells.filter_map(|cell| self.component_of(cell)).collect();
        let (mut clues, mut components) =
            (Vec::new(), memory::with_capacity(self.components.len() as u64 + 8)?);
        for (index, component) in self.components.iter().enumerate() {
            if touched.contains(&index) {
                memory::reserve(&mut clues, component.clues.len() + assumptions.len())?;
                clues.extend(&component.clues);
            } else {
                components.push(component);
            }
        }
        clues.extend(assumptions);
        budget.spend(32 * clues.len() as u64)?;

        let supposed = budget.scope(|budget| {
            let rebuilt = Component::all(&clues, frame, budget)?;
            let mut components = components;
            components.extend(&rebuilt);
            let odds = Odds::new(&components, self.prior, budget)?;
            let chance = odds.evidence.over(self.odds.evidence).to_f64();
            Ok(then(Supposed { chance, components: &components, odds }))
        });
        Stop::unless_impossible(supposed)
    }
}
