//! The iterative flood on a board of one tile, as the classic levels are.
//!
//! With no other tile to touch, it needs no rim, no queue and no draft, which would
//! otherwise cost more than the flood itself.

use super::chase::Seeds;
use super::tile::{Flooded, Openable, Tile};
use super::{Obstacles, Patch};
use crate::geometry::stencil::Stencil;
use crate::geometry::{Pos, Wrap};
use crate::memory::{self, OutOfMemory};
use crate::plane::{Frame, Plane};

pub(super) fn suits(frame: Frame) -> bool {
    frame.lines <= 64 && frame.width <= 64 && frame.topology.wrap() == Wrap::None
}

pub(super) fn flood<S: Stencil>(
    starts: &[Pos],
    obstacles: Obstacles<'_>,
    open: &mut Plane,
) -> Result<Patch, OutOfMemory> {
    let (frame, tile) = (open.frame(), Tile { strip: 0, band: 0 });
    let starts = starts.iter().filter_map(|&pos| frame.spot(pos).ok());
    let openable = Openable::new(tile, obstacles, open.strip(0));
    let (words, mut seeds) = (&mut [0; 64][..frame.lines], Seeds::new());
    let mut space = Flooded::new();
    let flooded = space.lines::<S>(frame.lines);

    openable.write_passable::<S>(words);
    flooded.copy_from_slice(words);
    starts.clone().for_each(|start| seeds.add(start.line, 1 << start.bit));
    seeds.chase::<S>(words, u32::MAX);
    flooded.iter_mut().zip(&*words).for_each(|(passable, dry)| *passable ^= dry);
    openable.write_opened::<S>(&space, words);
    starts.for_each(|start| words[start.line] |= 1 << start.bit);

    let mut patch = Patch::with_room(1, 0, 0)?;
    let lines = patch.note(tile, words, false);
    let mut masks = memory::with_capacity(lines.len() as u64)?;
    masks.extend_from_slice(&words[lines]);
    patch.keep(masks);
    open.strip_mut(0).iter_mut().zip(words).for_each(|(open, opened)| *open |= *opened);
    Ok(patch)
}
