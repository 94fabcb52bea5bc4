use alloc::format;

use crate::flood::RevealStrategy;
use crate::geometry::{NoSuchCell, OutOfBounds, Pos, SizeError, TopologyError};
use crate::memory::{self, OutOfMemory};
use crate::placement::PlacementError;
use crate::rules::Status;

/// A move is not allowed. The game has not changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RevealError {
    /// The position is off the board.
    #[error(transparent)]
    OutOfBounds(#[from] OutOfBounds),
    /// The position is a hole.
    #[error("{pos} is a hole, not a cell of the board")]
    #[non_exhaustive]
    Hole {
        /// The hole.
        pos: Pos,
    },
    /// A flagged cell cannot be revealed.
    #[error("{pos} is flagged; take the flag off to reveal it")]
    #[non_exhaustive]
    Flagged {
        /// The cell.
        pos: Pos,
    },
    /// An open cell takes no flag, question mark or edit. Nor does a mine that was hit.
    #[error("{pos} is open, so it takes no flag and no edit")]
    #[non_exhaustive]
    AlreadyOpen {
        /// The cell.
        pos: Pos,
    },
    /// The game has ended. Undo and restart still work.
    #[error("the game is already {status}")]
    #[non_exhaustive]
    GameOver {
        /// How it ended.
        status: Status,
    },
    /// This first reveal leaves no way to place the mines.
    #[error(transparent)]
    Placement(PlacementError),
    /// There is no memory for the mines, or for the record of the move.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    /// The position is past the [limit](crate::Endless::LIMIT) of an endless board.
    #[error("{pos} is beyond the endless board (rows and columns -2^61 to 2^61 - 1)")]
    #[non_exhaustive]
    BeyondLimit {
        /// The position that was asked for.
        pos: Pos,
    },
    /// A [`Move`](crate::Move) asks for a flood in a game that opens one ring.
    #[error("the {strategy} strategy opens more than this game allows")]
    #[non_exhaustive]
    Strategy {
        /// The strategy of the move.
        strategy: RevealStrategy,
    },
    /// A [`Move`](crate::Move) is an edit, which only [`set_mine`](crate::Minefield::set_mine)
    /// makes.
    #[error("only the owner of a game may lay or clear a mine")]
    OwnerOnly,
    /// An edit needs the mines, and the first reveal has yet to place them.
    #[error("the mines are not placed until the first reveal, so they cannot be edited yet")]
    NoMines,
    /// A game with fair guesses takes no edit.
    #[error("the mines of a game with fair guesses cannot be edited")]
    FairGuesses,
    /// No mine may be laid on a start, in a promised opening, or on a cell that is kept clear.
    #[error("the rules promise that {pos} is safe, so it takes no mine")]
    #[non_exhaustive]
    PromisedSafe {
        /// The cell.
        pos: Pos,
    },
    /// A graph has no cell of this number.
    #[error(transparent)]
    NoSuchCell(#[from] NoSuchCell),
    /// As [`Flagged`](Self::Flagged), in a graph.
    #[error("cell {cell} is flagged; take the flag off to reveal it")]
    #[non_exhaustive]
    CellFlagged {
        /// The cell.
        cell: usize,
    },
    /// As [`AlreadyOpen`](Self::AlreadyOpen), in a graph.
    #[error("cell {cell} is open, so it takes no flag")]
    #[non_exhaustive]
    CellOpen {
        /// The cell.
        cell: usize,
    },
}

impl RevealError {
    /// The stable [code](crate#error-codes) of this kind of error.
    #[must_use]
    pub const fn code(&self) -> &'static str {
        match self {
            Self::OutOfBounds(_) | Self::BeyondLimit { .. } | Self::NoSuchCell(_) => {
                "out-of-bounds"
            }
            Self::Hole { .. } => "hole",
            Self::Flagged { .. } | Self::CellFlagged { .. } => "flagged",
            Self::AlreadyOpen { .. } | Self::CellOpen { .. } => "already-open",
            Self::GameOver { .. } => "game-over",
            Self::Placement(error) => error.code(),
            Self::OutOfMemory(_) => "out-of-memory",
            Self::Strategy { .. } => "strategy",
            Self::OwnerOnly => "owner-only",
            Self::NoMines => "no-mines",
            Self::FairGuesses => "fair-guesses",
            Self::PromisedSafe { .. } => "promised-safe",
        }
    }
}

