//! Floods one tile from its seeds, until nothing changes.
//!
//! A *dry* cell is passable and not yet flooded. A *seed* is a dry cell next to
//! a flooded one. Two methods share the work. Sweeps treat the whole tile at a
//! fixed cost, and win while the front is broad. The chase follows seeds line by
//! line, and wins in corridors and on what the sweeps leave.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::tile::Rim;
use crate::plane::bits::{fill_runs, ones, widen};

/// From this many lines with seeds, sweeping is faster than chasing.
const BROAD_FRONT: u32 = 12;

/// The seeds of one tile. All are used up when the tile has settled.
pub(super) struct Seeds {
    words: [u64; 64],
    /// Bit `i` is set if word `i` may be non-zero.
    lines: u64,
}

impl Seeds {
    pub const fn new() -> Self {
        Self { words: [0; 64], lines: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, line: usize, cells: u64) {
        self.words[line % 64] |= cells;
        self.lines |= u64::from(cells != 0) << (line % 64);
    }

    /// Floods `dry` from these seeds and from those in `entry`.
    #[inline(always)]
    pub fn settle<S: Simd>(&mut self, simd: S, entry: Rim, dry: &mut [u64]) {
        self.add(0, entry.top);
        self.add(dry.len() - 1, entry.bottom);
        let sides = entry.left | entry.right;
        self.lines |= sides;
        if let Ok(dry) = <&mut [u64; 64]>::try_from(&mut *dry)
            && self.lines.count_ones() >= BROAD_FRONT
        {
            for (line, word) in self.words.iter_mut().enumerate() {
                *word |= entry.sides_at(line);
            }
            self.sweep(simd, dry);
        } else {
            for line in ones(sides) {
                self.words[line as usize] |= entry.sides_at(line as usize);
            }
        }
        self.chase(dry);
    }

    /// Follows the seeds until none is left.
    #[inline(always)]
    fn chase(&mut self, dry: &mut [u64]) {
        while self.lines != 0 {
            let line = self.lines.trailing_zeros() as usize;
            self.lines &= self.lines - 1;
            let seeds = core::mem::take(&mut self.words[line]) & dry[line];
            if seeds == 0 {
                continue;
            }
            let beside = flood_line(seeds, &mut dry[line]);
            self.follow::<{ -1 }>(line, beside, dry);
            self.follow::<1>(line, beside, dry);
        }
    }

    /// Goes on from `line` in one direction for as long as the flood does.
    /// `beside` is what the flood in that line touches. Where it turns back, it
    /// leaves seeds.
    #[inline(always)]
    fn follow<const STEP: isize>(&mut self, mut line: usize, mut beside: u64, dry: &mut [u64]) {
        let mut dry_behind = dry[line];
        loop {
            let next = line.wrapping_add_signed(STEP);
            let Some(word) = dry.get_mut(next).filter(|word| **word & beside != 0) else { return };
            beside = flood_line(*word & beside, word);
            if beside & dry_behind != 0 {
                self.add(line, beside & dry_behind);
            }
            (line, dry_behind) = (next, *word);
        }
    }

    /// Sweeps the tile until its front is narrow, and leaves that front as seeds.
    ///
    /// The tile is cut into four quarters of 16 lines, one in each vector lane,
    /// so that the lines which depend on each other lie in different vectors.
    /// One sweep runs down and up at the same time: each step must wait for the
    /// one before, and the processor fills that wait with the other direction.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, dry: &mut [u64; 64]) {
        let passable = into_quarters(simd, dry);
        let mut flooded = into_quarters(simd, &self.words);
        let mut front = flooded;
        loop {
            let (mut down, mut up) = (above(&flooded, 0), below(&flooded, 15));
            for (i, j) in (0..16).zip((0..16).rev()) {
                down = spread(down, flooded[i], passable[i]);
                up = spread(up, flooded[j], passable[j]);
                (flooded[i], flooded[j]) = (down, up);
            }

            let mut seeded = u64x4::splat(simd, 0);
            for i in (0..16).rev() {
                let near = above(&flooded, i) | flooded[i] | below(&flooded, i);
                front[i] = (near | near << 1 | near >> 1) & passable[i] & !flooded[i];
                let bit = front[i].simd_eq(0).select(u64x4::splat(simd, 0), u64x4::splat(simd, 1));
                seeded = seeded << 1 | bit;
            }
            self.lines = seeded[0] | seeded[1] << 16 | seeded[2] << 32 | seeded[3] << 48;
            if self.lines.count_ones() < BROAD_FRONT {
                break;
            }
        }
        for i in 0..16 {
            flooded[i] ^= passable[i];
        }
        from_quarters(&flooded, dry);
        from_quarters(&front, &mut self.words);
    }
}

