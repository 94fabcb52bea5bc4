//! The game tree over a list of layouts: a guess splits them by the number that it shows.

use alloc::vec::Vec;
use core::ops::Range;

use crate::memory;
use crate::plane::bits::ones;
use crate::solver::budget::Budget;
use crate::solver::error::Stop;

/// A guess splits layouts into parts 0 to 8 by its number, and this part where it is a mine.
const MINE: usize = 9;
/// With at most this many layouts, even a narrow search tries every cell.
const FEW_LAYOUTS: usize = 12;

/// One layout, with a bit for each cell.
#[derive(Clone, Copy)]
struct BitLayout {
    mines: u128,
    /// The binary digits of each safe cell's number, the lowest first.
    digits: [u128; 4],
}

impl BitLayout {
    fn new(mines: u128, around: &[u128]) -> Self {
        let mut digits = [0; 4];
        for mine in bits(mines) {
            let mut carry = around[mine] & !mines;
            digits.iter_mut().for_each(|digit| (*digit, carry) = (*digit ^ carry, *digit & carry));
        }
        Self { mines, digits }
    }

    #[inline]
    fn shows(&self, cell: usize) -> usize {
        let bit = |cells: u128| {
            ((if cell < 64 { cells as u64 } else { (cells >> 64) as u64 }) >> (cell % 64) & 1)
                as usize
        };
        let [a, b, c, d] = self.digits.map(bit);
        a + 2 * b + 4 * c + 8 * d + MINE * bit(self.mines)
    }
}

#[inline]
fn bits(cells: u128) -> impl Iterator<Item = usize> {
    ones(cells as u64).chain(ones((cells >> 64) as u64).map(|bit| bit + 64)).map(|bit| bit as usize)
}

/// The wins of a set of layouts that has been searched, or a bound on them.
#[derive(Clone, Copy, Default)]
struct CacheEntry {
    hash: u64,
    wins: u32,
    is_exact: bool,
}

/// A cell to try on a set of layouts. The most promising one sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    mined_layouts: u32,
    uncertain_neighbours: u8,
    cell: u8,
}

pub(super) struct Tree<'a> {
    layouts: Vec<BitLayout>,
    /// Each cell's neighbours.
    around: Vec<u128>,
    /// A stack of sets of layouts. The first set holds every layout.
    sets: Vec<u32>,
    /// A stack of the cells to try on each set.
    candidates: Vec<Candidate>,
    cache: Vec<CacheEntry>,
    /// How many cells are tried at each later guess. Unless that is all, wins are a lower bound.
    pub width: usize,
    budget: &'a mut Budget,
}

impl<'a> Tree<'a> {
    pub fn new(layouts: &[u128], around: Vec<u128>, budget: &'a mut Budget) -> Result<Self, Stop> {
        let (count, slots) = (layouts.len() as u64, (8 * layouts.len() as u64).next_power_of_two());
        budget.spend(40 * count)?;
        budget.hold::<BitLayout>(count)?;
        budget.hold::<CacheEntry>(slots)?;
        // The stack holds a layout once for each cell that has split its set.
        budget.hold::<[u32; 2]>(count * around.len() as u64)?;
        Ok(Self {
            layouts: memory::collect(layouts.iter().map(|&mines| BitLayout::new(mines, &around)))?,
            around,
            sets: memory::collect(0..count as u32)?,
            candidates: Vec::new(),
            cache: memory::filled(slots, CacheEntry::default())?,
            width: usize::MAX,
            budget,
        })
    }

    pub fn len(&self) -> usize {
        self.layouts.len()
    }

    /// The cells that are worth a guess, the safest first. If none is, one layout is won
    /// however one plays.
    pub fn live_cells(&mut self) -> Vec<usize> {
        let (live, mined) = self.live_and_mined(0..self.len());
        self.push_candidates(0..self.len(), live, mined);
        self.candidates.drain(..).map(|it| it.cell.into()).collect()
    }

    /// Tries each of `cells` as the first reveal. `best` gets at least the best `count` of them, as
    /// the layouts won and the cell. What it holds stays valid if the budget runs out.
    pub fn rank(
        &mut self,
        cells: &[usize],
        count: usize,
        best: &mut Vec<(usize, usize)>,
    ) -> Result<(), Stop> {
        for &cell in cells {
            let to_beat = best.get(count - 1).map_or(0, |&(wins, _)| wins);
            let wins = self.reveal(cell, 0..self.len(), to_beat)?;
            if wins > to_beat {
                best.insert(best.partition_point(|&(more, _)| more >= wins), (wins, cell));
            }
        }
        Ok(())
    }

