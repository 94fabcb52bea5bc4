//! Floods the quads of a block, by sweeping down and up through those that have changed.
//!
//! A sweep is quick and may miss cells. Dilating is exact: it finds what opens, and with that
//! whatever the sweeps have missed, which is then swept too.

use core::mem;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::quad::{self, Opened, Quad, QuadSets, any, four, vector, visited_line};
use crate::geometry::stencil::Stencil;
use crate::plane::bits::low_bits;

/// The quads that lie before and after those of a block. They have no passable cell.
pub(super) const PADDING: usize = 2;
/// A block slides by so many quads, and keeps the rest.
pub(super) const SLIDE: usize = 48;
/// A block slides on only if so many cells of its last line are visited.
const BROAD_EXIT: u64 = 16;

/// Floods as far as the block goes, and writes what opens. Tells whether the block should slide
/// on. If so, only the quads that it will leave behind are finished.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn flood<S: Stencil, V: Simd>(
    simd: V,
    quads: &mut [Quad],
    QuadSets { with_nodes, mut dirty, mut stale }: QuadSets,
    may_slide: bool,
    opened: &mut [Opened; 6],
) -> bool {
    let (len, mut is_down, mut slides) = (quads.len() - 2 * PADDING, true, false);
    loop {
        while dirty != 0 {
            let swept = if is_down {
                sweep::<S, V, true>(simd, quads, &mut dirty, with_nodes)
            } else {
                sweep::<S, V, false>(simd, quads, &mut dirty, with_nodes)
            };
            (is_down, stale) = (!is_down, stale | swept | swept << 1 | swept >> 1);
        }
        let exit = vector(simd, &quads[PADDING + len - 1].visited[3], 0);
        slides |= may_slide && exit.count_ones().reduce_sum() >= BROAD_EXIT;

        // Here the quads count from the one before the block, where cells open too.
        let mut todo = 1 | u128::from(mem::take(&mut stale)) << 1 | 2 << len;
        todo &= (2 << if slides { SLIDE } else { len + 1 }) - 1;
        while todo != 0 {
            let first = todo.trailing_zeros() as usize;
            let end = first + (todo >> first).trailing_ones() as usize;
            todo = todo >> end << end;
            for k in first..end.min(64 + 2) {
                let Some(three) = quads[k..].first_chunk_mut() else { break };
                if quad::dilate::<S, V>(simd, three, opened, 4 * k) {
                    dirty |= 1 << (k - 1);
                }
            }
        }
        if dirty == 0 {
            return slides;
        }
    }
}

/// What a step through one quad has found.
struct QuadStep<V: Simd> {
    /// The cells that it reaches in the nearest line of the next quad.
    ahead: u64x4<V>,
    goes_on: bool,
    /// Whether the quad needs another step, since the flood has crossed into another word.
    is_unfinished: bool,
    /// Whether it has wetted cells of the quad before.
    turns_back: bool,
}

/// Steps through each dirty quad, and through those after it for as long as the flood goes on.
/// Gives all these quads, and leaves those that need another step in `dirty`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn sweep<S: Stencil, V: Simd, const DOWN: bool>(
    simd: V,
    quads: &mut [Quad],
    dirty: &mut u64,
    with_nodes: u64,
) -> u64 {
    let (len, todo) = (quads.len() - 2 * PADDING, *dirty);
    let (mut swept, mut unfinished, mut turning) = (0, 0, 0);
    let last = if DOWN { 1 << (len - 1) } else { 1 };
    // A step for nothing costs less than to stop and start again.
    let before_dirty = if DOWN { todo >> 1 | todo >> 2 } else { todo << 1 | todo << 2 };
    while let rest @ 1.. = todo & !swept {
        let mut k = if DOWN { rest.trailing_zeros() } else { rest.ilog2() } as usize;
        let (mut bit, mut ahead) = (1_u64 << k, u64x4::splat(simd, 0));
        // Going on is a branch, not a bit in a word, so the processor starts the next step early.
        while let Some(three) = quads[k + PADDING - 1..].first_chunk_mut() {
            let step = if S::IS_KING && with_nodes & bit != 0 {
                step_by_nodes::<V, DOWN>(three, ahead)
            } else {
                step_by_lines::<S, V, DOWN>(simd, three, todo & bit != 0)
            };
            swept |= bit;
            unfinished |= if step.is_unfinished { bit } else { 0 };
            turning |= if step.turns_back { bit } else { 0 };
            if bit == last || !step.goes_on && before_dirty & bit == 0 {
                break;
            }
            (k, bit) = if DOWN { (k + 1, bit << 1) } else { (k - 1, bit >> 1) };
            ahead = step.ahead;
        }
    }
    *dirty = unfinished | if DOWN { turning >> 1 } else { turning << 1 & low_bits(len) };
    swept
}

