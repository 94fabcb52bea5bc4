//! Why a board cannot be read or written.

use core::fmt;

use super::kind::Format;
use crate::geometry::{OutOfBounds, Pos, Size, SizeError, Topology, TopologyError};
use crate::layout::LayoutError;
use crate::memory::OutOfMemory;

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

impl Place {
    pub(super) const fn error(self, kind: ReadErrorKind) -> ReadError {
        ReadError { place: Some(self), kind }
    }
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
    /// The file has more cells than [`Reader::max_cells`](super::Reader::max_cells).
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
    /// The file is a binary replay. Its board can be read, but has no [`Format`].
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
    /// A replay has more events than [`Reader::max_moves`](super::Reader::max_moves).
    #[error("the file has more than {limit} events")]
    #[non_exhaustive]
    TooManyEvents {
        /// The limit.
        limit: u64,
    },
}

impl ReadErrorKind {
    /// For a size that has passed the limit, and so can fail in only two ways.
    pub(super) const fn of_size(error: SizeError) -> Self {
        match error {
            SizeError::OutOfMemory(error) => Self::OutOfMemory(error),
            _ => Self::Empty,
        }
    }

    pub(super) const fn of_layout(error: LayoutError) -> Self {
        match error {
            LayoutError::OutOfBounds(error) => Self::OutOfBounds(error),
            LayoutError::Duplicate { pos } => Self::DuplicateMine { pos },
            LayoutError::Hole { .. } => Self::Expected { what: "a cell, not a hole" },
            LayoutError::OutOfMemory(error) => Self::OutOfMemory(error),
        }
    }
}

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
}
