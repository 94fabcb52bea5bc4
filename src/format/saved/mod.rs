//! Saved games. `docs/storage.md` describes the bytes.
//!
//! A file holds the position before the oldest move of the history, and the moves
//! as the player made them. Loading plays them again, so the engine's own rules
//! check them, and nothing in the file depends on how a game lies in memory.

mod bitmap;
mod codes;
mod error;
mod header;
mod load;
mod save;

pub use error::LoadError;

use alloc::vec::Vec;
use core::convert::Infallible;
#[cfg(feature = "std")]
use std::io;

use super::options::Reader;
use crate::memory::{self, OutOfMemory};
use crate::minefield::Minefield;
use header::Header;
use save::Save;

impl Minefield {
    /// Saves the whole game: shape, options, seed, mines, marks and history, but
    /// not [`changes`](Self::changes). Every later release on every platform can
    /// load it. The bytes give the mines away, so keep them from the player.
    ///
    /// It takes linear time. The file has one to five bits a cell, and a few bytes
    /// for each move. Like a `Vec`, it ends the program if memory runs out.
    ///
    /// ```
    /// use minegrid::Minefield;
    ///
    /// let mut game = Minefield::from_layout("*..\n...".parse()?);
    /// game.reveal((0, 2))?;
    /// let mut loaded = Minefield::from_bytes(&game.to_bytes())?;
    /// assert_eq!(loaded, game);
    /// assert!(loaded.undo());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.try_to_bytes().unwrap_or_else(|error| error.abort())
    }

    /// Loads a saved game. [`Reader::read_game`] does so within tighter limits.
    ///
    /// # Errors
    ///
    /// As [`Reader::read_game`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        Reader::new().read_game(bytes)
    }

    /// Writes what [`to_bytes`](Self::to_bytes) gives, in blocks of a few
    /// kilobytes. It does not flush. It needs the feature `std`.
    ///
    /// # Errors
    ///
    /// Those of `writer`, and [`io::ErrorKind::OutOfMemory`] if three bits a cell
    /// cannot be had.
    #[cfg(feature = "std")]
    pub fn write_to(&self, mut writer: impl io::Write) -> io::Result<()> {
        Save::of(self).map_err(LoadError::from)?.write(|block| writer.write_all(block))
    }

    /// Loads a saved game from a stream. [`Reader::read_game_from`] does so
    /// within tighter limits. It needs the feature `std`.
    ///
    /// # Errors
    ///
    /// As [`Reader::read_game_from`].
    #[cfg(feature = "std")]
    pub fn read_from(stream: impl io::Read) -> io::Result<Self> {
        Reader::new().read_game_from(stream)
    }

    pub(super) fn try_to_bytes(&self) -> Result<Vec<u8>, OutOfMemory> {
        let save = Save::of(self)?;
        let mut bytes = memory::with_capacity(save.max_len())?;
        let Ok(()) = save.write(|block| {
            bytes.extend_from_slice(block);
            Ok::<(), Infallible>(())
        });
        Ok(bytes)
    }
}

impl Reader {
    /// Loads a saved game, in time and memory linear in the length of the file.
    ///
    /// # Errors
    ///
    /// [`LoadError`] if the bytes are not exactly one undamaged saved game, if
    /// that is past a limit or from a later release, or if memory runs out.
    pub fn read_game(&self, bytes: &[u8]) -> Result<Minefield, LoadError> {
        let mut rest = bytes.iter();
        let header = Header::read(self, || rest.next().copied().ok_or(LoadError::Truncated))?;
        match (rest.len() as u64).checked_sub(header.rest_len()) {
            None => Err(LoadError::Truncated),
            Some(0) => load::game(header, bytes),
            Some(count) => Err(LoadError::TrailingBytes { count }),
        }
    }

    /// Loads a saved game from a stream, and reads no byte past its end, so other
    /// data may follow. Memory is taken only as the data arrives. It needs the feature `std`.
    ///
    /// # Errors
    ///
    /// Those of `stream`, or an error that wraps a [`LoadError`]. Its kind is
    /// `UnexpectedEof`, `OutOfMemory` or `InvalidData`.
    #[cfg(feature = "std")]
    pub fn read_game_from(&self, mut stream: impl io::Read) -> io::Result<Minefield> {
        use io::Read;

        let mut bytes = Vec::new();
        let mut fetch = |len: u64| {
            if (stream.by_ref().take(len).read_to_end(&mut bytes)? as u64) < len {
                return Err(io::Error::from(LoadError::Truncated));
            }
            Ok(bytes.last().copied().unwrap_or(0))
        };
        let header = Header::read(self, || fetch(1))?;
        fetch(header.rest_len())?;
        Ok(load::game(header, &bytes)?)
    }
}
