//! The iterative flood on all cores.
//!
//! The board is cut across its strips into one zone for each thread, and each
//! zone has a flood of its own. They advance in rounds and exchange, between
//! rounds, the touches that cross a cut. A flood runs down a strip before it moves
//! sideways, so a large one reaches every zone within the first few rounds. What
//! opens does not depend on the order of visits, and so not on the threads.

use alloc::vec::Vec;

use rayon::prelude::*;

use super::iterative::Flood;
use super::transaction::Transaction;
use super::vectors::Vectors;
use super::zone::Zone;
use super::{Obstacles, Patch, TileIndex};
use crate::geometry::Pos;
use crate::memory::{self, OutOfMemory};
use crate::plane::{Frame, Plane};

/// Smaller zones do not repay the exchange.
const FEWEST_BANDS: usize = 16;
/// One thread tries this many tiles first. Most floods end within them, long before
/// a second thread would have woken; the others start again.
const SOLO_TILES: usize = 128;
/// A round floods about this many tiles while a zone is idle, so that the flood soon reaches it.
const SHORT_ROUND: usize = 64;
/// Once all zones are busy nobody is waiting, and long rounds save exchanges.
const LONG_ROUND: usize = 4096;

pub(super) fn suits(frame: Frame) -> bool {
    frame.lines.div_ceil(64) >= 2 * FEWEST_BANDS && rayon::current_num_threads() > 1
}

pub(super) fn flood(
    starts: &[Pos],
    obstacles: Obstacles<'_>,
    open: &mut Plane,
    index: &mut TileIndex,
    vectors: Vectors,
) -> Result<Patch, OutOfMemory> {
    let mut solo = Flood::new(Transaction::new(obstacles, Zone::whole(open, index), vectors));
    solo.advance(starts, &[], SOLO_TILES)?;
    if is_settled(&solo) {
        return solo.finish();
    }
    drop(solo);

    let bands = open.frame().lines.div_ceil(64).div_ceil(rayon::current_num_threads());
    let zones = Zone::split(open, index, bands.max(FEWEST_BANDS))?.into_iter();
    let mut floods =
        memory::collect(zones.map(|zone| Flood::new(Transaction::new(obstacles, zone, vectors))))?;
    settle(&mut floods, starts)?;

    // No transaction is kept until all have their patch, so either all zones open or none does.
    let mut patches = memory::filled(floods.len() as u64, Patch::EMPTY)?;
    let pairs = floods.par_iter_mut().zip(&mut patches);
    pairs.try_for_each(|(flood, patch)| flood.patch().map(|made| *patch = made))?;
    floods.iter_mut().for_each(|flood| flood.front.transaction.slots.clear());
    Ok(Patch::of_parts(patches))
}

fn settle(floods: &mut [Flood<'_>], mut starts: &[Pos]) -> Result<(), OutOfMemory> {
    let mut mail = Vec::new();
    loop {
        let busy = floods.iter().filter(|flood| !is_settled(flood)).count();
        if busy == 0 && mail.is_empty() && starts.is_empty() {
            return Ok(());
        }
        let tiles = if busy == floods.len() { LONG_ROUND } else { SHORT_ROUND };
        let advance = |flood: &mut Flood<'_>| flood.advance(starts, &mail, tiles);
        if busy > 1 {
            floods.par_iter_mut().try_for_each(advance)?;
        } else {
            floods.iter_mut().try_for_each(advance)?;
        }

        starts = &[];
        mail.clear();
        for flood in &mut *floods {
            memory::reserve(&mut mail, flood.front.outbox.len())?;
            mail.append(&mut flood.front.outbox);
        }
    }
}

fn is_settled(flood: &Flood<'_>) -> bool {
    flood.front.queues.iter().all(|queue| queue.is_empty())
}
