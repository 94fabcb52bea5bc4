//! The order in which a flood visits its tiles.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::tile::Tile;
use crate::memory::{self, OutOfMemory};

/// The tiles that wait for a visit, with their slots, in rounds.
///
/// A round finishes its strips, and goes through them in the order of memory, which the
/// processor can fetch ahead. The next strip is then reached along its whole side.
#[derive(Default)]
pub(super) struct Agenda {
    /// The last goes first.
    now: Vec<(Tile, u32)>,
    later: Vec<(Tile, u32)>,
}

impl Agenda {
    #[inline(always)]
    pub fn add(&mut self, tile: Tile, slot: usize, is_for_now: bool) -> Result<(), OutOfMemory> {
        memory::push(if is_for_now { &mut self.now } else { &mut self.later }, (tile, slot as u32))
    }

    /// The slot to visit next.
    #[inline(always)]
    pub fn take(&mut self) -> Option<usize> {
        if self.now.is_empty() && self.later.len() > 1 {
            self.start_round();
        }
        self.now.pop().or_else(|| self.later.pop()).map(|(_, slot)| slot as usize)
    }

    #[inline(never)]
    fn start_round(&mut self) {
        core::mem::swap(&mut self.now, &mut self.later);
        let place = |tile: Tile| u64::from(tile.strip) << 32 | u64::from(tile.band);
        self.now.sort_unstable_by_key(|&(tile, _)| Reverse(place(tile)));
    }

    #[cfg(feature = "rayon")]
    pub fn is_empty(&self) -> bool {
        self.now.is_empty() && self.later.is_empty()
    }
}
