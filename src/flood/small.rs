//! The iterative flood on a board of one tile, as the classic levels are.
//!
//! With no other tile to touch, it needs no agenda and no draft, which would
//! otherwise cost more than the flood itself.

use super::Obstacles;
use super::chase::Seeds;
use super::patch::{Patch, Piece};
use super::tile::Tile;
use crate::geometry::stencil::Stencil;
use crate::geometry::{Pos, Wrap};
use crate::memory::OutOfMemory;
use crate::plane::{Frame, NO_BITS, Plane, staggered};

pub(super) fn suits(frame: Frame) -> bool {
    frame.lines <= 64 && frame.width <= 64 && frame.topology.wrap() == Wrap::None
}

pub(super) fn flood<S: Stencil>(
    starts: &[Pos],
    Obstacles { layout, flags, .. }: Obstacles<'_>,
    open: &mut Plane,
) -> Result<Patch, OutOfMemory> {
    let (frame, tile) = (open.frame(), Tile::default());
    let (len, on_board, open) = (frame.lines, frame.strip_mask(0), open.strip_mut(0));
    let (flags, holes) = (tile.words(flags, len), tile.words(layout.shape().holes(), len));
    let starts = starts.iter().filter_map(|&pos| frame.spot(pos).ok());
    let (closed, mut padded, mut dry, mut seeds) =
        (&mut [0; 64][..len], NO_BITS, [0; 64], Seeds::NONE);
    for line in 0..len {
        closed[line] = open[line] | flags[line] | holes[line];
    }

    let flooded = &mut padded[S::REACH..][..len];
    tile.write_passable_for::<S>(layout.plane(), closed, flooded);
    dry[..len].copy_from_slice(flooded);
    starts.clone().for_each(|start| seeds.add(start.line, 1 << start.bit));
    seeds.chase::<S>(&mut dry, 0);
    flooded.iter_mut().zip(&dry).for_each(|(passable, dry)| *passable ^= dry);
    let (flooded, words) = (staggered::<S>(&padded, len), &mut dry[..len]);
    for line in 0..len {
        let near = S::near(|by| flooded[(by + 2) as usize][line], S::odd(line));
        words[line] = near & on_board & !closed[line];
    }
    // A start that is no blank was not flooded, but opens all the same.
    starts.for_each(|start| words[start.line] |= 1 << start.bit);

    let Some(first) = words.iter().position(|&word| word != 0) else { return Ok(Patch::default()) };
    let lines = first..len - words.iter().rev().take_while(|&&word| word == 0).count();
    let masks = &words[lines.clone()];
    let cell_count = masks.iter().map(|mask| u64::from(mask.count_ones())).sum();
    let mut patch = Patch::with_room(1, masks.len(), cell_count)?;
    patch.add(Piece::new(tile, lines), masks.iter().copied());
    open[first..].iter_mut().zip(masks).for_each(|(open, mask)| *open |= mask);
    Ok(patch)
}
