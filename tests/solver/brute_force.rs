//! A position's layouts, found by trying every one.

use std::collections::HashMap;

use minegrid::{Cell, Mines, Pos, View};

use crate::support::space::Space;

pub struct BruteForce {
    covered: Vec<Pos>,
    /// Each number, with its covered neighbours as a set and the mines among them.
    numbers: Vec<(Pos, u32, u32)>,
    mines: Mines,
    /// Whether the game would have been won if no covered cell were safe.
    is_not_won: bool,
    /// The covered neighbours of each cell.
    around: HashMap<Pos, u32>,
}

impl BruteForce {
    pub fn new(view: View<'_>) -> Self {
        let is_covered = |&(_, cell): &(Pos, Cell)| matches!(cell, Cell::Covered | Cell::Flagged);
        let covered = view.cells().filter(is_covered).map(|(pos, _)| pos).collect();
        let mut all = Self {
            covered,
            numbers: Vec::new(),
            mines: view.mines(),
            is_not_won: view.open_count() > 0 && !view.status().is_over(),
            around: HashMap::new(),
        };
        let space =
            Space::new(view.size().rows, view.size().cols, &view.shape().topology().to_string());
        for (pos, cell) in view.cells() {
            let around = space.neighbours(pos.into());
            all.around.insert(pos, all.set_of(|other| around.contains(&other.into())));
            if let Cell::Open(number) = cell {
                all.numbers.push((pos, all.around[&pos], number.into()));
            }
        }
        all
    }

    pub fn covered(&self) -> &[Pos] {
        &self.covered
    }

    pub fn set_of(&self, keep: impl Fn(Pos) -> bool) -> u32 {
        self.covered.iter().enumerate().map(|(bit, &pos)| u32::from(keep(pos)) << bit).sum()
    }

    /// The layouts that fit the numbers that `uses` accepts and, if asked, the total and the status.
    pub fn layouts(&self, uses: impl Fn(Pos) -> bool, uses_total: bool) -> Vec<u32> {
        let numbers: Vec<_> = self.numbers.iter().filter(|number| uses(number.0)).collect();
        let fits = |&layout: &u32| {
            numbers.iter().all(|&&(_, around, mines)| (layout & around).count_ones() == mines)
                && !matches!(self.mines, Mines::Count(total) if uses_total && total != u64::from(layout.count_ones()))
        };
        let mut layouts: Vec<u32> = (0..1 << self.covered.len()).filter(fits).collect();
        if uses_total && self.is_not_won && layouts.len() > 1 {
            layouts.retain(|&layout| layout != self.set_of(|_| true));
        }
        layouts
    }

    pub fn weight(&self, layout: u32) -> f64 {
        let odds = if let Mines::Probability(p) = self.mines { p / (1.0 - p) } else { 1.0 };
        odds.powi(layout.count_ones() as i32)
    }

    /// The mines of `layout` around a cell.
    pub fn number(&self, layout: u32, cell: Pos) -> u8 {
        (layout & self.around[&cell]).count_ones() as u8
    }

    pub fn risk(&self, layouts: &[u32], cell: Pos) -> f64 {
        let weight = |&layout: &u32| self.weight(layout);
        let cell = self.set_of(|pos| pos == cell);
        let mined: f64 = layouts.iter().filter(|&layout| layout & cell != 0).map(weight).sum();
        mined / layouts.iter().map(weight).sum::<f64>()
    }

    /// How many of `layouts` perfect play wins, if it reveals `cell` first.
    pub fn wins_after(
        &self,
        layouts: &[u32],
        cell: Pos,
        known: &mut HashMap<Vec<u32>, usize>,
    ) -> usize {
        let parts = self.parts(layouts, cell);
        parts.into_values().map(|part| self.wins(part, known)).sum()
    }

    /// How many of `layouts` perfect play wins.
    pub fn wins(&self, layouts: Vec<u32>, known: &mut HashMap<Vec<u32>, usize>) -> usize {
        if let Some(&wins) = known.get(&layouts) {
            return wins;
        }
        let tells = |&&cell: &&Pos| {
            self.parts(&layouts, cell).values().all(|part| part.len() < layouts.len())
        };
        let best = self
            .covered
            .iter()
            .filter(tells)
            .map(|&cell| self.wins_after(&layouts, cell, known))
            .max();
        let wins = best.unwrap_or(0).max(1);
        known.insert(layouts, wins);
        wins
    }

    /// The layouts in which `cell` is safe, by the number that it shows.
    fn parts(&self, layouts: &[u32], cell: Pos) -> HashMap<u32, Vec<u32>> {
        let (own, around) = (self.set_of(|pos| pos == cell), self.around[&cell]);
        let mut parts: HashMap<u32, Vec<u32>> = HashMap::new();
        for &layout in layouts.iter().filter(|&layout| layout & own == 0) {
            parts.entry((layout & around).count_ones()).or_default().push(layout);
        }
        parts
    }
}
