//! The public functions that read board files, saved games and replays.

use alloc::vec::Vec;
use core::str::FromStr;
#[cfg(feature = "std")]
use std::io;

use super::kind::{Board, Format};
use super::options::Reader;
use super::{detect, mbf};
use crate::file::{ReadError, ReadErrorKind, only_one, text};
use crate::layout::MineLayout;
use crate::minefield::Minefield;
#[cfg(feature = "replay")]
use crate::replay::{Replay, files};
use crate::saved::{self, LoadError};
use crate::view::Snapshot;

/// Reads the one layout of a file in any [`Format`], or of a replay, which it tells from
/// the content.
///
/// # Errors
///
/// As [`Reader::read_layout`].
pub fn read_layout(bytes: &[u8]) -> Result<MineLayout, ReadError> {
    Reader::new().read_layout(bytes)
}

/// Reads every board of a file in any [`Format`], which it tells from the content.
///
/// # Errors
///
/// As [`Reader::read_boards`].
pub fn read_boards(bytes: &[u8]) -> Result<Vec<Board>, ReadError> {
    Reader::new().read_boards(bytes)
}

/// Reads the player's position from a `.mine` file, or from rows that state their mines.
///
/// ```
/// let snapshot = minegrid::format::read_snapshot(b"4x1x1\n01FH")?;
/// assert_eq!(snapshot.view().to_string(), "01F.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As [`Reader::read_snapshot`].
pub fn read_snapshot(bytes: &[u8]) -> Result<Snapshot, ReadError> {
    Reader::new().read_snapshot(bytes)
}

/// Reads [`Format::Plain`] alone, as leniently as a [`Reader`] does.
impl FromStr for MineLayout {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new().guess(false).read_layout(text.as_bytes())
    }
}

/// Reads a position, as [`read_snapshot`] does.
impl FromStr for Snapshot {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_snapshot(text.as_bytes())
    }
}

impl Reader {
    /// Reads the one layout of a file.
    ///
    /// # Errors
    ///
    /// As [`read_boards`](Self::read_boards), and if the file holds several.
    pub fn read_layout(&self, bytes: &[u8]) -> Result<MineLayout, ReadError> {
        Ok(only_one(self.read_boards(bytes)?)?.layout)
    }

    /// Reads every board of a file: at least one.
    ///
    /// # Errors
    ///
    /// [`ReadError`] if the file holds no layout, is ambiguous, contradicts
    /// itself or is past the limit, or if memory runs out.
    pub fn read_boards(&self, bytes: &[u8]) -> Result<Vec<Board>, ReadError> {
        #[cfg(feature = "replay")]
        if let Some(recorded) = self.read_recorded(bytes) {
            return recorded;
        }
        self.read(bytes)?.1
    }

    /// The format in which [`read_boards`](Self::read_boards) finds the boards of a file, or
    /// finds that it is a position. It reads the whole file.
    ///
    /// ```
    /// use minegrid::format::{Format, Reader};
    ///
    /// assert_eq!(Reader::new().detect(b"2 1\n*\n.")?, Format::Contest);
    /// assert_eq!(Reader::new().detect(b"[[0, 1], [0, 0]]")?, Format::Pasted);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`read_boards`](Self::read_boards), and for a binary replay.
    pub fn detect(&self, bytes: &[u8]) -> Result<Format, ReadError> {
        #[cfg(feature = "replay")]
        if let Some(recorded) = self.read_recorded(bytes) {
            return recorded.and(Err(ReadErrorKind::Replay.into()));
        }
        match self.read(bytes)? {
            (_, Err(error)) if error.kind != ReadErrorKind::PositionOnly => Err(error),
            (format, _) => Ok(format),
        }
    }

    /// Reads the player's position, at two bytes a cell: from a `.mine` file, whose marked
    /// mines stay covered or flagged, or from rows as people paste them. Those need a line
    /// such as `Mines: 10`, or [`mines`](Self::mines).
    ///
    /// # Errors
    ///
    /// [`ReadError`] if the file holds no position, is ambiguous, contradicts itself or is
    /// past the limit, or if memory runs out. Whether any mines could give the numbers
    /// is left to the solver.
    pub fn read_snapshot(&self, bytes: &[u8]) -> Result<Snapshot, ReadError> {
        let text = text::decode(bytes);
        let text = text::without_colour(&text)?;
        detect::read_position(&text, self).map_err(|fault| {
            if !text.contains(is_control) {
                return fault.locate(&text);
            }
            let what = detect::POSITION;
            self.read_boards(bytes).err().unwrap_or(ReadErrorKind::Expected { what }.into())
        })
    }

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

    /// Reads the one game of a replay file. It needs the feature `replay`.
    ///
    /// # Errors
    ///
    /// As [`read_replays`](Self::read_replays), and if the file holds several.
    #[cfg(feature = "replay")]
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
    #[cfg(feature = "replay")]
    pub fn read_replays(&self, bytes: &[u8]) -> Result<Vec<Replay>, ReadError> {
        files::read_all(bytes, self.limits)
    }

    /// The boards of a binary replay. The oldest start as MBF does, so that goes first.
    #[cfg(feature = "replay")]
    fn read_recorded(&self, bytes: &[u8]) -> Option<Result<Vec<Board>, ReadError>> {
        if !self.guess || self.format.is_some() {
            return None;
        }
        let boards = files::boards(self.limits, bytes)?;
        mbf::read(bytes, &mut Self::new().quota()).is_err().then_some(boards)
    }

    /// The format that a file was read as, and the result.
    fn read(&self, bytes: &[u8]) -> Result<(Format, Result<Vec<Board>, ReadError>), ReadError> {
        let named = self.format.or((!self.guess).then_some(Format::Plain));
        // MBF goes first, since a 255×254 board starts like UTF-16. A long text can have the
        // right length by chance, but then lists some mine twice.
        let may_be_binary = named.is_none_or(|format| format == Format::Mbf);
        let mbf_fault = match may_be_binary.then(|| mbf::read(bytes, &mut self.quota())) {
            None => None,
            Some(Ok(layout)) => return Ok((Format::Mbf, Ok(alloc::vec![layout.into()]))),
            Some(Err(fault)) if named.is_some() => return Err(fault.locate_byte(bytes)),
            _ if bytes.starts_with(&saved::MAGIC) => return Err(ReadErrorKind::SavedGame.into()),
            _ if saved::kind_of(bytes).is_some() => {
                let what = "a board file, not the save of an endless board or of a game on a graph";
                return Err(ReadErrorKind::Expected { what }.into());
            }
            Some(Err(fault)) => Some(fault),
        };
        let text = text::decode(bytes);
        let text = text::without_colour(&text)?;
        let (format, boards) = detect::read_boards(&text, named, self);
        // Bytes that are no text are a damaged MBF file, or nothing known. In a replay, the name
        // of a player may hold any of them.
        let is_mostly_ascii = 2 * text.bytes().filter(u8::is_ascii).count() > text.len();
        let is_binary = (text.contains(is_control) && !(format == Format::Rawvf && boards.is_ok()))
            || (boards.is_err() && mbf::has_exact_length(bytes) && !is_mostly_ascii);
        match mbf_fault.filter(|_| is_binary) {
            Some(fault) if mbf::resembles(bytes) => Err(fault.locate_byte(bytes)),
            Some(_) => Err(ReadErrorKind::UnknownFile.into()),
            None => Ok((format, boards.map_err(|fault| fault.locate(&text)))),
        }
    }
}

/// Whether a character shows that a file is no text.
const fn is_control(c: char) -> bool {
    matches!(c, '\0'..='\x08')
}
