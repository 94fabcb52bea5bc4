//! The one door in for board files.

use alloc::vec::Vec;
use core::str::FromStr;

use super::detect::Found;
use super::kind::{Board, Format};
use super::options::Reader;
use super::{detect, mbf};
use crate::file::text;
use crate::file::{ReadError, ReadErrorKind, only_one};
use crate::layout::MineLayout;
use crate::memory::OutOfMemory;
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
        self.read(bytes)?.boards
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
        let Found { format, boards } = self.read(bytes)?;
        match boards {
            Err(error) if error.kind != ReadErrorKind::PositionOnly => Err(error),
            _ => Ok(format),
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
            let what = "a player's position, not where the mines are";
            self.read_boards(bytes).err().unwrap_or(ReadErrorKind::Expected { what }.into())
        })
    }

    /// The boards of a binary replay. The oldest start as MBF does, so that goes first.
    #[cfg(feature = "replay")]
    fn read_recorded(&self, bytes: &[u8]) -> Option<Result<Vec<Board>, ReadError>> {
        if !self.guess || self.format.is_some() {
            return None;
        }
        let boards = crate::replay::files::boards(self.limits, bytes)?;
        mbf::read(bytes, &mut Self::new().quota()).is_err().then_some(boards)
    }

    fn read(&self, bytes: &[u8]) -> Result<Found<ReadError>, OutOfMemory> {
        let named = self.format.or((!self.guess).then_some(Format::Plain));
        let as_mbf = |boards| Ok(Found { format: Format::Mbf, boards });
        // MBF goes first, since a 255×254 board starts like UTF-16. A long text can have the
        // right length by chance, but then lists some mine twice.
        let may_be_binary = named.is_none_or(|format| format == Format::Mbf);
        let binary = match may_be_binary.then(|| mbf::read(bytes, &mut self.quota())) {
            Some(boards) if boards.is_ok() || named.is_some() => return as_mbf(boards),
            Some(_) if bytes.starts_with(&crate::saved::MAGIC) => {
                return as_mbf(Err(ReadErrorKind::SavedGame.into()));
            }
            Some(_) if crate::saved::kind_of(bytes).is_some() => {
                let what = "a board file, not the save of an endless board or of a game on a graph";
                return as_mbf(Err(ReadErrorKind::Expected { what }.into()));
            }
            binary => binary,
        };
        let text = text::decode(bytes);
        let text = text::without_colour(&text)?;
        let Found { format, boards } = detect::read_boards(&text, named, self);
        // Bytes that are no text are a damaged MBF file, or nothing known. In a replay, the name
        // of a player may hold any of them.
        let is_mostly_ascii = 2 * text.bytes().filter(u8::is_ascii).count() > text.len();
        let is_binary = (text.contains(is_control) && !(format == Format::Rawvf && boards.is_ok()))
            || (boards.is_err() && mbf::has_exact_length(bytes) && !is_mostly_ascii);
        match binary.filter(|_| is_binary) {
            Some(boards) if mbf::resembles(bytes) => as_mbf(boards),
            Some(_) => as_mbf(Err(ReadErrorKind::UnknownFile.into())),
            None => Ok(Found { format, boards: boards.map_err(|fault| fault.locate(&text)) }),
        }
    }
}

/// Whether a character shows that a file is no text.
const fn is_control(c: char) -> bool {
    matches!(c, '\0'..='\x08')
}
