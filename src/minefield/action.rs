//! Moves as data.

use super::flip::Mark;
use crate::flood::RevealStrategy;
use crate::geometry::Pos;
use crate::parse;

/// What a [`Move`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Action {
    /// As [`Minefield::reveal`](crate::Minefield::reveal).
    Reveal,
    /// As [`Minefield::chord`](crate::Minefield::chord).
    Chord,
    /// Sets a flag.
    Flag,
    /// Sets a question mark.
    Question,
    /// Takes off a flag or a question mark.
    Unmark,
    /// As [`Minefield::flag_around`](crate::Minefield::flag_around).
    FlagAround,
    /// Lays a mine, as [`Minefield::set_mine`](crate::Minefield::set_mine) does. It only appears in
    /// a history, and [`play`](crate::Minefield::play) refuses it.
    LayMine,
    /// Clears a mine, likewise.
    ClearMine,
}

impl Action {
    /// Whether it opens cells.
    pub(crate) const fn opens(self) -> bool {
        matches!(self, Self::Reveal | Self::Chord)
    }

    /// Whether it changes the mines, as only the owner of a game may.
    pub(crate) const fn is_edit(self) -> bool {
        matches!(self, Self::LayMine | Self::ClearMine)
    }

    /// The mark that it leaves on the cells that it acts on.
    pub(super) const fn mark(self) -> Option<Mark> {
        match self {
            Self::Flag | Self::FlagAround => Some(Mark::Flag),
            Self::Question => Some(Mark::Question),
            _ => None,
        }
    }
}

parse::names! {
    Action:
    Reveal "reveal", Chord "chord", Flag "flag", Question "question", Unmark "unmark",
    FlagAround "flag-around", LayMine "lay-mine"; ClearMine "clear-mine"
}

/// One move, to store, to send, or to [play](crate::Minefield::play).
///
/// ```
/// use minegrid::{Action, Minefield, Move};
///
/// let mut game = Minefield::from_layout("*..".parse()?);
/// game.play(Move::new(Action::Flag, (0, 0)))?;
/// game.reveal((0, 1))?;
/// assert!(game.moves().map(|made| made.action).eq([Action::Flag, Action::Reveal]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Move {
    /// What is done.
    pub action: Action,
    /// The cell at which it is done.
    pub pos: Pos,
    /// How a reveal or a chord opens cells, or `None` for the game's own strategy.
    pub strategy: Option<RevealStrategy>,
}

impl Move {
    /// The move that does `action` at `pos`, by the game's own strategy.
    #[must_use]
    pub fn new(action: Action, pos: impl Into<Pos>) -> Self {
        Self { action, pos: pos.into(), strategy: None }
    }
}
