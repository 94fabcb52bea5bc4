//! A *quad* is four lines of a block, each of them a vector of 512 cells.
//!
//! With eight neighbours, a mine spoils three cells of a column, so no gap between a column's
//! blanks is shorter than three. Its blanks within a quad are therefore connected, and the flood
//! can treat them as one *node*. A closed cell may break that rule, so each quad is checked.
//!
//! A debug build inlines little here, since one function would then overflow a small stack.

use fearless_simd::prelude::*;
use fearless_simd::{u64x4, u64x8};

use crate::geometry::stencil::{Stencil, Word};
use crate::plane::Span;

/// One line of a block: a word for each of its strips.
pub(super) type Line<V> = u64x8<V>;

impl<V: Simd> Word for Line<V> {}

/// Makes an array from `$body` for `$i` from 0 to 3. A closure would not be inlined for certain,
/// and so might not be compiled for the chosen instruction set.
macro_rules! four {
    (|$i:ident| $body:expr) => { four!($i, $body, 0 1 2 3) };
    ($i:ident, $body:expr, $($index:literal)*) => { [$({ let $i: usize = $index; $body }),*] };
}

pub(super) use four;

/// What opens in the strips of a block and in one on either side: a word for each line, and for four
/// more at both ends.
pub(super) type Opened = [[u64; 4 + 256 + 4]; 10];

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Quad {
    pub passable: [[u64; 8]; 4],
    /// The passable cells that the flood has reached.
    pub visited: [[u64; 8]; 4],
    /// The nodes that touch the node on their right.
    pub links: [u64; 8],
}

/// The state of a block's quads. Bit `k` of each word stands for quad `k`.
#[derive(Clone, Copy, Default)]
pub(super) struct QuadSets {
    pub loaded: u64,
    pub with_nodes: u64,
    /// These have visited cells that the flood has not gone on from.
    pub dirty: u64,
    /// These are dirty too, but wait until a sweep has gone on through a new band.
    pub put_off: u64,
    /// What opens in these has yet to be written.
    pub stale: u64,
    /// What opens in these has been written. The bits count from the quad before the block.
    pub written: u128,
    /// The direction of the next sweep.
    pub is_down: bool,
}

