//! The measures of a layout that need a game or its moves.

use alloc::vec::Vec;

use super::{Action, Minefield, Move};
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

impl Minefield {
    /// How much of the board's [3BV](crate::MineLayout::three_bv) is solved: the
    /// openings whose blanks are all open, and the open numbers that touch no
    /// opening. It is 0 before the mines are placed, and the whole 3BV
    /// once every safe cell is open.
    ///
    /// It takes linear time and one bit a cell. Like a `Vec`, it ends the
    /// program if memory runs out.
    ///
    /// ```
    /// let mut game = minegrid::Minefield::from_layout("..*.*..".parse()?);
    /// game.reveal((0, 0))?;
    /// game.reveal((0, 5))?;
    /// assert_eq!(game.solved_three_bv(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn solved_three_bv(&self) -> u64 {
        let Some(layout) = self.layout() else { return 0 };
        layout.three_bv_within(self.state.revealed()).unwrap_or_else(|error| error.abort())
    }
}
