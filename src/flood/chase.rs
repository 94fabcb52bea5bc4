//! Floods one tile line by line, following its seeds.
//!
//! A *dry* cell is passable and not yet flooded. A *seed* is a dry cell next to
//! a flooded one. The chase costs what it floods, so it suits corridors, small
//! openings, and what the sweeps leave.

use crate::geometry::stencil::Stencil;
use crate::plane::bits::{fill_runs, widen};

/// A faster way than the chase to advance a broad front through a whole tile.
pub(super) trait Sweep: Copy {
    /// From this many lines with seeds it is worth calling. It must leave fewer.
    const BROAD_FRONT: u32;

    fn sweep<S: Stencil>(self, seeds: &mut Seeds, dry: &mut [u64; 64]);
}

#[cfg(not(feature = "std"))]
impl Sweep for () {
    const BROAD_FRONT: u32 = u32::MAX;

    fn sweep<S: Stencil>(self, _: &mut Seeds, _: &mut [u64; 64]) {}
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

    #[inline(always)]
    pub fn clear(&mut self) {
        if self.lines != 0 {
            *self = Self::new();
        }
    }

    /// Follows the seeds until none is left, or `broad` lines have some.
    #[inline(always)]
    pub fn chase<S: Stencil>(&mut self, dry: &mut [u64], broad: u32) {
        while (1..broad).contains(&self.lines.count_ones()) {
            let line = self.lines.trailing_zeros() as usize;
            self.lines &= self.lines - 1;
            let seeds = core::mem::take(&mut self.words[line]) & dry[line];
            if seeds == 0 {
                continue;
            }
            let flooded = flood_line::<S>(seeds, &mut dry[line]);
            if S::REACH == 1 {
                self.follow::<S, { -1 }>(line, flooded, dry);
                self.follow::<S, 1>(line, flooded, dry);
            } else {
                for step in [-2, -1, 1, 2] {
                    let to = line.wrapping_add_signed(step);
                    self.add(to, S::reached(flooded, step, to) & dry.get(to).unwrap_or(&0));
                }
            }
        }
    }

    /// Goes on from what was just `flooded` in `line`, in one direction for as long as
    /// the flood does. Where it turns back, it leaves seeds.
    #[inline(always)]
    fn follow<S: Stencil, const STEP: isize>(
        &mut self,
        mut line: usize,
        mut flooded: u64,
        dry: &mut [u64],
    ) {
        let mut dry_behind = dry[line];
        loop {
            let next = line.wrapping_add_signed(STEP);
            let ahead = S::reached(flooded, STEP, next);
            let Some(word) = dry.get_mut(next).filter(|word| **word & ahead != 0) else { return };
            flooded = flood_line::<S>(*word & ahead, word);
            if let behind @ 1.. = S::reached(flooded, -STEP, line) & dry_behind {
                self.add(line, behind);
            }
            (line, dry_behind) = (next, *word);
        }
    }
}

/// Floods what `seeds` reach within their line of `dry`, and returns it.
#[inline(always)]
fn flood_line<S: Stencil>(seeds: u64, dry: &mut u64) -> u64 {
    // In an upright or diagonal corridor there is nothing to fill.
    if !S::JOINS_RUNS || widen(seeds) & *dry == seeds {
        *dry ^= seeds;
        return seeds;
    }
    let flooded = fill_runs(seeds, *dry);
    *dry ^= flooded;
    flooded
}
