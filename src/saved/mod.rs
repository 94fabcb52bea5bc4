//! Saved games. `docs/storage.md` describes the bytes.
//!
//! A file holds the position before the oldest move of the history, and the moves
//! as the player made them. Loading plays them again, so the engine's own rules
//! check them, and nothing in the file depends on how a game lies in memory.

mod bitmap;
mod check;
mod codes;
mod error;
mod header;
mod list;
mod load;
mod numbers;
mod placement;
mod save;
#[cfg(feature = "serde")]
pub(crate) mod serde_form;

pub(crate) use codes::encode;
pub use error::LoadError;
pub(crate) use error::{invalid, require, too_short};
pub(crate) use header::{MAGIC, kind_of, read_version};
pub(crate) use load::checked;
pub(crate) use numbers::{number_bytes, read_number, read_word};

use alloc::vec::Vec;
#[cfg(feature = "std")]
use std::io;

use crate::file::Limits;
use crate::memory::{self, OutOfMemory};
use crate::minefield::Minefield;
use header::Header;
use save::Save;

impl Minefield {
    /// Saves the whole game: shape, options, seed, mines, marks, history and the number of its
    /// last update, but not [`changes`](Self::changes). Every later release on every platform can
    /// load it. The bytes give the mines away, so keep them from the player.
    ///
    /// It takes linear time. The file has one to nine bits a cell, and a few bytes for each move
    /// and for each mine that moved. Like a `Vec`, it ends the program if memory runs out.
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

    /// Loads a saved game. [`Reader::read_game`](crate::format::Reader::read_game) does so within
    /// tighter limits.
    ///
    /// # Errors
    ///
    /// As [`Reader::read_game`](crate::format::Reader::read_game).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        read(bytes, Limits::NONE)
    }

    /// Writes what [`to_bytes`](Self::to_bytes) gives, in blocks of a few
    /// kilobytes. It does not flush. It needs the feature `std`.
    ///
    /// # Errors
    ///
    /// Those of `writer`, and [`io::ErrorKind::OutOfMemory`] if a few bits a cell
    /// cannot be had.
    #[cfg(feature = "std")]
    pub fn write_to(&self, mut writer: impl io::Write) -> io::Result<()> {
        let mut written = Ok(());
        Save::of(self).map_err(LoadError::from)?.write(|block| {
            if written.is_ok() {
                written = writer.write_all(block);
            }
        });
        written
    }

    /// Loads a saved game from a stream.
    /// [`Reader::read_game_from`](crate::format::Reader::read_game_from) does so within tighter
    /// limits. It needs the feature `std`.
    ///
    /// # Errors
    ///
    /// As [`Reader::read_game_from`](crate::format::Reader::read_game_from).
    #[cfg(feature = "std")]
    pub fn read_from(stream: impl io::Read) -> io::Result<Self> {
        read_from(stream, Limits::NONE)
    }

    fn try_to_bytes(&self) -> Result<Vec<u8>, OutOfMemory> {
        let save = Save::of(self)?;
        let mut bytes = memory::with_capacity(save.file_len())?;
        save.write(|block| bytes.extend_from_slice(block));
        Ok(bytes)
    }
}

/// Loads exactly one saved game.
pub(crate) fn read(bytes: &[u8], limits: Limits) -> Result<Minefield, LoadError> {
    let mut rest = bytes.iter();
    let header = Header::read(limits, || rest.next().copied().ok_or(too_short(bytes)))?;
    load::game(&header, checked(bytes, rest.as_slice(), header.rest_len())?)
}

/// Loads a saved game, and reads no byte past its end.
#[cfg(feature = "std")]
pub(crate) fn read_from(mut stream: impl io::Read, limits: Limits) -> io::Result<Minefield> {
    use io::Read;

    let mut bytes = Vec::new();
    let mut fetch = |len: u64| {
        if (stream.by_ref().take(len).read_to_end(&mut bytes)? as u64) < len {
            return Err(io::Error::from(LoadError::Truncated));
        }
        Ok(bytes.last().copied().unwrap_or(0))
    };
    let header = Header::read(limits, || fetch(1))?;
    fetch(header.rest_len())?;
    Ok(read(&bytes, limits)?)
}
