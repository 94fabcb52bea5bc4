//! Why a file cannot be read.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::meaning::Meaning;
use crate::geometry::{OutOfBounds, Pos, SizeError, TopologyError};
use crate::memory::OutOfMemory;
use crate::rules::Status;

/// A file does not hold the board or position that was asked for.
///
/// Its message quotes at most one character of the file, escaped, so it is safe
/// to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct ReadError {
    /// Where the fault is, unless it is in the file as a whole.
    pub place: Option<Place>,
    /// What the fault is.
    pub kind: ReadErrorKind,
}

impl ReadError {
    /// The stable [code](crate#error-codes) of its kind.
    #[must_use]
    pub const fn code(&self) -> &'static str {
        self.kind.code()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place {
            write!(f, "{place}: ")?;
        }
        self.kind.fmt(f)
    }
}

impl From<ReadErrorKind> for ReadError {
    fn from(kind: ReadErrorKind) -> Self {
        Self { place: None, kind }
    }
}

impl From<OutOfMemory> for ReadError {
    fn from(error: OutOfMemory) -> Self {
        ReadErrorKind::OutOfMemory(error).into()
    }
}

/// The one board or replay of a file that may hold several.
pub(crate) fn only_one<T>(all: Vec<T>) -> Result<T, ReadError> {
    let [one] =
        all.try_into().map_err(|all: Vec<T>| ReadErrorKind::SeveralBoards { count: all.len() })?;
    Ok(one)
}

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// A character of a text.
    #[non_exhaustive]
    Text {
        /// The line, from 1.
        line: usize,
        /// The character within the line, from 1.
        column: usize,
    },
    /// A byte of a binary file.
    #[non_exhaustive]
    Byte {
        /// How many bytes come before it.
        offset: usize,
    },
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text { line, column } => write!(f, "line {line}, column {column}"),
            Self::Byte { offset } => write!(f, "byte {offset}"),
        }
    }
}

/// The cause of a [`ReadError`]. Fields of type `&str` are words for a message,
/// and may be reworded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// Nothing in the file looks like a board.
    #[error("no board found (a row has `*` for a mine and `.` for a safe cell)")]
    NoBoard,
    /// One layout was asked for, and the file holds more.
    #[error("the file holds {count} boards, not one")]
    #[non_exhaustive]
    SeveralBoards {
        /// How many it holds.
        count: usize,
    },
    /// The file shows covered cells, or does not mark its mines. It can be read as a snapshot.
    #[error("this is a player's position, which does not say where the mines are")]
    PositionOnly,
    /// A game ID holds a seed, from which only Tatham's program can make the board.
    #[error("this game ID holds a seed and no layout; copy the game ID after the first click")]
    SeedOnly,
    /// The file is a saved game, for [`Minefield::from_bytes`](crate::Minefield::from_bytes).
    #[error("this is a saved game, not a board file")]
    SavedGame,
    /// A game ID is masked, and the `tatham` feature is off.
    #[error("a masked game ID needs the `tatham` feature")]
    Masked,
    /// The format needs something else here.
    #[error("expected {what}")]
    #[non_exhaustive]
    Expected {
        /// What it needs.
        what: &'static str,
    },
    /// A character in a row is not a cell.
    #[error("{found:?} is not a cell")]
    #[non_exhaustive]
    NotACell {
        /// The character.
        found: char,
    },
    /// A gap in a row may be a safe cell, or only a separator.
    #[error("this gap may or may not be a cell; write `.` for each safe cell")]
    AmbiguousGap,
    /// A row is not as long as the first, or as the header says.
    #[error("the row's length is {found}, but the board's width is {expected}")]
    #[non_exhaustive]
    RowLength {
        /// The cells in this row.
        found: usize,
        /// The width of the board.
        expected: usize,
    },
    /// A count in a header is not what the file holds.
    #[error("the number of {what} should be {stated}, but is {found}")]
    #[non_exhaustive]
    Count {
        /// What is counted, such as rows or mines.
        what: &'static str,
        /// The count that the header gives or implies.
        stated: u64,
        /// The count in the file.
        found: u64,
    },
    /// A number that is filled in does not match the mines.
    #[error("the cell shows {shown}, but the mines around it make {actual}")]
    #[non_exhaustive]
    WrongNumber {
        /// The number in the file.
        shown: u8,
        /// The mines around the cell.
        actual: u8,
    },
    /// A mine or the first click is off the board.
    #[error(transparent)]
    OutOfBounds(OutOfBounds),
    /// A mine is listed twice.
    #[error("the mine at {pos} is listed twice")]
    #[non_exhaustive]
    DuplicateMine {
        /// The mine.
        pos: Pos,
    },
    /// The board has no cell.
    #[error("the board has no cells (it needs at least 1)")]
    Empty,
    /// The file has more cells than [`Reader::max_cells`](crate::format::Reader::max_cells).
    #[error("{cells} cells are too many (at most {limit})")]
    #[non_exhaustive]
    TooManyCells {
        /// The cells of the boards so far, saturating.
        cells: u64,
        /// The limit.
        limit: u64,
    },
    /// The board's memory cannot be had.
    #[error(transparent)]
    OutOfMemory(OutOfMemory),
    /// The board cannot wrap as its topology asks.
    #[error(transparent)]
    Topology(TopologyError),
    /// A position does not say how many mines it has.
    #[error(
        "the position does not say how many mines it has; \
         add a line such as `Mines: 10`, or give the reader the total"
    )]
    UnknownTotal,
    /// A replay was asked for, and the file is in none of their formats.
    #[error("this is no replay (AVF, EVF, MVF, RMV or RAWVF)")]
    NotAReplay,
    /// The file is a binary replay. Its board can be read, but has no
    /// [`Format`](crate::format::Format).
    #[error("this is a recorded game, not a board file")]
    Replay,
    /// A replay is cut short.
    #[error("the file ends in the middle of the replay")]
    Truncated,
    /// A replay was played by rules that this crate lacks. Its board can still be read.
    #[error("the game was played with {name}, whose rules are not supported")]
    #[non_exhaustive]
    Rules {
        /// The mode or the rule.
        name: &'static str,
    },
    /// A replay has more events than [`Reader::max_moves`](crate::format::Reader::max_moves).
    #[error("the file has more than {limit} events")]
    #[non_exhaustive]
    TooManyEvents {
        /// The limit.
        limit: u64,
    },
    /// The events of a replay do not give the result that its file states. Its board can still
    /// be read.
    #[error("the file says that the game was {stated}, but its events leave it {played}")]
    #[non_exhaustive]
    WrongResult {
        /// The result in the file.
        stated: Status,
        /// The result of playing its events.
        played: Status,
    },
    /// The rows can be read in more than one way.
    #[error("the rows can be read in {} ways: {}; a legend settles it", legends.len(), Legends(legends))]
    #[non_exhaustive]
    Ambiguous {
        /// One legend for each reading. With any of them, a
        /// [`Reader`](crate::format::Reader::legend) reads the same text.
        legends: Vec<Vec<(String, Meaning)>>,
    },
    /// The file is no text, and in no binary format that this crate knows. It may be a picture.
    #[error("this is not a board, a saved game or a replay")]
    UnknownFile,
}

