//! The history as a player uses it: its moves, undo, redo and restart.

use super::entry::Entry;
use super::{BoardState, Minefield, Move};
use crate::layout::MineLayout;
use crate::memory::OutOfMemory;
use crate::rules::Guesses;

impl Minefield {
    /// The moves in effect, oldest first. Those that were undone or have left a
    /// [bounded history](Self::history_limit) are not among them, nor what an assist did.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + Clone {
        self.history.entries().take(self.undo_count()).map(Entry::to_move)
    }

    /// The index among the [moves](Self::moves) of the protected reveal that placed the mines.
    /// After a restart, or another move in its place, there is none.
    #[cfg(feature = "replay")]
    pub(crate) fn placing_move(&self) -> Option<usize> {
        self.history.entries().take(self.undo_count()).position(|entry| entry.places_mines)
    }

    /// Whether an edit is among the moves in effect, or was made before the oldest of them.
    #[cfg(feature = "replay")]
    pub(crate) fn is_edited(&self) -> bool {
        self.moves().any(|made| made.action.is_edit())
            || (self.guesses() == Guesses::Classic && self.mines.changed_words().next().is_some())
    }

    /// A copy of the board and the mines as they were before the oldest move of the history.
    pub(crate) fn before_history(&self) -> Result<(BoardState, Option<MineLayout>), OutOfMemory> {
        let mut state = self.state.try_clone()?;
        let mut layout = self.layout().map(MineLayout::try_clone).transpose()?;
        for entry in self.history.entries().take(self.undo_count()).rev() {
            entry.undo_on_copy(&mut state, layout.as_mut());
        }
        Ok((state, layout))
    }

    /// A copy of the game before the oldest move of its history, which keeps no history itself.
    #[cfg(feature = "replay")]
    pub(crate) fn rewound(&self) -> Result<Self, OutOfMemory> {
        let (state, layout) = self.before_history()?;
        let mines = self.mines.with_layout(layout)?;
        let mut game = Self::assemble(self.shape.clone(), mines, state, self.rules)?;
        game.set_history_limit(0);
        Ok(game)
    }

    /// Takes back the last move with all that followed from it, even if that ended the game, and
    /// says whether there was one. Its time is linear in the cells that the move changed.
    ///
    /// The mines stay where they are, unless a [fair guess](crate::Guesses) or an edit changed
    /// them.
    pub fn undo(&mut self) -> bool {
        let told_before = self.updates.has_edits.then(|| self.total_and_status());
        let Some(entry) = self.history.undo() else { return false };
        entry.undo(&mut self.state, self.mines.layout.as_mut());
        self.count_change(told_before);
        true
    }

    /// Makes the last undone move again, and says whether there was one. Any new move discards the
    /// undone ones. Its time is linear in the cells that the move changes.
    pub fn redo(&mut self) -> bool {
        let told_before = self.updates.has_edits.then(|| self.total_and_status());
        let Some(entry) = self.history.redo() else { return false };
        entry.redo(&mut self.state, self.mines.layout.as_mut());
        self.count_change(told_before);
        true
    }

    /// Goes back to how the game began, on the mines that it began with, and clears the history.
    /// The board is then all covered, or at the [position that it was built
    /// from](crate::MinefieldBuilder::from_position). It takes time linear in the cells.
    ///
    /// A restart is not a move: [`changes`](Self::changes) is empty after it, though
    /// [`update`](Self::update) tells of it.
    pub fn restart(&mut self) {
        // The update carries the digest from before the restart, which cannot be computed later.
        self.digest();
        self.mines.restart();
        self.state.restart(self.mines.origin.given());
        self.history.restart();
        self.updates.note_change(true);
    }
}
