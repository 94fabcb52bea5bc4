//! The word-parallel flood: it visits tiles, and chooses a kernel for each visit.
//!
//! A flood passes through covered, unflagged blanks, and opens them and all that they touch. A
//! tile is visited only after a new cell of it is touched, so the time is linear in the cells.

use core::mem;

use super::Patch;
#[cfg(feature = "simd")]
use super::block::Block;
use super::front::{Front, TileNotes, Touch};
use super::tile::Tile;
use super::tile_state::{Spill, TileState};
use super::transaction::{LinesAndColumns, Transaction};
use crate::geometry::Pos;
use crate::geometry::stencil::with_stencil;
use crate::memory::OutOfMemory;
use crate::plane::Span;
use crate::plane::bits::runs;

/// A corridor comes back to its tiles again and again, so they are cached from this visit on.
const FIRST_CACHED_VISIT: u8 = 3;
/// Blocks are used only after one chase has opened this share of a tile, in percent.
const BROAD_FLOOD: u64 = 33;
/// A block takes over where the lines and the columns with touched cells are this many together.
const BROAD_ENTRY: u32 = 12;

/// A flood over the tiles of one zone.
pub(super) struct Flood<'a> {
    pub front: Front<'a>,
    is_broad: bool,
    #[cfg(feature = "simd")]
    block: Block,
}

impl<'a> Flood<'a> {
    #[inline]
    pub fn new(transaction: Transaction<'a, TileNotes>) -> Self {
        Self {
            front: Front::new(transaction),
            is_broad: false,
            #[cfg(feature = "simd")]
            block: Block::default(),
        }
    }

    /// Takes in the starts and touches that fall in its zone, then floods about so many `tiles`.
    pub fn advance(
        &mut self,
        starts: &[Pos],
        inbox: &[Touch],
        mut tiles: usize,
    ) -> Result<(), OutOfMemory> {
        let frame = self.front.transaction.zone.frame;
        let starts = starts.iter().filter_map(|&pos| frame.spot(pos).ok());
        let starts = starts.map(|spot| Touch { spot, cells: 1 << spot.bit });
        for Touch { spot, cells } in starts.chain(inbox.iter().copied()) {
            if self.front.transaction.zone.lines.contains(&spot.line) {
                self.front.touch(spot.strip, spot.line, &[cells])?;
            }
        }
        let (mut spare, mut sides) = (TileState::EMPTY, [[0; 64]; 3]);
        while tiles > 0
            && let Some(entry) = self.front.queue.pop()
        {
            tiles =
                tiles.saturating_sub(self.visit(entry as u32 as usize, &mut spare, &mut sides)?);
        }
        Ok(())
    }

    /// The record of a flood that has settled everywhere, as from [`Transaction::patch`].
    pub fn patch(&mut self) -> Result<Patch, OutOfMemory> {
        self.front.cache.iter().for_each(|state| state.open(&mut self.front.transaction));
        self.front.transaction.patch()
    }

    pub fn finish(&mut self) -> Result<Patch, OutOfMemory> {
        self.patch().inspect(|_| self.front.transaction.slots.clear())
    }

    /// Goes on from the touched cells of a slot, and gives the number of tiles that this flooded.
    #[inline(always)]
    fn visit(
        &mut self,
        slot: usize,
        spare: &mut TileState,
        sides: &mut [[u64; 64]; 3],
    ) -> Result<usize, OutOfMemory> {
        let (frame, tile) =
            (self.front.transaction.zone.frame, self.front.transaction.slots[slot].tile);
        let TileNotes { touched, visits, was_swept, cache_entry } =
            self.front.transaction.slots[slot].notes;
        let entry = match cache_entry {
            Some(entry) => Some(entry),
            // A block has taken the tile since it was touched.
            None if touched.lines == 0 => return Ok(0),
            #[cfg(feature = "simd")]
            None if self.is_broad && !was_swept && is_broad_entry(touched) => {
                return self.block.flood(tile, &mut self.front);
            }
            None => self.load(slot, visits.saturating_add(1), spare)?,
        };
        let state = entry.map_or(&mut *spare, |entry| &mut self.front.cache[usize::from(entry)]);
        if state.seeds.lines == 0 {
            return Ok(1);
        }
        let on_board = frame.strip_mask(tile.strip());
        let spill = with_stencil!(frame, S => state.fill::<S>(on_board));
        if entry.is_none() {
            let before = self.front.transaction.cell_count;
            spare.open(&mut self.front.transaction);
            let area = (tile.len(frame) * frame.strip_width(tile.strip())) as u64;
            self.is_broad |=
                (self.front.transaction.cell_count - before) * 100 >= area * BROAD_FLOOD;
        }
        self.pass_on(tile, spill, entry, spare, sides).map(|()| 1)
    }

