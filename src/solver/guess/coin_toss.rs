//! Coin tosses: pairs of layouts that no number can ever tell apart.
//!
//! Half of such layouts are lost however one plays. So a guess that fails only
//! there costs nothing, and a guess that fails partly there costs less than it seems.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::score::ROUNDING;
use crate::layout::Shape;
use crate::solver::budget::Budget;
use crate::solver::clue::{Clue, Key};
use crate::solver::counted::Counted;
use crate::solver::error::Stop;
use crate::solver::forced::{LayoutPair, TossFinder};
use crate::solver::knowledge::Knowledge;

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
    /// For each cell or witness of a possible toss, the part of its risk that the toss loses
    /// anyway.
    pub lost_anyway: BTreeMap<Key, f64>,
}

impl Tosses {
    /// Looks at the patterns that have their first cell in `pool`.
    pub fn find(
        known: &Knowledge,
        shape: &Shape,
        counted: &Counted,
        pool: &[Key],
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let mut tosses = Self { unavoidable: find_chain(known, shape, counted), ..Self::default() };
        for (&first, pattern) in
            pool.iter().flat_map(|first| PATTERNS.iter().map(move |pattern| (first, pattern)))
        {
            if tosses.unavoidable.is_some() || !shape.topology().is_classic() {
                break;
            }
            let cells = |steps: Offsets| steps.iter().map(move |&step| first.step(step));
            let members = pattern.sides.into_iter().flat_map(cells);
            let witnesses =
                cells(pattern.witnesses).filter(|&cell| may_show_a_number(known, shape, cell));
            if !members.clone().chain(witnesses.clone()).all(|cell| known.is_undecided(cell))
                || witnesses.clone().count() > MOST_UNDECIDED_WITNESSES
            {
                continue;
            }
            let mines = cells(pattern.sides[0])
                .chain(witnesses.clone())
                .map(|cell| Clue::assume(cell, true));
            let one_side: Vec<Clue> = mines
                .chain(cells(pattern.sides[1]).map(|cell| Clue::assume(cell, false)))
                .collect();
            let Some(chance) = counted.suppose(&one_side, budget, |supposed| supposed.chance)?
            else {
                continue;
            };

            tosses.unavoidable =
                members.clone().find(|&cell| chance >= counted.risk(cell) * (1.0 - ROUNDING));
            members
                .chain(witnesses)
                .for_each(|cell| *tosses.lost_anyway.entry(cell).or_default() += chance);
        }
        Ok(tosses)
    }
}

fn may_show_a_number(known: &Knowledge, shape: &Shape, cell: Key) -> bool {
    cell.is_within(known.frame()) && !shape.is_hole(cell.spot()) && !known.is_mine(cell)
}

/// A cell of a toss of any length: cells linked by "one mine in these two", whose two layouts
/// no number can tell apart.
fn find_chain(known: &Knowledge, shape: &Shape, counted: &Counted) -> Option<Key> {
    let frame = &known.frame();
    let mut partners: BTreeMap<Key, Vec<Key>> = BTreeMap::new();
    for clue in counted.components.iter().flat_map(|component| &component.clues) {
        let mut cells = clue.cells.cells(frame);
        if let (1, Some(a), Some(b), None) = (clue.mines, cells.next(), cells.next(), cells.next())
        {
            partners.entry(a).or_default().push(b);
            partners.entry(b).or_default().push(a);
        }
    }
    while let Some(&first) = partners.keys().next() {
        let (mut todo, mut chain) = (Vec::from([(first, 1)]), LayoutPair::new());
        while let Some((cell, side)) = todo.pop() {
            let Some(others) = partners.remove(&cell) else { continue };
            todo.extend(others.into_iter().map(|other| (other, -side)));
            chain.insert(cell, side);
        }
        if (TossFinder { known, counted, shape }).is_coin_toss(&chain) {
            return Some(first);
        }
    }
    None
}
