//! Which cell to reveal when none is known to be safe.

mod coin_toss;
mod endgame;
pub(super) mod estimate;
mod judge;
mod lookahead;

use alloc::vec::Vec;

use super::census::Census;
use super::clue::Key;
use super::error::{Budget, Stop};
use super::knowledge::Knowledge;
use crate::geometry::{Pos, Size};
use crate::layout::Shape;
use crate::memory;
use crate::rules::{FirstReveal, Mines};
use crate::view::View;
use coin_toss::Tosses;

/// The most steps for a search of the whole game tree.
const ENDGAME_STEPS: u64 = 2_000_000;
/// The most cells looked at of each kind: the safest that touch a number, and any.
const POOL: usize = 512;

/// The guess most likely to win. No cell of the census may be certain. With too
/// small a budget for anything better, it is the safest cell.
pub(super) fn choose(
    known: &Knowledge,
    shape: &Shape,
    census: &Census,
    budget: &mut Budget,
) -> Result<Option<Key>, Stop> {
    // The search goes first: a toss that cannot be avoided may still be best left for later.
    let searched = budget.attempt(ENDGAME_STEPS.min(budget.0 / 2), |budget| {
        endgame::best_guess(known, census, budget)
    })?;
    if let Some(cell) = searched.flatten() {
        return Ok(Some(cell));
    }
    let pool = pool(known, census)?;
    let tosses = budget
        .attempt(budget.0 / 4, |budget| Tosses::find(known, shape, census, &pool, budget))?
        .unwrap_or_default();
    if tosses.unavoidable.is_some() {
        return Ok(tosses.unavoidable);
    }
    let best = lookahead::best_guess(known, census, &tosses, &pool, budget)?;
    Ok(best.or_else(|| pool.into_iter().min_by(|&a, &b| census.risk(a).total_cmp(&census.risk(b)))))
}

/// The undecided cells worth a look, in ascending order: on a classic board, all.
fn pool(known: &Knowledge, census: &Census) -> Result<Vec<Key>, Stop> {
    let mut pool: Vec<Key> = known.undecided_cells().take(POOL).collect();
    if known.undecided_count > POOL as u64 {
        let frame = &known.frame();
        let mut frontier = memory::collect(&census.frontier)?;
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
