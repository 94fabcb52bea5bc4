//! The order in which a flood visits its tiles.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::tile::Tile;
use crate::memory::{self, OutOfMemory};

/// The tiles that wait for a visit, in rounds.
///
/// A round finishes its strips, and goes through them in the order of memory, which the
/// processor can fetch ahead. The next strip is then reached along its whole side.
#[derive(Default)]
pub(super) struct Agenda {
    /// The last goes first.
    now: Vec<Tile>,
    later: Vec<Tile>,
}

impl Agenda {
    #[inline(always)]
    pub fn add(&mut self, tile: Tile, is_for_now: bool) -> Result<(), OutOfMemory> {
        memory::push(if is_for_now { &mut self.now } else { &mut self.later }, tile)
    }

    #[inline(always)]
    pub fn take(&mut self) -> Option<Tile> {
        if self.now.is_empty() {
            core::mem::swap(&mut self.now, &mut self.later);
            if self.now.len() > 1 {
                sort(&mut self.now);
            }
        }
        self.now.pop()
    }

    #[cfg(feature = "rayon")]
    pub fn is_empty(&self) -> bool {
        self.now.is_empty() && self.later.is_empty()
    }
}

#[inline(never)]
fn sort(tiles: &mut [Tile]) {
    tiles.sort_unstable_by_key(|tile| Reverse(u64::from(tile.strip) << 32 | u64::from(tile.band)));
}
