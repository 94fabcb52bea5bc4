//! Coin tosses: pairs of layouts that no number can ever tell apart.
//!
//! Half of such layouts are lost however one plays. So a guess that fails only there costs nothing,
//! and a guess that fails partly there costs less than it seems. The best move, the review and fair
//! guesses all ask here.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;

use super::budget::Budget;
use super::clue::{Clue, Key};
use super::count::{Prior, ROUNDING, is_certain};
use super::counted::Counted;
use super::error::Stop;
use super::knowledge::Knowledge;
use super::work::Work;
use crate::layout::Shape;
use crate::sort;

type Offsets = &'static [(i64, i64)];

/// Two sets of cells that can swap their mines, and the `witnesses`: the only cells whose numbers
/// would change. If all witnesses are mines, the swap cannot be seen. The patterns hold only on the
/// classic board.
struct Pattern {
    sides: [Offsets; 2],
    witnesses: Offsets,
}

const PATTERNS: [Pattern; 3] = [
    Pattern {
        sides: [&[(0, 0)], &[(0, 1)]],
        witnesses: &[(-1, -1), (0, -1), (1, -1), (-1, 2), (0, 2), (1, 2)],
    },
    Pattern {
        sides: [&[(0, 0)], &[(1, 0)]],
        witnesses: &[(-1, -1), (-1, 0), (-1, 1), (2, -1), (2, 0), (2, 1)],
    },
    Pattern {
        sides: [&[(0, 0), (1, 1)], &[(0, 1), (1, 0)]],
        witnesses: &[(-1, -1), (-1, 2), (2, -1), (2, 2)],
    },
];

/// With more witnesses undecided, a toss is too unlikely to be worth counting.
const MOST_UNDECIDED_WITNESSES: usize = 2;

#[derive(Default)]
pub(super) struct Tosses {
    /// A cell that is a mine only in a toss. Guessing it now loses nothing, and
    /// what it shows may help elsewhere.
    pub unavoidable: Option<Key>,
    /// For each cell of the pool that was searched, the part of its risk that tosses lose anyway.
    pub lost_anyway: Vec<f64>,
}