    /// The *live* cells, which can show at least two different numbers, and the cells that can be
    /// mines. A cell that is not live gives no information, now or later.
    #[inline]
    fn live_and_mined(&self, set: Range<usize>) -> (u128, u128) {
        let (mut ever, mut always, mut mined) = ([0; 4], [u128::MAX; 4], 0);
        for &layout in &self.sets[set] {
            let BitLayout { mines, digits } = &self.layouts[layout as usize];
            mined |= mines;
            for i in 0..4 {
                ever[i] |= digits[i];
                always[i] &= digits[i] | mines;
            }
        }
        ((0..4).fold(0, |live, i| live | ever[i] & !always[i]), mined)
    }

    /// Pushes the `live` cells as candidates, the most promising first.
    fn push_candidates(&mut self, set: Range<usize>, live: u128, mined: u128) {
        let (first, mut mines) = (self.candidates.len(), [0; 128]);
        for &layout in &self.sets[set] {
            bits(self.layouts[layout as usize].mines & live)
                .for_each(|cell| mines[cell % 128] += 1);
        }
        let neighbours = |cell: usize| (self.around[cell] & mined & live).count_ones() as u8;
        self.candidates.extend(bits(live).map(|cell| Candidate {
            mined_layouts: mines[cell],
            uncertain_neighbours: neighbours(cell),
            cell: cell as u8,
        }));
        self.candidates[first..].sort_unstable();
    }

    /// How many layouts of `set` its best cell wins. A result of at most `to_beat` is only a bound.
    fn wins(&mut self, set: Range<usize>, to_beat: usize) -> Result<usize, Stop> {
        self.budget.spend(3 * set.len() as u64 + 4)?;
        let (live, mined) = self.live_and_mined(set.clone());
        if live == 0 {
            return Ok(1);
        }
        // A safe cell costs nothing, so no other needs trying. Of two layouts, a live cell
        // is safe in both.
        if let Some(free) = bits(live & !mined).next() {
            return if set.len() == 2 { Ok(2) } else { self.reveal(free, set, to_beat) };
        }
        if set.len() == 3 {
            return Ok(2);
        }

        let hash =
            self.sets[set.clone()].iter().fold(0, |hash: u64, &it| hash.wrapping_add(mix(it)));
        let slot = hash as usize & (self.cache.len() - 1);
        let searched = self.cache[slot];
        if searched.hash == hash && (searched.is_exact || searched.wins as usize <= to_beat) {
            return Ok(searched.wins as usize);
        }
        self.budget.spend(6 * set.len() as u64 + 60)?;
        let (first, mut best) = (self.candidates.len(), to_beat.max(1));
        self.push_candidates(set.clone(), live, mined);
        let width = if set.len() <= FEW_LAYOUTS { usize::MAX } else { self.width };
        for at in (first..self.candidates.len()).take(width) {
            let Candidate { mined_layouts, cell, .. } = self.candidates[at];
            if set.len() - mined_layouts as usize <= best {
                break;
            }
            best = best.max(self.reveal(cell.into(), set.clone(), best)?);
        }
        self.candidates.truncate(first);
        self.cache[slot] = CacheEntry { hash, wins: best as u32, is_exact: best > to_beat };
        Ok(best)
    }

    /// How many layouts of `set` are won if `cell` is revealed first. A result of at most `to_beat`
    /// is only an upper bound.
    fn reveal(&mut self, cell: usize, set: Range<usize>, to_beat: usize) -> Result<usize, Stop> {
        self.budget.spend(3 * set.len() as u64 + 16)?;
        let mut sizes = [0; MINE + 1];
        for &layout in &self.sets[set.clone()] {
            sizes[self.layouts[layout as usize].shows(cell)] += 1;
        }
        // Every safe layout counts as won until its part has been searched.
        let (mut bound, first) = (set.len() - sizes[MINE], self.sets.len());
        if bound <= to_beat {
            return Ok(bound);
        }
        let mut next = first;
        let mut ends = sizes.map(|size| {
            next += size;
            next - size
        });
        memory::reserve(&mut self.sets, set.len())?;
        self.sets.resize(first + set.len(), 0);
        for at in set {
            let end = &mut ends[self.layouts[self.sets[at] as usize].shows(cell)];
            self.sets[*end] = self.sets[at];
            *end += 1;
        }
        for (size, end) in sizes.into_iter().zip(ends).take(MINE) {
            if size > 1 && bound > to_beat {
                bound -= size;
                bound += self.wins(end - size..end, to_beat.saturating_sub(bound))?;
            }
        }
        self.sets.truncate(first);
        Ok(bound)
    }
}

/// A layout's part in the hash of a set, which has 64 bits and so all but never collides.
fn mix(layout: u32) -> u64 {
    let word = (u64::from(layout) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word ^ word >> 29
}
