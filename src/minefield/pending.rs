//! The steps of a move that change the board: judge, open and mark.

use super::board_state::Recorder;
use super::flip::{Flip, Mark};
use super::judge::Judge;
use super::mine_state::MineState;
use crate::flood::{RevealStrategy, TileIndex};
use crate::geometry::Pos;
use crate::layout::Shape;
use crate::memory::OutOfMemory;
use crate::rules::Rules;
use crate::view::View;

/// A callback that gets the player's view, and the cells that are about to be revealed at once.
pub(crate) type RevealObserver<'a> = dyn FnMut(View<'_>, &[Pos]) + 'a;

/// What happens each time that a move or an assist is about to reveal cells.
pub(super) enum BeforeReveal<'a> {
    Nothing,
    Judge(&'a mut Judge),
    Notify(&'a mut RevealObserver<'a>),
}

/// A move while it is being made.
pub(super) struct PendingMove<'a> {
    pub recorder: Recorder<'a>,
    pub shape: &'a Shape,
    pub mines: &'a mut MineState,
    pub rules: &'a Rules,
    pub tiles: &'a mut TileIndex,
    pub before_reveal: BeforeReveal<'a>,
    /// Whether the solver ran past its budget.
    pub is_unjudged: bool,
}

impl PendingMove<'_> {
    /// What the player would see now.
    pub fn view(&self) -> View<'_> {
        self.mines.view(self.shape, self.recorder.state(), self.rules)
    }

    /// Reveals `cells` at once, and whatever `strategy` reaches from the blanks among them.
    ///
    /// Under fair guesses it first moves mines, if that rule demands the opposite of what the
    /// layout gives. With assists that may happen several times in a move. The last layout agrees
    /// with all that the move showed, so the move is recorded, and loaded, as if made on that one.
    #[inline]
    pub fn reveal(&mut self, cells: &[Pos], strategy: RevealStrategy) -> Result<(), OutOfMemory> {
        let view = || self.mines.view(self.shape, self.recorder.state(), self.rules);
        match &mut self.before_reveal {
            BeforeReveal::Nothing => {}
            BeforeReveal::Notify(observer) => observer(view(), cells),
            BeforeReveal::Judge(judge) => {
                let (moved, is_past_budget) =
                    judge.mines_to_move(view(), self.mines, self.rules, cells)?;
                self.is_unjudged |= is_past_budget;
                moved.into_iter().try_for_each(|it| self.move_mines(Flip::of_mine(it)))?;
            }
        }
        self.open(cells, strategy)
    }

    /// Reveals `cells` on the mines as they lie.
    #[inline]
    pub fn open(&mut self, cells: &[Pos], strategy: RevealStrategy) -> Result<(), OutOfMemory> {
        let Some(layout) = &self.mines.layout else { return Ok(()) };
        self.recorder.open(layout, cells, strategy, self.tiles)
    }

    /// Puts mines on those cells of `flip` that have none, and takes them off the others.
    pub fn move_mines(&mut self, flip: Flip) -> Result<(), OutOfMemory> {
        let Some(layout) = self.mines.layout_to_change(flip.spot(0)) else { return Ok(()) };
        self.recorder.move_mines(flip, layout)
    }

    /// Leaves `mark`, and no other, on each of some covered `cells`.
    pub fn mark(&mut self, cells: &[Pos], mark: Option<Mark>) -> Result<(), OutOfMemory> {
        for spot in cells.iter().filter_map(|&pos| self.shape.spot(pos)) {
            self.recorder.mark(spot, 1 << spot.bit, mark)?;
        }
        Ok(())
    }
}
