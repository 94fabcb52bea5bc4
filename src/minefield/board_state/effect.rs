//! An *effect* is all that one move changed. It is the list of changes and the undo record at once.
//!
//! The [`Patch`] of a flood leaves most of its cells in the plane of open cells, and reads them
//! there for as long as nothing else has changed that plane. The types here keep that safe: a
//! [`Recorder`] borrows the board for the whole move, and copies a flood's cells out before it
//! makes any further change.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::BoardState;
use crate::flood::{self, Obstacles, Patch, RevealStrategy, TileIndex};
use crate::geometry::Pos;
use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};
use crate::minefield::flip::{Flip, Mark};
use crate::plane::{Plane, Spot};

#[derive(Clone)]
pub(crate) struct Effect {
    flips: Vec<Flip>,
    /// A flood that came after all the flips. It is not turned into flips, since it may be huge.
    flood: Patch,
    /// How many of the cells at which that flood began are mines.
    flood_hits: u64,
    /// How many cells the move changed in all.
    cell_count: u64,
}

impl Effect {
    pub const NONE: Self =
        Self { flips: Vec::new(), flood: Patch::EMPTY, flood_hits: 0, cell_count: 0 };

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let flips = memory::copied(&self.flips)?;
        Ok(Self { flips, flood: self.flood.try_clone()?, ..*self })
    }

    /// Takes the move back. It must be the last one in effect.
    pub fn undo(&mut self, state: &mut BoardState, layout: Option<&mut MineLayout>) {
        self.flood.undo(&mut state.open);
        self.take_back_the_rest(state, layout);
    }

    /// Takes the move back on a copy of the board, and leaves it in effect on the original.
    pub fn undo_on_copy(&self, copy: &mut BoardState, layout: Option<&mut MineLayout>) {
        self.flood.flip(&mut copy.open);
        self.take_back_the_rest(copy, layout);
    }

    fn take_back_the_rest(&self, state: &mut BoardState, layout: Option<&mut MineLayout>) {
        state.open_count -= self.flood.cell_count - self.flood_hits;
        state.mines_hit -= self.flood_hits;
        self.flips.iter().for_each(|&flip| state.flip(flip, layout.as_deref()));
        self.move_mines(layout);
        state.generation.renew();
    }

    /// Makes the move again after an [`undo`](Self::undo).
    pub fn redo(&self, state: &mut BoardState, mut layout: Option<&mut MineLayout>) {
        self.move_mines(layout.as_deref_mut());
        self.flips.iter().for_each(|&flip| state.flip(flip, layout.as_deref()));
        self.flood.flip(&mut state.open);
        self.count_flood(state);
        if self.flips.iter().any(|flip| flip.mines != 0) {
            state.generation.renew();
        }
    }

    fn count_flood(&self, state: &mut BoardState) {
        state.open_count += self.flood.cell_count - self.flood_hits;
        state.mines_hit += self.flood_hits;
    }

    fn move_mines(&self, layout: Option<&mut MineLayout>) {
        if let Some(layout) = layout {
            self.flips.iter().for_each(|flip| layout.flip(flip.spot(0), flip.mines));
        }
    }

    /// The flips, with one for each word and in order. They do not hold the last flood.
    pub fn flips(&self) -> &[Flip] {
        &self.flips
    }

    /// The last flood, as flips. The move must be the last that was made or undone on `state`.
    pub fn flood<'a>(&'a self, state: &'a BoardState) -> impl Iterator<Item = Flip> + Clone + 'a {
        flips_of(&self.flood, &state.open)
    }

    pub const fn cell_count(&self) -> u64 {
        self.cell_count
    }
}

/// Changes a board for one move, and keeps the effect. A change is recorded before it is made, so
/// after any error [`roll_back`](Self::roll_back) restores the board.
pub(crate) struct Recorder<'a> {
    state: &'a mut BoardState,
    effect: Effect,
}

impl<'a> Recorder<'a> {
    pub fn new(state: &'a mut BoardState) -> Self {
        Self { state, effect: Effect::NONE }
    }

    pub const fn state(&self) -> &BoardState {
        self.state
    }

    /// The board, and every change so far in the order in which they were made.
    pub fn flips(&mut self) -> Result<(&BoardState, &[Flip]), OutOfMemory> {
        self.unpack_flood()?;
        Ok((self.state, &self.effect.flips))
    }

