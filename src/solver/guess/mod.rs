//! Which cell to reveal when none is known to be safe.

mod coin_toss;
mod endgame;
pub(super) mod estimate;
mod judge;
mod lookahead;
mod tactics;
mod tree;
#[cfg(test)]
mod tuning;

pub(super) use tactics::Tactics;

use alloc::vec::Vec;

use super::budget::Budget;
use super::clue::Key;
use super::counted::Counted;
use super::error::Stop;
use super::knowledge::Knowledge;
use super::suggestion::Choice;
use crate::geometry::{Pos, Size};
use crate::layout::Shape;
use crate::memory;
use crate::rules::{FirstReveal, Mines};
use crate::view::View;
use coin_toss::Tosses;
use endgame::Endgame;
use judge::Judge;

/// A guess is sought among this many cells in board order, and around this many of the safest.
const POOL: usize = 512;

/// How many of the lookahead's guesses a narrow search compares.
const SHORTLIST: usize = 6;

/// A counted position in which no undecided cell is certain.
pub(super) struct Guesser<'a> {
    pub known: &'a Knowledge,
    pub shape: &'a Shape,
    pub counted: &'a Counted,
    pub tactics: &'a Tactics,
}

impl Guesser<'_> {
    /// The guess most likely to win. With too small a budget for anything better, it is the
    /// safest cell.
    pub fn best(&self, budget: &mut Budget) -> Result<Option<Choice>, Stop> {
        // The search goes first: a toss that cannot be avoided may still be best left for later.
        if let Some(&best) = self.search_all(1, budget)?.first() {
            return Ok(Some(best));
        }
        let &Self { known, counted, tactics, .. } = self;
        let pocket =
            budget.attempt(budget.units / 4, |budget| Endgame::pocket(known, counted, budget))?;
        if let Some(best) = self.search(pocket.flatten(), 1, budget)?.first() {
            return Ok(Some(Choice { win_chance: None, ..*best }));
        }
        let endgame =
            Endgame::whole(known, counted).filter(|it| it.layout_count <= tactics.narrow_layouts);
        let shortlist = self.look_ahead(if endgame.is_some() { SHORTLIST } else { 1 }, budget)?;
        let mut best = shortlist.first().copied();
        if let Some(endgame) = endgame.filter(|_| shortlist.len() > 1) {
            budget.attempt(tactics.search_steps, |budget| {
                let (mut tree, mut most) = (endgame.tree(known, budget)?, 0);
                tree.width = tactics.width;
                for bit in shortlist.iter().flat_map(|cell| endgame.cells.binary_search(cell)) {
                    let wins = tree.wins_after(bit, most)?;
                    if wins > most {
                        (most, best) = (wins, Some(endgame.cells[bit]));
                    }
                }
                Ok(())
            })?;
        }
        Ok(best.map(|cell| self.choice(cell)))
    }

    /// The best `count` guesses with their exact chances to win, or none if the game tree is
    /// too large.
    pub fn search_all(&self, count: usize, budget: &mut Budget) -> Result<Vec<Choice>, Stop> {
        self.search(Endgame::whole(self.known, self.counted), count, budget)
    }

    fn search(
        &self,
        endgame: Option<Endgame<'_>>,
        count: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Choice>, Stop> {
        let Some(endgame) = endgame.filter(|it| it.layout_count <= self.tactics.exact_layouts)
        else {
            return Ok(Vec::new());
        };
        let steps = self.tactics.search_steps.saturating_mul(count as u64).min(budget.units / 2);
        let searched = budget.attempt(steps, |budget| {
            let mut tree = endgame.tree(self.known, budget)?;
            let (mut order, mut best) = (tree.live_cells(), Vec::<(usize, usize)>::new());
            // A dead cell can show only one number. It never beats a live one, and only fills a list.
            if count > 1 || order.is_empty() {
                let mut dead: Vec<usize> =
                    (0..endgame.cells.len()).filter(|bit| !order.contains(bit)).collect();
                let risk = |bit: usize| self.counted.risk(endgame.cells[bit]);
                dead.sort_by(|&a, &b| risk(a).total_cmp(&risk(b)));
                order.extend(dead);
            }
            for bit in order {
                let to_beat = best.get(count - 1).map_or(0, |&(wins, _)| wins);
                let wins = tree.wins_after(bit, to_beat)?;
                if wins > to_beat {
                    best.insert(best.partition_point(|&(more, _)| more >= wins), (wins, bit));
                }
            }
            let choice = |&(wins, bit): &(usize, usize)| Choice {
                win_chance: Some(wins as f64 / tree.len() as f64),
                ..self.choice(endgame.cells[bit])
            };
            Ok(best.iter().take(count).map(choice).collect())
        })?;
        Ok(searched.unwrap_or_default())
    }

    /// Gives a coin toss alone if there is one, and otherwise up to `count` guesses, the best first.
    pub fn look_ahead(&self, count: usize, budget: &mut Budget) -> Result<Vec<Key>, Stop> {
        let &Self { known, shape, counted, tactics } = self;
        let pool = pool(known, counted)?;
        let tosses = budget
            .attempt(budget.units / 4, |budget| Tosses::find(known, shape, counted, &pool, budget))?
            .unwrap_or_default();
        if let Some(toss) = tosses.unavoidable {
            return Ok([toss].into());
        }
        let judge = &mut Judge { known, counted, tactics, budget };
        let mut best = lookahead::best_guesses(judge, &tosses, &pool, count)?;
        if best.is_empty() {
            best.extend(
                pool.into_iter().min_by(|&a, &b| counted.risk(a).total_cmp(&counted.risk(b))),
            );
        }
        Ok(best)
    }

    pub fn choice(&self, cell: Key) -> Choice {
        Choice::exact(cell, self.counted.risk(cell))
    }
}

