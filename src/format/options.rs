//! What the caller says about reading.

use alloc::string::String;
use alloc::vec::Vec;

use super::kind::Format;
use crate::file::{Limits, Meaning, Quota};
use crate::geometry::{Size, Topology};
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
    mines: Option<GivenMines>,
    topology: Topology,
    pub(super) limits: Limits,
}

/// [`Mines`] in a form that can be compared and hashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum GivenMines {
    Count(u64),
    Chance { bits: u64 },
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
            limits: Limits::NONE,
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
    /// and all others keep their usual meaning. A space stands for an empty field too, and may
    /// be given as [`Meaning::Safe`] or [`Meaning::Gap`]. A `Legend:` line in the text goes first.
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
        self
    }

    /// What the player knows of the mines, for a position whose text does not say.
    pub const fn mines(mut self, mines: Mines) -> Self {
        self.mines = Some(match mines {
            Mines::Count(count) => GivenMines::Count(count),
            Mines::Probability(probability) => GivenMines::Chance { bits: probability.to_bits() },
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
        self.limits.cells = if cells < Size::MAX_CELLS { cells } else { Size::MAX_CELLS };
        self
    }

    /// The most moves in the history of a saved game, and the most events in a file of
    /// replays. The default is no limit.
    pub const fn max_moves(mut self, moves: u64) -> Self {
        self.limits.moves = moves;
        self
    }

    pub(super) fn given_mines(&self) -> Option<Mines> {
        self.mines.map(|mines| match mines {
            GivenMines::Count(count) => Mines::Count(count),
            GivenMines::Chance { bits } => Mines::Probability(f64::from_bits(bits)),
        })
    }

    pub(super) const fn quota(&self) -> Quota {
        self.limits.quota(self.topology)
    }
}
