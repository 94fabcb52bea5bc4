//! Boards in and out: the community's formats, positions and saved games.
//!
//! | what | read | write |
//! |---|---|---|
//! | one layout | [`read_layout`] | [`write_layout`] |
//! | all boards of a file, with first clicks | [`read_boards`] | [`write_boards`] |
//! | a player's position | [`read_snapshot`] | [`write_snapshot`] |
//! | a whole game | [`Minefield::from_bytes`] | [`Minefield::to_bytes`] |
//!
//! A [`Reader`] does the same reading with a named [`Format`] or tighter limits.
//!
//! ```
//! use minegrid::format::{self, Format};
//!
//! let layout = format::read_layout(b"My board\r\nx, ., .\r\n., ., .\r\n")?;
//! assert_eq!(format::write_layout(&layout, Format::Mbf)?, [3, 2, 0, 1, 0, 0]);
//!
//! let error = format::read_layout(b"*..\n.o.").unwrap_err();
//! assert_eq!(error.to_string(), "line 2, column 2: 'o' is not a cell");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Minefield::from_bytes`]: crate::Minefield::from_bytes
//! [`Minefield::to_bytes`]: crate::Minefield::to_bytes

mod contest;
mod detect;
mod error;
mod error_codes;
mod hex;
mod mbf;
mod mine;
mod plain;
mod rawvf;
mod reader;
mod saved;
#[cfg(feature = "serde")]
mod serde;
mod tatham;
mod text;
mod words;
mod writer;

pub use error::{Place, ReadError, ReadErrorKind, WriteError};
pub use reader::{Reader, read_boards, read_layout, read_snapshot};
pub use saved::LoadError;
pub use words::ParseError;
pub use writer::{write_boards, write_layout, write_snapshot};

use core::fmt;

use crate::geometry::Pos;
use crate::layout::MineLayout;

/// A way to write a board down. Only plain text holds holes or a topology.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(::serde::Serialize, ::serde::Deserialize))]
#[non_exhaustive]
pub enum Format {
    /// One line a row: `*` is a mine, `.` a safe cell and `~` a hole.
    Plain,
    /// The text of UVa problem 10189: for each board, `rows cols` and then its rows.
    Contest,
    /// Exercism's rows of `*` and spaces.
    Exercism,
    /// The binary Minesweeper Board Format (`.mbf`, `.abf`), up to 255×255.
    Mbf,
    /// The bytes of [`Mbf`](Self::Mbf) as hexadecimal text.
    MbfHex,
    /// The board of a RAWVF replay. Its events are neither read nor written.
    Rawvf,
    /// A `.mine` position, which holds a layout if it marks every mine.
    Mine,
    /// A game ID of Simon Tatham's Mines. It is written unmasked and read either
    /// way, and only a board with at least nine safe cells is written.
    Tatham,
    /// The same, written masked so that it does not give the mines away at a
    /// glance. Masked IDs need the `tatham` feature.
    TathamMasked,
}

impl Format {
    /// Every format. A later release may add more.
    pub const ALL: &'static [Self] = &[
        Self::Plain,
        Self::Contest,
        Self::Exercism,
        Self::Mbf,
        Self::MbfHex,
        Self::Rawvf,
        Self::Mine,
        Self::Tatham,
        Self::TathamMasked,
    ];
}

/// The variant's name, in lower case with hyphens.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Plain => "plain",
            Self::Contest => "contest",
            Self::Exercism => "exercism",
            Self::Mbf => "mbf",
            Self::MbfHex => "mbf-hex",
            Self::Rawvf => "rawvf",
            Self::Mine => "mine",
            Self::Tatham => "tatham",
            Self::TathamMasked => "tatham-masked",
        })
    }
}

/// A layout as a file holds it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Board {
    /// The shape and the mines.
    pub layout: MineLayout,
    /// The safe cell at which the game starts: the first click. Only Tatham's IDs hold one.
    pub start: Option<Pos>,
}

/// The board with no first click.
impl From<MineLayout> for Board {
    fn from(layout: MineLayout) -> Self {
        Self { layout, start: None }
    }
}