/// Floods the runs of `dry` that hold a seed, and returns what they touch.
#[inline(always)]
fn flood_line(seeds: u64, dry: &mut u64) -> u64 {
    let beside = widen(seeds);
    // In an upright or diagonal corridor there is nothing to fill.
    if beside & *dry == seeds {
        *dry ^= seeds;
        return beside;
    }
    let flooded = fill_runs(seeds, *dry);
    *dry ^= flooded;
    widen(flooded)
}

/// Lane `q` of vector `i` is line `16 * q + i`.
type Quarters<S> = [u64x4<S>; 16];

/// One step of a sweep: the flood in a line, given that in the line before.
///
/// This is [`fill_runs`] cut short after seven cells toward bit 0. Later lines
/// and later sweeps make up for that at less cost than three more doublings.
#[inline(always)]
fn spread<S: Simd>(before: u64x4<S>, flooded: u64x4<S>, passable: u64x4<S>) -> u64x4<S> {
    let seeds = (before | before << 1 | before >> 1) & passable | flooded;
    let two = passable & passable >> 1;
    let four = two & two >> 2;
    let filled = seeds | passable & seeds >> 1;
    let filled = filled | two & filled >> 2;
    (filled | passable & !(passable + seeds)) | four & filled >> 4
}

#[inline(always)]
fn above<S: Simd>(lines: &Quarters<S>, i: usize) -> u64x4<S> {
    if i == 0 { lines[15].shift_elements_right::<1>(0) } else { lines[i - 1] }
}

#[inline(always)]
fn below<S: Simd>(lines: &Quarters<S>, i: usize) -> u64x4<S> {
    if i == 15 { lines[0].shift_elements_left::<1>(0) } else { lines[i + 1] }
}

#[inline(always)]
fn into_quarters<S: Simd>(simd: S, words: &[u64; 64]) -> Quarters<S> {
    let mut quarters = [u64x4::splat(simd, 0); 16];
    for i in [0, 4, 8, 12] {
        let four = |quarter: usize| &words[16 * quarter + i..][..4];
        let lines = [
            u64x4::from_slice(simd, four(0)),
            u64x4::from_slice(simd, four(1)),
            u64x4::from_slice(simd, four(2)),
            u64x4::from_slice(simd, four(3)),
        ];
        quarters[i..i + 4].copy_from_slice(&transpose(lines));
    }
    quarters
}

#[inline(always)]
fn from_quarters<S: Simd>(quarters: &Quarters<S>, words: &mut [u64; 64]) {
    for i in [0, 4, 8, 12] {
        let lines = transpose([quarters[i], quarters[i + 1], quarters[i + 2], quarters[i + 3]]);
        for (quarter, four) in lines.iter().enumerate() {
            four.store_slice(&mut words[16 * quarter + i..][..4]);
        }
    }
}

#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [u64x4<S>; 4]) -> [u64x4<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (a.interleave(c), b.interleave(d));
    let ((first, second), (third, fourth)) =
        (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
    [first, second, third, fourth]
}
