//! The word-parallel flood: a worklist of tiles.
//!
//! A flood passes through covered, unflagged blanks, and opens them and all
//! that they touch. A tile's passable cells are found when the flood first
//! touches it. A visit floods the tile as far as it goes and touches the tiles
//! around it. A tile is queued only when a touch meets a dry cell, so every
//! visit floods at least one, and the time is linear in the cells opened.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use fearless_simd::{Level, Simd, dispatch};

use super::settle::Seeds;
use super::tile::{Rim, Tile, TileWords};
use super::{Draft, Patch, Terrain};
use crate::geometry::Pos;
use crate::memory::{self, OutOfMemory};
use crate::plane::bits::widen;
use crate::plane::{NO_BITS, Plane};

pub(super) fn flood(
    starts: &[Pos],
    terrain: Terrain<'_>,
    open: &mut Plane,
    draft: Draft<'_>,
) -> Result<Patch, OutOfMemory> {
    let level = Level::try_detect().unwrap_or(Level::baseline());
    flood_at(level, starts, terrain, open, draft)
}

/// [`flood`] with the instruction set of `level`.
fn flood_at(
    level: Level,
    starts: &[Pos],
    terrain: Terrain<'_>,
    open: &mut Plane,
    draft: Draft<'_>,
) -> Result<Patch, OutOfMemory> {
    dispatch!(level, simd => flood_with(simd, starts, terrain, open, draft))
}

#[inline(always)]
fn flood_with<S: Simd>(
    simd: S,
    starts: &[Pos],
    terrain: Terrain<'_>,
    open: &mut Plane,
    draft: Draft<'_>,
) -> Result<Patch, OutOfMemory> {
    let frame = open.frame();
    let starts = starts.iter().filter_map(|&pos| frame.spot(pos).ok());
    let mut flood = Flood { terrain, open, draft, shores: Vec::new(), queue: VecDeque::new() };
    let mut seeds = Seeds::new();

    let mut waiting = starts.clone();
    loop {
        let slot = if let Some(slot) = flood.queue.pop_front() {
            slot as usize
        } else if let Some(start) = waiting.next() {
            let slot = flood.slot(Tile::holding(start))?;
            let line = start.line % 64;
            seeds.add(line, flood.draft.slot_mut(slot).1[line] & 1 << start.bit);
            slot
        } else {
            break;
        };
        flood.visit(simd, slot, &mut seeds)?;
    }

    let Flood { draft, shores, .. } = flood;
    let mut flooded = NO_BITS;
    draft.commit(
        open,
        #[inline(always)]
        |slot, tile, words, open| {
            let planes = TileWords::new(tile, words.len(), terrain, open);
            planes.dry_to_opened(words, shores[slot].touched, &mut flooded);
            // A start that is no blank was never flooded, but opens all the same.
            for start in starts.clone().filter(|&start| Tile::holding(start) == tile) {
                words[start.line % 64] |= 1 << start.bit;
            }
        },
    )
}

/// What a tile's neighbours need to know of it, without reading its words.
#[derive(Clone, Copy)]
struct Shore {
    dry: Rim,
    /// The cells next to a flooded cell of another tile.
    touched: Rim,
}

impl Shore {
    /// Where the flood has yet to enter. A tile is queued while this is not empty.
    #[inline(always)]
    fn entry(self) -> Rim {
        self.dry.zip(self.touched, |dry, touched| dry & touched)
    }
}

struct Flood<'a, 'd> {
    terrain: Terrain<'a>,
    open: &'a Plane,
    /// The dry cells of each tile.
    draft: Draft<'d>,
    /// One for each slot of the draft.
    shores: Vec<Shore>,
    queue: VecDeque<u32>,
}

impl Flood<'_, '_> {
    #[inline(always)]
    fn visit<S: Simd>(
        &mut self,
        simd: S,
        slot: usize,
        seeds: &mut Seeds,
    ) -> Result<(), OutOfMemory> {
        let shore = &mut self.shores[slot];
        let (tile, dry) = self.draft.slot_mut(slot);
        seeds.settle(simd, shore.entry(), dry);
        let still_dry = Rim::of(dry);
        let Rim { top, bottom, left, right } = shore.dry.zip(still_dry, |was, is| was ^ is);
        shore.dry = still_dry;

        let none = Rim::default();
        let touches = [
            (0, -1, Rim { bottom: widen(top), ..none }),
            (0, 1, Rim { top: widen(bottom), ..none }),
            (-1, -1, Rim { bottom: top << 63, ..none }),
            (-1, 0, Rim { right: widen(left), ..none }),
            (-1, 1, Rim { top: bottom << 63, ..none }),
            (1, -1, Rim { bottom: top >> 63, ..none }),
            (1, 0, Rim { left: widen(right), ..none }),
            (1, 1, Rim { top: bottom >> 63, ..none }),
        ];
        let mut sides = 0;
        for (i, (_, _, cells)) in touches.iter().enumerate() {
            sides |= u64::from(!cells.is_empty()) << i;
        }
        for side in crate::plane::bits::ones(sides) {
            let (strips, bands, cells) = touches[side as usize];
            if let Some(neighbour) = tile.step(strips, bands, self.open.frame()) {
                self.touch(neighbour, cells, strips == 0)?;
            }
        }
        Ok(())
    }

    /// Notes that `cells` of `tile` are next to the flood, and queues the tile
    /// if that lets the flood in.
    ///
    /// Tiles of the same strip go first. The flood then runs through memory in
    /// order, and reaches the next strip along its whole side: a broad front.
    #[inline(always)]
    fn touch(&mut self, tile: Tile, cells: Rim, same_strip: bool) -> Result<(), OutOfMemory> {
        let slot = self.slot(tile)?;
        let shore = &mut self.shores[slot];
        let was_queued = !shore.entry().is_empty();
        shore.touched = shore.touched.zip(cells, |old, new| old | new);
        if !was_queued && !shore.entry().is_empty() {
            memory::reserve_queue(&mut self.queue, 1)?;
            if same_strip {
                self.queue.push_front(slot as u32);
            } else {
                self.queue.push_back(slot as u32);
            }
        }
        Ok(())
    }

    /// The slot of `tile`, which is set up if the flood has not been there.
    #[inline(always)]
    fn slot(&mut self, tile: Tile) -> Result<usize, OutOfMemory> {
        if let Some(slot) = self.draft.find(tile) {
            return Ok(slot);
        }
        let slot = self.draft.add(tile)?;
        let dry = self.draft.slot_mut(slot).1;
        TileWords::new(tile, dry.len(), self.terrain, self.open).write_passable(dry);
        memory::push(&mut self.shores, Shore { dry: Rim::of(dry), touched: Rim::default() })?;
        Ok(slot)
    }
}
