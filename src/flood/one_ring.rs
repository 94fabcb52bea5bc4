//! The strategy that opens a blank's neighbours, and nothing more.

use core::iter;

use super::Patch;
use super::draft::Draft;
use super::tile::Tile;
use crate::geometry::Pos;
use crate::memory::OutOfMemory;

pub(super) fn open(starts: &[Pos], mut draft: Draft<'_, ()>) -> Result<Patch, OutOfMemory> {
    let (frame, mines) = (draft.zone.frame, draft.obstacles.layout.plane());
    for &start in starts {
        let is_blank = frame.spot(start).is_ok_and(|spot| mines.is_clear_around(spot));
        let ring = frame.neighbours(start).filter(|_| is_blank);
        for spot in iter::once(start).chain(ring).filter_map(|pos| frame.spot(pos).ok()) {
            let slot = draft.slot(Tile::holding(spot.strip, spot.line))?;
            draft.open(slot, spot.line % 64, &[1 << spot.bit]);
        }
    }
    draft.finish()
}
