//! Why a board cannot be written.

use super::kind::Format;
use crate::geometry::{Pos, Size, Topology};
use crate::memory::OutOfMemory;

/// A format cannot hold what it was given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The board has holes.
    #[error("the {format} format cannot hold a board with holes")]
    #[non_exhaustive]
    Holes {
        /// The format asked for.
        format: Format,
    },
    /// A side of the board is too long.
    #[error("the {format} format cannot hold a {size} board (at most {max})")]
    #[non_exhaustive]
    TooLarge {
        /// The format asked for.
        format: Format,
        /// The board's size.
        size: Size,
        /// The largest that the format holds.
        max: Size,
    },
    /// The board is too small or too full for the program that the format is for.
    #[error("the {format} format cannot hold a board with fewer than {min} safe cells")]
    #[non_exhaustive]
    TooFewSafeCells {
        /// The format asked for.
        format: Format,
        /// The fewest that it holds.
        min: u64,
    },
    /// There is no board, or there are several for a format that holds one.
    #[error("the {format} format cannot hold {count} boards")]
    #[non_exhaustive]
    BoardCount {
        /// The format asked for.
        format: Format,
        /// How many boards were given.
        count: usize,
    },
    /// The first click is a mine or off the board.
    #[error("the first click at {pos} is not on a safe cell")]
    #[non_exhaustive]
    Start {
        /// The click.
        pos: Pos,
    },
    /// The player does not know the mine total, which a `.mine` file states.
    #[error("the mine format needs the mine total, which this player does not know")]
    UnknownTotal,
    /// A position shows a mine or a wrong flag, as only a finished game does.
    #[error("the mine format cannot hold the mine or wrong flag shown at {pos}")]
    #[non_exhaustive]
    GameOver {
        /// The first such cell.
        pos: Pos,
    },
    /// A masked game ID was asked for, and the `tatham` feature is off.
    #[error("a masked game ID needs the `tatham` feature")]
    Masked,
    /// The file's memory cannot be had.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    /// The format knows only the classic board.
    #[error("the {format} format cannot hold the topology {topology}")]
    #[non_exhaustive]
    Topology {
        /// The format asked for.
        format: Format,
        /// The board's topology.
        topology: Topology,
    },
    /// The format has no place for something. [`Format::Labelled`] has one for everything, but
    /// holds a single board.
    #[error(
        "the {format} format cannot hold {what}{}",
        if *fits_labelled { "; the labelled format can" } else { "" }
    )]
    #[non_exhaustive]
    CannotHold {
        /// The format asked for.
        format: Format,
        /// Words for what would be lost, such as `a first click`. They may be reworded.
        what: &'static str,
        /// Whether the same call would succeed with [`Format::Labelled`].
        fits_labelled: bool,
    },
    /// The spoilers do not fit in one chat message.
    #[error("one message of spoilers holds 99 cells; `write_spoiler_messages` writes several")]
    SeveralMessages,
}

impl WriteError {
    /// The stable [code](crate#error-codes) of this kind of error.
    #[must_use]
    pub const fn code(&self) -> &'static str {
        match self {
            Self::Holes { .. } => "holes",
            Self::TooLarge { .. } => "too-large",
            Self::TooFewSafeCells { .. } => "too-few-safe-cells",
            Self::BoardCount { .. } => "board-count",
            Self::Start { .. } => "start",
            Self::UnknownTotal => "unknown-total",
            Self::GameOver { .. } => "game-over",
            Self::Masked => "masked",
            Self::OutOfMemory(_) => "out-of-memory",
            Self::Topology { .. } => "topology",
            Self::CannotHold { .. } => "cannot-hold",
            Self::SeveralMessages => "several-messages",
        }
    }
}
