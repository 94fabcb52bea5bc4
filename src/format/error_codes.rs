//! A stable name for each kind of error, for a server to send in place of a message.
//!
//! The matches are exhaustive, so a new variant does not compile without one.

use super::error::{ReadErrorKind, WriteError};
use super::saved::LoadError;
use crate::geometry::{SizeError, TopologyError};
use crate::minefield::{BuildError, RevealError};
use crate::placement::PlacementError;
#[cfg(feature = "replay")]
use crate::replay::ReplayError;
use crate::solver::SolveError;
use crate::view::{SnapshotError, UpdateError};

macro_rules! codes {
    ($($type:ident { $($pattern:pat => $code:expr,)* })*) => {$(
        impl $type {
            /// The kind of error in a word or two, such as `out-of-memory`. Unlike the message,
            /// it is the same in every release. The same cause has the same code in every type.
            #[must_use]
            pub const fn code(&self) -> &'static str {
                match self {
                    $($pattern => $code,)*
                }
            }
        }
    )*};
}

codes! {
    RevealError {
        Self::OutOfBounds { .. } => "out-of-bounds",
        Self::Hole { .. } => "hole",
        Self::Flagged { .. } => "flagged",
        Self::AlreadyOpen { .. } => "already-open",
        Self::GameOver { .. } => "game-over",
        Self::Placement(error) => error.code(),
        Self::OutOfMemory { .. } => "out-of-memory",
    }
    BuildError {
        Self::Size(error) => error.code(),
        Self::Placement(error) => error.code(),
        Self::KeepClear { .. } => "keep-clear",
        Self::Conflict { .. } => "conflict",
        Self::NoEntropy { .. } => "no-entropy",
        Self::OutOfMemory { .. } => "out-of-memory",
        Self::Topology(error) => error.code(),
        Self::NoLives { .. } => "no-lives",
        Self::Start { .. } => "start",
        Self::Misfit { .. } => "misfit",
    }
    PlacementError {
        Self::TooManyMines { .. } => "too-many-mines",
        Self::Probability { .. } => "probability",
        Self::NeedsGuess { .. } => "needs-guess",
        Self::Difficulty { .. } => "difficulty",
        Self::ThreeBv { .. } => "three-bv",
        Self::Disconnected { .. } => "disconnected",
        Self::OutOfMemory { .. } => "out-of-memory",
    }
    SizeError {
        Self::TooLarge { .. } => "too-large",
        Self::Empty { .. } => "empty",
        Self::WrongLength { .. } => "wrong-length",
        Self::RaggedRow { .. } => "ragged-row",
        Self::OutOfMemory { .. } => "out-of-memory",
    }
    TopologyError {
        Self::TooFewRows { .. } => "too-few-rows",
        Self::TooFewCols { .. } => "too-few-cols",
        Self::OddRows { .. } => "odd-rows",
    }
    SnapshotError {
        Self::Size(error) => error.code(),
        Self::OutOfBounds { .. } => "out-of-bounds",
        Self::Hole { .. } => "hole",
        Self::Number { .. } => "number",
        Self::TooManyMines { .. } => "too-many-mines",
        Self::Probability { .. } => "probability",
        Self::NotOver { .. } => "not-over",
        Self::Status { .. } => "status",
        Self::Protection { .. } => "protection",
        Self::Start { .. } => "start",
        Self::OutOfMemory { .. } => "out-of-memory",
        Self::NoLives { .. } => "no-lives",
    }
    UpdateError {
        Self::OtherBoard { .. } => "other-board",
        Self::OutOfOrder { .. } => "out-of-order",
        Self::Damaged { .. } => "damaged",
    }
    SolveError {
        Self::Contradiction { .. } => "contradiction",
        Self::WrongTotal { .. } => "wrong-total",
        Self::OverBudget { .. } => "over-budget",
        Self::NotACell { .. } => "no-cell",
        Self::OutOfMemory { .. } => "out-of-memory",
    }
    ReadErrorKind {
        Self::NoBoard { .. } => "no-board",
        Self::SeveralBoards { .. } => "several-boards",
        Self::PositionOnly { .. } => "position-only",
        Self::SeedOnly { .. } => "seed-only",
        Self::SavedGame { .. } => "saved-game",
        Self::Masked { .. } => "masked",
        Self::Expected { .. } => "expected",
        Self::NotACell { .. } => "not-a-cell",
        Self::UnknownTotal { .. } => "unknown-total",
        Self::NotAReplay { .. } => "not-a-replay",
        Self::Replay { .. } => "replay",
        Self::Truncated { .. } => "truncated",
        Self::Rules { .. } => "rules",
        Self::TooManyEvents { .. } => "too-many-events",
        Self::AmbiguousGap { .. } => "ambiguous-gap",
        Self::RowLength { .. } => "row-length",
        Self::Count { .. } => "count",
        Self::WrongNumber { .. } => "wrong-number",
        Self::OutOfBounds { .. } => "out-of-bounds",
        Self::DuplicateMine { .. } => "duplicate-mine",
        Self::Empty { .. } => "empty",
        Self::TooManyCells { .. } => "too-many-cells",
        Self::OutOfMemory { .. } => "out-of-memory",
        Self::Topology(error) => error.code(),
    }
    WriteError {
        Self::Holes { .. } => "holes",
        Self::TooLarge { .. } => "too-large",
        Self::TooFewSafeCells { .. } => "too-few-safe-cells",
        Self::BoardCount { .. } => "board-count",
        Self::Start { .. } => "start",
        Self::UnknownTotal { .. } => "unknown-total",
        Self::GameOver { .. } => "game-over",
        Self::Masked { .. } => "masked",
        Self::OutOfMemory { .. } => "out-of-memory",
        Self::Topology { .. } => "topology",
    }
    LoadError {
        Self::NotASavedGame { .. } => "not-a-saved-game",
        Self::Version { .. } => "version",
        Self::Truncated { .. } => "truncated",
        Self::TrailingBytes { .. } => "trailing-bytes",
        Self::Checksum { .. } => "checksum",
        Self::Invalid { .. } => "invalid",
        Self::TooManyCells { .. } => "too-many-cells",
        Self::TooManyMoves { .. } => "too-many-moves",
        Self::OutOfMemory { .. } => "out-of-memory",
    }
}

#[cfg(feature = "replay")]
codes! {
    ReplayError {
        Self::NoMines { .. } => "no-mines",
        Self::Rules { .. } => "rules",
        Self::Time { .. } => "time",
        Self::CannotHold { .. } => "cannot-hold",
        Self::OutOfMemory { .. } => "out-of-memory",
    }
}
