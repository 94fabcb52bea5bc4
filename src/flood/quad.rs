//! A *quad* is four lines of a block, each of them a vector of 256 cells.
//!
//! With eight neighbours, a mine spoils three cells of a column, so no gap between a column's
//! blanks is shorter than three. Its blanks within a quad are therefore connected, and the flood
//! can treat them as one *node*. A closed cell may break that rule, so each quad is checked.
//!
//! A debug build does not inline the larger functions here, since one function would then have more
//! locals than WebAssembly allows.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use crate::geometry::stencil::{Stencil, Word};
use crate::plane::Span;

impl<V: Simd> Word for u64x4<V> {}

/// Makes an array from `$body` for `$i` from 0 to 3. A closure would not be inlined for certain,
/// and so might not be compiled for the chosen instruction set.
macro_rules! four {
    (|$i:ident| $body:expr) => { four!($i, $body, 0 1 2 3) };
    ($i:ident, $body:expr, $($index:literal)*) => { [$({ let $i: usize = $index; $body }),*] };
}

pub(super) use four;

/// What opens in a strip of a block: a word for each line, and for four more at both ends.
pub(super) type Opened = [u64; 4 + 256 + 4];

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Quad {
    pub passable: [[u64; 4]; 4],
    /// The passable cells that the flood has reached.
    pub visited: [[u64; 4]; 4],
    /// The nodes that touch the node on their right.
    pub links: [u64; 4],
    /// The nodes that touch the node on their left, with the bits of each word reversed.
    pub mirrored_links: [u64; 4],
}

/// The state of a block's quads. Bit `k` of each word stands for quad `k`.
#[derive(Clone, Copy, Default)]
pub(super) struct QuadSets {
    pub with_nodes: u64,
    /// These have visited cells that the flood has not gone on from.
    pub dirty: u64,
    /// What opens in these has yet to be written.
    pub stale: u64,
}

