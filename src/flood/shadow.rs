//! Floods a tile with few mines by finding what the flood does *not* reach.
//!
//! Poured in from one end, a flood fills every run of passable cells that touches a filled
//! run in the line before. Only runs in the *shadow* of a clump of mines stay dry. With one
//! mine in a hundred cells, a tile has about one such shadow, of a line or two.

use super::chase::Seeds;
use super::rim::{Rim, Side};
use crate::geometry::stencil::Stencil;
use crate::plane::bits::fill_runs;

/// A board with more cells than this for each mine has few shadows.
pub(super) const CELLS_PER_MINE: u64 = 50;

/// A flood that enters by fewer cells than this is at its start or in a corridor.
const BROAD_ENTRY: u32 = 8;

/// Following more shadows than this costs more than a sweep.
const MOST_SHADOWS: u32 = 8;

/// Whether `seeds`, which came in at `entry`, flood all of `passable`. `false` also if there
/// are too many shadows to tell quickly.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn floods_all<S: Stencil>(
    passable: &[u64; 64],
    seeds: &[u64; 64],
    entry: &Rim<S>,
) -> bool {
    let [top, bottom] = [Side::Top, Side::Bottom].map(|side| entry.any(side).count_ones());
    if top + bottom + (entry.any(Side::Left) | entry.any(Side::Right)).count_ones() < BROAD_ENTRY {
        false
    } else if top >= bottom {
        pour::<S, 1>(passable, seeds)
    } else {
        pour::<S, { -1 }>(passable, seeds)
    }
}

/// Goes from line to line by `STEP`, and then back into the shadows.
#[cfg_attr(not(debug_assertions), inline(always))]
fn pour<S: Stencil, const STEP: isize>(passable: &[u64; 64], seeds: &[u64; 64]) -> bool {
    let at = |words: &[u64; 64], line: usize| words.get(line).copied().unwrap_or(0);
    let fed = |line: usize, before: u64| S::reached(before, STEP, line) | seeds[line];
    let first = if STEP > 0 { 0 } else { 63 };
    let mut lines = u64::from(has_run_without(passable[first], seeds[first])) << first;
    for line in if STEP > 0 { 1..64_usize } else { 0..63 } {
        let fed = fed(line, passable[line.wrapping_add_signed(-STEP)]);
        lines |= u64::from(has_run_without(passable[line], fed)) << line;
    }
    if lines == 0 || lines.count_ones() > MOST_SHADOWS {
        return lines == 0;
    }

    let (mut dry, mut way_back) = ([0; 64], Seeds::new());
    while lines != 0 {
        let line = if STEP > 0 { lines.trailing_zeros() } else { lines.ilog2() } as usize;
        let before = line.wrapping_add_signed(-STEP);
        let fed = fed(line, at(passable, before) ^ at(&dry, before)) & passable[line];
        let flooded = fill_runs(fed, passable[line]);
        way_back.add(before, S::reached(flooded, -STEP, before) & at(&dry, before));
        dry[line] = passable[line] ^ flooded;
        let shaded = u64::from(dry[line] != 0) << line;
        lines = lines ^ 1 << line | if STEP > 0 { shaded << 1 } else { shaded >> 1 };
    }
    way_back.chase::<S>(&mut dry, u32::MAX);
    dry.iter().fold(0, |any, word| any | word) == 0
}

/// Whether a run of `mask` has no bit of `marks`: only then does a carry from its first bit
/// get to its last.
#[inline(always)]
fn has_run_without(mask: u64, marks: u64) -> bool {
    let (unmarked, firsts, lasts) = (mask & !marks, mask & !(mask << 1), mask & !(mask >> 1));
    lasts & unmarked & !unmarked.wrapping_add(firsts) != 0
}

#[cfg(test)]
mod tests {
    use core::array;

    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    use super::*;
    use crate::geometry::stencil::{Hex, King, Orthogonal, TurnedHex};

    fn near<S: Stencil>(cells: &[u64; 64]) -> [u64; 64] {
        let word = |line: usize| cells.get(line).copied().unwrap_or(0);
        array::from_fn(|i| S::near(|by| word(i.wrapping_add_signed(by)), S::odd(i)))
    }

    /// The answer, and that of widening the seeds until nothing changes.
    fn both<S: Stencil>(mines: [u64; 64], is_down: bool) -> (bool, bool) {
        let (passable, mut seeds) = (near::<S>(&mines).map(|word| !word), [0; 64]);
        let first = if is_down { 0 } else { 63 };
        seeds[first] = passable[first] & mines[30].wrapping_sub(1);
        let widen = |cells: &[u64; 64]| {
            let near = near::<S>(cells);
            array::from_fn(|i| near[i] & passable[i])
        };
        let mut flooded = seeds;
        while widen(&flooded) != flooded {
            flooded = widen(&flooded);
        }
        let pour = if is_down { pour::<S, 1> } else { pour::<S, { -1 }> };
        (pour(&passable, &seeds), flooded == passable)
    }

    #[test]
    fn a_tile_is_called_flooded_only_if_it_is_and_mostly_when_it_is() {
        let (mut random, mut counts) = (ChaCha8Rng::seed_from_u64(1), [[0; 2]; 2]);
        for round in 0..400 {
            let mines = array::from_fn(|_| (0..6).fold(!0, |word, _| word & random.next_u64()));
            let kinds = [both::<King>, both::<Orthogonal>, both::<Hex>, both::<TurnedHex>];
            let (said, truth) = kinds[round % 4](mines, round % 8 < 4);
            counts[usize::from(truth)][usize::from(said)] += 1;
        }
        let [[refused, wrong], [missed, found]] = counts;
        assert!(wrong == 0 && refused > 40 && found > 4 * missed, "{counts:?}");
    }
}
