//! The one door in for board files.

use alloc::vec::Vec;
use core::str::FromStr;

use super::error::{ReadError, ReadErrorKind};
use super::kind::{Board, Format, SAVED_GAME};
use super::options::Reader;
use super::text::{self, Fault};
use super::{contest, detect, link, mbf, mine, rawvf, rows, tatham};
use crate::layout::MineLayout;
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

/// The format that a file was read as, and what came of it.
type Reading<E> = (Format, Result<Vec<Board>, E>);

impl Reader {
    /// Reads the one layout of a file.
    ///
    /// # Errors
    ///
    /// As [`read_boards`](Self::read_boards), and if the file holds several.
    pub fn read_layout(&self, bytes: &[u8]) -> Result<MineLayout, ReadError> {
        match <[Board; 1]>::try_from(self.read_boards(bytes)?) {
            Ok([board]) => Ok(board.layout),
            Err(boards) => Err(ReadErrorKind::SeveralBoards { count: boards.len() }.into()),
        }
    }

    /// Reads every board of a file: at least one.
    ///
    /// # Errors
    ///
    /// [`ReadError`] if the file holds no layout, is ambiguous, contradicts
    /// itself or is past the limit, or if memory runs out.
    pub fn read_boards(&self, bytes: &[u8]) -> Result<Vec<Board>, ReadError> {
        self.read_recorded(bytes).unwrap_or_else(|| self.read(bytes).1)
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
        if let Some(recorded) = self.read_recorded(bytes) {
            return recorded.and(Err(ReadErrorKind::Replay.into()));
        }
        match self.read(bytes) {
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
        let text = text::decode(bytes)?;
        let text = text::without_colour(&text)?;
        let is_asked_for = self.format.map_or(!self.guess, |format| format == Format::Mine);
        let is_mine_file = is_asked_for || detect::by_first_line(&text) == Some(Format::Mine);
        let quota = &mut self.quota();
        let read = if is_mine_file {
            mine::read_snapshot(&text, quota)
        } else if matches!(detect::format_of(&text), Format::Rawvf | Format::Tatham | Format::Link)
        {
            Err(text::expected(&text, "a player's position, not where the mines are"))
        } else {
            rows::position(&text, self, quota)
        };
        read.map_err(|fault| fault.locate(&text))
    }

    /// The boards of a binary replay. The oldest start as MBF does, so that goes first.
    #[cfg(feature = "replay")]
    fn read_recorded(&self, bytes: &[u8]) -> Option<Result<Vec<Board>, ReadError>> {
        let is_guessed = self.guess && self.format.is_none();
        let boards = is_guessed.then(|| super::replays::boards(self, bytes)).flatten();
        boards.filter(|_| mbf::read(bytes, &mut Self::new().quota()).is_err())
    }

    #[cfg(not(feature = "replay"))]
    fn read_recorded(&self, _: &[u8]) -> Option<Result<Vec<Board>, ReadError>> {
        None
    }

    fn read(&self, bytes: &[u8]) -> Reading<ReadError> {
        let named = self.format.or((!self.guess).then_some(Format::Plain));
        // MBF goes first, since a 255×254 board starts like UTF-16. A long text can have the
        // right length by chance, but then lists some mine twice.
        let binary = named
            .is_none_or(|format| format == Format::Mbf)
            .then(|| mbf::read(bytes, &mut self.quota()));
        match binary {
            Some(read) if read.is_ok() || named.is_some() => return (Format::Mbf, read),
            Some(_) if bytes.starts_with(&SAVED_GAME) => {
                return (Format::Mbf, Err(ReadErrorKind::SavedGame.into()));
            }
            _ => {}
        }
        let text = match text::decode(bytes) {
            Ok(text) => text,
            Err(error) => return (Format::Plain, Err(error.into())),
        };
        match (binary, self.read_text(named, &text)) {
            // A player's name may hold any character.
            (_, read @ (Format::Rawvf, Ok(_))) => read,
            (Some(binary), (_, read)) if detect::is_binary(bytes, &text, read.is_ok()) => {
                (Format::Mbf, binary)
            }
            (_, read) => read,
        }
    }

    fn read_text(&self, named: Option<Format>, text: &str) -> Reading<ReadError> {
        let text = match text::without_colour(text) {
            Ok(text) => text,
            Err(error) => return (Format::Plain, Err(error.into())),
        };
        let mut reading = self.read_as(named.unwrap_or_else(|| detect::format_of(&text)), &text);
        if let (None, (format, Err(_))) = (named, &reading)
            && let Some(other) = detect::second_reading(*format, &text)
        {
            let second = self.read_as(other, &text);
            let is_position =
                matches!(&second.1, Err(fault) if fault.kind == ReadErrorKind::PositionOnly);
            if second.1.is_ok() || is_position || other == Format::MbfHex {
                reading = second;
            }
        }
        (reading.0, reading.1.map_err(|fault| fault.locate(&text)))
    }

    fn read_as(&self, format: Format, text: &str) -> Reading<Fault> {
        let quota = &mut self.quota();
        let boards = match format {
            Format::Plain | Format::Exercism | Format::Pasted => {
                return rows::layouts(text, format, self, quota);
            }
            Format::Mbf | Format::MbfHex => mbf::read_hex(text, quota),
            Format::Mine => mine::read_layout(text, quota),
            Format::Contest => contest::read(text, self, quota),
            Format::Rawvf => rawvf::read(text, quota),
            Format::Link => link::read(text, quota),
            Format::Tatham | Format::TathamMasked => tatham::read(text, quota),
        };
        (format, boards)
    }
}
