//! Where the mines of a game come from, and what that promises its player.

use alloc::vec::Vec;

use super::board_state::BoardState;
use crate::geometry::Pos;
use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};
use crate::placement::Placement;
use crate::rules::{FirstReveal, Guesses, Mines, Rules};
use crate::view::Promises;

#[derive(Clone, PartialEq)]
pub(crate) enum Origin {
    /// They are drawn at random. A no-guess board then names the cell that it was made for.
    Drawn { placement: Placement, no_guess_start: Option<Pos> },
    /// The caller gave them.
    Given,
    /// The caller gave them with a position: the `given` cells, what is `known` of the mines, and
    /// the covered cells that were `promised` to be safe, in reading order. The `seed` is for fair
    /// guesses, and 0 without them.
    Puzzle { given: BoardState, known: Mines, promised: Vec<Pos>, seed: u64 },
}

impl Origin {
    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(match *self {
            Self::Drawn { ref placement, no_guess_start } => {
                Self::Drawn { placement: placement.try_clone()?, no_guess_start }
            }
            Self::Given => Self::Given,
            Self::Puzzle { ref given, known, ref promised, seed } => {
                let promised = memory::copied(promised)?;
                Self::Puzzle { given: given.try_clone()?, known, promised, seed }
            }
        })
    }

    /// How the mines are drawn, unless they were given.
    pub const fn placement(&self) -> Option<&Placement> {
        if let Self::Drawn { placement, .. } = self { Some(placement) } else { None }
    }

    pub const fn no_guess_start(&self) -> Option<&Pos> {
        if let Self::Drawn { no_guess_start, .. } = self { no_guess_start.as_ref() } else { None }
    }

    /// The state that a puzzle begins with.
    pub const fn given(&self) -> Option<&BoardState> {
        if let Self::Puzzle { given, .. } = self { Some(given) } else { None }
    }

    /// The total or probability that the options state. A given layout states none.
    #[inline]
    pub const fn stated(&self) -> Option<Mines> {
        match self {
            Self::Drawn { placement, .. } => Some(placement.mines),
            Self::Given => None,
            Self::Puzzle { known, .. } => Some(*known),
        }
    }

    /// The seed from which fair guesses draw.
    pub const fn seed(&self) -> u64 {
        match self {
            Self::Drawn { placement, .. } => placement.seed,
            Self::Given => 0,
            Self::Puzzle { seed, .. } => *seed,
        }
    }

    /// The cells that hold no mine by the game's options, other than its start: those kept clear,
    /// or those that a puzzle's position promised.
    #[inline]
    pub fn clear_cells(&self) -> &[Pos] {
        match self {
            Self::Drawn { placement, .. } => &placement.keep_clear,
            Self::Given => &[],
            Self::Puzzle { promised, .. } => promised,
        }
    }

    /// The cells that the player is told are safe.
    #[inline]
    pub fn promises<'a>(&'a self, rules: &'a Rules, layout: Option<&MineLayout>) -> Promises<'a> {
        let (start, cells) = (rules.start.as_ref().or(self.no_guess_start()), self.clear_cells());
        let Some(placement) = self.placement() else {
            return Promises { start, is_opening: false, cells };
        };
        let is_opening = placement.first_reveal == FirstReveal::Opening
            && match layout {
                // After an undo, the first reveal of a no-guess game becomes its safe start. Updates
                // do not carry `is_opening`, so a client's snapshot must have it from the beginning.
                None => placement.no_guess,
                // In a game that release 1.2 saved, a fair guess may have mined the opening.
                Some(layout) => start.is_some_and(|&pos| layout.number(pos) == Some(0)),
            };
        // Fair guesses move mines around the cells kept clear, so they could not be judged from the
        // view if those cells were secret.
        let cells = if rules.guesses == Guesses::Classic { &[] } else { cells };
        Promises { start, is_opening, cells }
    }
}
