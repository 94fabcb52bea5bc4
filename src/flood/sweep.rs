//! Floods the quads of a block, by sweeping down and up through those that have changed.
//!
//! A sweep is quick and may miss cells. Dilating is exact: it finds what opens, and with that
//! whatever the sweeps have missed, which is then swept too.

use core::mem;

use fearless_simd::prelude::*;

use super::quad::{
    self, Line, Opened, Quad, QuadSets, any, four, next_words, previous_words, vector, visited_line,
};
use crate::geometry::stencil::Stencil;

/// The quads that lie before and after those of a block. They have no passable cell.
pub(super) const PADDING: usize = 2;

/// Floods the loaded quads. If the flood reaches another that is `in_block`, it gives that quad's
/// band. Otherwise it writes what opens.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn flood<S: Stencil, V: Simd>(
    simd: V,
    quads: &mut [Quad],
    sets: &mut QuadSets,
    in_block: u64,
    opened: &mut Opened,
) -> Option<usize> {
    let (first, last) = (sets.loaded.trailing_zeros() as usize, sets.loaded.ilog2() as usize);
    let (mut dirty, mut is_down) = (mem::take(&mut sets.dirty), sets.is_down);
    loop {
        while dirty != 0 {
            let (swept, end, line, next) = if is_down {
                (sweep::<S, V, true>(simd, quads, &mut dirty, sets), last, 3, last + 1)
            } else {
                (
                    sweep::<S, V, false>(simd, quads, &mut dirty, sets),
                    first,
                    0,
                    first.wrapping_sub(1),
                )
            };
            (is_down, sets.stale) = (!is_down, sets.stale | swept);
            dirty |= mem::take(&mut sets.put_off);
            let may_grow = next < 64 && (in_block >> next) & (swept >> end) & 1 == 1;
            if may_grow && any(vector(simd, quads[PADDING + end].visited[line])) {
                sets.put_off = dirty;
                return Some(next / 16);
            }
        }

        // Cells open in the quads on either side too. Here the bits count from one before the block.
        let stale = u128::from(mem::take(&mut sets.stale));
        let mut todo = stale | stale << 1 | stale << 2;
        sets.written |= todo;
        while todo != 0 {
            let k = todo.trailing_zeros() as usize;
            todo &= todo - 1;
            let Some(three) = quads[k..].first_chunk_mut() else { break };
            if quad::dilate::<S, V>(simd, three, opened, 4 * k.min(65)) {
                dirty |= 1 << (k - 1);
            }
        }
        if dirty == 0 {
            return None;
        }
    }
}

/// What a step through one quad has found.
struct QuadStep<V: Simd> {
    /// The cells that it reaches in the nearest line of the next quad.
    ahead: Line<V>,
    goes_on: bool,
    /// Whether the quad needs another step, since the flood has crossed into another word.
    is_unfinished: bool,
    /// Whether it has visited new cells of the quad before.
    turns_back: bool,
}

