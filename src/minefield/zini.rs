//! Greedy ZiNi as moves. It is here because the `layout` module does not depend on [`Move`].

use alloc::vec::Vec;

use super::{Action, Move};
use crate::layout::{MineLayout, ZiniClick};
use crate::memory::{self, OutOfMemory};

impl MineLayout {
    /// The clicks that [`greedy_zini`](Self::greedy_zini) counts: reveals, flags and chords.
    /// Played in order on the covered board, each changes it and the last one wins.
    ///
    /// The game must flood whole openings, and have no assists. It costs as much as counting the
    /// clicks.
    ///
    /// ```
    /// let layout: minegrid::MineLayout = "...\n.*.\n...".parse()?;
    /// let moves = layout.greedy_zini_moves()?;
    /// assert_eq!(moves.len(), 5);
    ///
    /// let mut game = minegrid::Minefield::from_layout(layout);
    /// moves.into_iter().try_for_each(|made| game.play(made).map(drop))?;
    /// assert_eq!(game.status(), minegrid::Status::Won);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`OutOfMemory`] if some tens of bytes a cell cannot be had.
    pub fn greedy_zini_moves(&self) -> Result<Vec<Move>, OutOfMemory> {
        let mut moves = Vec::new();
        self.play_greedily(|click, pos| {
            let action = match click {
                ZiniClick::Reveal => Action::Reveal,
                ZiniClick::Flag => Action::Flag,
                ZiniClick::Chord => Action::Chord,
            };
            memory::push(&mut moves, Move::new(action, pos))
        })?;
        Ok(moves)
    }
}