memory::wraps!(RevealError::Placement(PlacementError));

/// The options of a [`MinefieldBuilder`](crate::MinefieldBuilder) make no game.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The board is empty or too large.
    #[error(transparent)]
    Size(SizeError),
    /// The mines do not fit, or their probability is not from 0 to 1.
    #[error(transparent)]
    Placement(PlacementError),
    /// A cell to keep clear is off the board.
    #[error("cannot keep a cell clear: {0}")]
    KeepClear(OutOfBounds),
    /// Two options exclude each other.
    #[error("{option} cannot be combined with {other}")]
    #[non_exhaustive]
    Conflict {
        /// One option, in words for a message.
        option: &'static str,
        /// The other.
        other: &'static str,
    },
    /// No seed was given, and none can be had: the `entropy` feature is off, or
    /// the system has no source of randomness.
    #[error("no source of randomness is available; give the game a seed")]
    NoEntropy,
    /// The board's memory cannot be had.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    /// The board cannot wrap as its topology asks.
    #[error(transparent)]
    Topology(#[from] TopologyError),
    /// The game would have no life.
    #[error("a game needs at least 1 life")]
    NoLives,
    /// The start is off the board, a hole, or a mine of the given layout.
    #[error("the start at {pos} is not a safe cell of the board")]
    #[non_exhaustive]
    Start {
        /// The start asked for.
        pos: Pos,
    },
    /// The layout could not have led to the position.
    #[error("the layout does not fit the position {}", match pos {
        Some(pos) => format!("at {pos}"),
        None => "in its shape, its mine total or its lives".into(),
    })]
    #[non_exhaustive]
    Misfit {
        /// The first cell that they disagree on, unless it is the shape or a total.
        pos: Option<Pos>,
    },
    /// The probability does not suit an [endless board](crate::Endless::new).
    #[error("an endless board needs a mine probability from 0.12 to 1, not {probability}")]
    #[non_exhaustive]
    EndlessProbability {
        /// The value given.
        probability: f64,
    },
    /// The board is past [`max_cells`](crate::MinefieldBuilder::max_cells).
    #[error(
        "{cells} cells are too many (at most {limit}); whoever builds the game can raise max_cells"
    )]
    #[non_exhaustive]
    TooManyCells {
        /// The cells of the board, holes included.
        cells: u64,
        /// The limit.
        limit: u64,
    },
    /// Fair guesses or a no-guess board need a feature of the crate that is off.
    #[error("this game needs the `{feature}` feature of minegrid")]
    #[non_exhaustive]
    MissingFeature {
        /// The name of the feature.
        feature: &'static str,
    },
    /// A mine was given for a cell that a graph does not have.
    #[error(transparent)]
    NoSuchCell(#[from] NoSuchCell),
}

impl BuildError {
    /// The stable [code](crate#error-codes) of this kind of error.
    #[must_use]
    pub const fn code(&self) -> &'static str {
        match self {
            Self::Size(error) => error.code(),
            Self::Placement(error) => error.code(),
            Self::KeepClear(_) => "keep-clear",
            Self::Conflict { .. } => "conflict",
            Self::NoEntropy => "no-entropy",
            Self::OutOfMemory(_) => "out-of-memory",
            Self::Topology(error) => error.code(),
            Self::EndlessProbability { .. } => "probability",
            Self::NoLives => "no-lives",
            Self::Start { .. } => "start",
            Self::Misfit { .. } => "misfit",
            Self::TooManyCells { .. } => "too-many-cells",
            Self::MissingFeature { .. } => "missing-feature",
            Self::NoSuchCell(_) => "out-of-bounds",
        }
    }
}

memory::wraps!(BuildError::Size(SizeError));
memory::wraps!(BuildError::Placement(PlacementError));
