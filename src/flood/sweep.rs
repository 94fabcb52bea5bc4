//! Floods a whole tile at a time with vector instructions, while its front is broad.
//!
//! Inlining compiles these functions for the chosen instruction set. A debug build
//! must not force it: one frame would get more locals than WebAssembly allows.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::chase::{Seeds, Sweep};
use crate::geometry::stencil::{Stencil, Word};

impl<V: Simd> Word for u64x4<V> {}

/// Once the tile is in vectors, another sweep pays from this many lines with seeds.
const WORTH_ANOTHER: u32 = 2;

/// Repeats `$body` for the 16 lines of a quarter. The compiler would not unroll such a loop,
/// and only with constant indices does it keep the lines in registers.
macro_rules! for_each_line {
    (|$i:ident| $body:block) => { for_each_line!($i $body 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) };
    ($i:ident $body:block $($line:literal)*) => {{ $({ let $i: usize = $line; $body })* }};
}

/// Sweeps with the instruction set `V`.
#[derive(Clone, Copy)]
pub(super) struct Vectors<V>(pub V);

impl<V: Simd> Sweep for Vectors<V> {
    const BROAD_FRONT: u32 = 5;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sweep<S: Stencil>(self, seeds: &mut Seeds, dry: &mut [u64; 64]) {
        sweep::<S, V>(self.0, seeds, dry);
    }
}

/// Sweeps the tile until its front is narrow, and leaves that front as seeds.
///
/// The tile is cut into four quarters of 16 lines, one in each vector lane, so
/// that the lines which depend on each other lie in different vectors. One sweep
/// runs down and up at the same time: each step must wait for the one before,
/// and the processor fills that wait with the other direction.
#[cfg_attr(not(debug_assertions), inline(always))]
fn sweep<S: Stencil, V: Simd>(simd: V, seeds: &mut Seeds, dry: &mut [u64; 64]) {
    let zero = u64x4::splat(simd, 0);
    let passable = into_quarters(simd, dry);
    let mut front = into_quarters(simd, &seeds.words);
    // The two vectors at each end repeat the ends of the neighbouring quarters.
    let mut flooded = [zero; 20];
    for i in 0..16 {
        // The chase may have flooded a seed since it was sown.
        flooded[i + 2] = front[i] & passable[i];
    }
    join_quarters::<S, V>(&mut flooded);
    loop {
        let (mut down, mut up) = ([flooded[1], flooded[0]], [flooded[18], flooded[19]]);
        for_each_line!(|i| {
            let j = 15 - i;
            down = [spread::<S, V>(down, -1, i, flooded[i + 2], passable[i]), down[0]];
            up = [spread::<S, V>(up, 1, j, flooded[j + 2], passable[j]), up[0]];
            (flooded[i + 2], flooded[j + 2]) = (down[0], up[0]);
        });
        join_quarters::<S, V>(&mut flooded);

        let mut unseeded = zero;
        for_each_line!(|i| {
            (front[i], unseeded) = front_of::<S, V>(&flooded, i, passable[i], unseeded);
        });
        seeds.lines = !(unseeded[0] | unseeded[1] << 16 | unseeded[2] << 32 | unseeded[3] << 48);
        if seeds.lines.count_ones() < WORTH_ANOTHER {
            break;
        }
    }
    if seeds.lines == 0 {
        seeds.words = [0; 64];
    } else {
        from_quarters(&front, &mut seeds.words);
    }
    let mut still_dry = passable;
    for i in 0..16 {
        still_dry[i] ^= flooded[i + 2];
    }
    from_quarters(&still_dry, dry);
}

/// Lane `q` of vector `i` is line `16 * q + i`.
type Quarters<V> = [u64x4<V>; 16];

/// One step of a sweep: the flood in a line, given that in the two lines `before`
/// it, the nearer first, which lie on its `side`.
///
/// This is [`fill_runs`](crate::plane::bits::fill_runs) cut short toward bit 0: after seven
/// cells on the way down, and one on the way up. Later lines and later sweeps make up for
/// that at less cost than more doublings.
#[cfg_attr(not(debug_assertions), inline(always))]
fn spread<S: Stencil, V: Simd>(
    before: [u64x4<V>; 2],
    side: isize,
    line: usize,
    flooded: u64x4<V>,
    passable: u64x4<V>,
) -> u64x4<V> {
    let [zero, odd] = [u64x4::splat(flooded.simd, 0), u64x4::splat(flooded.simd, S::odd(line))];
    let lines = |by: isize| before.get((by * side - 1) as usize).copied().unwrap_or(zero);
    let seeds = S::near(lines, odd) & passable | flooded;
    if !S::JOINS_RUNS {
        return seeds;
    }
    let (filled, carried) = (seeds | passable & seeds >> 1, passable & !(passable + seeds));
    if side > 0 {
        return filled | carried;
    }
    let two = passable & passable >> 1;
    let four = two & two >> 2;
    let filled = filled | two & filled >> 2;
    (filled | carried) | four & filled >> 4
}

