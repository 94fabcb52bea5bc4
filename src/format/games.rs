//! Saved games and replays, read within the limits of a [`Reader`].

#[cfg(feature = "replay")]
use alloc::vec::Vec;
#[cfg(feature = "std")]
use std::io;

use super::options::Reader;
#[cfg(feature = "replay")]
use crate::file::{ReadError, only_one};
use crate::minefield::Minefield;
#[cfg(feature = "replay")]
use crate::replay::{self, Replay};
use crate::saved::{self, LoadError};

impl Reader {
    /// Loads a saved game, in time and memory linear in the length of the file.
    ///
    /// # Errors
    ///
    /// [`LoadError`] if the bytes are not exactly one undamaged saved game, if
    /// that is past a limit or from a later release, or if memory runs out.
    pub fn read_game(&self, bytes: &[u8]) -> Result<Minefield, LoadError> {
        saved::read(bytes, self.limits)
    }

    /// Loads a saved game from a stream, and reads no byte past its end, so other
    /// data may follow. Memory is taken only as the data arrives. It needs the feature `std`.
    ///
    /// # Errors
    ///
    /// Those of `stream`, or an error that wraps a [`LoadError`]. Its kind is
    /// `UnexpectedEof`, `OutOfMemory` or `InvalidData`.
    #[cfg(feature = "std")]
    pub fn read_game_from(&self, stream: impl io::Read) -> io::Result<Minefield> {
        saved::read_from(stream, self.limits)
    }
}

#[cfg(feature = "replay")]
impl Reader {
    /// Reads the one game of a replay file. It needs the feature `replay`.
    ///
    /// # Errors
    ///
    /// As [`read_replays`](Self::read_replays), and if the file holds several.
    pub fn read_replay(&self, bytes: &[u8]) -> Result<Replay, ReadError> {
        only_one(self.read_replays(bytes)?)
    }

    /// Reads every game of a replay file, in time and memory linear in its length. Of the
    /// options, only the two limits apply. It needs the feature `replay`.
    ///
    /// # Errors
    ///
    /// [`ReadError`] if the file is no replay, is damaged, cut or past a limit, was played
    /// by other rules, or if memory runs out.
    pub fn read_replays(&self, bytes: &[u8]) -> Result<Vec<Replay>, ReadError> {
        replay::files::read_all(bytes, self.limits)
    }
}
