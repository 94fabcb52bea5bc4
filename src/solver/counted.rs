//! A position with all its layouts counted, and questions of the kind "what if".

use alloc::vec::Vec;

use super::budget::Budget;
use super::clue::{Clue, Key, NearbyCells};
use super::count::{Component, Odds, Prior, diagrams_of, is_certain};
use super::error::Stop;
use super::knowledge::Knowledge;
use crate::memory;
use crate::plane::Frame;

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
pub(super) struct Supposed {
    /// How likely the assumptions are.
    pub chance: f64,
    /// All clues, which include the assumptions.
    pub clues: Vec<Clue>,
    /// The cells of those clues, in groups that share a risk.
    pub groups: Vec<(NearbyCells, f64)>,
    /// The risk of any other undecided cell.
    pub interior: f64,
}

impl Counted {
    /// The risks that follow from `components` alone.
    pub fn weigh(
        components: Vec<Component>,
        prior: Prior,
        frame: &Frame,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let odds = Odds::new(&diagrams_of(&components)?, prior, budget)?;
        let (mut frontier, mut risks) = (Vec::new(), odds.risks.iter());
        for (component, Component { groups, .. }) in components.iter().enumerate() {
            for (group, &risk) in groups.iter().zip(&mut risks) {
                for cell in group.cells(frame) {
                    memory::push(&mut frontier, FrontierCell { cell, risk, component })?;
                }
            }
        }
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
        let at = self.frontier.binary_search_by_key(&cell, |entry| entry.cell).ok()?;
        Some(self.frontier[at])
    }

    /// Records the cells that are certain, and says whether there were any. Of the
    /// interior it records at most `most`.
    pub fn record_certain(&self, known: &mut Knowledge, most: usize) -> Result<bool, Stop> {
        let before = known.undecided_count;
        for entry in self.frontier.iter().filter(|entry| is_certain(entry.risk)) {
            known.decide(entry.cell, entry.risk == 1.0)?;
        }
        if is_certain(self.odds.interior) {
            for cell in memory::collect(known.interior_cells().take(most))? {
                known.decide(cell, self.odds.interior == 1.0)?;
            }
        }
        Ok(known.undecided_count < before)
    }

    /// The position under some assumptions, or `None` if they are impossible. Only the components
    /// that they touch are built again.
    pub fn suppose(&self, assumed: &[Clue], budget: &mut Budget) -> Result<Option<Supposed>, Stop> {
        let (frame, mut touched) = (&self.frame, Vec::new());
        for clue in assumed {
            touched.extend(clue.cells.cells(frame).filter_map(|cell| self.component_of(cell)));
        }
        let mut clues = Vec::new();
        let mut components = memory::with_capacity(self.components.len() as u64 + 8)?;
        for (index, component) in self.components.iter().enumerate() {
            if touched.contains(&index) {
                memory::reserve(&mut clues, component.clues.len() + assumed.len())?;
                clues.extend(&component.clues);
            } else {
                components.push(component);
            }
        }
        clues.extend(assumed);
        budget.spend(32 * clues.len() as u64)?;

        Stop::unless_impossible(budget.scope(|budget| {
            let (rebuilt, mut components) = (Component::all(&clues, frame, budget)?, components);
            components.extend(&rebuilt);
            let diagrams = memory::collect(components.iter().map(|it| &it.diagram))?;
            let Odds { evidence, risks, interior } = Odds::new(&diagrams, self.prior, budget)?;
            let mut groups = memory::with_capacity(risks.len() as u64)?;
            clues.clear();
            for component in components {
                memory::reserve(&mut clues, component.clues.len())?;
                clues.extend(&component.clues);
                let risks = risks[groups.len()..].iter().copied();
                groups.extend(component.groups.iter().copied().zip(risks));
            }
            Ok(Supposed {
                chance: evidence.over(self.odds.evidence).into(),
                clues,
                groups,
                interior,
            })
        }))
    }

    /// The chance that some assumptions hold. It is 0 only if they are impossible.
    pub fn chance_of(&self, assumed: &[Clue], budget: &mut Budget) -> Result<f64, Stop> {
        Ok(self.suppose(assumed, budget)?.map_or(0.0, |supposed| supposed.chance))
    }
}
