//! A transaction opens cells in the plane, and can still take them back.
//!
//! A cell is *closed* if the move may not open it: a hole, a flag, or a cell that was open before.

use alloc::vec::Vec;
use core::ops::Range;

use super::patch::{Patch, Piece};
use super::tile::{Obstacles, Tile};
use super::vectors::{Vectors, vectorised};
use super::zone::Zone;
use crate::memory::{self, OutOfMemory};

/// The tiles that a move has reached, each in a *slot* with a `T` for the strategy's own use.
///
/// A transaction that is dropped covers its cells again, so a move that fails leaves no trace.
pub(super) struct Transaction<'a, T> {
    pub obstacles: Obstacles<'a>,
    pub zone: Zone<'a>,
    pub vectors: Vectors,
    pub slots: Vec<Slot<T>>,
    /// The closed cells of each tile that had an open cell or a flag.
    closed: Vec<u64>,
    pub cell_count: u64,
}

pub(super) struct Slot<T> {
    pub tile: Tile,
    pub notes: T,
    /// Where its closed cells start in the transaction, or [`FRESH`]. The size limit keeps that small.
    start: u32,
    /// The lines in which cells may have opened.
    changed: Range<u8>,
    /// How many cells the move has opened in it.
    pub opened: u16,
}

/// Marks a tile that had no open cell and no flag. Its closed cells are its holes.
const FRESH: u32 = u32::MAX;

/// Some cells of a tile, told roughly: each lies in one of these lines and one of these columns.
#[derive(Clone, Copy, Default)]
pub(super) struct LinesAndColumns {
    pub lines: u64,
    pub columns: u64,
}

impl LinesAndColumns {
    /// Whether they are more than a corridor or two would give.
    pub const fn is_broad(self) -> bool {
        self.lines.count_ones() + self.columns.count_ones() >= 12
    }
}

impl<T> Slot<T> {
    #[inline(always)]
    fn closed<'a>(&self, len: usize, stored: &'a [u64], obstacles: Obstacles<'a>) -> &'a [u64] {
        match self.start {
            FRESH => self.tile.words(obstacles.layout.shape().holes(), len),
            start => &stored[start as usize..][..len],
        }
    }
}

impl<'a, T: Default> Transaction<'a, T> {
    #[inline]
    pub fn new(obstacles: Obstacles<'a>, zone: Zone<'a>, vectors: Vectors) -> Self {
        Self { obstacles, zone, vectors, slots: Vec::new(), closed: Vec::new(), cell_count: 0 }
    }

    #[inline(always)]
    pub fn find(&mut self, tile: Tile) -> Option<usize> {
        let slot = *self.zone.entry(tile)? as usize;
        (self.slots.get(slot)?.tile == tile).then_some(slot)
    }

    /// The slot of a tile of the zone. A tile gets one when it is first asked for.
    #[inline(always)]
    pub fn slot(&mut self, tile: Tile) -> Result<usize, OutOfMemory> {
        self.find(tile).map_or_else(|| self.add(tile), Ok)
    }

    #[inline(never)]
    fn add(&mut self, tile: Tile) -> Result<usize, OutOfMemory> {
        let (Obstacles { layout, flags, is_untouched }, mut start) = (self.obstacles, FRESH);
        if !is_untouched || flags.is_some() {
            let (len, open) = (tile.len(self.zone.frame), self.zone.open_words(tile));
            let marked = open.iter().zip(tile.words(flags, len)).map(|(open, flags)| open | flags);
            if marked.clone().fold(0, |any, word| any | word) != 0 {
                let holes = tile.words(layout.shape().holes(), len);
                start = self.closed.len() as u32;
                memory::reserve(&mut self.closed, len)?;
                self.closed.extend(marked.zip(holes).map(|(marked, holes)| marked | holes));
            }
        }
        let (slot, changed) = (self.slots.len(), Range { start: 64, end: 0 });
        memory::push(
            &mut self.slots,
            Slot { tile, notes: T::default(), start, changed, opened: 0 },
        )?;
        self.zone.entry(tile).into_iter().for_each(|entry| *entry = slot as u32);
        Ok(slot)
    }

