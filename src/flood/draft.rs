//! A move in the making.

use alloc::vec::Vec;

use super::patch::{Patch, Piece};
use super::tile::Tile;
use crate::memory::{self, OutOfMemory};
use crate::plane::{Frame, Plane};

/// For each tile of the board, its slot in the current [`Draft`].
///
/// An entry counts only if that slot holds this very tile, so entries left by
/// earlier moves do no harm and the index is never cleared. That keeps the cost
/// of a move independent of the size of the board.
#[derive(Clone)]
pub(crate) struct TileIndex(Vec<u32>);

impl TileIndex {
    pub fn new(frame: Frame) -> Result<Self, OutOfMemory> {
        let tiles = frame.strips() as u64 * Tile::per_strip(frame) as u64;
        memory::filled(tiles, 0).map(Self)
    }
}

/// A word for each line of each tile that a move has reached so far.
pub(super) struct Draft<'a> {
    frame: Frame,
    index: &'a mut [u32],
    /// Each slot's tile, and where its words start.
    slots: Vec<(Tile, usize)>,
    words: Vec<u64>,
}

impl<'a> Draft<'a> {
    pub fn new(frame: Frame, index: &'a mut TileIndex) -> Self {
        Self { frame, index: &mut index.0, slots: Vec::new(), words: Vec::new() }
    }

    #[inline(always)]
    pub fn find(&self, tile: Tile) -> Option<usize> {
        let slot = self.index[tile.number(self.frame)] as usize;
        self.slots.get(slot).is_some_and(|&(held, _)| held == tile).then_some(slot)
    }

    /// Gives a new tile the next slot, with all its words zero.
    #[inline(always)]
    pub fn add(&mut self, tile: Tile) -> Result<usize, OutOfMemory> {
        let (slot, start, len) = (self.slots.len(), self.words.len(), tile.len(self.frame));
        memory::reserve(&mut self.words, len)?;
        memory::push(&mut self.slots, (tile, start))?;
        self.words.resize(start + len, 0);
        self.index[tile.number(self.frame)] = slot as u32;
        Ok(slot)
    }

    #[inline(always)]
    pub fn slot_mut(&mut self, slot: usize) -> (Tile, &mut [u64]) {
        let (tile, start) = self.slots[slot];
        (tile, &mut self.words[start..][..tile.len(self.frame)])
    }

    /// Opens the drafted cells, and turns the draft into their record.
    ///
    /// `finish` has the last word on each slot: it must leave the cells to open.
    /// Each tile is finished, applied and packed while it is in the cache.
    #[inline(always)]
    pub fn commit(
        mut self,
        open: &mut Plane,
        mut finish: impl FnMut(usize, Tile, &mut [u64], &Plane),
    ) -> Result<Patch, OutOfMemory> {
        let mut pieces = memory::with_capacity(self.slots.len() as u64)?;
        let (mut packed, mut cell_count) = (0, 0);
        for (slot, &(tile, start)) in self.slots.iter().enumerate() {
            let masks = &mut self.words[start..][..tile.len(self.frame)];
            finish(slot, tile, masks, open);

            let Some(first) = masks.iter().position(|&mask| mask != 0) else { continue };
            let end = masks.len() - masks.iter().rev().take_while(|&&mask| mask == 0).count();
            let (first_line, len) = (tile.first_line() + first, end - first);
            let words = &mut open.strip_mut(tile.strip())[first_line..];
            for (word, mask) in words.iter_mut().zip(&masks[first..end]) {
                *word |= mask;
                cell_count += u64::from(mask.count_ones());
            }

            if start + first != packed {
                self.words.copy_within(start + first..start + end, packed);
            }
            packed += len;
            pieces.push(Piece { strip: tile.strip, first_line: first_line as u32, len: len as u8 });
        }
        self.words.truncate(packed);
        if self.words.capacity() > packed + 32 {
            self.words.shrink_to_fit();
        }
        Ok(Patch { pieces, words: self.words, cell_count })
    }
}