/// The dry cells of line `i` that touch the flood, and `unseeded` with bit `i` set in the lanes
/// that have none.
#[cfg_attr(not(debug_assertions), inline(always))]
fn front_of<S: Stencil, V: Simd>(
    flooded: &[u64x4<V>; 20],
    i: usize,
    passable: u64x4<V>,
    unseeded: u64x4<V>,
) -> (u64x4<V>, u64x4<V>) {
    let simd = passable.simd;
    let (zero, bit) = (u64x4::splat(simd, 0), u64x4::splat(simd, 1 << i));
    let line = |by| flooded[(i + 2).wrapping_add_signed(by)];
    let front = S::near(line, u64x4::splat(simd, S::odd(i))) & passable & !flooded[i + 2];
    (front, unseeded | front.simd_eq(zero).select(bit, zero))
}

/// Gives each quarter the last lines of the one above and the first of the one below.
#[cfg_attr(not(debug_assertions), inline(always))]
fn join_quarters<S: Stencil, V: Simd>(lines: &mut [u64x4<V>; 20]) {
    for depth in 0..S::REACH {
        lines[1 - depth] = lines[17 - depth].shift_elements_right::<1>(0);
        lines[18 + depth] = lines[2 + depth].shift_elements_left::<1>(0);
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn into_quarters<V: Simd>(simd: V, words: &[u64; 64]) -> Quarters<V> {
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

#[cfg_attr(not(debug_assertions), inline(always))]
fn from_quarters<V: Simd>(quarters: &Quarters<V>, words: &mut [u64; 64]) {
    for i in [0, 4, 8, 12] {
        let lines = transpose([quarters[i], quarters[i + 1], quarters[i + 2], quarters[i + 3]]);
        for (quarter, four) in lines.iter().enumerate() {
            four.store_slice(&mut words[16 * quarter + i..][..4]);
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn transpose<V: Simd>([a, b, c, d]: [u64x4<V>; 4]) -> [u64x4<V>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (a.interleave(c), b.interleave(d));
    let ((first, second), (third, fourth)) =
        (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
    [first, second, third, fourth]
}

#[cfg(test)]
mod tests {
    use core::array;

    use fearless_simd::{Level, dispatch};
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    use super::*;
    use crate::geometry::stencil::{Hex, King, Knight, Orthogonal, TurnedHex};

    /// The cells of `passable` that are among `cells` or touch one.
    fn touching<S: Stencil>(cells: &[u64; 64], passable: &[u64; 64]) -> [u64; 64] {
        let word = |line: usize| cells.get(line).copied().unwrap_or(0);
        array::from_fn(|i| S::near(|by| word(i.wrapping_add_signed(by)), S::odd(i)) & passable[i])
    }

    /// A sweep must flood only what its seeds reach, and leave all its front as seeds.
    fn check<S: Stencil>(level: Level, passable: [u64; 64], mut seeds: Seeds) {
        let mut reached = array::from_fn(|i| seeds.words[i] & passable[i]);
        let mut dry = passable;
        dispatch!(level, simd => sweep::<S, _>(simd, &mut seeds, &mut dry));

        let flooded = array::from_fn(|i| passable[i] ^ dry[i]);
        assert!((0..64).all(|i| reached[i] & !flooded[i] == 0 && flooded[i] & !passable[i] == 0));
        while touching::<S>(&reached, &flooded) != reached {
            reached = touching::<S>(&reached, &flooded);
        }
        assert_eq!(reached, flooded);
        assert_eq!(seeds.words, touching::<S>(&flooded, &dry));
        assert!((0..64).all(|i| (seeds.words[i] != 0) == (seeds.lines >> i & 1 == 1)));
        assert!(seeds.lines.count_ones() < WORTH_ANOTHER);
    }

    #[test]
    fn random_tiles_are_swept_right_with_wide_and_narrow_vectors() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut word = || random.next_u64();
        for round in 0..600 {
            // Near two cells in five, openings are at their most ragged.
            let passable = array::from_fn(|_| match round % 3 {
                0 => word() & (word() | word()),
                1 => word(),
                _ => word() | word() | word(),
            });
            let mut seeds = Seeds::new();
            (0..5).for_each(|_| seeds.add(word() as usize % 64, 1 << (word() % 64)));
            let checks = [
                check::<King>,
                check::<Orthogonal>,
                check::<Hex>,
                check::<TurnedHex>,
                check::<Knight>,
            ];
            checks[round % 5]([Level::new(), Level::baseline()][round % 2], passable, seeds);
        }
    }

    /// The fill of a long run is cut short, wherever a cell beside it may lie.
    #[test]
    fn a_run_that_is_left_half_filled_keeps_its_seed() {
        for (line, beside) in [(3, 2), (12, 13)] {
            for bit in 0..64 {
                let (mut passable, mut seeds) = ([0; 64], Seeds::new());
                (passable[line], passable[beside]) = (u64::MAX, 1 << bit);
                seeds.add(line, 1 << 63);
                check::<King>(Level::new(), passable, seeds);
            }
        }
    }
}
