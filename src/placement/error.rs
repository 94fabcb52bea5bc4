use crate::geometry::Pos;
use crate::memory::OutOfMemory;
use crate::rules::Difficulty;

/// Mines cannot be placed as asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PlacementError {
    /// There are more mines than cells that may hold one.
    ///
    /// From a reveal, it means that this cell protects too many. One at an edge
    /// or in a corner may still work.
    #[error("{mines} {} not fit (room for 0 to {room})", if *mines == 1 { "mine does" } else { "mines do" })]
    #[non_exhaustive]
    TooManyMines {
        /// The count asked for.
        mines: u64,
        /// The cells that are neither protected nor kept clear.
        room: u64,
    },
    /// The probability is below 0, above 1 or not a number.
    #[error("{probability} is not a probability (0 to 1)")]
    #[non_exhaustive]
    Probability {
        /// The value given.
        probability: f64,
    },
    /// No board was found that logic alone clears from this first reveal. Either
    /// there is none, or the search reached the limit of its effort.
    #[error(
        "found no board that needs no guess from {start}; \
         change the number of mines, the shape or the first cell"
    )]
    #[non_exhaustive]
    NeedsGuess {
        /// The first reveal.
        start: Pos,
    },
    /// A no-guess board has parts that do not touch. Only the mine total can
    /// tell a player about them, and a probability gives none.
    #[error(
        "no number expected from the first cell to {pos}; for a board that needs no guess, \
         join the parts of the shape or give a count of mines"
    )]
    #[non_exhaustive]
    Disconnected {
        /// A cell that is cut off from the first reveal.
        pos: Pos,
    },
    /// The board's memory cannot be had.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    /// No board of this level was found, in place of [`NeedsGuess`](Self::NeedsGuess).
    #[error(
        "found no {difficulty} board from {start}; change the level, the size or the number of mines"
    )]
    #[non_exhaustive]
    Difficulty {
        /// The level asked for.
        difficulty: Difficulty,
        /// The first reveal.
        start: Pos,
    },
    /// No board has a 3BV in this range, or none was found within the limit of effort.
    #[error("found no board with a 3BV from {least} to {most}")]
    #[non_exhaustive]
    ThreeBv {
        /// The least that was asked for.
        least: u64,
        /// The most.
        most: u64,
    },
    /// As [`NeedsGuess`](Self::NeedsGuess), in a graph.
    #[error("found no board that needs no guess from cell {start}; change the mines or the cell")]
    #[non_exhaustive]
    GraphNeedsGuess {
        /// The first reveal.
        start: usize,
    },
}

impl PlacementError {
    /// The stable [code](crate#error-codes) of this kind of error.
    #[must_use]
    pub const fn code(&self) -> &'static str {
        match self {
            Self::TooManyMines { .. } => "too-many-mines",
            Self::Probability { .. } => "probability",
            Self::NeedsGuess { .. } | Self::GraphNeedsGuess { .. } => "needs-guess",
            Self::Difficulty { .. } => "difficulty",
            Self::ThreeBv { .. } => "three-bv",
            Self::Disconnected { .. } => "disconnected",
            Self::OutOfMemory(_) => "out-of-memory",
        }
    }
}
