//! The strategy that opens a blank's neighbours, and nothing more.

use super::tile::Tile;
use super::{Draft, Obstacles, Patch, Zone};
use crate::geometry::Pos;
use crate::memory::OutOfMemory;

pub(super) fn open(
    starts: &[Pos],
    obstacles: Obstacles<'_>,
    zone: Zone<'_>,
) -> Result<Patch, OutOfMemory> {
    let (mut draft, layout) = (Draft::new(zone, obstacles.is_untouched), obstacles.layout);
    for &start in starts {
        uncover(start, obstacles, &mut draft)?;
        if layout.shape().spot(start).is_some_and(|spot| layout.plane().is_clear_around(spot)) {
            for neighbour in draft.frame().neighbours(start) {
                uncover(neighbour, obstacles, &mut draft)?;
            }
        }
    }
    Ok(draft.make_ready()?.commit(|_, _| ()))
}

/// Adds `pos` to the move if it is a covered, unflagged cell.
#[inline]
fn uncover(pos: Pos, obstacles: Obstacles<'_>, draft: &mut Draft<'_>) -> Result<(), OutOfMemory> {
    let spot = obstacles.layout.shape().spot(pos);
    if let Some(spot) = spot.filter(|&spot| !obstacles.flags.is_some_and(|flags| flags.get(spot))) {
        let tile = Tile::holding(spot);
        let slot = draft.find(tile).map_or_else(|| draft.add(tile), Ok)?;
        let (slot, line) = (draft.slot(slot), spot.line % 64);
        slot.words[line] |= 1 << spot.bit & !slot.open[line];
    }
    Ok(())
}