/// Whether a move that opens `cells` is a guess that playing elsewhere first could not avoid. It is
/// if no cell is certainly safe, or if each of its uncertain cells is a *coin toss*, which no
/// reveal elsewhere can decide. A move that is certain, or opens a certain mine, is no such guess.
///
/// The certain cells of the frontier must be recorded in `work`, and `counted` made after that.
pub(super) fn is_forced(
    cells: &[Key],
    counted: &Counted,
    work: &mut Work<'_>,
) -> Result<bool, Stop> {
    let Work { view, known, budget } = work;
    let has_interior = known.undecided_count > counted.frontier.len() as u64;
    let has_safe_cell =
        known.safe_cell(*view).is_some() || (has_interior && counted.odds.interior == 0.0);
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
            && !position.is_coin_toss(position.layout_pair(cell, budget)?)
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
type LayoutPair = Vec<(Key, i32)>;

impl TossFinder<'_> {
    /// Looks for a toss along a chain, and for the patterns whose first cell is in `pool`, which
    /// must be ascending.
    pub fn tosses(&self, pool: &[Key], budget: &mut Budget) -> Result<Tosses, Stop> {
        let Self { known, counted, shape } = *self;
        let mut tosses =
            Tosses { unavoidable: self.find_chain(), lost_anyway: vec![0.0; pool.len()] };
        let (mut one_side, frame) = (Vec::new(), known.frame());
        for &first in pool.iter().filter(|_| shape.topology().is_classic()) {
            for Pattern { sides: [mines, safe], witnesses } in PATTERNS {
                if tosses.unavoidable.is_some() {
                    return Ok(tosses);
                }
                let cells = |steps: Offsets| steps.iter().map(move |&step| first.step(step));
                let witnesses = cells(witnesses).filter(|&cell| {
                    cell.is_within(frame) && !shape.is_hole(cell.spot()) && !known.is_mine(cell)
                });
                let members = cells(mines).chain(cells(safe));
                if !members.clone().chain(witnesses.clone()).all(|cell| known.is_undecided(cell))
                    || witnesses.clone().count() > MOST_UNDECIDED_WITNESSES
                {
                    continue;
                }
                one_side.clear();
                one_side.extend(cells(mines).chain(witnesses).map(|it| Clue::assume(it, true)));
                one_side.extend(cells(safe).map(|cell| Clue::assume(cell, false)));
                let chance = counted.chance_of(&one_side, budget)?;
                let is_only_in_toss = |&cell: &Key| chance >= counted.risk(cell) * (1.0 - ROUNDING);
                tosses.unavoidable = members.clone().find(is_only_in_toss);
                for at in one_side.iter().filter_map(|it| pool.binary_search(&it.cells.centre).ok())
                {
                    tosses.lost_anyway[at] += chance;
                }
            }
        }
        Ok(tosses)
    }

    /// A cell of a toss of any length: cells linked by "one mine in these two", whose two layouts
    /// no number can tell apart.
    fn find_chain(&self) -> Option<Key> {
        let (frame, mut links, mut seen) = (&self.known.frame(), Vec::new(), BTreeSet::new());
        for component in &self.counted.components {
            for clue in component.clues.iter().filter(|it| it.mines == 1 && it.cells.len() == 2) {
                let mut cells = clue.cells.cells(frame);
                let (a, b) = (cells.next()?, cells.next()?);
                links.extend([(a, b), (b, a)]);
            }
        }
        sort::by(&mut links, Ord::cmp);
        for &(first, _) in &links {
            let (mut todo, mut chain) = (vec![(first, 1)], LayoutPair::new());
            while let Some((cell, side)) = todo.pop() {
                if seen.insert(cell) {
                    chain.push((cell, side));
                    let from_cell = &links[links.partition_point(|link| link.0 < cell)..];
                    let others = from_cell.iter().take_while(|link| link.0 == cell);
                    todo.extend(others.map(|&(_, other)| (other, -side)));
                }
            }
            if !chain.is_empty() && self.is_coin_toss(chain) {
                return Some(first);
            }
        }
        None
    }

    /// Whether both layouts of `pair` give the same total, and the same number to every cell around
    /// them that can ever show one.
    fn is_coin_toss(&self, mut pair: LayoutPair) -> bool {
        sort::by(&mut pair, Ord::cmp);
        let mut differences = Vec::new();
        for &(cell, side) in &pair {
            let is_outside = |it: &Key| pair.binary_search_by_key(it, |&(cell, _)| cell).is_err();
            let numbers = self.possible_numbers_around(cell).filter(is_outside);
            differences.extend(numbers.map(|number| (number, side)));
        }
        sort::by(&mut differences, Ord::cmp);
        let sum = |cells: &[(Key, i32)]| cells.iter().map(|&(_, side)| side).sum::<i32>();
        let has_total = matches!(self.counted.prior, Prior::Total { .. });
        // Without a total, the layouts can still be told apart if one has mines on all these cells,
        // since only then is the game won with all of them covered.
        let surplus = sum(&pair).unsigned_abs() as usize;
        let fits_total = if has_total { surplus == 0 } else { surplus < pair.len() };
        fits_total && differences.chunk_by(|a, b| a.0 == b.0).all(|same| sum(same) == 0)
    }

    /// The cells that are certain if `cell` is a mine, and the opposite if it is safe. They include
    /// `cell` itself.
    fn layout_pair(&self, cell: Key, budget: &mut Budget) -> Result<LayoutPair, Stop> {
        let mut pair = self.certain_if(cell, true, budget)?;
        let opposite = self.certain_if(cell, false, budget)?;
        pair.retain(|&(cell, side)| opposite.binary_search(&(cell, -side)).is_ok());
        Ok(pair)
    }

    /// The ascending cells that are certain if `cell` is as assumed. A mine has 1, and others -1.
    fn certain_if(
        &self,
        cell: Key,
        is_mine: bool,
        budget: &mut Budget,
    ) -> Result<LayoutPair, Stop> {
        let (frame, mut certain) = (&self.known.frame(), Vec::new());
        let Some(supposed) = self.counted.suppose(&[Clue::assume(cell, is_mine)], budget)? else {
            return Ok(certain);
        };
        let side = |risk: f64| 2 * risk as i32 - 1;
        for &(group, risk) in supposed.groups.iter().filter(|&&(_, risk)| is_certain(risk)) {
            certain.extend(group.cells(frame).map(|cell| (cell, side(risk))));
        }
        if is_certain(supposed.interior) {
            // The interior is in a pair only if the layouts differ by as many mines as it has
            // cells, so a large one need not be listed in full.
            let interior = self.known.interior_cells().take(self.counted.frontier.len() + 2);
            certain
                .extend(interior.filter(|&it| it != cell).map(|it| (it, side(supposed.interior))));
        }
        sort::by(&mut certain, Ord::cmp);
        Ok(certain)
    }

    /// Whether the component of `cell` is a game of its own: no covered cell outside it can show
    /// a number that bears on it, and the total cannot come to bear on it either.
    fn is_walled_in(&self, cell: Key) -> bool {
        let (counted, frame) = (self.counted, &self.known.frame());
        let Some(own) = counted.component_of(cell) else { return false };
        let is_inside =
            |it| self.known.open.get(Key::spot(it)) || counted.component_of(it) == Some(own);
        let mut cells = counted.components[own].cells(frame);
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