/// Shows legends as `"." as covered and "?" as question-mark, or "." as safe and …`.
struct Legends<'a>(&'a [Vec<(String, Meaning)>]);

impl fmt::Display for Legends<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut joint = "";
        for legend in self.0 {
            for (symbol, meaning) in legend {
                write!(f, "{joint}{symbol:?} as {meaning}")?;
                joint = " and ";
            }
            joint = ", or ";
        }
        Ok(())
    }
}

impl ReadErrorKind {
    /// The stable [code](crate#error-codes) of this kind of error.
    #[must_use]
    pub const fn code(&self) -> &'static str {
        match self {
            Self::NoBoard => "no-board",
            Self::SeveralBoards { .. } => "several-boards",
            Self::PositionOnly => "position-only",
            Self::SeedOnly => "seed-only",
            Self::SavedGame => "saved-game",
            Self::Masked => "masked",
            Self::Expected { .. } => "expected",
            Self::NotACell { .. } => "not-a-cell",
            Self::UnknownTotal => "unknown-total",
            Self::NotAReplay => "not-a-replay",
            Self::Replay => "replay",
            Self::Truncated => "truncated",
            Self::Rules { .. } => "rules",
            Self::TooManyEvents { .. } => "too-many-events",
            Self::WrongResult { .. } => "wrong-result",
            Self::Ambiguous { .. } => "ambiguous",
            Self::AmbiguousGap => "ambiguous-gap",
            Self::RowLength { .. } => "row-length",
            Self::Count { .. } => "count",
            Self::WrongNumber { .. } => "wrong-number",
            Self::OutOfBounds(_) => "out-of-bounds",
            Self::DuplicateMine { .. } => "duplicate-mine",
            Self::Empty => "empty",
            Self::UnknownFile => "unknown-file",
            Self::TooManyCells { .. } => "too-many-cells",
            Self::OutOfMemory(_) => "out-of-memory",
            Self::Topology(error) => error.code(),
        }
    }

    /// The cause of a [`SizeError`] for a size within the limit: no memory, or else no cell.
    pub(crate) const fn of_size(error: SizeError) -> Self {
        match error {
            SizeError::OutOfMemory(error) => Self::OutOfMemory(error),
            _ => Self::Empty,
        }
    }
}