/// Four tiles side by side, as they lie in the planes.
pub(super) struct Band<'a> {
    /// The mines as a [window](crate::plane::Plane::window) of 64 lines.
    pub mines: [&'a [u64]; 6],
    pub closed: [&'a [u64]; 4],
    pub open: [&'a [u64]; 4],
    pub on_board: [u64; 4],
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn any<V: Simd>(cells: u64x4<V>) -> bool {
    cells.simd_eq(0).to_bitmask() != 0b1111
}

#[inline(always)]
pub(super) fn vector<V: Simd>(simd: V, words: &[u64], first: usize) -> u64x4<V> {
    u64x4::from_slice(simd, &words[first..first + 4])
}

/// The visited cells of a line, which is counted from the first of the middle quad.
#[inline(always)]
pub(super) fn visited_line<V: Simd>(simd: V, quads: &[Quad; 3], line: isize) -> u64x4<V> {
    let line = (line + 4) as usize;
    vector(simd, &quads[line / 4].visited[line % 4], 0)
}

/// Fills up to 16 quads from a band. The passable cells that this flood has opened are visited.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn load<S: Stencil, V: Simd>(simd: V, band: &Band<'_>, quads: &mut [Quad]) -> QuadSets {
    // With slices of a known length, the loop needs no bounds checks.
    let (mut mines, closed) = (band.mines, four!(|strip| &band.closed[strip][..64]));
    let open = four!(|strip| &band.open[strip][..64]);
    for words in &mut mines {
        *words = &words[..64 + 2 * S::REACH];
    }
    let on_board = vector(simd, &band.on_board, 0);
    let odd = Span([vector(simd, &four!(|line| S::odd(line)), 0); 3]);
    let mut sets = QuadSets::default();
    for k in 0..quads.len().min(16) {
        let stopped = transpose(four!(|strip| {
            let strips = [mines[strip], mines[strip + 1], mines[strip + 2]];
            near_mines::<S, V>(simd, strips, 4 * k, odd) | vector(simd, closed[strip], 4 * k)
        }));
        let (quad, passable) = (&mut quads[k], four!(|line| on_board & !stopped[line]));
        let open = transpose(four!(|strip| vector(simd, open[strip], 4 * k)));
        let visited = four!(|line| open[line] & passable[line]);
        quad.passable = four!(|line| passable[line].to_array());
        quad.visited = four!(|line| visited[line].to_array());
        sets.dirty |= u64::from(any(visited[0] | visited[1] | visited[2] | visited[3])) << k;
        if S::IS_KING {
            let [a, b, c, d] = passable;
            let has_gap = any(a & !b & (c | d) | b & !c & d);
            sets.with_nodes |= u64::from(!has_gap) << k;
            // Within two lines, any cells of adjacent columns touch.
            let links = linked(a | b) | linked(b | c) | linked(c | d);
            quad.links = links.to_array();
            quad.mirrored_links = (links << 1).reverse_bits().to_array();
        }
    }
    sets
}

/// The cells in four lines of the middle strip, from `first` on, that are mines or touch one.
#[cfg_attr(not(debug_assertions), inline(always))]
fn near_mines<S: Stencil, V: Simd>(
    simd: V,
    [before, own, after]: [&[u64]; 3],
    first: usize,
    odd: Span<u64x4<V>>,
) -> u64x4<V> {
    let near = S::near(
        #[inline(always)]
        |by| {
            let at = (first + S::REACH).wrapping_add_signed(by);
            Span([vector(simd, before, at), vector(simd, own, at), vector(simd, after, at)])
        },
        odd,
    );
    near.middle()
}

/// The cells that have a set cell on their right.
#[cfg_attr(not(debug_assertions), inline(always))]
fn linked<V: Simd>(cells: u64x4<V>) -> u64x4<V> {
    cells & (cells >> 1 | cells.shift_elements_left::<1>(0) << 63)
}

/// Writes what opens in the middle quad to `strips` from word `first` on, and to the strips on
/// both sides. Wets the passable cells among that, and tells whether any of them was unvisited.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn dilate<S: Stencil, V: Simd>(
    simd: V,
    quads: &mut [Quad; 3],
    strips: &mut [Opened; 6],
    first: usize,
) -> bool {
    let near = four!(|line| {
        let Span([before, own, after]) = near_visited::<S, V>(simd, quads, line);
        (strips[0][first + line], strips[5][first + line]) = (before[0], after[3]);
        joined(before, own, after)
    });
    let words = transpose(near);
    four!(|strip| words[strip].store_slice(&mut strips[strip + 1][first..first + 4]));

    let Quad { passable, visited, .. } = &mut quads[1];
    let reached = four!(|line| near[line] & vector(simd, &passable[line], 0));
    let [a, b, c, d] = four!(|line| reached[line] & !vector(simd, &visited[line], 0));
    let has_grown = any(a | b | c | d);
    if has_grown {
        *visited = four!(|line| reached[line].to_array());
    }
    has_grown
}

/// The cells of a line of the middle quad that are visited or touch a visited one.
#[cfg_attr(not(debug_assertions), inline(always))]
fn near_visited<S: Stencil, V: Simd>(simd: V, quads: &[Quad; 3], line: usize) -> Span<u64x4<V>> {
    let zero = u64x4::splat(simd, 0);
    S::near(
        #[inline(always)]
        |by| Span([zero, visited_line(simd, quads, line as isize + by), zero]),
        Span([u64x4::splat(simd, S::odd(line)); 3]),
    )
}

/// The cells of a line, with those that each of its words reaches in the word before and after.
#[cfg_attr(not(debug_assertions), inline(always))]
fn joined<V: Simd>(before: u64x4<V>, own: u64x4<V>, after: u64x4<V>) -> u64x4<V> {
    own | before.shift_elements_left::<1>(0) | after.shift_elements_right::<1>(0)
}

/// Turns four lines of each of four strips into four strips of each line, or back.
#[cfg_attr(not(debug_assertions), inline(always))]
fn transpose<V: Simd>(vectors: [u64x4<V>; 4]) -> [u64x4<V>; 4] {
    let [a, b, c, d] = four!(|i| vectors[i].split());
    let [first, second] = transpose_halves(a.0.combine(c.0), b.0.combine(d.0));
    let [third, fourth] = transpose_halves(a.1.combine(c.1), b.1.combine(d.1));
    [first, second, third, fourth]
}

/// Exchanges the odd words of `a` with the even words of `b`.
#[inline(always)]
fn transpose_halves<V: Simd>(a: u64x4<V>, b: u64x4<V>) -> [u64x4<V>; 2] {
    let odd = vector(a.simd, &[0, u64::MAX, 0, u64::MAX], 0);
    let (a_swapped, b_swapped) = (a.slide_within_blocks::<1>(a), b.slide_within_blocks::<1>(b));
    [a & !odd | b_swapped & odd, a_swapped & !odd | b & odd]
}
