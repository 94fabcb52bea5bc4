//! Parts of a position with so few layouts that their game tree can be searched.

use alloc::vec::Vec;
use core::slice;

use super::tree::Tree;
use crate::solver::budget::Budget;
use crate::solver::clue::Key;
use crate::solver::count::{Component, Odds, Prior, bits_of, falling_factorial, list_layouts};
use crate::solver::counted::Counted;
use crate::solver::error::Stop;
use crate::solver::knowledge::Knowledge;

/// A layout must fit in a `u128`.
const MOST_CELLS: u64 = 128;

/// Some undecided cells whose mine total is known, and about which no other cell gives information.
pub(super) struct Endgame<'a> {
    components: &'a [Component],
    /// The cells are in ascending order, and a cell's place here is its bit in a layout.
    pub cells: Vec<Key>,
    mines: u64,
    pub layout_count: f64,
}

impl<'a> Endgame<'a> {
    /// All that is left of the game, if that is few cells.
    pub fn whole(known: &Knowledge, counted: &'a Counted) -> Option<Self> {
        let Prior::Total { cells: 1..=MOST_CELLS, mines } = counted.prior else { return None };
        Some(Self::new(
            &counted.components,
            known.undecided_cells().collect(),
            mines,
            &counted.odds,
        ))
    }

    /// The first region that is walled in and holds a fixed number of mines. No play
    /// elsewhere bears on it, so it is a game of its own.
    pub fn enclosed(
        known: &Knowledge,
        counted: &'a Counted,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        let frame = &known.frame();
        for component in &counted.components {
            let Some(mines) = component.fixed_total().map(|mines| mines as u64) else { continue };
            let cells: Vec<Key> = component.cells(frame).take(MOST_CELLS as usize + 1).collect();
            let is_inside = |&cell: &Key| {
                known.undecided_around(cell).cells(frame).all(|near| cells.contains(&near))
            };
            if cells.len() as u64 <= MOST_CELLS && cells.iter().all(is_inside) {
                let prior = Prior::Total { cells: cells.len() as u64, mines };
                let odds = Odds::new(&[&component.diagram], prior, budget)?;
                return Ok(Some(Self::new(slice::from_ref(component), cells, mines, &odds)));
            }
        }
        Ok(None)
    }

    fn new(components: &'a [Component], mut cells: Vec<Key>, mines: u64, odds: &Odds) -> Self {
        let layouts = (odds.evidence * falling_factorial(cells.len() as u64, mines))
            .over(falling_factorial(mines, mines));
        cells.sort_unstable();
        Self { components, cells, mines, layout_count: layouts.into() }
    }

    pub fn tree<'b>(&self, known: &Knowledge, budget: &'b mut Budget) -> Result<Tree<'b>, Stop> {
        let (frame, cells) = (&known.frame(), &self.cells);
        budget.hold::<[u128; 2]>(self.layout_count as u64)?;
        let layouts = list_layouts(self.components, cells, self.mines as usize, frame, budget)?;
        let around =
            |&cell: &Key| bits_of(known.undecided_around(cell).without_centre(), cells, frame);
        Tree::new(&layouts, cells.iter().map(around).collect(), budget)
    }
}
