//! The formats of replays, and what they cannot hold.

use crate::memory::OutOfMemory;
use crate::parse;

/// A file format for recorded games. All are read, and EVF and RAWVF are written too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum ReplayFormat {
    /// The files of Minesweeper Arbiter and FreeSweeper.
    Avf,
    /// The files of Meta Minesweeper, versions 0 to 4, alone or as a series. Version 4 is written.
    Evf,
    /// The files of Minesweeper Clone.
    Mvf,
    /// The files of Viennasweeper, versions 1 and 2.
    Rmv,
    /// The text format into which converters turn the other formats.
    Rawvf,
}

parse::names!(ReplayFormat: Avf "avf", Evf "evf", Mvf "mvf", Rmv "rmv"; Rawvf "rawvf");

/// A game cannot be recorded or written. Fields of type `&str` hold text for the error message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The game has had no first reveal to place its mines.
    #[error("the game has not begun, so it has no mines to record")]
    NoMines,
    /// A replay is played by the classic rules, and the game has others.
    #[error("a replay cannot hold a game with {name}")]
    #[non_exhaustive]
    Rules {
        /// The rule.
        name: &'static str,
    },
    /// An event is earlier than the one before it.
    #[error("event {index} is earlier than the one before it")]
    #[non_exhaustive]
    Time {
        /// Its place in the list, from 0.
        index: usize,
    },
    /// The format has no way to say something that the game needs, or is only read.
    #[error("the {format} format cannot be written with {what}")]
    #[non_exhaustive]
    CannotHold {
        /// The format asked for.
        format: ReplayFormat,
        /// What it lacks.
        what: &'static str,
    },
    /// The memory cannot be had.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    /// The game has open cells that its events do not open, or the other way round.
    #[error("the events do not lead from a covered board to this game")]
    Events,
}

impl ReplayError {
    /// The stable [code](crate#error-codes) of this kind of error.
    #[must_use]
    pub const fn code(&self) -> &'static str {
        match self {
            Self::NoMines => "no-mines",
            Self::Rules { .. } => "rules",
            Self::Time { .. } => "time",
            Self::CannotHold { .. } => "cannot-hold",
            Self::OutOfMemory(_) => "out-of-memory",
            Self::Events => "events",
        }
    }
}