    /// Touches what a chase has reached outside its tile. The state is in the cache at `entry`,
    /// or else is `spare`, and is looked up after each touch, since a touch borrows the cache.
    #[inline(always)]
    fn pass_on(
        &mut self,
        tile: Tile,
        Spill { ends, sides }: Spill,
        entry: Option<u16>,
        spare: &TileState,
        words: &mut [[u64; 64]; 3],
    ) -> Result<(), OutOfMemory> {
        let (frame, top) = (self.front.transaction.zone.frame, tile.first_line());
        let strips = [-1, 0, 1].map(|by| tile.strip() as isize + by);
        let (reach, len) = (frame.topology.reach() as isize, tile.len(frame) as isize);
        for (first, _) in [-reach, len].into_iter().zip(ends).filter(|&(_, spills)| spills) {
            for by in first..first + reach {
                let Some(line) = frame.axes()[0].step(top, by) else { continue };
                let state = entry.map_or(spare, |entry| &self.front.cache[usize::from(entry)]);
                let Span(words) = with_stencil!(frame, S => state.near::<S>(by));
                for (strip, cells) in strips.into_iter().zip(words) {
                    self.front.touch_columns(strip, line, &[cells], cells)?;
                }
            }
        }
        for (first, len) in runs(sides) {
            let (first, len) = (first as usize, len as usize);
            let state = entry.map_or(spare, |entry| &self.front.cache[usize::from(entry)]);
            let ([before, own, after], mut columns) = (&mut *words, Span::of(0));
            with_stencil!(frame, S => for line in (first..first + len).map(|line| line % 64) {
                let cells = state.near::<S>(line as isize);
                (Span([before[line], own[line], after[line]]), columns) = (cells, columns | cells);
            });
            // In the tile's own word, only what lies past a joined edge is outside the tile.
            columns.0[1] &= !frame.strip_mask(tile.strip());
            for i in 0..3 {
                let cells = &words[i][first..][..len];
                self.front.touch_columns(strips[i], top + first, cells, columns.0[i])?;
            }
        }
        Ok(())
    }

    /// Loads the state of a slot into the cache, whose entry it gives, or else into `spare`.
    #[inline(never)]
    fn load(
        &mut self,
        slot: usize,
        visits: u8,
        spare: &mut TileState,
    ) -> Result<Option<u16>, OutOfMemory> {
        let touched = mem::take(&mut self.front.transaction.slots[slot].notes.touched);
        // A corridor that has come back to one tile is likely to come back to the next.
        let is_corridor =
            !self.is_broad && !self.front.cache.is_empty() && !is_broad_entry(touched);
        let is_cached = visits >= FIRST_CACHED_VISIT || is_corridor;
        let entry = is_cached.then(|| self.front.free_entry()).transpose()?;
        let notes = &mut self.front.transaction.slots[slot].notes;
        (notes.visits, notes.cache_entry) = (visits, entry);
        let state = entry.map_or(spare, |entry| &mut self.front.cache[usize::from(entry)]);
        state.load(&self.front.transaction, slot, touched);
        Ok(entry)
    }
}

#[inline]
fn is_broad_entry(touched: LinesAndColumns) -> bool {
    touched.lines.count_ones() + touched.columns.count_ones() >= BROAD_ENTRY
}
