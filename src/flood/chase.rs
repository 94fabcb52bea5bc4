//! Floods one tile line by line, following its seeds.
//!
//! A *dry* cell is passable and not yet flooded. A *seed* is a dry cell next to
//! a flooded one. The chase costs what it floods, so it suits corridors, small
//! openings, and what the sweeps leave.

use crate::plane::bits::{fill_runs, widen};

/// A faster way than the chase to advance a broad front through a whole tile.
pub(super) trait Sweep: Copy {
    /// From this many lines with seeds it is worth calling. It must leave fewer.
    const BROAD_FRONT: u32;

    fn sweep(self, seeds: &mut Seeds, dry: &mut [u64; 64]);
}

#[cfg(not(feature = "std"))]
impl Sweep for () {
    const BROAD_FRONT: u32 = u32::MAX;

    fn sweep(self, _: &mut Seeds, _: &mut [u64; 64]) {}
}

/// The seeds of one tile. The chase uses them all up.
pub(super) struct Seeds {
    pub words: [u64; 64],
    /// Bit `i` is set if word `i` may be non-zero.
    pub lines: u64,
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

    /// Follows the seeds until none is left, or `broad` lines have some.
    #[inline(always)]
    pub fn chase(&mut self, dry: &mut [u64], broad: u32) {
        while (1..broad).contains(&self.lines.count_ones()) {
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
