//! The word-parallel flood: it visits tiles, and chooses a kernel for each visit.
//!
//! A flood passes through covered, unflagged blanks, and opens them and all that they touch. A
//! tile is visited only after a new cell of it is touched, so the time is linear in the cells.
//!
//! A large flood takes a new tile as part of a block. Closed cells can make narrow corridors, so
//! among those it needs a broad front for that. Every other visit is a scanline fill.

use super::Patch;
#[cfg(feature = "simd")]
use super::block::Block;
use super::front::{Front, TileNotes, Touch};
use super::tile::{Obstacles, Tile};
use super::tile_state::{Spill, TileState};
use super::transaction::{Slot, Transaction};
use super::vectors::vectorised;
use crate::geometry::Pos;
use crate::geometry::stencil::with_stencil;
use crate::memory::OutOfMemory;
use crate::plane::Span;
use crate::plane::bits::{ones, runs};

/// A tile is *new* while the flood has opened fewer of its cells than this.
const NEW: u16 = 512;

/// A flood over the tiles of one zone.
pub(super) struct Flood<'a> {
    pub front: Front<'a>,
    /// The flood is *large* once it has opened this many cells.
    large_at: u64,
    #[cfg(feature = "simd")]
    block: Block,
}

impl<'a> Flood<'a> {
    #[inline]
    pub fn new(transaction: Transaction<'a, TileNotes>) -> Self {
        let Obstacles { layout, is_untouched, .. } = transaction.obstacles;
        let (mines, area) = (layout.mine_count(), layout.size().area());
        let large_at = match 200 * mines / area {
            // Below 8.5% mines, the first flood of a small board is likely to take most of it.
            ..=16 if is_untouched && area <= 1 << 16 => 0,
            ..21 => 1024,
            // From 10.5% on, most openings end before a block has repaid its loading.
            _ => 8192,
        };
        Self {
            large_at,
            front: Front::new(transaction),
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
        while let Some(slot) = (tiles > 0).then(|| self.front.next_slot()).flatten() {
            tiles = tiles.saturating_sub(self.visit(slot, &mut spare, &mut sides)?);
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
        let transaction = &mut self.front.transaction;
        let Slot { tile, notes, opened, .. } = transaction.slots[slot];
        let TileNotes { touched, cache_entry: mut entry } = notes;
        if entry.is_none() {
            // A block may have taken the tile since it was touched.
            if touched.lines == 0 {
                return Ok(0);
            }
            let is_new = transaction.cell_count >= self.large_at && opened < NEW;
            let has_blocks = vectorised!(transaction.vectors, _ => true, else false);
            #[cfg(feature = "simd")]
            if is_new && has_blocks && (transaction.is_free(slot) || touched.is_broad()) {
                return self.block.flood(tile, &mut self.front);
            }
            // A corridor comes back to its tiles again and again, so they are cached.
            entry = is_new.then(|| self.front.free_entry()).transpose()?;
            let Front { transaction, cache, .. } = &mut self.front;
            transaction.slots[slot].notes = TileNotes { cache_entry: entry, ..Default::default() };
            let state = entry.map_or(&mut *spare, |entry| &mut cache[usize::from(entry)]);
            state.load(transaction, slot, touched);
        }
        let state = entry.map_or(&mut *spare, |entry| &mut self.front.cache[usize::from(entry)]);
        if state.seeds.lines == 0 {
            return Ok(1);
        }
        let frame = self.front.transaction.zone.frame;
        let spill = with_stencil!(frame, S => state.fill::<S>(frame.strip_mask(tile.strip())));
        if entry.is_none() {
            spare.open(&mut self.front.transaction);
        }
        self.pass_on(tile, spill, entry, spare, sides).map(|()| 1)
    }

    /// Touches what a fill has reached outside its tile. The state is in the cache at `entry`, or
    /// else is `spare`. It is looked up after each touch, since a touch borrows the cache.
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
        for end in ones(ends).map(|end| end as isize) {
            let by = end - reach + if end < reach { 0 } else { len };
            let Some(line) = frame.axes()[0].step(top, by) else { continue };
            let state = entry.map_or(spare, |entry| &self.front.cache[usize::from(entry)]);
            let Span(words) = with_stencil!(frame, S => state.near::<S>(by));
            for (strip, cells) in strips.into_iter().zip(words) {
                self.front.touch_columns(strip, line, &[cells], cells)?;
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
}