/// The undecided cells that are worth a look, in ascending order. Up to Expert, that is all.
fn pool(known: &Knowledge, counted: &Counted) -> Result<Vec<Key>, Stop> {
    let mut pool: Vec<Key> = known.undecided_cells().take(POOL).collect();
    if known.undecided_count > POOL as u64 {
        let frame = &known.frame();
        let mut frontier = memory::collect(&counted.frontier)?;
        frontier.sort_unstable_by(|a, b| a.risk.total_cmp(&b.risk).then(a.cell.cmp(&b.cell)));
        pool.extend(
            frontier
                .iter()
                .take(POOL)
                .flat_map(|entry| known.undecided_around(entry.cell).cells(frame)),
        );
        pool.extend(known.interior_cells().next());
        pool.extend(known.undecided_corners());
    }
    pool.sort_unstable();
    pool.dedup();
    Ok(pool)
}

/// Where to start a game whose first reveal is protected.
///
/// A safe start is best where a blank is likeliest, at a cell with the fewest
/// neighbours. An opening is best a little way in from a corner, if the mines
/// leave room for it.
pub(super) fn first_reveal(view: View<'_>) -> Option<Pos> {
    let shape = view.shape();
    let Size { rows, cols } = shape.size();
    let inset = if rows.max(cols) > 16 { 3 } else { 2 };
    let inside = Pos::from((inset.min((rows - 1) / 2), inset.min((cols - 1) / 2)));
    let has_room = |pos| match view.mines() {
        Mines::Count(mines) => mines + (shape.around(pos).len() as u64) < shape.cell_count(),
        Mines::Probability(_) => true,
    };
    let is_opening = view.protection() == FirstReveal::Opening;
    if is_opening && shape.contains(inside) && has_room(inside) {
        return Some(inside);
    }
    let most = shape.topology().directions(0).count_ones() as usize;
    let is_roomy = |&pos: &Pos| shape.around(pos).len() == most && has_room(pos);
    let roomy = (is_opening && shape.has_holes()).then(|| shape.positions().find(is_roomy));
    roomy.flatten().or_else(|| Some(shape.loneliest_cell()))
}
