//! The one door in for board files.

use alloc::vec::Vec;

use super::text::{self, Lines};
use super::{Board, Format, ReadError, ReadErrorKind};
use super::{contest, detect, mbf, mine, plain, rawvf, tatham};
use crate::geometry::{Size, Topology};
use crate::layout::{MineLayout, Shape};
use crate::memory;
use crate::view::Snapshot;

/// Reads the one layout of a file in any [`Format`], which it tells from the content.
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

/// Reads the player's position from a `.mine` file.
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

/// The options for reading boards, positions and saved games.
///
/// Whatever the limits, reading takes time and memory linear in the length of
/// the file, as a size is believed only once its cells have arrived. (MBF does
/// not list its cells, but has at most 255×255.) So the defaults can let in
/// every board that can be built. Lower them to bound what a stranger may send.
///
/// ```
/// use minegrid::format::{Format, Reader};
///
/// let reader = Reader::new().format(Format::Contest).max_cells(10_000);
/// assert_eq!(reader.read_layout(b"1 2\n*.")?.mine_count(), 1);
///
/// let error = reader.read_layout(b"500 500\n").unwrap_err();
/// assert_eq!(error.to_string(), "line 1, column 1: 250000 cells are too many (at most 10000)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use = "a reader does nothing until it is given a file"]
pub struct Reader {
    format: Option<Format>,
    topology: Topology,
    pub(super) max_cells: u64,
    pub(super) max_moves: u64,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl Reader {
    /// A reader that guesses the format, and takes whatever can be built.
    pub const fn new() -> Self {
        Self {
            format: None,
            topology: Topology::KING,
            max_cells: Size::MAX_CELLS,
            max_moves: u64::MAX,
        }
    }

    /// Names the format of layouts, in place of a guess.
    pub const fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// The topology of a board or a position whose file names none. The default is
    /// [`Topology::KING`].
    pub const fn topology(mut self, topology: Topology) -> Self {
        self.topology = topology;
        self
    }

    /// The most cells, holes included, in all the boards of a file together.
    /// The default is [`Size::MAX_CELLS`], which is also the highest.
    pub const fn max_cells(mut self, cells: u64) -> Self {
        self.max_cells = if cells < Size::MAX_CELLS { cells } else { Size::MAX_CELLS };
        self
    }

    /// The most moves in the history of a saved game. The default is no limit.
    pub const fn max_moves(mut self, moves: u64) -> Self {
        self.max_moves = moves;
        self
    }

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
        match self.format {
            None => detect::read(self, bytes),
            Some(Format::Mbf) => one(mbf::read(bytes, &mut self.quota())?),
            Some(format) => self.read_text(format, Lines::new(&text::decode(bytes)?)),
        }
    }

    /// Reads the player's position from a `.mine` file, at two bytes a cell.
    /// Mines that the file marks stay covered, or flagged.
    ///
    /// # Errors
    ///
    /// [`ReadError`] if the file is no `.mine` file, contradicts itself or is past
    /// the limit, or if memory runs out. Whether any mines could give the numbers
    /// is left to the solver.
    pub fn read_snapshot(&self, bytes: &[u8]) -> Result<Snapshot, ReadError> {
        mine::read_snapshot(Lines::new(&text::decode(bytes)?), &mut self.quota())
    }

    pub(super) fn read_text(
        &self,
        format: Format,
        lines: Lines<'_>,
    ) -> Result<Vec<Board>, ReadError> {
        let quota = &mut self.quota();
        match format {
            Format::Plain => one(plain::read(lines, quota)?),
            Format::Exercism => one(plain::read_exercism(lines, quota)?),
            Format::Mbf | Format::MbfHex => one(mbf::read_hex(lines, quota)?),
            Format::Mine => one(mine::read_layout(lines, quota)?),
            Format::Contest => contest::read(lines, quota),
            Format::Rawvf => rawvf::read(lines, quota),
            Format::Tatham | Format::TathamMasked => tatham::read(lines, quota),
        }
    }

    pub(super) const fn quota(&self) -> Quota {
        Quota { spent: 0, limit: self.max_cells, topology: self.topology }
    }
}

pub(super) fn one(layout: MineLayout) -> Result<Vec<Board>, ReadError> {
    let mut boards = memory::with_capacity(1)?;
    boards.push(layout.into());
    Ok(boards)
}

/// The cells that a file may still claim.
pub(super) struct Quota {
    spent: u64,
    limit: u64,
    pub topology: Topology,
}

impl Quota {
    /// The rectangle of that size, if it is within the limit. It allocates nothing.
    pub fn claim(&mut self, rows: u64, cols: u64) -> Result<Shape, ReadErrorKind> {
        self.spent = self.spent.saturating_add(rows.saturating_mul(cols));
        let too_many = |limit| ReadErrorKind::TooManyCells { cells: self.spent, limit };
        match (usize::try_from(rows), usize::try_from(cols)) {
            _ if rows == 0 || cols == 0 => Err(ReadErrorKind::Empty),
            _ if self.spent > self.limit => Err(too_many(self.limit)),
            (Ok(rows), Ok(cols)) => Shape::rectangle(rows, cols)
                .map_err(ReadErrorKind::of_size)?
                .with_topology(self.topology)
                .map_err(ReadErrorKind::Topology),
            _ => Err(too_many(usize::MAX as u64)),
        }
    }
}