    /// Reveals some covered `cells`, and whatever `strategy` reaches from the blanks among them.
    #[inline]
    pub fn open(
        &mut self,
        layout: &MineLayout,
        cells: &[Pos],
        strategy: RevealStrategy,
        tiles: &mut TileIndex,
    ) -> Result<(), OutOfMemory> {
        let mines = layout.plane();
        // A single number or mine opens nothing else, so it needs no flood.
        if let &[pos] = cells
            && let Some(spot) = layout.shape().spot(pos).filter(|&it| !mines.is_clear_around(it))
        {
            return self.flip(Flip::of_open(spot, 1 << spot.bit), Some(layout));
        }
        self.unpack_flood()?;
        let (state, effect) = (&mut *self.state, &mut self.effect);
        let flags = state.flags.as_ref().filter(|_| state.flag_count > 0);
        let is_untouched = state.open_count == 0 && state.mines_hit == 0;
        let obstacles = Obstacles { layout, flags, is_untouched };
        effect.flood = flood::open(strategy, cells, obstacles, &mut state.open, tiles)?;
        effect.flood_hits = cells.iter().filter(|&&pos| mines.contains(pos)).count() as u64;
        effect.count_flood(state);
        Ok(())
    }

    /// Leaves `mark`, and no other, on some covered `cells` in the word of `spot`.
    pub fn mark(&mut self, spot: Spot, cells: u64, mark: Option<Mark>) -> Result<(), OutOfMemory> {
        let flip = self.state.word(spot).to_mark(cells, mark);
        if flip.cells() != 0 {
            self.state.make_room(mark)?;
            self.flip(flip, None)?;
        }
        Ok(())
    }

    /// Puts mines on those cells of `flip` that have none, and takes them off the others.
    pub fn move_mines(&mut self, flip: Flip, layout: &mut MineLayout) -> Result<(), OutOfMemory> {
        self.flip(Flip { mines: flip.mines, ..Flip::at(flip.spot(0)) }, None)?;
        layout.flip(flip.spot(0), flip.mines);
        Ok(())
    }

    /// Lays a mine on a covered cell or clears it, and records which open numbers change.
    pub fn edit(&mut self, spot: Spot, layout: &mut MineLayout) -> Result<(), OutOfMemory> {
        let (shape, frame) = (layout.shape(), layout.shape().frame());
        for near in shape.around(frame.pos(spot)).filter_map(|pos| shape.spot(pos)) {
            if self.state.open.get(near) && !layout.plane().get(near) {
                self.flip(Flip { numbers: 1 << near.bit, ..Flip::at(near) }, None)?;
            }
        }
        self.state.generation.renew();
        self.move_mines(Flip::of_mine(spot), layout)
    }

    fn flip(&mut self, flip: Flip, layout: Option<&MineLayout>) -> Result<(), OutOfMemory> {
        self.unpack_flood()?;
        memory::push(&mut self.effect.flips, flip)?;
        self.state.flip(flip, layout);
        Ok(())
    }

    /// Turns the last flood into flips, which no longer depend on the plane.
    #[inline]
    fn unpack_flood(&mut self) -> Result<(), OutOfMemory> {
        if self.effect.flood.cell_count == 0 { Ok(()) } else { self.unpack_cells() }
    }

    fn unpack_cells(&mut self) -> Result<(), OutOfMemory> {
        let Effect { flips, flood, flood_hits, .. } = &mut self.effect;
        let opened = flips_of(flood, &self.state.open).filter(|flip| flip.open != 0);
        memory::reserve(flips, opened.clone().count())?;
        opened.for_each(|flip| flips.push(flip));
        (*flood, *flood_hits) = (Patch::EMPTY, 0);
        Ok(())
    }

    /// The effect of the complete move, or `None` if the move changed only its own cell, as the
    /// flip from `usual` does. The box comes from [`memory::boxed`].
    #[inline]
    pub fn finish(
        &mut self,
        usual: impl FnOnce() -> Flip,
    ) -> Result<Option<Box<[Effect; 1]>>, OutOfMemory> {
        let effect = &mut self.effect;
        effect.cell_count = effect.flood.cell_count;
        if !effect.flips.is_empty() {
            Flip::merge(&mut effect.flips, |a, b| a ^ b);
            if effect.cell_count == 0 && effect.flips == [usual()] {
                return Ok(None);
            }
            // The history keeps the list for long, so it gets a copy without spare capacity.
            effect.flips = memory::copied(&effect.flips)?;
            for flip in &effect.flips {
                effect.cell_count += u64::from(flip.cells().count_ones());
            }
        }
        memory::boxed(|| core::mem::replace(effect, Effect::NONE)).map(Some)
    }

    /// Takes back as much of the move as was made.
    pub fn roll_back(mut self, layout: Option<&mut MineLayout>) {
        self.effect.undo(self.state, layout);
    }
}

fn flips_of<'a>(flood: &'a Patch, open: &'a Plane) -> impl Iterator<Item = Flip> + Clone + 'a {
    flood.masks(open).map(|(spot, cells)| Flip::of_open(spot, cells))
}
