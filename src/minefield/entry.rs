//! One move in the history.

use alloc::boxed::Box;

use super::action::{Action, Move};
use super::board_state::{BoardState, Effect, Recorder};
use super::flip::{Flip, Mark};
use crate::flood::RevealStrategy;
use crate::geometry::Pos;
use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};
use crate::plane::Spot;

/// What the player did, and what came of it.
#[derive(Clone)]
pub(crate) struct Entry {
    pub action: Action,
    pub pos: Pos,
    /// It matters only to a reveal or a chord.
    pub strategy: RevealStrategy,
    /// The mark that the cell had before. It matters only to a move that changes that mark.
    pub mark_before: Option<Mark>,
    /// Whether this is the reveal that places the mines, and so is protected.
    pub places_mines: bool,
    /// Most moves change their own cell alone. For those this is `None`, which saves an allocation.
    effect: Option<Box<[Effect; 1]>>,
}

impl Entry {
    #[inline]
    pub const fn new(
        action: Action,
        pos: Pos,
        strategy: RevealStrategy,
        mark_before: Option<Mark>,
    ) -> Self {
        Self { action, pos, strategy, mark_before, places_mines: false, effect: None }
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let effect = self.effect().map(Effect::try_clone).transpose()?;
        Ok(Self { effect: effect.map(|effect| memory::boxed(|| effect)).transpose()?, ..*self })
    }

    /// Takes over the effect of its move. If this fails, the recorder still has it.
    #[inline]
    pub fn keep(&mut self, recorder: &mut Recorder<'_>, spot: Spot) -> Result<(), OutOfMemory> {
        self.effect = recorder.finish(|| self.flip_at(spot))?;
        Ok(())
    }

    /// Frees the effect of a move that can no longer be undone.
    pub fn forget(&mut self) {
        self.effect = None;
    }

    /// Takes the move back. It must be the last one in effect.
    pub fn undo(&mut self, state: &mut BoardState, layout: Option<&mut MineLayout>) {
        match self.effect.as_deref_mut() {
            Some([effect]) => effect.undo(state, layout),
            None => state.undo_flip(self.own_flip(state), layout.as_deref()),
        }
    }

    /// Takes the move back on a copy of the board, and leaves it in effect on the original.
    pub fn undo_on_copy(&self, copy: &mut BoardState, layout: Option<&mut MineLayout>) {
        match self.effect() {
            Some(effect) => effect.undo_on_copy(copy, layout),
            None => copy.undo_flip(self.own_flip(copy), layout.as_deref()),
        }
    }

    pub fn redo(&self, state: &mut BoardState, layout: Option<&mut MineLayout>) {
        match self.effect() {
            Some(effect) => effect.redo(state, layout),
            None => state.flip(self.own_flip(state), layout.as_deref()),
        }
    }

    /// All that the move changed. It must be the last that was made or undone on `state`.
    pub fn flips<'a>(&'a self, state: &'a BoardState) -> impl Iterator<Item = Flip> + Clone + 'a {
        static NONE: Effect = Effect::NONE;
        let own = self.effect.is_none().then(|| self.own_flip(state));
        let effect = self.effect().unwrap_or(&NONE);
        own.into_iter().chain(effect.flips().iter().copied()).chain(effect.flood(state))
    }

    /// How many cells the move changed.
    pub fn cell_count(&self) -> u64 {
        self.effect().map_or(1, Effect::cell_count)
    }

    /// Flips that hold all the mines that the move changed, with one for each word and in order.
    pub fn mine_flips(&self) -> &[Flip] {
        let flips = self.effect().map_or(&[][..], Effect::flips);
        if flips.iter().any(|flip| flip.mines != 0) { flips } else { &[] }
    }

    /// The [`mine_flips`](Self::mine_flips) that came from fair guesses. Unlike an edit, they do
    /// not follow from the move itself, so playing it again needs them.
    pub fn fair_flips(&self) -> &[Flip] {
        if self.action.is_edit() { &[] } else { self.mine_flips() }
    }

    /// The cells that gained or lost a mine through fair guesses.
    pub fn moved_mines(&self) -> impl Iterator<Item = Spot> + Clone {
        self.fair_flips().iter().flat_map(|flip| flip.moved())
    }

    fn effect(&self) -> Option<&Effect> {
        self.effect.as_deref().map(|[effect]| effect)
    }

    /// What the move changes if that is its own cell alone.
    fn own_flip(&self, state: &BoardState) -> Flip {
        self.flip_at(state.revealed().frame().spot(self.pos).unwrap_or_default())
    }

    fn flip_at(&self, spot: Spot) -> Flip {
        let cell = 1 << spot.bit;
        match self.action {
            Action::Reveal | Action::Chord => Flip::of_open(spot, cell),
            action => Flip::at(spot).to_mark(cell, self.mark_before).to_mark(cell, action.mark()),
        }
    }

    pub fn to_move(&self) -> Move {
        Move {
            action: self.action,
            pos: self.pos,
            strategy: self.action.opens().then_some(self.strategy),
        }
    }
}

/// On equal boards, equal moves have equal effects, apart from the mines that they moved.
impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.to_move() == other.to_move() && self.moved_mines().eq(other.moved_mines())
    }
}
