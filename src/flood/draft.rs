//! A move in the making.

use alloc::vec::Vec;
use core::mem;

use super::patch::Patch;
use super::tile::Tile;
use super::zone::Zone;
use crate::memory::{self, OutOfMemory};
use crate::plane::{Frame, NO_BITS};

/// Working space for each tile that a move has reached: a word for each line.
///
/// A tile with no open cell is *fresh*, and lends its own words of the plane. A
/// draft that is dropped clears them again, so a move that fails leaves no trace.
pub(super) struct Draft<'a> {
    zone: Zone<'a>,
    is_all_fresh: bool,
    /// Each slot's tile and, unless it is fresh, where its words start. The size limit keeps
    /// that below 2³².
    slots: Vec<(Tile, Option<u32>)>,
    words: Vec<u64>,
    /// The lines of all fresh tiles together.
    fresh_lines: usize,
}

/// One tile of a draft.
pub(super) struct Slot<'a> {
    pub tile: Tile,
    pub words: &'a mut [u64],
    /// The cells that were open before the move.
    pub open: &'a [u64],
}

/// A draft with all the memory that its record needs: nothing can fail any more.
pub(super) struct Ready<'a> {
    draft: Draft<'a>,
    patch: Patch,
}

impl<'a> Draft<'a> {
    pub fn new(zone: Zone<'a>, is_all_fresh: bool) -> Self {
        Self { zone, is_all_fresh, slots: Vec::new(), words: Vec::new(), fresh_lines: 0 }
    }

    #[inline(always)]
    pub fn frame(&self) -> Frame {
        self.zone.frame
    }

    #[inline(always)]
    pub fn covers(&mut self, tile: Tile) -> bool {
        self.zone.entry(tile).is_some()
    }

    #[inline(always)]
    pub fn find(&mut self, tile: Tile) -> Option<usize> {
        let slot = *self.zone.entry(tile)? as usize;
        self.slots.get(slot).is_some_and(|&(held, _)| held == tile).then_some(slot)
    }

    /// Gives a new tile of the zone the next slot, with all its words zero.
    #[inline(always)]
    pub fn add(&mut self, tile: Tile) -> Result<usize, OutOfMemory> {
        let (slot, start) = (self.slots.len(), self.words.len());
        let open = self.zone.open_words(tile);
        let is_fresh = self.is_all_fresh || open.iter().fold(0, |any, word| any | word) == 0;
        if is_fresh {
            self.fresh_lines += open.len();
        } else {
            memory::reserve(&mut self.words, open.len())?;
            self.words.resize(start + open.len(), 0);
        }
        memory::push(&mut self.slots, (tile, (!is_fresh).then_some(start as u32)))?;
        if let Some(entry) = self.zone.entry(tile) {
            *entry = slot as u32;
        }
        Ok(slot)
    }

    #[inline(always)]
    pub fn tile(&self, slot: usize) -> Tile {
        self.slots[slot].0
    }

    #[inline(always)]
    pub fn slot(&mut self, slot: usize) -> Slot<'_> {
        let (tile, start) = self.slots[slot];
        let open = self.zone.open_words(tile);
        match start {
            Some(start) => {
                Slot { tile, words: &mut self.words[start as usize..][..open.len()], open }
            }
            None => Slot { tile, open: &NO_BITS[..open.len()], words: open },
        }
    }

    pub fn make_ready(self) -> Result<Ready<'a>, OutOfMemory> {
        let fresh = self.slots.iter().filter(|(_, start)| start.is_none()).count();
        let patch = Patch::with_room(self.slots.len() - fresh, fresh, self.fresh_lines)?;
        Ok(Ready { draft: self, patch })
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        for &(tile, start) in &self.slots {
            if start.is_none() {
                self.zone.open_words(tile).fill(0);
            }
        }
    }
}

impl Ready<'_> {
    /// Opens the drafted cells, and turns the draft into their record.
    ///
    /// `finish` has the last word on each slot: it must leave the cells to open.
    /// Each tile is finished, applied and recorded while it is in the cache.
    #[inline(always)]
    pub fn commit(self, mut finish: impl FnMut(usize, Slot<'_>)) -> Patch {
        let Self { mut draft, mut patch } = self;
        let mut packed = 0;
        for slot in 0..draft.slots.len() {
            finish(slot, draft.slot(slot));
            let start = draft.slots[slot].1;
            let Slot { tile, words: masks, .. } = draft.slot(slot);
            let lines = patch.note(tile, masks, start.is_none());
            let Some(start) = start.map(|start| start as usize) else { continue };
            for (word, mask) in draft.zone.open_words(tile).iter_mut().zip(&draft.words[start..]) {
                *word |= mask;
            }
            draft.words.copy_within(start + lines.start..start + lines.end, packed);
            packed += lines.len();
        }

        draft.slots.clear();
        draft.words.truncate(packed);
        patch.keep(mem::take(&mut draft.words));
        patch
    }
}
