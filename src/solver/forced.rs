//! Which guesses a player could not have avoided. The review and fair guesses both ask here.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::budget::Budget;
use super::clue::{Clue, Key};
use super::count::{Prior, is_certain};
use super::counted::{Counted, Supposed};
use super::error::Stop;
use super::knowledge::Knowledge;
use crate::layout::Shape;
use crate::view::View;

/// Whether a move that opens `cells` is a guess that playing elsewhere first could not avoid. It is
/// if no cell is certainly safe, or if each of its uncertain cells is a *coin toss*, which no
/// reveal elsewhere can decide. A move that is certain, or opens a certain mine, is no such guess.
///
/// The certain cells of the frontier must be recorded in `known`, and `counted` made after that.
pub(super) fn is_forced(
    cells: &[Key],
    known: &mut Knowledge,
    counted: &Counted,
    view: View<'_>,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let has_interior = known.undecided_count > counted.frontier.len() as u64;
    let has_safe_cell =
        known.safe_cell(view).is_some() || (has_interior && counted.odds.interior == 0.0);
    let position = TossFinder { known, counted, shape: view.shape() };
    let guessed: Vec<Key> = cells.iter().copied().filter(|&it| position.risk(it) > 0.0).collect();
    if guessed.is_empty() || guessed.iter().any(|&cell| position.risk(cell) == 1.0) {
        return Ok(false);
    }
    if !has_safe_cell {
        return Ok(true);
    }
    for cell in guessed {
        if !position.is_walled_in(cell)
            && !position.is_coin_toss(&position.layout_pair(cell, budget)?)
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Searches a counted position for coin tosses: cells that no later number can decide.
pub(super) struct TossFinder<'a> {
    pub known: &'a Knowledge,
    pub counted: &'a Counted,
    pub shape: &'a Shape,
}

/// Cells that have just two layouts, each the opposite of the other. A cell has 1 if it is a
/// mine in the first, and -1 if it is one in the second.
pub(super) type LayoutPair = BTreeMap<Key, i32>;

impl TossFinder<'_> {
    /// Whether both layouts of `pair` give the same total, and the same number to every cell around
    /// them that can ever show one.
    pub fn is_coin_toss(&self, pair: &LayoutPair) -> bool {
        let mut differences = BTreeMap::<Key, i32>::new();
        for (&cell, side) in pair {
            for number in self.possible_numbers_around(cell).filter(|it| !pair.contains_key(it)) {
                *differences.entry(number).or_default() += side;
            }
        }
        let has_total = matches!(self.counted.prior, Prior::Total { .. });
        // Without a total, the layouts can still be told apart if one has mines on all these cells,
        // since only then is the game won with all of them covered.
        let surplus = pair.values().sum::<i32>().unsigned_abs() as usize;
        let fits_total = if has_total { surplus == 0 } else { surplus < pair.len() };
        fits_total && differences.values().all(|&it| it == 0)
    }

    /// The cells that are certain if `cell` is a mine, and the opposite if it is safe. They include
    /// `cell` itself.
    fn layout_pair(&self, cell: Key, budget: &mut Budget) -> Result<LayoutPair, Stop> {
        let frame = &self.known.frame();
        let certain = |supposed: Supposed<'_>| {
            let groups = supposed.odds.by_group(supposed.components);
            let frontier = groups.flat_map(|(it, risk)| it.cells(frame).map(move |it| (it, risk)));
            // The interior is among them only if the layouts differ by as many mines as it has
            // cells, so a large one need not be listed in full.
            let interior = self.known.interior_cells().take(self.counted.frontier.len() + 2);
            let interior = interior.filter(|&it| it != cell).map(|it| (it, supposed.odds.interior));
            let certain = frontier.chain(interior).filter(|&(_, risk)| is_certain(risk));
            certain.map(|(cell, risk)| (cell, 2 * risk as i32 - 1)).collect::<LayoutPair>()
        };
        let mut given =
            |is_mine| self.counted.suppose(&[Clue::assume(cell, is_mine)], budget, certain);
        let (mut pair, opposite) =
            (given(true)?.unwrap_or_default(), given(false)?.unwrap_or_default());
        pair.retain(|cell, side| opposite.get(cell) == Some(&-*side));
        Ok(pair)
    }

    /// Whether the component of `cell` is a game of its own: no covered cell outside it can show
    /// a number that bears on it, and the total cannot come to bear on it either.
    fn is_walled_in(&self, cell: Key) -> bool {
        let (counted, frame) = (self.counted, &self.known.frame());
        let Some(own) = counted.component_of(cell) else { return false };
        let is_inside =
            |it| self.known.open.get(Key::spot(it)) || counted.component_of(it) == Some(own);
        let mut cells = counted.components[own].groups().flat_map(|group| group.cells(frame));
        // With a known total, its mines are fixed if those of all other cells are.
        let varying = counted.components.iter().filter(|it| it.fixed_total().is_none()).count();
        let is_interior_fixed = self.known.undecided_count == counted.frontier.len() as u64
            || is_certain(counted.odds.interior);
        let is_fixed = counted.components[own].fixed_total().is_some()
            || matches!(counted.prior, Prior::Independent(_))
            || (varying == 1 && is_interior_fixed);
        is_fixed && cells.all(|cell| self.possible_numbers_around(cell).all(is_inside))
    }

    /// The neighbours of `cell` that show a number, or may come to.
    fn possible_numbers_around(&self, cell: Key) -> impl Iterator<Item = Key> {
        let around = self.shape.around(cell.pos(self.known.frame()));
        around.filter_map(|pos| Key::of(self.shape, pos)).filter(|&it| self.risk(it) < 1.0)
    }

    fn risk(&self, cell: Key) -> f64 {
        self.counted.risk_of_any(self.known, cell)
    }
}