/// Floods all four lines of the middle quad at once, from its visited cells and from `seeds`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn step_by_nodes<V: Simd, const DOWN: bool>(quads: &mut [Quad; 3], seeds: u64x4<V>) -> QuadStep<V> {
    let ([above, quad, below], simd) = (quads, seeds.simd);
    let (behind, next, rear, front) =
        if DOWN { (above, below, 0, 3) } else { (below, above, 3, 0) };
    let passable = four!(|line| vector(simd, &quad.passable[line], 0));
    let [a, b, c, d] = four!(|line| vector(simd, &quad.visited[line], 0));
    let (seeds, links) = (a | b | c | d | seeds, vector(simd, &quad.links, 0));

    // Carries run one way, so the other way is filled in a mirror.
    let mirrored = carry(seeds.reverse_bits(), vector(simd, &quad.mirrored_links, 0));
    let filled = seeds | carry(seeds, links) | mirrored.reverse_bits();
    let from_left = (filled & links).shift_elements_right::<1>(0) >> 63;
    let crossed = from_left | filled.shift_elements_left::<1>(0) << 63 & links;
    quad.visited = four!(|line| ((filled | crossed) & passable[line]).to_array());

    let visited_behind = vector(simd, &behind.visited[front], 0);
    let back = widen(filled & passable[rear]) & vector(simd, &behind.passable[front], 0);
    behind.visited[front] = (visited_behind | back).to_array();
    let ahead = widen(filled & passable[front]) & vector(simd, &next.passable[rear], 0);
    QuadStep {
        ahead,
        goes_on: any(ahead & !vector(simd, &next.visited[rear], 0)),
        is_unfinished: any(crossed & !filled),
        turns_back: any(back & !visited_behind),
    }
}

/// Floods the lines of the middle quad in turn, each from the lines before it.
#[cfg_attr(not(debug_assertions), inline(always))]
fn step_by_lines<S: Stencil, V: Simd, const DOWN: bool>(
    simd: V,
    quads: &mut [Quad; 3],
    is_dirty: bool,
) -> QuadStep<V> {
    let zero = u64x4::splat(simd, 0);
    let [a, b, c, d] = four!(|turn| {
        let line = if DOWN { turn } else { 3 - turn };
        let (passable, at) = (vector(simd, &quads[1].passable[line], 0), line as isize);
        let near = S::near(
            #[inline(always)]
            |by| {
                if by != 0 && (by < 0) == DOWN { visited_line(simd, quads, at + by) } else { zero }
            },
            u64x4::splat(simd, S::odd(line)),
        );
        let visited = visited_line(simd, quads, at);
        let seeds = near & passable | visited;
        let flooded = if S::JOINS_RUNS { fill_partly(seeds, passable) } else { seeds };
        quads[1].visited[line] = flooded.to_array();
        flooded ^ visited
    });
    let (front, next) = if DOWN { (3, &quads[2].passable[0]) } else { (0, &quads[0].passable[3]) };
    QuadStep {
        ahead: widen(visited_line(simd, quads, front)) & vector(simd, next, 0),
        goes_on: is_dirty | any(a | b | c | d),
        is_unfinished: false,
        turns_back: false,
    }
}

/// What `seeds` reach toward the top bit of their word, except perhaps other seeds. Adding a seed
/// to a run of links carries to its end, and flips every bit on the way and the one after it.
#[inline(always)]
fn carry<V: Simd>(seeds: u64x4<V>, links: u64x4<V>) -> u64x4<V> {
    ((seeds & links) + links) ^ links
}

/// This is [`fill_runs`](crate::plane::bits::fill_runs), cut short after seven cells toward bit 0.
/// Later lines and later sweeps make up for that at less cost than more jumps.
#[cfg_attr(not(debug_assertions), inline(always))]
fn fill_partly<V: Simd>(seeds: u64x4<V>, mask: u64x4<V>) -> u64x4<V> {
    let (two, carried) = (mask & mask >> 1, mask & !(mask + seeds));
    let filled = seeds | mask & seeds >> 1;
    let filled = filled | two & filled >> 2;
    filled | carried | two & two >> 2 & filled >> 4
}

#[inline(always)]
fn widen<V: Simd>(cells: u64x4<V>) -> u64x4<V> {
    cells | cells << 1 | cells >> 1
}
