//! Boards in and out: the community's formats, positions and saved games.
//!
//! | what | read | write |
//! |---|---|---|
//! | one layout | [`read_layout`] | [`write_layout`] |
//! | all boards of a file, with first clicks | [`read_boards`] | [`write_boards`] |
//! | a board as chat messages | [`read_boards`] | [`write_spoiler_messages`] |
//! | a player's position | [`read_snapshot`] | [`write_snapshot`], [`write_snapshot_as`] |
//! | a whole game | [`Minefield::from_bytes`] | [`Minefield::to_bytes`] |
//!
//! Apart from the errors of reading, all here needs the feature `formats`.
//! A [`Reader`] does the same reading with a named [`Format`], a legend or tighter limits.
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

mod detect;
mod error;
mod kind;
mod labelled;
mod link;
mod mbf;
mod mine;
mod options;
mod pasted;
mod rawvf;
mod reader;
mod spoilers;
mod tatham;
mod writer;

pub use crate::file::{Meaning, Place, ReadError, ReadErrorKind};
pub use crate::parse::ParseError;
pub use crate::saved::LoadError;
pub use error::WriteError;
pub use kind::{Board, Format};
pub use options::Reader;
pub use reader::{read_boards, read_layout, read_snapshot};
pub use writer::{
    write_boards, write_layout, write_snapshot, write_snapshot_as, write_spoiler_messages,
};
