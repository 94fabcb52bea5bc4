//! What the caller says about reading, and the count of cells that holds a file to it.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::error::ReadErrorKind;
use super::kind::Format;
use crate::geometry::{Size, Topology};
use crate::layout::Shape;
use crate::rules::Mines;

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
    pub(super) format: Option<Format>,
    pub(super) guess: bool,
    pub(super) legend: Vec<(String, Meaning)>,
    /// A count, or the bits of a probability.
    mines: Option<Result<u64, u64>>,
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
            guess: true,
            legend: Vec::new(),
            mines: None,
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

    /// Whether to guess the format and the notation. The default is `true`. If not, and no
    /// format is named, a layout must be [plain text](Format::Plain) and a position a `.mine` file.
    pub const fn guess(mut self, guess: bool) -> Self {
        self.guess = guess;
        self
    }

    /// Says what some characters or words mean in rows of cells. Letter case does not matter,
    /// and all others keep their usual meaning. A space may be given as [`Meaning::Safe`].
    ///
    /// ```
    /// use minegrid::format::{Meaning, Reader};
    ///
    /// let reader = Reader::new().legend([("@", Meaning::Mine), ("_", Meaning::Safe)]);
    /// assert_eq!(reader.read_layout(b"@__\n___")?.to_string(), "*..\n...");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legend(
        mut self,
        legend: impl IntoIterator<Item = (impl Into<String>, Meaning)>,
    ) -> Self {
        self.legend.extend(legend.into_iter().map(|(token, meaning)| (token.into(), meaning)));
        self.legend.retain(|(token, _)| !token.is_empty());
        self.legend.sort_by_key(|(token, _)| core::cmp::Reverse(token.len()));
        self
    }

    /// What the player knows of the mines, for a position of bare rows. A `.mine` file
    /// states its own total.
    pub const fn mines(mut self, mines: Mines) -> Self {
        self.mines = Some(match mines {
            Mines::Count(count) => Ok(count),
            Mines::Probability(probability) => Err(probability.to_bits()),
        });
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

    /// The most moves in the history of a saved game, and the most events in a file of
    /// replays. The default is no limit.
    pub const fn max_moves(mut self, moves: u64) -> Self {
        self.max_moves = moves;
        self
    }

    pub(super) fn given_mines(&self) -> Option<Mines> {
        let by_probability = |bits| Mines::Probability(f64::from_bits(bits));
        self.mines.map(|mines| mines.map_or_else(by_probability, Mines::Count))
    }

    pub(super) const fn quota(&self) -> Quota {
        Quota { spent: 0, limit: self.max_cells, topology: self.topology }
    }
}

/// What a character or a word of a [legend](Reader::legend) stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Meaning {
    /// A mine. In a position, one that the player has found.
    Mine,
    /// A safe cell. In a position, an open blank.
    Safe,
    /// A covered cell of a position.
    Covered,
    /// A flag in a position.
    Flag,
    /// No cell.
    Hole,
}

impl Meaning {
    /// Every meaning. A later release may add more.
    pub const ALL: &'static [Self] =
        &[Self::Mine, Self::Safe, Self::Covered, Self::Flag, Self::Hole];
}

/// `mine`, `safe`, `covered`, `flag` or `hole`.
impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Mine => "mine",
            Self::Safe => "safe",
            Self::Covered => "covered",
            Self::Flag => "flag",
            Self::Hole => "hole",
        })
    }
}

/// The cells that a file may still claim.
#[derive(Clone)]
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
