//! The word-parallel flood: a worklist of tiles.
//!
//! A flood passes through covered, unflagged blanks, and opens them and all
//! that they touch. A tile's passable cells are found when the flood first
//! touches it. A visit floods the tile as far as it goes and touches the tiles
//! around it. A tile is queued only when a touch meets a dry cell, so every
//! visit floods at least one, and the time is linear in the cells opened.
//!
//! A debug build forces no inlining here, or one frame would overflow a small stack.

use alloc::vec::Vec;

use super::agenda::Agenda;
use super::chase::{Seeds, Sweep};
use super::draft::Slot;
use super::rim::Side::{Left, Right};
use super::rim::{Rim, Touch, Touches};
use super::tile::{Flooded, Openable, Tile};
use super::{Draft, Obstacles, Patch, Zone, shadow};
use crate::geometry::Pos;
use crate::geometry::stencil::Stencil;
use crate::memory::{self, OutOfMemory};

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

/// Runs `$body` with a tile's lines and width. It is compiled twice, since for a whole tile
/// they are constants, and its loops then need no remainder.
macro_rules! with_extent {
    ($lines:expr, $cells:expr, |$len:ident, $width:ident| $body:expr) => {
        match ($lines, $cells) {
            (64, 64) => {
                let ($len, $width) = (64_usize, 64_usize);
                $body
            }
            ($len, $width) => $body,
        }
    };
}

pub(super) fn flood<S: Stencil>(
    starts: &[Pos],
    obstacles: Obstacles<'_>,
    zone: Zone<'_>,
) -> Result<Patch, OutOfMemory> {
    let mut flood = Flood::<S>::new(obstacles, zone);
    flood.advance(starts, &[], usize::MAX)?;
    Ok(flood.into_finish(starts)?())
}

/// What a tile's neighbours need to know of it, without reading its words.
struct Shore<S: Stencil> {
    dry: Rim<S>,
    touched: Rim<S>,
    is_queued: bool,
    words: Words,
}

/// What a tile's words in the draft stand for.
#[derive(Clone, Copy, PartialEq)]
enum Words {
    /// The passable cells: it has had no visit.
    Passable,
    /// The passable cells that are still dry.
    Dry,
    /// Nothing stayed dry, so the cells that open, but for those that other tiles touch.
    Opened,
    /// The tile is whole and all passable, so any touch floods and opens all of it.
    Clear,
}

/// A flood over the tiles of one zone.
pub(super) struct Flood<'a, 'd, S: Stencil> {
    obstacles: Obstacles<'a>,
    draft: Draft<'d>,
    /// One for each slot of the draft.
    shores: Vec<Shore<S>>,
    agenda: Agenda,
    is_sparse: bool,
    /// Touches on tiles outside the zone.
    pub outbox: Vec<Touch>,
}

impl<'a, 'd, S: Stencil> Flood<'a, 'd, S> {
    pub fn new(obstacles: Obstacles<'a>, zone: Zone<'d>) -> Self {
        let draft = Draft::new(zone, obstacles.is_untouched);
        let (shores, agenda) = (Vec::new(), Agenda::default());
        let layout = obstacles.layout;
        let is_sparse = !layout.shape().has_holes()
            && layout.mine_count() * shadow::CELLS_PER_MINE < layout.size().area();
        Self { obstacles, draft, shores, agenda, is_sparse, outbox: Vec::new() }
    }

    #[cfg(feature = "rayon")]
    pub fn is_settled(&self) -> bool {
        self.agenda.is_empty()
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

    #[cfg_attr(not(debug_assertions), inline(always))]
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
        let (mut seeds, mut flooded, mut touches) = (Seeds::new(), Flooded::new(), Touches::new());
        for _ in 0..visits {
            let slot = if let Some(start) =
                starts.find(|&start| self.draft.covers(Tile::holding(start)))
            {
                seeds.add(start.line, 1 << start.bit);
                self.slot(Tile::holding(start))?
            } else if let Some(slot) = self.agenda.take() {
                slot
            } else {
                break;
            };
            let from = self.draft.tile(slot);
            self.settle(sweep, slot, &mut seeds, &mut flooded).spill(from, frame, &mut touches);
            for &touch in touches.as_slice() {
                if self.draft.covers(touch.tile) {
                    self.touch(touch, touch.tile.strip == from.strip)?;
                } else {
                    memory::push(&mut self.outbox, touch)?;
                }
            }
        }
        Ok(())
    }

