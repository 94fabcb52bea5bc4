//! The word-parallel flood: a worklist of tiles.
//!
//! A flood passes through covered, unflagged blanks, and opens them and all
//! that they touch. A tile's passable cells are found when the flood first
//! touches it. A visit floods the tile as far as it goes and touches the tiles
//! around it. A tile is queued only when a touch meets a dry cell, so every
//! visit floods at least one, and the time is linear in the cells opened.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::chase::{Seeds, Sweep};
use super::draft::Slot;
use super::tile::Side::{self, Bottom, Left, Right, Top};
use super::tile::{Rim, Tile, TileWords};
use super::{Draft, Obstacles, Patch, Zone};
use crate::geometry::Pos;
use crate::memory::{self, OutOfMemory};
use crate::plane::NO_BITS;
use crate::plane::bits::{ones, widen};

/// The tiles around a tile: so many strips to the right, so many bands down,
/// and the side that faces it.
const AROUND: [(i32, i32, Side); 8] = [
    (0, -1, Bottom),
    (0, 1, Top),
    (-1, -1, Bottom),
    (-1, 0, Right),
    (-1, 1, Top),
    (1, -1, Bottom),
    (1, 0, Left),
    (1, 1, Top),
];

/// Runs `$body` with `$sweep` bound to a [`Sweep`], compiled for the widest
/// vectors that this processor has.
#[cfg(feature = "std")]
macro_rules! vectorised {
    (|$sweep:pat_param| $body:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), simd => {
            let $sweep = super::sweep::Vectors(simd);
            $body
        })
    };
}

/// Without `std` no instruction set can be detected, and the chase works alone.
#[cfg(not(feature = "std"))]
macro_rules! vectorised {
    (|$sweep:pat_param| $body:expr) => {{
        let $sweep = ();
        $body
    }};
}

pub(super) fn flood(
    starts: &[Pos],
    obstacles: Obstacles<'_>,
    zone: Zone<'_>,
) -> Result<Box<Patch>, OutOfMemory> {
    let mut flood = Flood::new(obstacles, zone);
    flood.advance(starts, &[], usize::MAX)?;
    Ok(flood.into_finish(starts)?())
}

/// Cells on one side of a tile that lie next to a flooded cell of another tile.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    tile: Tile,
    side: Side,
    cells: u64,
}

/// What a tile's neighbours need to know of it, without reading its words.
#[derive(Clone, Copy)]
struct Shore {
    dry: Rim,
    touched: Rim,
    is_queued: bool,
}

/// A flood over the tiles of one zone.
pub(super) struct Flood<'a, 'd> {
    obstacles: Obstacles<'a>,
    /// The dry cells of each tile.
    draft: Draft<'d>,
    /// One for each slot of the draft.
    shores: Vec<Shore>,
    queue: VecDeque<u32>,
    /// Touches on tiles outside the zone.
    pub outbox: Vec<Touch>,
}

impl<'a, 'd> Flood<'a, 'd> {
    pub fn new(obstacles: Obstacles<'a>, zone: Zone<'d>) -> Self {
        let draft = Draft::new(zone);
        Self { obstacles, draft, shores: Vec::new(), queue: VecDeque::new(), outbox: Vec::new() }
    }

    #[cfg(feature = "rayon")]
    pub fn is_settled(&self) -> bool {
        self.queue.is_empty()
    }

    /// Takes in the starts and touches that fall on its tiles, and then makes at
    /// most `visits` visits.
    pub fn advance(
        &mut self,
        starts: &[Pos],
        inbox: &[Touch],
        visits: usize,
    ) -> Result<(), OutOfMemory> {
        vectorised!(|sweep| self.advance_with(sweep, starts, inbox, visits))
    }

    #[inline(always)]
    fn advance_with(
        &mut self,
        sweep: impl Sweep,
        starts: &[Pos],
        inbox: &[Touch],
        visits: usize,
    ) -> Result<(), OutOfMemory> {
        for &touch in inbox {
            if self.draft.covers(touch.tile) {
                self.touch(touch, true)?;
            }
        }
        let frame = self.draft.frame();
        let mut starts = starts.iter().filter_map(|&pos| frame.spot(pos).ok());
        let mut seeds = Seeds::new();
        for _ in 0..visits {
            let slot = if let Some(start) =
                starts.find(|&start| self.draft.covers(Tile::holding(start)))
            {
                let slot = self.slot(Tile::holding(start))?;
                seeds
                    .add(start.line, self.draft.slot(slot).words[start.line % 64] & 1 << start.bit);
                slot
            } else if let Some(slot) = self.queue.pop_front() {
                slot as usize
            } else {
                break;
            };
            let flooded = self.settle(sweep, slot, &mut seeds);
            self.spill(slot, flooded)?;
        }
        Ok(())
    }

