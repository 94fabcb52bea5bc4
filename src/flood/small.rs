//! The iterative flood on a board of one tile, as the classic levels are.
//!
//! With no other tile to touch, it needs no queue and no transaction, which would
//! otherwise cost more than the flood itself.

use super::Obstacles;
use super::patch::{Patch, Piece};
use super::scanline::Seeds;
use super::tile::{Tile, hull, within_reach};
use crate::geometry::stencil::Stencil;
use crate::geometry::{Pos, Wrap};
use crate::memory::OutOfMemory;
use crate::plane::{Frame, NO_BITS, Plane, staggered};

pub(super) fn suits(frame: Frame) -> bool {
    frame.lines <= 64 && frame.width <= 64 && frame.topology.wrap() == Wrap::None
}

/// There must be a start.
#[inline(never)]
pub(super) fn flood<S: Stencil>(
    starts: &[Pos],
    Obstacles { layout, flags, .. }: Obstacles<'_>,
    open: &mut Plane,
) -> Result<Patch, OutOfMemory> {
    let (frame, tile) = (open.frame(), Tile::default());
    let (len, on_board, open) = (frame.lines, frame.strip_mask(0), open.strip_mut(0));
    let (flags, holes) = (tile.words(flags, len), tile.words(layout.shape().holes(), len));
    let (mut spare, mut padded, mut unvisited, mut seeds) = (None, NO_BITS, [0; 64], Seeds::NONE);
    let [_, mines, _] = layout.plane().window(0, 0, len, S::REACH, &mut spare);
    let (mines, passable) = (staggered::<S>(mines, len), &mut padded[S::REACH..][..len]);
    for line in 0..len {
        let near = S::near(|by| mines[(by + 2) as usize][line], S::odd(line));
        passable[line] = on_board & !(near | open[line] | flags[line] | holes[line]);
    }
    unvisited[..len].copy_from_slice(passable);

    for start in starts.iter().filter_map(|&pos| frame.spot(pos).ok()) {
        seeds.add(start.line, 1 << start.bit);
    }
    let start_lines = seeds.lines;
    let flooded_lines = seeds.fill::<S>(&mut unvisited, u64::MAX);
    passable.iter_mut().zip(&unvisited).for_each(|(passable, unvisited)| *passable ^= unvisited);

    // A start that is no blank was not flooded, but is among the cells that were reached.
    let (flooded, reached) = (staggered::<S>(&padded, len), &mut seeds.reached[..len]);
    let lines = hull(start_lines | within_reach::<S>(flooded_lines));
    let lines = lines.start..lines.end.min(len);
    for line in lines.clone() {
        let near = S::near(|by| flooded[(by + 2) as usize][line], S::odd(line));
        reached[line] |= near & on_board & !(open[line] | flags[line] | holes[line]);
    }
    let masks = &reached[lines.clone()];
    let cell_count = masks.iter().map(|mask| u64::from(mask.count_ones())).sum();
    let mut patch = Patch::with_room(1, masks.len(), cell_count)?;
    patch.add(Piece::new(tile, lines.clone()), masks.iter().copied());
    open[lines].iter_mut().zip(masks).for_each(|(open, mask)| *open |= mask);
    Ok(patch)
}
