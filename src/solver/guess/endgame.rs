//! Perfect play, by searching the whole game tree once few layouts are left.

use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

use crate::memory;
use crate::solver::census::Census;
use crate::solver::clue::Key;
use crate::solver::count::{Prior, falling, list_layouts};
use crate::solver::error::{Budget, Stop};
use crate::solver::knowledge::Knowledge;

/// With more layouts than this, a search seldom ends within its steps.
const MOST_LAYOUTS: f64 = 1000.0;
/// In the table of what cells show.
const MINE: u8 = 9;

/// The cell that wins the most layouts. `None` if there are too many to search,
/// or if no cell can tell any apart, so that all guesses are equally good.
pub(super) fn best_guess(
    known: &Knowledge,
    census: &Census,
    budget: &mut Budget,
) -> Result<Option<Key>, Stop> {
    let Prior::Total { cells: cells @ ..=128, mines } = census.prior else { return Ok(None) };
    let layout_count = (census.odds.evidence * falling(cells, mines)).over(falling(mines, mines));
    if layout_count.to_f64() > MOST_LAYOUTS {
        return Ok(None);
    }
    let mut cells: Vec<Key> = known.undecided_cells().collect();
    cells.sort_unstable();
    let (frame, components) = (&known.frame(), memory::collect(&census.components)?);
    let layouts = list_layouts(&components, &cells, mines as usize, frame, budget)?;

    budget.spend((cells.len() * layouts.len()) as u64)?;
    let mut shown = memory::with_capacity((cells.len() * layouts.len()) as u64)?;
    for (bit, &cell) in cells.iter().enumerate() {
        let around = known.undecided_around(cell).ring().cells(frame);
        let around: u128 =
            around.flat_map(|near| cells.binary_search(&near)).map(|bit| 1 << bit).sum();
        let shows = |layout: &u128| {
            if layout >> bit & 1 == 1 { MINE } else { (layout & around).count_ones() as u8 }
        };
        shown.extend(layouts.iter().map(shows));
    }
    let mut search = Search {
        shown,
        layout_count: layouts.len(),
        sets: (0..layouts.len() as u16).collect(),
        options: (0..cells.len() as u8).map(|cell| Choice { cell, safe: 0 }).collect(),
        remembered: memory::filled(
            (layouts.len() as u64 * 16).next_power_of_two(),
            Memory::default(),
        )?,
        budget,
    };
    let (_, best) = search.best(0..layouts.len(), 0..cells.len(), 0)?;
    Ok(best.map(|cell| cells[usize::from(cell)]))
}

/// A cell that may be worth revealing, and in how many layouts it is safe.
#[derive(Clone, Copy)]
struct Choice {
    cell: u8,
    safe: usize,
}

/// The wins of a set of layouts that has been searched, or a bound on them.
#[derive(Clone, Copy, Default)]
struct Memory {
    hash: u64,
    wins: u16,
    is_exact: bool,
}

struct Search<'a> {
    /// For each cell, what it shows in each layout.
    shown: Vec<u8>,
    layout_count: usize,
    /// A stack of sets of layouts, and one of the options for each.
    sets: Vec<u16>,
    options: Vec<Choice>,
    remembered: Vec<Memory>,
    budget: &'a mut Budget,
}

