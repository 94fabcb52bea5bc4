//! The kernel for small and narrow floods: it floods one tile line by line, following its seeds.
//!
//! An *unvisited* cell is passable and not yet flooded. A *seed* is an unvisited cell that the flood
//! has reached. The fill costs what it floods, so it suits corridors and small openings.

use crate::geometry::stencil::{King, Stencil};
use crate::plane::bits::{fill_runs, widen};

/// The cells of one tile that the flood has reached.
pub(super) struct Seeds {
    /// Only those that are unvisited count as seeds, so none is ever taken out.
    pub reached: [u64; 64],
    /// Bit `i` is set if line `i` may have a seed.
    pub lines: u64,
}

impl Seeds {
    pub const NONE: Self = Self { reached: [0; 64], lines: 0 };

    #[inline(always)]
    pub fn add(&mut self, line: usize, cells: u64) {
        self.reached[line % 64] |= cells;
        self.lines |= u64::from(cells != 0) << (line % 64);
    }

    /// Takes all that the seeds lead to out of `unvisited`. Gives the lines in which that had a cell
    /// among the `watched` columns.
    #[inline(never)]
    pub fn fill<S: Stencil>(&mut self, unvisited: &mut [u64; 64], watched: u64) -> u64 {
        let mut watched_lines = 0;
        while self.lines != 0 {
            let line = self.lines.trailing_zeros() as usize;
            self.lines &= self.lines - 1;
            let seeds = self.reached[line] & unvisited[line];
            if seeds == 0 {
                continue;
            }
            let flooded = flood_line::<S>(seeds, unvisited[line]);
            unvisited[line] ^= flooded;
            watched_lines |= u64::from(flooded & watched != 0) << line;
            if S::REACH == 1 {
                watched_lines |= self.follow::<S, { -1 }>(line, flooded, unvisited, watched);
                watched_lines |= self.follow::<S, 1>(line, flooded, unvisited, watched);
            } else {
                for step in [-2, -1, 1, 2] {
                    let to = line.wrapping_add_signed(step);
                    self.add(to, S::reached(flooded, step, to) & unvisited.get(to).unwrap_or(&0));
                }
            }
        }
        watched_lines
    }

    /// Goes on from what was just `flooded` in line `first`, in one direction for as long as the
    /// flood does. Where it turns back, it leaves seeds. It answers as [`fill`](Self::fill).
    #[inline(always)]
    fn follow<S: Stencil, const STEP: isize>(
        &mut self,
        first: usize,
        flooded: u64,
        unvisited: &mut [u64; 64],
        watched: u64,
    ) -> u64 {
        let (mut line, mut unvisited_behind, mut watched_lines) = (first, unvisited[first], 0);
        let mut ahead = S::reached(flooded, STEP, first.wrapping_add_signed(STEP));
        while line != if STEP < 0 { 0 } else { 63 } {
            line = line.wrapping_add_signed(STEP);
            let (before, after) = (line.wrapping_add_signed(-STEP), line.wrapping_add_signed(STEP));
            let mut flooded = unvisited[line] & ahead;
            if flooded == 0 {
                break;
            }
            let mut rest = unvisited[line] ^ flooded;
            ahead = S::reached(flooded, STEP, after);
            // In an upright or diagonal corridor, one test shows that there is no more to do.
            if widen(flooded) & (rest | unvisited_behind | watched) != 0 {
                flooded = flood_line::<S>(flooded, unvisited[line]);
                (rest, ahead) = (unvisited[line] ^ flooded, S::reached(flooded, STEP, after));
                if let back @ 1.. = S::reached(flooded, -STEP, before) & unvisited_behind {
                    self.add(before, back);
                }
                watched_lines |= u64::from(flooded & watched != 0) << line;
            }
            (unvisited[line], unvisited_behind) = (rest, rest);
        }
        watched_lines
    }
}

/// What `seeds` reach within their own line of `unvisited` cells.
#[inline(always)]
fn flood_line<S: Stencil>(seeds: u64, unvisited: u64) -> u64 {
    if S::JOINS_RUNS && widen(seeds) & unvisited != seeds {
        fill_runs(seeds, unvisited)
    } else {
        seeds
    }
}

/// The cells of `passable` that `seeds` reach in a tile of its own, with eight neighbours.
pub(crate) fn flood_tile(passable: &[u64; 64], seeds: &[u64; 64]) -> [u64; 64] {
    let (mut unvisited, mut front) = (*passable, Seeds::NONE);
    (0..64).for_each(|line| front.add(line, seeds[line]));
    front.fill::<King>(&mut unvisited, 0);
    core::array::from_fn(|line| passable[line] ^ unvisited[line])
}