/// Steps through each dirty quad, and through those after it for as long as the flood goes on.
/// Gives all these quads, and leaves those that need another step in `dirty`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn sweep<S: Stencil, V: Simd, const DOWN: bool>(
    simd: V,
    quads: &mut [Quad],
    dirty: &mut u64,
    &QuadSets { loaded, with_nodes, .. }: &QuadSets,
) -> u64 {
    let todo = *dirty;
    let (mut swept, mut unfinished, mut turning) = (0, 0, 0);
    let last = 1 << if DOWN { loaded.ilog2() } else { loaded.trailing_zeros() };
    // A step for nothing costs less than to stop and start again.
    let before_dirty = if DOWN { todo >> 1 | todo >> 2 } else { todo << 1 | todo << 2 };
    while let rest @ 1.. = todo & !swept {
        let mut k = if DOWN { rest.trailing_zeros() } else { rest.ilog2() } as usize;
        let (mut bit, mut ahead) = (1_u64 << k, Line::splat(simd, 0));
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
    *dirty = unfinished | loaded & if DOWN { turning >> 1 } else { turning << 1 };
    swept
}

/// Floods all four lines of the middle quad at once, from its visited cells and from `seeds`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn step_by_nodes<V: Simd, const DOWN: bool>(quads: &mut [Quad; 3], seeds: Line<V>) -> QuadStep<V> {
    let ([above, quad, below], simd) = (quads, seeds.simd);
    let (behind, next, rear, front) =
        if DOWN { (above, below, 0, 3) } else { (below, above, 3, 0) };
    let passable = four!(|line| vector(simd, quad.passable[line]));
    let [a, b, c, d] = four!(|line| vector(simd, quad.visited[line]));
    let (seeds, links) = (a | b | c | d | seeds, vector(simd, quad.links));

    // Carries run one way, so the other way is filled in a mirror.
    let mirrored = carry(seeds.reverse_bits(), (links << 1).reverse_bits());
    let filled = seeds | carry(seeds, links) | mirrored.reverse_bits();
    let from_left = previous_words(filled & links, 0) >> 63;
    let crossed = from_left | next_words(filled, 0) << 63 & links;
    quad.visited = four!(|line| ((filled | crossed) & passable[line]).to_array());

    let visited_behind = vector(simd, behind.visited[front]);
    let back = widen(filled & passable[rear]) & vector(simd, behind.passable[front]);
    behind.visited[front] = (visited_behind | back).to_array();
    let ahead = widen(filled & passable[front]) & vector(simd, next.passable[rear]);
    QuadStep {
        ahead,
        goes_on: any(ahead & !vector(simd, next.visited[rear])),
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
    let zero = Line::splat(simd, 0);
    let mut grown = zero;
    for turn in 0..4 {
        let line = if DOWN { turn } else { 3 - turn };
        let (passable, at) = (vector(simd, quads[1].passable[line]), line as isize);
        let near = S::near(
            #[inline(always)]
            |by| {
                if by != 0 && (by < 0) == DOWN { visited_line(simd, quads, at + by) } else { zero }
            },
            Line::splat(simd, S::odd(line)),
        );
        let visited = visited_line(simd, quads, at);
        let seeds = near & passable | visited;
        let flooded = if S::JOINS_RUNS { fill_partly(seeds, passable) } else { seeds };
        quads[1].visited[line] = flooded.to_array();
        grown |= flooded ^ visited;
    }
    let (front, next) = if DOWN { (3, quads[2].passable[0]) } else { (0, quads[0].passable[3]) };
    QuadStep {
        ahead: widen(visited_line(simd, quads, front)) & vector(simd, next),
        goes_on: is_dirty | any(grown),
        is_unfinished: false,
        turns_back: false,
    }
}

/// What `seeds` reach toward the top bit of their word, except perhaps other seeds. Adding a seed
/// to a run of links carries to its end, and flips every bit on the way and the one after it.
#[cfg_attr(not(debug_assertions), inline(always))]
fn carry<V: Simd>(seeds: Line<V>, links: Line<V>) -> Line<V> {
    ((seeds & links) + links) ^ links
}

/// This is [`fill_runs`](crate::plane::bits::fill_runs), cut short after seven cells toward bit 0.
/// Later lines and later sweeps make up for that at less cost than more jumps.
#[cfg_attr(not(debug_assertions), inline(always))]
fn fill_partly<V: Simd>(seeds: Line<V>, mask: Line<V>) -> Line<V> {
    let (two, carried) = (mask & mask >> 1, mask & !(mask + seeds));
    let filled = seeds | mask & seeds >> 1;
    let filled = filled | two & filled >> 2;
    filled | carried | two & two >> 2 & filled >> 4
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn widen<V: Simd>(cells: Line<V>) -> Line<V> {
    cells | cells << 1 | cells >> 1
}
