//! Boards in and out: the community's formats, positions and saved games.
//!
//! | what | read | write |
//! |---|---|---|
//! | one layout | [`read_layout`] | [`write_layout`] |
//! | all boards of a file, with first clicks | [`read_boards`] | [`write_boards`] |
//! | a player's position | [`read_snapshot`] | [`write_snapshot`] |
//! | a whole game | [`Minefield::from_bytes`] | [`Minefield::to_bytes`] |
//!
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

// A file's bytes go down this list and never up: each module uses only those before it.
mod kind;

mod error;

mod options;

mod output;

mod hex;

mod text;

mod rows;

mod contest;
mod link;
mod mbf;
mod mine;
mod rawvf;
mod tatham;

#[cfg(feature = "replay")]
mod replays;

mod detect;

mod reader;
mod writer;

mod saved;

mod error_codes;
mod from_str;
#[cfg(feature = "serde")]
mod serde;

pub use error::{Place, ReadError, ReadErrorKind, WriteError};
pub use from_str::ParseError;
pub use kind::{Board, Format};
pub use options::{Meaning, Reader};
pub use reader::{read_boards, read_layout, read_snapshot};
pub use saved::LoadError;
pub use writer::{write_boards, write_layout, write_snapshot};