/// Eight tiles side by side, as they lie in the planes.
pub(super) struct Band<'a> {
    /// The mines as a [window](crate::plane::Plane::window) of 64 lines.
    pub mines: [&'a [u64]; 10],
    pub closed: [&'a [u64; 64]; 8],
    pub has_closed: bool,
    pub open: [&'a [u64; 64]; 8],
    pub on_board: [u64; 8],
    /// The lines that have touched cells, and the columns of each tile that do.
    pub touched: (u64, [u64; 8]),
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn any<V: Simd>(cells: Line<V>) -> bool {
    cells.simd_eq(0).to_bitmask() != 0xff
}

#[inline(always)]
pub(super) fn vector<V: Simd>(simd: V, words: [u64; 8]) -> Line<V> {
    Line::load_array(simd, words)
}

/// In place of each word, the one on its left. The first gets `word`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn previous_words<V: Simd>(line: Line<V>, word: u64) -> Line<V> {
    line.shift_elements_right::<1>(word)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn next_words<V: Simd>(line: Line<V>, word: u64) -> Line<V> {
    line.shift_elements_left::<1>(word)
}

/// The visited cells of a line, which is counted from the first of the middle quad.
#[inline(always)]
pub(super) fn visited_line<V: Simd>(simd: V, quads: &[Quad; 3], line: isize) -> Line<V> {
    let line = (line + 4) as usize;
    vector(simd, quads[line / 4].visited[line % 4])
}

/// Fills up to 16 quads from a band, the first of which is quad `first` of the block. The passable
/// cells that this flood has opened are visited.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn load<S: Stencil, V: Simd>(
    simd: V,
    band: &Band<'_>,
    quads: &mut [Quad],
    first: usize,
    sets: &mut QuadSets,
) {
    // With slices of a known length, the loops need no bounds checks.
    let (mut strips, len, mut mines) = (band.mines, 64 + 2 * S::REACH, [Line::splat(simd, 0); 68]);
    strips.iter_mut().for_each(|words| *words = &words[..len]);
    let [before, own @ .., after] = strips;
    for at in (0..17).map(|k| (4 * k).min(len - 4)) {
        mines[at..at + 4].copy_from_slice(&to_lines(simd, own, at));
    }
    let (lines, columns) = (band.touched.0, vector(simd, band.touched.1));
    let [closed, open] = [band.closed, band.open].map(|tiles| tiles.map(|words| &words[..]));
    for (k, quad) in (0..16).zip(quads) {
        let mut passable = [vector(simd, band.on_board); 4];
        for (line, passable) in passable.iter_mut().enumerate() {
            let near = S::near(
                #[inline(always)]
                |by| {
                    let at = (4 * k + line + S::REACH).wrapping_add_signed(by);
                    let left = previous_words(mines[at], before[at]);
                    Span([left, mines[at], next_words(mines[at], after[at])])
                },
                Span([Line::splat(simd, S::odd(line)); 3]),
            );
            *passable &= !near.middle();
        }
        if band.has_closed {
            let closed = to_lines(simd, closed, 4 * k);
            passable = four!(|line| passable[line] & !closed[line]);
        }
        let open = to_lines(simd, open, 4 * k);
        let visited @ [a, b, c, d] = four!(|line| open[line] & passable[line]);
        quad.passable = four!(|line| passable[line].to_array());
        quad.visited = four!(|line| visited[line].to_array());
        let is_touched = (lines >> (4 * k) & 0xf != 0) & any((a | b | c | d) & columns);
        sets.dirty |= u64::from(is_touched) << (first + k);
        if S::IS_KING {
            let [a, b, c, d] = passable;
            sets.with_nodes |= u64::from(!any(a & !b & (c | d) | b & !c & d)) << (first + k);
            // Within two lines, any cells of adjacent columns touch.
            quad.links = (linked(a | b) | linked(b | c) | linked(c | d)).to_array();
        }
    }
}

/// The cells that have a set cell on their right.
#[cfg_attr(not(debug_assertions), inline(always))]
fn linked<V: Simd>(cells: Line<V>) -> Line<V> {
    cells & (cells >> 1 | next_words(cells, 0) << 63)
}

/// Writes what opens in the middle quad to `opened` from word `first` on. The passable cells among
/// those become visited, and it tells whether any of them was not.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn dilate<S: Stencil, V: Simd>(
    simd: V,
    quads: &mut [Quad; 3],
    opened: &mut Opened,
    first: usize,
) -> bool {
    let zero = Line::splat(simd, 0);
    let mut near = [zero; 4];
    for (line, near) in near.iter_mut().enumerate() {
        let Span([before, own, after]) = S::near(
            #[inline(always)]
            |by| Span([zero, visited_line(simd, quads, line as isize + by), zero]),
            Span([Line::splat(simd, S::odd(line)); 3]),
        );
        (opened[0][first + line], opened[9][first + line]) = (before[0], after[7]);
        // Each word also gets what its neighbours reach in it.
        *near = own | next_words(before, 0) | previous_words(after, 0);
    }
    let [a, b, c, d] = near;
    let ((ac, later_ac), (bd, later_bd)) = (a.interleave(c), b.interleave(d));
    let ((a, b), (c, d)) = (ac.interleave(bd), later_ac.interleave(later_bd));
    for (pair, strips) in [a, b, c, d].into_iter().zip(opened[1..].as_chunks_mut::<2>().0) {
        pair.split().0.store_slice(&mut strips[0][first..first + 4]);
        pair.split().1.store_slice(&mut strips[1][first..first + 4]);
    }

    let Quad { passable, visited, .. } = &mut quads[1];
    let reached = four!(|line| near[line] & vector(simd, passable[line]));
    let [a, b, c, d] = four!(|line| reached[line] & !vector(simd, visited[line]));
    let has_grown = any(a | b | c | d);
    if has_grown {
        *visited = four!(|line| reached[line].to_array());
    }
    has_grown
}

/// Four lines of eight strips, from line `first` on.
#[cfg_attr(not(debug_assertions), inline(always))]
fn to_lines<V: Simd>(simd: V, strips: [&[u64]; 8], first: usize) -> [Line<V>; 4] {
    let [a, b, c, d] = four!(|pair| {
        let even = u64x4::from_slice(simd, &strips[2 * pair][first..first + 4]);
        even.combine(u64x4::from_slice(simd, &strips[2 * pair + 1][first..first + 4]))
    });
    let ((ac, bd), (later_ac, later_bd)) = (a.deinterleave(b), c.deinterleave(d));
    let ((a, c), (b, d)) = (ac.deinterleave(later_ac), bd.deinterleave(later_bd));
    [a, b, c, d]
}
