//! The steps of a move that change the board: judge, open and mark.

use super::board_state::Recorder;
use super::flip::{Flip, Mark};
use super::judge::Judge;
use super::mine_state::Placed;
use crate::flood::{RevealStrategy, TileIndex};
use crate::geometry::Pos;
use crate::memory::OutOfMemory;
use crate::rules::{Guesses, Rules};
use crate::view::View;

/// A move while it is being made.
pub(super) struct PendingMove<'a> {
    pub recorder: Recorder<'a>,
    pub rules: &'a Rules,
    pub tiles: &'a mut TileIndex,
    /// This is `None` if the mines are to stay where they are.
    pub judge: Option<&'a mut Judge>,
    /// Whether the solver ran past its budget.
    pub is_unjudged: bool,
}

impl PendingMove<'_> {
    /// What the player would see now.
    pub fn view<'a>(&'a self, placed: &'a Placed) -> View<'a> {
        placed.view(self.recorder.state(), self.rules)
    }

    /// Reveals `cells` at once, and whatever `strategy` reaches from the blanks among them.
    ///
    /// Under fair guesses it first moves mines, if the result would not be the one that they
    /// promise. With assists that may happen several times in a move. The last layout agrees with
    /// all that the move showed, so the move is recorded, and loaded, as if made on that one.
    #[inline]
    pub fn reveal(
        &mut self,
        placed: &mut Placed,
        cells: &[Pos],
        strategy: RevealStrategy,
    ) -> Result<(), OutOfMemory> {
        if let Some(judge) = self.judge.as_mut().filter(|_| self.rules.guesses != Guesses::Classic) {
            let view = placed.view(self.recorder.state(), self.rules);
            let (moved, is_past_budget) = judge.rule(view, placed, self.rules, cells)?;
            self.is_unjudged |= is_past_budget;
            moved.into_iter().try_for_each(|spot| self.move_mines(placed, Flip::of_mine(spot)))?;
        }
        self.recorder.open(&placed.layout, cells, strategy, self.tiles)
    }

    /// Puts mines on those cells of `flip` that have none, and takes them off the others.
    pub fn move_mines(&mut self, placed: &mut Placed, flip: Flip) -> Result<(), OutOfMemory> {
        if placed.first.is_none() {
            placed.first = Some(placed.layout.try_clone()?);
        }
        self.recorder.move_mines(flip, &mut placed.layout)
    }

    /// Leaves `mark`, and no other, on each of some covered `cells`.
    pub fn mark(&mut self, cells: &[Pos], mark: Option<Mark>) -> Result<(), OutOfMemory> {
        let frame = self.recorder.state().revealed().frame();
        for spot in cells.iter().filter_map(|&pos| frame.spot(pos).ok()) {
            self.recorder.mark(spot, 1 << spot.bit, mark)?;
        }
        Ok(())
    }
}
