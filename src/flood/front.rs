//! The front of a flood: the cells that it has reached, and has yet to go on from.
//!
//! A kernel floods its tiles as far as they go, and *touches* the cells that this reaches outside
//! them. Those are opened, and their tile waits for a visit, which goes on from their blanks.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use super::tile::{BLOCK_STRIPS, Tile};
use super::tile_state::TileState;
use super::transaction::{LinesAndColumns, Transaction};
use super::vectors::vectorised;
use crate::memory::{self, OutOfMemory};
use crate::plane::Spot;
use crate::plane::bits::ones;

/// The cache has room for the tiles along the edge of a board of 8192×8192. In the unit tests
/// it is tiny, so that tiles leave it and return.
const CACHED_TILES: usize = if cfg!(test) { 4 } else { 512 };

/// What a flood remembers of a tile.
#[derive(Clone, Copy, Default)]
pub(super) struct TileNotes {
    /// The cells that touches have opened since the last visit.
    pub touched: LinesAndColumns,
    /// Where its state is cached. If it is, touches go to the state instead of the plane.
    pub cache_entry: Option<u16>,
}

/// Touched cells of the word that holds `spot`.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub spot: Spot,
    pub cells: u64,
}

pub(super) struct Front<'a> {
    pub transaction: Transaction<'a, TileNotes>,
    /// The slots that wait for this round and for the next, each in the low half of a word, under
    /// its priority.
    pub queues: [BinaryHeap<u64>; 2],
    /// The column of blocks that the round has reached.
    column: u32,
    pub cache: Vec<TileState>,
    oldest_entry: usize,
    /// Touches on tiles outside the transaction's zone.
    pub outbox: Vec<Touch>,
}

impl<'a> Front<'a> {
    #[inline]
    pub fn new(transaction: Transaction<'a, TileNotes>) -> Self {
        let (queues, column, cache, outbox) = Default::default();
        Self { transaction, queues, column, cache, oldest_entry: 0, outbox }
    }

    /// Puts a tile on a queue. A round takes the columns of blocks from left to right, and each from
    /// the top. That is the order of memory, and it lets the flood enter most blocks along two whole
    /// sides. What turns back to the left waits for the next round, and gathers meanwhile.
    #[inline]
    fn enqueue(&mut self, tile: Tile, slot: usize) -> Result<(), OutOfMemory> {
        let bands = self.transaction.zone.frame.lines.div_ceil(64) as u32;
        let place = tile.strip / BLOCK_STRIPS * bands + tile.band;
        // A corridor has only one tile waiting, and needs no rounds.
        let waits = tile.strip / BLOCK_STRIPS < self.column && !self.queues[0].is_empty();
        let queue = &mut self.queues[usize::from(waits)];
        queue.try_reserve(1).map_err(|_| OutOfMemory::for_items::<u64>(queue.len() as u64))?;
        queue.push(u64::from(!place) << 32 | slot as u64);
        Ok(())
    }

    #[inline]
    pub fn next_slot(&mut self) -> Option<usize> {
        if self.queues[0].is_empty() {
            self.queues.swap(0, 1);
        }
        let slot = self.queues[0].pop()? as u32 as usize;
        self.column = self.transaction.slots[slot].tile.strip / BLOCK_STRIPS;
        Some(slot)
    }

    /// Touches words of one tile from `line` on, whose cells all lie in `columns`. The strip may
    /// be one beside the board: what lies past a joined edge comes in at the other side.
    #[inline(always)]
    pub fn touch_columns(
        &mut self,
        strip: isize,
        line: usize,
        cells: &[u64],
        columns: u64,
    ) -> Result<(), OutOfMemory> {
        match strip as usize {
            _ if columns == 0 => Ok(()),
            strip if strip < self.transaction.zone.frame.width / 64 => {
                self.touch(strip, line, cells)
            }
            _ => self.touch_at_edge(strip, line, cells, columns),
        }
    }

    #[inline(never)]
    fn touch_at_edge(
        &mut self,
        strip: isize,
        line: usize,
        cells: &[u64],
        columns: u64,
    ) -> Result<(), OutOfMemory> {
        let frame = self.transaction.zone.frame;
        let is_on_board = (strip as usize) < frame.strips();
        let on_board = if is_on_board { frame.strip_mask(strip as usize) } else { 0 };
        if columns & on_board != 0 {
            self.touch(strip as usize, line, cells)?;
        }
        let wrapped = if frame.axes()[1].wraps { columns & !on_board } else { 0 };
        ones(wrapped).try_for_each(|bit| {
            let along = (strip as i64 * 64 + i64::from(bit)).rem_euclid(frame.width as i64);
            let (to, mut moved) = (Spot::new(line, along as usize), [0; 64]);
            for (moved, cells) in moved.iter_mut().zip(cells) {
                *moved = (cells >> bit & 1) << to.bit;
            }
            self.touch(to.strip, line, &moved[..cells.len()])
        })
    }

    /// Touches words of one tile of the board, from `line` on.
    #[inline(always)]
    pub fn touch(&mut self, strip: usize, line: usize, cells: &[u64]) -> Result<(), OutOfMemory> {
        let tile = Tile::holding(strip, line);
        if let Some(slot) = self.transaction.find(tile)
            && let Some(entry) = self.transaction.slots[slot].notes.cache_entry
        {
            let wakes = self.cache[usize::from(entry)].touch(line % 64, cells);
            return if wakes { self.enqueue(tile, slot) } else { Ok(()) };
        }
        self.touch_in_plane(tile, line, cells)
    }

    #[inline(never)]
    fn touch_in_plane(
        &mut self,
        tile: Tile,
        line: usize,
        cells: &[u64],
    ) -> Result<(), OutOfMemory> {
        if !self.transaction.zone.lines.contains(&line) {
            return cells.iter().zip(line..).try_for_each(|(&cells, line)| {
                let spot = Spot { strip: tile.strip(), line, bit: 0 };
                memory::push(&mut self.outbox, Touch { spot, cells })
            });
        }
        let slot = self.transaction.slot(tile)?;
        let transaction = &mut self.transaction;
        let new = match cells {
            _ if transaction.slots[slot].opened == Tile::CELLS => return Ok(()),
            &[cells] => transaction.open(slot, line % 64, &[cells]),
            _ => vectorised!(transaction.vectors, _ => transaction.open(slot, line % 64, cells)),
        };
        let touched = &mut self.transaction.slots[slot].notes.touched;
        let wakes = touched.lines == 0 && new.lines != 0;
        touched.lines |= new.lines;
        touched.columns |= new.columns;
        if wakes { self.enqueue(tile, slot) } else { Ok(()) }
    }

    /// A free entry of the cache. Once the cache is full, its oldest state is opened and leaves.
    pub fn free_entry(&mut self) -> Result<u16, OutOfMemory> {
        if self.cache.len() < CACHED_TILES {
            memory::push(&mut self.cache, TileState::EMPTY)?;
            return Ok(self.cache.len() as u16 - 1);
        }
        let (entry, oldest) = (self.oldest_entry, &self.cache[self.oldest_entry]);
        oldest.open(&mut self.transaction);
        let notes = &mut self.transaction.slots[oldest.slot].notes;
        notes.touched = LinesAndColumns { lines: oldest.seeds.lines, columns: u64::MAX };
        (notes.cache_entry, self.oldest_entry) = (None, (entry + 1) % CACHED_TILES);
        Ok(entry as u16)
    }
}