    /// For a flood that has settled everywhere: the step that opens its cells.
    /// Only getting that step can fail, so either all zones open or none does.
    pub fn into_finish(self, starts: &[Pos]) -> Result<impl FnOnce() -> Patch, OutOfMemory> {
        let Self { obstacles, draft, shores, .. } = self;
        let (frame, ready) = (draft.frame(), draft.make_ready()?);
        Ok(move || {
            let mut flooded = Flooded::new();
            vectorised!(|_| ready.commit(
                #[cfg_attr(not(debug_assertions), inline(always))]
                |slot, Slot { tile, words, open }| {
                    let Shore { touched, words: state, .. } = &shores[slot];
                    if *state == Words::Clear {
                        return;
                    }
                    let width = frame.strip_width(tile.strip());
                    with_extent!(open.len(), width, |len, width| {
                        let openable = Openable::new(tile, obstacles, &open[..len]);
                        if *state != Words::Opened {
                            openable.write_flooded::<S>(words, &mut flooded);
                            openable.write_opened::<S>(&flooded, words);
                        }
                        let sides = |line| touched.sides_at(line, width);
                        openable.add_touched(words, sides, touched.ends(len));
                    });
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
    /// changes. Gives the newly flooded cells on its rim.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn settle<V: Sweep>(
        &mut self,
        sweep: V,
        slot: usize,
        seeds: &mut Seeds,
        flooded: &mut Flooded,
    ) -> Rim<S> {
        let (frame, shore) = (self.draft.frame(), &mut self.shores[slot]);
        let Slot { tile, words: dry, open } = self.draft.slot(slot);
        shore.is_queued = false;
        if matches!(shore.words, Words::Opened | Words::Clear) {
            seeds.clear();
            return core::mem::replace(&mut shore.dry, Rim::empty());
        }
        let width = frame.strip_width(tile.strip());
        let entry = shore.dry.zip(&shore.touched, |dry, touched| dry & touched);
        for (line, cells) in entry.ends(dry.len()) {
            seeds.add(line, cells);
        }
        if let lines @ 1.. = entry.any(Left) | entry.any(Right) {
            seeds.lines |= lines;
            with_extent!(dry.len(), width, |len, width| {
                for (line, word) in seeds.words[..len].iter_mut().enumerate() {
                    *word |= entry.sides_at(line, width);
                }
            });
        }

        let is_first = core::mem::replace(&mut shore.words, Words::Dry) == Words::Passable;
        if let Ok(passable) = <&[u64; 64]>::try_from(&*dry)
            && S::JOINS_RUNS & is_first & self.is_sparse
            && shadow::floods_all(passable, &seeds.words, &entry)
        {
            flooded.lines::<S>(64).copy_from_slice(passable);
            Openable::new(tile, self.obstacles, &open[..64]).write_opened::<S>(flooded, dry);
            seeds.clear();
            shore.words = Words::Opened;
            return core::mem::replace(&mut shore.dry, Rim::empty());
        }

        let broad = if dry.len() == 64 { V::BROAD_FRONT } else { u32::MAX };
        loop {
            seeds.chase::<S>(dry, broad);
            match dry.try_into() {
                Ok(whole_tile) if seeds.lines != 0 => sweep.sweep::<S>(seeds, whole_tile),
                _ => break,
            }
        }

        let rim = with_extent!(dry.len(), width, |len, width| Rim::of(&dry[..len], width));
        let was_dry = core::mem::replace(&mut shore.dry, rim);
        was_dry.zip(&shore.dry, |was, is| was ^ is)
    }

    /// Notes a touch, and queues its tile if that lets the flood in.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn touch(
        &mut self,
        Touch { tile, side, depth, cells }: Touch,
        is_for_now: bool,
    ) -> Result<(), OutOfMemory> {
        let slot = self.slot(tile)?;
        let shore = &mut self.shores[slot];
        *shore.touched.at_mut(side, depth as usize) |= cells;
        if !shore.is_queued && shore.dry.at(side, depth as usize) & cells != 0 {
            shore.is_queued = true;
            self.agenda.add(tile, slot, is_for_now)?;
        }
        Ok(())
    }

    /// The slot of `tile`, which is set up if the flood has not been there.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn slot(&mut self, tile: Tile) -> Result<usize, OutOfMemory> {
        if let Some(slot) = self.draft.find(tile) {
            return Ok(slot);
        }
        let slot = self.draft.add(tile)?;
        let width = self.draft.frame().strip_width(tile.strip());
        let Slot { words: dry, open, .. } = self.draft.slot(slot);
        let (words, dry) = with_extent!(open.len(), width, |len, width| {
            let words = &mut dry[..len];
            let all = Openable::new(tile, self.obstacles, &open[..len]).write_passable::<S>(words);
            if all == u64::MAX && len == 64 {
                (Words::Clear, Rim::full())
            } else {
                (Words::Passable, Rim::of(words, width))
            }
        });
        let shore = Shore { dry, touched: Rim::empty(), is_queued: false, words };
        memory::push(&mut self.shores, shore)?;
        Ok(slot)
    }
}