impl Search<'_> {
    /// How many layouts of `set` perfect play wins. A result of at most `to_beat`
    /// is only an upper bound.
    fn wins(
        &mut self,
        set: Range<usize>,
        options: Range<usize>,
        to_beat: usize,
    ) -> Result<usize, Stop> {
        if set.len() <= to_beat.max(1) {
            return Ok(set.len());
        }
        let hash = self.sets[set.clone()]
            .iter()
            .fold(0, |hash: u64, &layout| hash.wrapping_add(mix(layout)));
        let slot = hash as usize & (self.remembered.len() - 1);
        let memory = self.remembered[slot];
        if memory.hash == hash && (memory.is_exact || usize::from(memory.wins) <= to_beat) {
            return Ok(memory.wins.into());
        }
        let (wins, _) = self.best(set, options, to_beat)?;
        self.remembered[slot] = Memory { hash, wins: wins as u16, is_exact: wins > to_beat };
        Ok(wins)
    }

    /// [`wins`](Self::wins), with the cell that achieves them.
    ///
    /// A cell that can show only one number is *dead*: it tells nothing, now or
    /// later, and is never worth a guess. If all are dead, one layout is won.
    fn best(
        &mut self,
        set: Range<usize>,
        inherited: Range<usize>,
        to_beat: usize,
    ) -> Result<(usize, Option<u8>), Stop> {
        let first = self.options.len();
        let mut free = None;
        for at in inherited.clone() {
            self.budget.spend(set.len() as u64 + 2)?;
            let cell = self.options[at].cell;
            let shown = &self.shown[usize::from(cell) * self.layout_count..][..self.layout_count];
            let (mut seen, mut safe) = (0_u32, 0);
            for &layout in &self.sets[set.clone()] {
                seen |= 1 << shown[usize::from(layout)];
                safe += usize::from(shown[usize::from(layout)] != MINE);
            }
            let numbers = seen & !(1 << MINE);
            if numbers & numbers.wrapping_sub(1) == 0 {
                continue;
            }
            if safe == set.len() {
                // A safe cell costs nothing, so no other needs trying.
                self.options.extend_from_within(at + 1..inherited.end);
                free = Some(cell);
                break;
            }
            self.options.push(Choice { cell, safe });
        }

        let options = first..self.options.len();
        let mut best = (to_beat.max(1), None);
        if let Some(cell) = free {
            best = (self.reveal(cell, set, options, to_beat)?, free);
        } else {
            self.options[first..]
                .sort_unstable_by_key(|option| (Reverse(option.safe), option.cell));
            for at in options.clone() {
                let Choice { cell, safe } = self.options[at];
                if safe <= best.0 {
                    break;
                }
                let wins = self.reveal(cell, set.clone(), options.clone(), best.0)?;
                if wins > best.0 {
                    best = (wins, Some(cell));
                }
            }
        }
        self.options.truncate(first);
        Ok(best)
    }

    /// [`wins`](Self::wins) if `cell` is revealed first.
    fn reveal(
        &mut self,
        cell: u8,
        set: Range<usize>,
        options: Range<usize>,
        to_beat: usize,
    ) -> Result<usize, Stop> {
        self.budget.spend(2 * set.len() as u64 + 16)?;
        let shown = &self.shown[usize::from(cell) * self.layout_count..][..self.layout_count];
        let mut sizes = [0; 10];
        self.sets[set.clone()]
            .iter()
            .for_each(|&layout| sizes[usize::from(shown[usize::from(layout)])] += 1);

        let (first, mut ends) = (self.sets.len(), [0; 10]);
        (0..10).for_each(|number| ends[number] = first + sizes[..number].iter().sum::<usize>());
        self.sets.resize(first + set.len(), 0);
        for at in set.clone() {
            let end = &mut ends[usize::from(shown[usize::from(self.sets[at])])];
            self.sets[*end] = self.sets[at];
            *end += 1;
        }

        // Every safe layout counts as won until its part has been searched.
        let mut bound = set.len() - sizes[usize::from(MINE)];
        for (size, end) in sizes.into_iter().zip(ends).take(MINE.into()) {
            if size > 1 && bound > to_beat {
                bound -= size;
                bound +=
                    self.wins(end - size..end, options.clone(), to_beat.saturating_sub(bound))?;
            }
        }
        self.sets.truncate(first);
        Ok(bound)
    }
}

/// A layout's part in the hash of a set. A collision can cost a good guess, but
/// never makes a risk wrong.
fn mix(layout: u16) -> u64 {
    let word = (u64::from(layout) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word ^ word >> 29
}
