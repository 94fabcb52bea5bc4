//! Which cell to reveal when none is known to be safe.

mod endgame;
pub(super) mod estimate;
mod lookahead;
mod tactics;
mod tree;
#[cfg(test)]
#[path = "../../../private-tests/tuning.rs"]
mod tuning;

pub(super) use tactics::Tactics;

use alloc::vec::Vec;

use super::Suggestion;
use super::budget::Budget;
use super::clue::Key;
use super::counted::Counted;
use super::error::Stop;
use super::knowledge::Knowledge;
use crate::geometry::{Pos, Size};
use crate::rules::{FirstReveal, Mines};
use crate::sort;
use crate::view::View;
use endgame::Endgame;

/// How many of the lookahead's best guesses are compared by a tree search of limited width.
const SHORTLIST: usize = 6;

/// A counted position in which no undecided cell is certain.
pub(super) struct Guesser<'a> {
    pub view: View<'a>,
    pub known: &'a Knowledge,
    pub counted: &'a Counted,
    pub tactics: &'a Tactics,
    pub budget: &'a mut Budget,
}

impl Guesser<'_> {
    /// The guess most likely to win. With too small a budget for anything better, it is the
    /// safest cell.
    pub fn best(&mut self) -> Result<Option<Suggestion>, Stop> {
        // The search goes first: an unavoidable coin toss may still be best left for later.
        if let Some(&best) = self.search_all(1)?.first() {
            return Ok(Some(best));
        }
        let Self { known, counted, tactics, .. } = *self;
        let units = self.budget.units / 4;
        let enclosed =
            self.budget.attempt(units, |budget| Endgame::enclosed(known, counted, budget))?;
        if let Some(&(best, _)) = self.search(enclosed.flatten(), 1)?.first() {
            return Ok(Some(self.suggest(best)));
        }
        let endgame =
            Endgame::whole(known, counted).filter(|it| it.layout_count <= tactics.narrow_layouts);
        let shortlist = self.look_ahead(if endgame.is_some() { SHORTLIST } else { 1 })?;
        let mut best = shortlist.first().copied();
        if let Some(endgame) = endgame.filter(|_| shortlist.len() > 1) {
            let bits = shortlist.iter().filter_map(|cell| endgame.cells.binary_search(cell).ok());
            let (bits, mut ranked) = (Vec::from_iter(bits), Vec::new());
            self.budget.attempt(tactics.search_units, |budget| {
                let mut tree = endgame.tree(known, budget)?;
                tree.width = tactics.width;
                tree.rank(&bits, 1, &mut ranked)
            })?;
            best = ranked.first().map(|&(_, bit)| endgame.cells[bit]).or(best);
        }
        Ok(best.map(|cell| self.suggest(cell)))
    }

    /// The best `count` guesses with their exact chances to win, or none if the game tree is
    /// too large.
    pub fn search_all(&mut self, count: usize) -> Result<Vec<Suggestion>, Stop> {
        let best = self.search(Endgame::whole(self.known, self.counted), count)?;
        let suggest = |(cell, win_chance)| {
            let mut suggestion = self.suggest(cell);
            // The search takes the first hit for the end of the game.
            suggestion.win_chance = (self.view.lives_left() == 1).then_some(win_chance);
            suggestion
        };
        Ok(best.into_iter().map(suggest).collect())
    }

    /// The best `count` cells of `endgame`, each with its chance to clear that endgame.
    fn search(
        &mut self,
        endgame: Option<Endgame<'_>>,
        count: usize,
    ) -> Result<Vec<(Key, f64)>, Stop> {
        let Self { known, counted, tactics, .. } = *self;
        let Some(endgame) = endgame.filter(|it| it.layout_count <= tactics.exact_layouts) else {
            return Ok(Vec::new());
        };
        let units = tactics.search_units.saturating_mul(count as u64).min(self.budget.units / 2);
        let searched = self.budget.attempt(units, |budget| {
            let mut tree = endgame.tree(known, budget)?;
            let (mut order, mut best) = (tree.live_cells(), Vec::new());
            // A *dead* cell can show only one number, so it never beats a *live* one, which can
            // show several. Dead cells are tried only to fill the list.
            if count > 1 || order.is_empty() {
                let mut dead: Vec<usize> =
                    (0..endgame.cells.len()).filter(|bit| !order.contains(bit)).collect();
                let risk = |bit: usize| counted.risk(endgame.cells[bit]);
                sort::by(&mut dead, |&a, &b| risk(a).total_cmp(&risk(b)).then(a.cmp(&b)));
                order.extend(dead);
            }
            tree.rank(&order, count, &mut best)?;
            let chance = |&(wins, bit): &(usize, usize)| {
                (endgame.cells[bit], wins as f64 / tree.len() as f64)
            };
            Ok(best.iter().take(count).map(chance).collect())
        })?;
        Ok(searched.unwrap_or_default())
    }

    pub fn suggest(&self, cell: Key) -> Suggestion {
        Suggestion::new(self.view, cell, self.counted.risk(cell))
    }
}

/// Where to start a game whose first reveal is protected.
///
/// A safe start is best where a blank is likeliest, at a cell with the fewest
/// neighbours. An opening is best a little way in from a corner, if the mines
/// leave room for it.
pub(super) fn first_reveal(view: View<'_>) -> Pos {
    let shape = view.shape();
    let Size { rows, cols } = shape.size();
    let inset = if rows.max(cols) > 16 { 3 } else { 2 };
    let inside = Pos::from((inset.min((rows - 1) / 2), inset.min((cols - 1) / 2)));
    let room = shape.cell_count() - view.promises.cells.len() as u64;
    let has_room = |pos| {
        let protected = view.protection().protected(shape, pos);
        let more = protected.filter(|pos| view.promises.cells.binary_search(pos).is_err());
        !matches!(view.mines(), Mines::Count(mines) if mines > room - more.count() as u64)
    };
    let is_opening = view.protection() == FirstReveal::Opening;
    if is_opening && shape.contains(inside) && has_room(inside) {
        return inside;
    }
    let most = shape.topology().directions(0).count_ones() as usize;
    let is_roomy = |&pos: &Pos| shape.around(pos).len() == most && has_room(pos);
    let roomy = (is_opening && shape.has_holes()).then(|| shape.positions().find(is_roomy));
    match roomy.flatten().unwrap_or_else(|| shape.cell_with_fewest_neighbours()) {
        // Next to cells that are kept clear, a reveal protects fewer others, so the mines may fit.
        pos if !has_room(pos) => shape.positions().find(|&pos| has_room(pos)).unwrap_or(pos),
        pos => pos,
    }
}
