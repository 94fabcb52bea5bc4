//! One move in the history.

use alloc::boxed::Box;

use super::action::{Action, Move};
use super::effect::{Change, Effect, Flip, Mark};
use crate::flood::RevealStrategy;
use crate::geometry::Pos;
use crate::memory::{self, OutOfMemory};
use crate::plane::{Frame, Plane};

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
    /// Most moves change their own cell alone. They have no effect here, and so take no memory.
    /// The box comes from [`memory::boxed`].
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

    /// Takes over the effect of its move, unless that changed only its own cell. If this fails,
    /// the effect stays where it was.
    #[inline]
    pub fn keep(&mut self, effect: &mut Effect, frame: Frame) -> Result<(), OutOfMemory> {
        if !effect.flips.is_empty() {
            effect.settle();
            if effect.flood.cell_count() == 0 && effect.flips == self.lone_flip(frame).as_slice() {
                return Ok(());
            }
            // The history keeps the list for long, so it gets a copy without spare capacity.
            effect.flips = memory::collect(effect.flips.iter().copied())?;
        }
        self.effect = Some(memory::boxed(|| core::mem::take(effect))?);
        Ok(())
    }

    /// Frees the effect of a move that can no longer be undone.
    pub fn forget(&mut self) {
        self.effect = None;
    }

    /// Readies the move to be taken back and made again. It must be the last that is in `open`.
    pub fn detach(&mut self, open: &Plane) {
        if let Some([effect]) = self.effect.as_deref_mut() {
            effect.flood.detach(open);
        }
    }

    pub fn change(&self, frame: Frame) -> Change<'_> {
        match self.effect.as_deref() {
            Some([effect]) => effect.change(),
            None => Change { lone: self.lone_flip(frame), effect: None },
        }
    }

    /// What the move changes if that is its own cell alone.
    fn lone_flip(&self, frame: Frame) -> Option<Flip> {
        let spot = frame.spot(self.pos).ok()?;
        let (blank, cell) = (Flip::at(spot), 1 << spot.bit);
        Some(match self.action {
            Action::Reveal | Action::Chord => Flip { open: cell, ..blank },
            action => blank.to_mark(cell, self.mark_before).to_mark(cell, action.mark()),
        })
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
        let [ours, theirs] = [self, other]
            .map(|entry| entry.effect.iter().flat_map(|effect| effect[0].change().moved()));
        self.to_move() == other.to_move() && ours.eq(theirs)
    }
}