    /// The closed cells of a slot, a word for each line of its tile.
    #[inline(always)]
    pub fn closed(&self, slot: usize) -> &[u64] {
        let slot = &self.slots[slot];
        slot.closed(slot.tile.len(self.zone.frame), &self.closed, self.obstacles)
    }

    /// Whether the tile of a slot has all 64 lines, and no closed cell.
    pub fn is_free(&self, slot: usize) -> bool {
        let Slot { tile, start, .. } = self.slots[slot];
        start == FRESH
            && tile.len(self.zone.frame) == 64
            && !self.obstacles.layout.shape().has_holes()
    }

    /// Opens all of a tile that is [free](Self::is_free), and forgets its notes.
    pub fn fill(&mut self, slot: usize) {
        let slot = &mut self.slots[slot];
        self.zone.open_words_mut(slot.tile).fill(u64::MAX);
        self.cell_count += u64::from(Tile::CELLS - slot.opened);
        (slot.opened, slot.changed, slot.notes) = (Tile::CELLS, 0..64, T::default());
    }

    /// Opens those of `cells` that are not closed, a word for each line of the tile from `first`
    /// on. Tells where that opened any.
    #[inline(always)]
    pub fn open(&mut self, slot: usize, first: usize, cells: &[u64]) -> LinesAndColumns {
        let (slot, end) = (&mut self.slots[slot], first + cells.len());
        let on_board = self.zone.frame.strip_mask(slot.tile.strip());
        let open = self.zone.open_words_mut(slot.tile);
        let closed = slot.closed(open.len(), &self.closed, self.obstacles);
        let (mut count, mut new) = (0, LinesAndColumns::default());
        let words = open[first..end].iter_mut().zip(&closed[first..end]).zip(cells);
        for (i, ((open, closed), cells)) in words.enumerate() {
            let cells = cells & on_board & !(*open | closed);
            *open |= cells;
            count += u64::from(cells.count_ones());
            new.lines |= u64::from(cells != 0) << (i % 64);
            new.columns |= cells;
        }
        if count > 0 {
            slot.changed = slot.changed.start.min(first as u8)..slot.changed.end.max(end as u8);
            self.cell_count += count;
            slot.opened += count as u16;
        }
        LinesAndColumns { lines: new.lines << first, ..new }
    }

    /// Does as [`open`](Self::open) with vector instructions, and does not tell where cells opened.
    #[inline(never)]
    pub fn open_all(&mut self, slot: usize, first: usize, cells: &[u64]) {
        // The loop needs no remainder where it is compiled for a whole tile.
        vectorised!(self.vectors, _ => match cells.first_chunk::<64>() {
            Some(cells) => _ = self.open(slot, 0, cells),
            None => _ = self.open(slot, first, cells),
        });
    }

    /// The record of the cells that have opened. They stay open only if the slots are then cleared.
    pub fn patch(&mut self) -> Result<Patch, OutOfMemory> {
        let slots = self.slots.iter().filter(|slot| !slot.changed.is_empty());
        let lines = slots.clone().map(|slot| slot.changed.len()).sum();
        let mut patch = Patch::with_room(slots.clone().count(), lines, self.cell_count)?;
        let lines = |slot: &Slot<T>| slot.changed.start.into()..slot.changed.end.into();
        for slot in slots.clone().filter(|slot| slot.start != FRESH) {
            let (open, closed) =
                (self.zone.open_words(slot.tile), &self.closed[slot.start as usize..]);
            let masks = lines(slot).map(|line: usize| open[line] & !closed[line]);
            patch.add(Piece::new(slot.tile, lines(slot)), masks);
        }
        for slot in slots.filter(|slot| slot.start == FRESH) {
            patch.add(Piece::new(slot.tile, lines(slot)), []);
        }
        Ok(patch)
    }

    pub fn finish(&mut self) -> Result<Patch, OutOfMemory> {
        self.patch().inspect(|_| self.slots.clear())
    }
}

impl<T> Drop for Transaction<'_, T> {
    fn drop(&mut self) {
        for slot in &self.slots {
            let open = self.zone.open_words_mut(slot.tile);
            let closed = slot.closed(open.len(), &self.closed, self.obstacles);
            open.iter_mut().zip(closed).for_each(|(open, closed)| *open &= closed);
        }
    }
}
