//! Moves as data.

use core::fmt;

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
}

impl Action {
    /// Every action. A later release may add more.
    pub const ALL: &'static [Self] =
        &[Self::Reveal, Self::Chord, Self::Flag, Self::Question, Self::Unmark, Self::FlagAround];

    /// Whether it opens cells. The other actions change marks.
    pub(crate) const fn opens(self) -> bool {
        matches!(self, Self::Reveal | Self::Chord)
    }

    /// The mark that it leaves on the cells that it acts on.
    pub(super) const fn mark(self) -> Option<Mark> {
        match self {
            Self::Flag | Self::FlagAround => Some(Mark::Flag),
            Self::Question => Some(Mark::Question),
            Self::Reveal | Self::Chord | Self::Unmark => None,
        }
    }
}

/// `reveal`, `chord`, `flag`, `question`, `unmark` or `flag-around`.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Reveal => "reveal",
            Self::Chord => "chord",
            Self::Flag => "flag",
            Self::Question => "question",
            Self::Unmark => "unmark",
            Self::FlagAround => "flag-around",
        })
    }
}

parse::by_name!(Action, "reveal, chord, flag, question, unmark or flag-around");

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
