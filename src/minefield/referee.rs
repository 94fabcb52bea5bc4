//! Fair guesses: the only rules under which mines move.
//!
//! A move may draw several layouts, if it has assists. The last agrees with all that the
//! move showed, so the move is recorded as if it had been made on that one.

use alloc::boxed::Box;

use super::{Minefield, Outcome, RevealError};
use crate::geometry::Pos;
use crate::layout::MineLayout;
use crate::memory::OutOfMemory;
use crate::plane::Plane;
use crate::rules::Guesses;
use crate::solver::{Case, SolveError, Solver};

/// What a game with fair guesses keeps beside its board.
#[derive(Clone, Default)]
pub(super) struct Referee {
    solver: Solver,
    /// The layout that the game began with, once mines have moved.
    pub first: Option<MineLayout>,
    /// The cells that have gained or lost a mine in the move being made.
    pub moved: Option<Box<Plane>>,
    /// Whether the solver ran past its budget in that move.
    pub is_unjudged: bool,
    /// A game that is loading takes its layouts from the file. A later solver may draw others.
    pub is_loading: bool,
}

impl Minefield {
    pub(super) fn referee(&mut self) -> &mut Referee {
        self.referee.get_or_insert_default()
    }

    /// The layout that a restart brings back.
    pub(crate) fn first_layout(&self) -> Option<&MineLayout> {
        self.referee.as_ref().and_then(|it| it.first.as_ref()).or(self.layout.as_ref())
    }

    /// Judges a move at `centre` that reveals `cells`, and then has `open` make it.
    #[cold]
    pub(super) fn fairly(
        &mut self,
        centre: Pos,
        cells: &[Pos],
        open: impl FnOnce(&mut Self) -> Result<Outcome, RevealError>,
    ) -> Result<Outcome, RevealError> {
        self.referee().is_unjudged = false;
        self.judge(centre, cells)?;
        open(self).inspect_err(|_| self.put_mines_back())
    }

    /// Draws another layout, if revealing `cells` would not give what the rules say.
    pub(super) fn judge(&mut self, centre: Pos, cells: &[Pos]) -> Result<(), OutOfMemory> {
        let Some(layout) = self.layout.as_ref().filter(|_| self.terms.guesses != Guesses::Classic)
        else {
            return Ok(());
        };
        let hits = cells.iter().any(|&pos| layout.plane().contains(pos));
        let is_loading = self.referee.as_ref().is_some_and(|it| it.is_loading);
        let may_turn = hits || self.terms.guesses == Guesses::Strict;
        if !may_turn || is_loading || self.status().is_over() {
            return Ok(());
        }
        let mut referee = self.referee.take().unwrap_or_default();
        let kept_clear = self.recipe.as_ref().map_or(&[][..], |recipe| &recipe.keep_clear);
        // The hidden mines are part of the seed, so a player cannot foresee the draw.
        let facts =
            [self.seed().unwrap_or(0), centre.row as u64, centre.col as u64, self.open_count()];
        let seed = || facts.into_iter().chain(layout.plane().words()).fold(0, stir);
        let drawn =
            referee.solver.overturn(self.view(), &Case { centre, cells, hits, kept_clear }, seed);
        referee.is_unjudged |= matches!(drawn, Err(SolveError::OverBudget { .. }));
        self.referee = Some(referee);
        match drawn {
            Ok(Some(drawn)) => {
                let mut moved = drawn.plane().try_clone()?;
                moved.flip_all(layout.plane());
                self.move_mines(moved)
            }
            Err(SolveError::OutOfMemory(error)) => Err(error),
            _ => Ok(()),
        }
    }

    /// Flips `cells` in the layout, as a part of the move being made.
    pub(super) fn move_mines(&mut self, cells: Plane) -> Result<(), OutOfMemory> {
        let (referee, Some(layout)) = (self.referee.get_or_insert_default(), &mut self.layout)
        else {
            return Ok(());
        };
        if referee.first.is_none() {
            referee.first = Some(layout.try_clone()?);
        }
        layout.flip_all(&cells);
        match &mut referee.moved {
            Some(moved) => moved.flip_all(&cells),
            none => *none = Some(Box::new(cells)),
        }
        Ok(())
    }

    /// For a move that failed.
    pub(super) fn put_mines_back(&mut self) {
        let moved = self.referee.as_mut().and_then(|it| it.moved.take());
        flip_mines(&mut self.layout, moved.as_deref());
    }
}

pub(super) fn flip_mines(layout: &mut Option<MineLayout>, moved: Option<&Plane>) {
    if let Some((layout, moved)) = layout.as_mut().zip(moved) {
        layout.flip_all(moved);
    }
}

fn stir(hash: u64, word: u64) -> u64 {
    (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}
