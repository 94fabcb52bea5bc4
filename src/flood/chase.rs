//! The kernel for small and narrow floods: it floods one tile line by line, following its seeds.
//!
//! A *dry* cell is passable and not yet flooded. A *seed* is a dry cell that the flood has
//! reached. The chase costs what it floods, so it suits corridors and small openings.

use crate::geometry::stencil::Stencil;
use crate::plane::bits::{fill_runs, widen};

/// The cells of one tile that the flood has reached.
pub(super) struct Seeds {
    /// Only those that are dry count as seeds, so none is ever taken out.
    pub reached: [u64; 64],
    /// Bit `i` is set if line `i` may have a seed.
    pub lines: u64,
    /// The lines in which the chase has flooded a cell of the columns that it watches.
    watched_lines: u64,
}

impl Seeds {
    pub const NONE: Self = Self { reached: [0; 64], lines: 0, watched_lines: 0 };

    #[inline(always)]
    pub fn add(&mut self, line: usize, cells: u64) {
        self.reached[line % 64] |= cells;
        self.lines |= u64::from(cells != 0) << (line % 64);
    }

    /// Takes all that the seeds lead to out of `dry`. Gives the lines in which that had a cell
    /// among the `watched` columns.
    #[inline(never)]
    pub fn chase<S: Stencil>(&mut self, dry: &mut [u64; 64], watched: u64) -> u64 {
        self.watched_lines = 0;
        while self.lines != 0 {
            let line = self.lines.trailing_zeros() as usize;
            self.lines &= self.lines - 1;
            let seeds = self.reached[line] & dry[line];
            if seeds == 0 {
                continue;
            }
            let flooded = if S::JOINS_RUNS { fill_runs(seeds, dry[line]) } else { seeds };
            dry[line] ^= flooded;
            self.watched_lines |= u64::from(flooded & watched != 0) << line;
            if S::REACH == 1 {
                self.follow::<S, { -1 }>(line, flooded, dry, watched);
                self.follow::<S, 1>(line, flooded, dry, watched);
            } else {
                for step in [-2, -1, 1, 2] {
                    let to = line.wrapping_add_signed(step);
                    self.add(to, S::reached(flooded, step, to) & dry.get(to).unwrap_or(&0));
                }
            }
        }
        self.watched_lines
    }

    /// Goes on from what was just `flooded` in `line`, in one direction for as long as
    /// the flood does. Where it turns back, it leaves seeds.
    #[inline(always)]
    fn follow<S: Stencil, const STEP: isize>(
        &mut self,
        mut line: usize,
        flooded: u64,
        dry: &mut [u64; 64],
        watched: u64,
    ) {
        let mut dry_behind = dry[line];
        let mut ahead = S::reached(flooded, STEP, line.wrapping_add_signed(STEP));
        loop {
            line = line.wrapping_add_signed(STEP);
            let Some(word) = dry.get_mut(line).filter(|word| **word & ahead != 0) else { return };
            let (before, after) = (line.wrapping_add_signed(-STEP), line.wrapping_add_signed(STEP));
            let mut flooded = *word & ahead;
            let mut rest = *word ^ flooded;
            ahead = S::reached(flooded, STEP, after);
            // In an upright or diagonal corridor, one test shows that there is no more to do.
            if widen(flooded) & (rest | dry_behind | watched) != 0 {
                flooded = fill_runs(flooded, *word);
                (rest, ahead) = (*word ^ flooded, S::reached(flooded, STEP, after));
                self.add(before, S::reached(flooded, -STEP, before) & dry_behind);
                self.watched_lines |= u64::from(flooded & watched != 0) << line;
            }
            (*word, dry_behind) = (rest, rest);
        }
    }
}
