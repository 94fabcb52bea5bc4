use crate::geometry::{OutOfBounds, Pos, SizeError};
use crate::memory::{self, OutOfMemory};
use crate::rules::Status;

/// No player could see this, so it makes no [`Snapshot`](crate::Snapshot).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The grid has no cell.
    #[error(transparent)]
    Size(SizeError),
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
    /// An open cell shows a number above 8.
    #[error("{pos} shows {number}, which no cell can (0 to 8)")]
    #[non_exhaustive]
    Number {
        /// The cell.
        pos: Pos,
        /// What it shows.
        number: u8,
    },
    /// There are more mines than cells that are not open.
    #[error("{mines} {} not fit (room for 0 to {room})", if *mines == 1 { "mine does" } else { "mines do" })]
    #[non_exhaustive]
    TooManyMines {
        /// The total given.
        mines: u64,
        /// The cells that are not open.
        room: u64,
    },
    /// The probability is below 0, above 1 or not a number.
    #[error("{probability} is not a probability (0 to 1)")]
    #[non_exhaustive]
    Probability {
        /// The value given.
        probability: f64,
    },
    /// A game that goes on would show a mine or a wrong flag.
    #[error("only a game that is over shows a mine or a wrong flag")]
    NotOver,
    /// The cells rule the status out.
    #[error("the cells contradict a game that is {status}")]
    #[non_exhaustive]
    Status {
        /// The status given.
        status: Status,
    },
    /// A reveal cannot be protected, since one has been made or no cell is safe.
    #[error("the cells and mines contradict a protected first reveal")]
    Protection,
    /// A safe start is revealed already.
    #[error("{pos} is revealed, so it is no place to start")]
    #[non_exhaustive]
    Start {
        /// The cell.
        pos: Pos,
    },
    /// The board's memory cannot be had.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    /// A game has no life to begin with.
    #[error("a game needs at least 1 life")]
    NoLives,
}

impl SnapshotError {
    /// The stable [code](crate#error-codes) of this kind of error.
    #[must_use]
    pub const fn code(&self) -> &'static str {
        match self {
            Self::Size(error) => error.code(),
            Self::OutOfBounds(_) => "out-of-bounds",
            Self::Hole { .. } => "hole",
            Self::Number { .. } => "number",
            Self::TooManyMines { .. } => "too-many-mines",
            Self::Probability { .. } => "probability",
            Self::NotOver => "not-over",
            Self::Status { .. } => "status",
            Self::Protection => "protection",
            Self::Start { .. } => "start",
            Self::OutOfMemory(_) => "out-of-memory",
            Self::NoLives => "no-lives",
        }
    }
}

/// An [`Update`](crate::Update) does not apply. The snapshot has not changed, and its
/// client should ask for a fresh view.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UpdateError {
    /// It is for another size, shape, topology, number of mines or number of lives.
    #[error("the update is for another board")]
    OtherBoard,
    /// It is not the next: one was lost, repeated or overtaken. Or it is from another game on
    /// a board like this one, whose position differs.
    #[error("the update does not follow this position")]
    OutOfOrder,
    /// It does not lead to the position that it says it does.
    #[error("the update is damaged")]
    Damaged,
}

impl UpdateError {
    /// The stable [code](crate#error-codes) of this kind of error.
    #[must_use]
    pub const fn code(&self) -> &'static str {
        match self {
            Self::OtherBoard => "other-board",
            Self::OutOfOrder => "out-of-order",
            Self::Damaged => "damaged",
        }
    }
}

memory::wraps!(SnapshotError::Size(SizeError));