    /// For a flood that has settled everywhere: the step that opens its cells.
    /// Only getting that step can fail, so either all zones open or none does.
    pub fn into_finish(self, starts: &[Pos]) -> Result<impl FnOnce() -> Box<Patch>, OutOfMemory> {
        let Self { obstacles, draft, shores, .. } = self;
        let (frame, ready) = (draft.frame(), draft.make_ready()?);
        Ok(move || {
            let mut flooded = NO_BITS;
            vectorised!(|_| ready.commit(
                #[inline(always)]
                |slot, Slot { tile, words, open }| {
                    TileWords::new(tile, obstacles, open).dry_to_opened(
                        words,
                        shores[slot].touched,
                        &mut flooded,
                    );
                    // A start that is no blank was never flooded, but opens all the same.
                    for start in starts.iter().filter_map(|&pos| frame.spot(pos).ok()) {
                        if Tile::holding(start) == tile {
                            words[start.line % 64] |= 1 << start.bit;
                        }
                    }
                }
            ))
        })
    }

    /// Floods a tile from `seeds` and from where it was touched, until nothing
    /// changes. Gives the newly flooded cells on its top, bottom, left and right.
    #[inline(always)]
    fn settle<S: Sweep>(&mut self, sweep: S, slot: usize, seeds: &mut Seeds) -> [u64; 4] {
        let shore = &mut self.shores[slot];
        let dry = self.draft.slot(slot).words;
        let entry = shore.dry & shore.touched;
        seeds.add(0, entry[Top]);
        seeds.add(dry.len() - 1, entry[Bottom]);
        if entry[Left] | entry[Right] != 0 {
            seeds.lines |= entry[Left] | entry[Right];
            for (line, word) in seeds.words[..dry.len()].iter_mut().enumerate() {
                *word |= entry.sides_at(line);
            }
        }

        let broad = if dry.len() == 64 { S::BROAD_FRONT } else { u32::MAX };
        loop {
            seeds.chase(dry, broad);
            match dry.try_into() {
                Ok(whole_tile) if seeds.lines != 0 => sweep.sweep(seeds, whole_tile),
                _ => break,
            }
        }

        let was_dry = core::mem::replace(&mut shore.dry, Rim::of(dry));
        shore.is_queued = false;
        [Top, Bottom, Left, Right].map(|side| was_dry[side] ^ shore.dry[side])
    }

    /// Touches the tiles that lie next to the cells just flooded on a tile's rim.
    #[inline(always)]
    fn spill(
        &mut self,
        slot: usize,
        [top, bottom, left, right]: [u64; 4],
    ) -> Result<(), OutOfMemory> {
        let (from, frame) = (self.draft.slot(slot).tile, self.draft.frame());
        // In the order of `AROUND`.
        #[rustfmt::skip]
        let touches = [
            widen(top), widen(bottom),
            top << 63, widen(left), bottom << 63,
            top >> 63, widen(right), bottom >> 63,
        ];
        let touched = (0..8).fold(0, |touched, i| touched | u64::from(touches[i] != 0) << i);
        for i in ones(touched) {
            let (strips, bands, side) = AROUND[i as usize];
            let Some(tile) = from.step(strips, bands, frame) else { continue };
            let touch = Touch { tile, side, cells: touches[i as usize] };
            if self.draft.covers(tile) {
                self.touch(touch, strips == 0)?;
            } else {
                memory::push(&mut self.outbox, touch)?;
            }
        }
        Ok(())
    }

    /// Notes a touch, and queues its tile if that lets the flood in.
    ///
    /// Tiles of the same strip go `first`. The flood then runs through memory in
    /// order, and reaches the next strip along its whole side: a broad front.
    #[inline(always)]
    fn touch(
        &mut self,
        Touch { tile, side, cells }: Touch,
        first: bool,
    ) -> Result<(), OutOfMemory> {
        let slot = self.slot(tile)?;
        let shore = &mut self.shores[slot];
        shore.touched[side] |= cells;
        if !shore.is_queued && shore.dry[side] & cells != 0 {
            shore.is_queued = true;
            memory::reserve_queue(&mut self.queue, 1)?;
            if first {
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
        let Slot { words: dry, open, .. } = self.draft.slot(slot);
        TileWords::new(tile, self.obstacles, open).write_passable(dry);
        memory::push(
            &mut self.shores,
            Shore { dry: Rim::of(dry), touched: Rim::default(), is_queued: false },
        )?;
        Ok(slot)
    }
}
