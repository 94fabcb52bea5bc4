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
use super::tile::Tile;
use super::zone::Zone;
use super::{Obstacles, Patch, TileIndex};
use crate::geometry::Pos;
use crate::geometry::stencil::Stencil;
use crate::memory::{self, OutOfMemory};
use crate::plane::{Frame, Plane};

/// Smaller zones do not repay the exchange.
const FEWEST_BANDS: usize = 16;
/// Visits that one thread tries first. Most floods end within them, long before
/// a second thread would have woken; the others start again.
const SOLO_VISITS: usize = 256;
/// Visits in a round. Short rounds bring idle zones in soon, at the price of
/// more exchanges; once all are busy, nobody is waiting.
const SHORT_ROUND: usize = 64;
const LONG_ROUND: usize = 4096;

pub(super) fn suits(frame: Frame) -> bool {
    Tile::per_strip(frame) >= 2 * FEWEST_BANDS && rayon::current_num_threads() > 1
}

pub(super) fn flood<S: Stencil>(
    starts: &[Pos],
    obstacles: Obstacles<'_>,
    open: &mut Plane,
    index: &mut TileIndex,
) -> Result<Patch, OutOfMemory> {
    let mut solo = Flood::<S>::new(obstacles, Zone::whole(open, index));
    solo.advance(starts, &[], SOLO_VISITS)?;
    if solo.is_settled() {
        return Ok(solo.into_finish(starts)?());
    }
    drop(solo);

    let bands = Tile::per_strip(open.frame()).div_ceil(rayon::current_num_threads());
    let zones = Zone::split(open, index, bands.max(FEWEST_BANDS))?;
    let mut floods: Vec<_> =
        zones.into_iter().map(|zone| Flood::<S>::new(obstacles, zone)).collect();
    settle(&mut floods, starts)?;

    let finishes: Result<Vec<_>, _> =
        floods.into_iter().map(|flood| flood.into_finish(starts)).collect();
    Ok(Patch::of_parts(finishes?.into_par_iter().map(|finish| finish()).collect()))
}

fn settle<S: Stencil>(
    floods: &mut [Flood<'_, '_, S>],
    mut starts: &[Pos],
) -> Result<(), OutOfMemory> {
    let mut mail = Vec::new();
    loop {
        let busy = floods.iter().filter(|flood| !flood.is_settled()).count();
        if busy == 0 && mail.is_empty() && starts.is_empty() {
            return Ok(());
        }
        let visits = if busy == floods.len() { LONG_ROUND } else { SHORT_ROUND };
        let advance = |flood: &mut Flood<'_, '_, S>| flood.advance(starts, &mail, visits);
        if busy > 1 {
            floods.par_iter_mut().try_for_each(advance)?;
        } else {
            floods.iter_mut().try_for_each(advance)?;
        }

        starts = &[];
        mail.clear();
        for flood in &mut *floods {
            memory::reserve(&mut mail, flood.outbox.len())?;
            mail.append(&mut flood.outbox);
        }
    }
}
