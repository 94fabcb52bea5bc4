//! The strategy that opens a blank's neighbours, and nothing more.

use core::iter;

use super::Patch;
use super::tile::Tile;
use super::transaction::Transaction;
use crate::geometry::Pos;
use crate::memory::OutOfMemory;

pub(super) fn open(
    starts: &[Pos],
    mut transaction: Transaction<'_, ()>,
) -> Result<Patch, OutOfMemory> {
    let (frame, mines) = (transaction.zone.frame, transaction.obstacles.layout.plane());
    for &start in starts {
        let is_blank = frame.spot(start).is_ok_and(|spot| mines.is_clear_around(spot));
        let ring = frame.neighbours(start).filter(|_| is_blank);
        for spot in iter::once(start).chain(ring).filter_map(|pos| frame.spot(pos).ok()) {
            let slot = transaction.slot(Tile::holding(spot.strip, spot.line))?;
            transaction.open(slot, spot.line % 64, &[1 << spot.bit]);
        }
    }
    transaction.finish()
}
