use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;

use crate::flood::RevealStrategy;
use crate::geometry::{Pos, Size, Topology};
use crate::layout::{MineLayout, Shape};
use crate::memory::{self, OutOfMemory};
use crate::rules::{Difficulty, FirstReveal, Guesses, Mines};
use crate::view::Snapshot;

/// The options of a game. Nothing is checked until [`build`](Self::build).
///
/// Start from [`Minefield::builder`](crate::Minefield::builder),
/// [`Preset::builder`](crate::Preset::builder), [`from_shape`](Self::from_shape),
/// [`from_layout`](Self::from_layout) or [`from_position`](Self::from_position).
///
/// ```
/// use minegrid::{FirstReveal, Minefield, Mines};
///
/// let mut game = Minefield::builder(20, 40)
///     .mines(Mines::Count(150))
///     .first_reveal(FirstReveal::Opening)
///     .keep_clear([(0, 0), (19, 39)])
///     .seed(7)
///     .build()?;
/// assert!(game.reveal((10, 20))?.opened() >= 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use = "a builder does nothing until `build` is called"]
pub struct MinefieldBuilder {
    pub(super) board: Board,
    pub(super) topology: Option<Topology>,
    pub(super) mines: Option<Mines>,
    pub(super) first_reveal: Option<FirstReveal>,
    pub(super) keep_clear: Result<Vec<Pos>, OutOfMemory>,
    pub(super) no_guess: bool,
    pub(super) difficulty: Option<Difficulty>,
    pub(super) three_bv: Option<(u64, u64)>,
    pub(super) guesses: Guesses,
    pub(super) seed: Option<u64>,
    pub(super) start: Option<Pos>,
    pub(super) lives: Option<u32>,
    pub(super) auto_flag: bool,
    pub(super) auto_open: bool,
    pub(super) strategy: RevealStrategy,
    pub(super) history_limit: usize,
    pub(super) max_cells: u64,
}

/// What a game is built on.
#[derive(Clone)]
pub(super) enum Board {
    Rectangle(Size),
    Shape(Shape),
    Layout(MineLayout),
    Position(Box<(Snapshot, MineLayout)>),
}

impl Board {
    pub fn size(&self) -> Size {
        match self {
            Self::Rectangle(size) => *size,
            Self::Shape(shape) => shape.size(),
            Self::Layout(layout) => layout.size(),
            Self::Position(both) => both.1.size(),
        }
    }
}

impl MinefieldBuilder {
    pub(super) fn new(board: Board) -> Self {
        Self {
            board,
            topology: None,
            mines: None,
            first_reveal: None,
            keep_clear: Ok(Vec::new()),
            no_guess: false,
            difficulty: None,
            three_bv: None,
            guesses: Guesses::Classic,
            seed: None,
            start: None,
            lives: None,
            auto_flag: false,
            auto_open: false,
            strategy: RevealStrategy::default(),
            history_limit: usize::MAX,
            max_cells: Size::MAX_CELLS,
        }
    }

    /// Starts a game with random mines on a board of any shape.
    pub fn from_shape(shape: Shape) -> Self {
        Self::new(Board::Shape(shape))
    }

    /// Starts a game whose mines are given. It is unprotected and has no seed,
    /// and any option that would place mines is an error.
    pub fn from_layout(layout: MineLayout) -> Self {
        Self::new(Board::Layout(layout))
    }

    /// Starts a puzzle: a game at `position`, with the mines of `layout`, which must fit it.
    ///
    /// The player knows the mine total or probability that the position gives. The game also takes
    /// its lives, its start and its [safe cells](crate::View::promised_safe) from there. A restart
    /// goes back to the position. Any option that would place mines is an error, as is a position
    /// whose first reveal is protected. A seed decides the layouts that fair guesses draw, which is
    /// all that is random in a puzzle.
    ///
    /// ```
    /// use minegrid::MinefieldBuilder;
    ///
    /// let (position, layout) = ("3x1x1\n1HH".parse()?, ".*.".parse()?);
    /// let mut game = MinefieldBuilder::from_position(position, layout).build()?;
    /// assert!(game.reveal((0, 2))?.status().is_over());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_position(position: Snapshot, layout: MineLayout) -> Self {
        Self::new(Board::Position(Box::new((position, layout))))
    }

    /// Which cells are neighbours. The default is that of the shape or the layout, and
    /// [`Topology::KING`] for a rectangle.
    pub fn topology(mut self, topology: Topology) -> Self {
        self.topology = Some(topology);
        self
    }

    /// How many mines to place. The default is a probability of one in ten.
    pub fn mines(mut self, mines: Mines) -> Self {
        self.mines = Some(mines);
        self
    }

    /// How the first reveal is protected. The default is [`FirstReveal::Safe`].
    pub fn first_reveal(mut self, first_reveal: FirstReveal) -> Self {
        self.first_reveal = Some(first_reveal);
        self
    }

    /// Adds cells that get no mine. Holes and repeats among them do no harm.
    ///
    /// In a classic game the player is not told of them, so the solver treats them like any other.
    /// Under fair guesses the view [shows them as safe](crate::View::promised_safe).
    pub fn keep_clear(mut self, cells: impl IntoIterator<Item = impl Into<Pos>>) -> Self {
        self.keep_clear = self.keep_clear.and_then(|mut kept| {
            cells.into_iter().try_for_each(|pos| memory::push(&mut kept, pos.into()))?;
            Ok(kept)
        });
        self
    }

    /// Whether logic alone must clear the board from the first reveal. The default
    /// is `false`, and `true` needs the feature `solver`.
    ///
    /// The first reveal makes the board, in time linear in its cells, and gives an
    /// opening wherever it can. It must be protected. Where no such board is found,
    /// as for 2×2 with one mine, that reveal fails with
    /// [`NeedsGuess`](crate::PlacementError::NeedsGuess) or
    /// [`Disconnected`](crate::PlacementError::Disconnected) and changes nothing.
    ///
    /// Mines are moved to make the board, so layouts are not equally likely, and a
    /// [probability](Mines::Probability) only decides how many there are.
    ///
    /// ```
    /// let mut game = minegrid::Preset::Expert.builder().no_guess(true).seed(7).build()?;
    /// assert!(game.reveal((8, 15))?.opened() >= 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn no_guess(mut self, no_guess: bool) -> Self {
        self.no_guess = no_guess;
        self
    }

    /// Asks for a [no-guess](Self::no_guess) board of exactly this level. Where none is found,
    /// the first reveal fails with [`Difficulty`](crate::PlacementError::Difficulty). It needs the
    /// feature `solver`.
    ///
    /// ```
    /// use minegrid::{Difficulty, Preset, solver::Solver};
    ///
    /// let game = Preset::Beginner.builder().difficulty(Difficulty::Medium).start((4, 4)).seed(1);
    /// let game = game.build()?;
    /// let layout = game.layout().expect("a fixed start places the mines at once");
    /// assert_eq!(Solver::new().rate(layout, (4, 4))?, Some(Difficulty::Medium));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn difficulty(mut self, difficulty: Difficulty) -> Self {
        self.difficulty = Some(difficulty);
        self
    }

    /// Asks for a board whose [3BV](MineLayout::three_bv) is in `range`, with or without
    /// [no-guess](Self::no_guess). Where none is found in bounded work, placing the mines
    /// fails with [`ThreeBv`](crate::PlacementError::ThreeBv).
    ///
    /// Far from the usual 3BV, mines are moved to get there, so layouts are not equally likely.
    ///
    /// ```
    /// let mut game = minegrid::Preset::Expert.builder().three_bv(110..=120).seed(7).build()?;
    /// game.reveal((0, 0))?;
    /// assert!(game.layout().is_some_and(|layout| (110..=120).contains(&layout.three_bv())));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn three_bv(mut self, range: RangeInclusive<u64>) -> Self {
        self.three_bv = Some(range.into_inner());
        self
    }

    /// How the game treats a guess. The default is [`Guesses::Classic`], and the other rules need
    /// the feature `solver`.
    pub fn guesses(mut self, guesses: Guesses) -> Self {
        self.guesses = guesses;
        self
    }

    /// The seed of the random mines. The default is a fresh one from the system,
    /// which [`Minefield::seed`](crate::Minefield::seed) tells.
    ///
    /// The same seed, options and first reveal give the same board on every
    /// platform and, no-guess boards aside, in every release.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Fixes where the game starts, as for a daily board or a race. The mines are placed at
    /// once, exactly as if the first reveal were there, so the seed alone decides the board.
    ///
    /// Nothing is opened. The view [names the cell](crate::View::safe_start), and a first
    /// reveal elsewhere has no protection. The cell must be safe: random mines need a
    /// protected first reveal, and a given layout no mine there.
    pub fn start(mut self, pos: impl Into<Pos>) -> Self {
        self.start = Some(pos.into());
        self
    }

    /// How many mines it takes to lose the game: at least one, which is the default.
    ///
    /// A mine that was hit stays on show, and counts as a flag.
    ///
    /// ```
    /// use minegrid::{MinefieldBuilder, Status};
    ///
    /// let mut game = MinefieldBuilder::from_layout("*..".parse()?).lives(2).build()?;
    /// game.reveal((0, 0))?;
    /// assert_eq!((game.status(), game.view().lives_left()), (Status::Playing, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn lives(mut self, lives: u32) -> Self {
        self.lives = Some(lives);
        self
    }

    /// Whether the game [flags around](crate::Minefield::flag_around) every number for which
    /// an opened cell makes that possible, and flags all mines on a win. The default is `false`.
    ///
    /// ```
    /// use minegrid::{Cell, MinefieldBuilder};
    ///
    /// let mut game = MinefieldBuilder::from_layout(".*..".parse()?).auto_flag(true).build()?;
    /// game.reveal((0, 0))?;
    /// assert_eq!(game.cell((0, 1)), Some(Cell::Flagged));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn auto_flag(mut self, auto_flag: bool) -> Self {
        self.auto_flag = auto_flag;
        self
    }

    /// Whether the game [chords](crate::Minefield::chord) wherever a move completes the
    /// flags of an open cell, until nothing changes. The default is `false`.
    ///
    /// A wrong flag then costs a life at once.
    pub fn auto_open(mut self, auto_open: bool) -> Self {
        self.auto_open = auto_open;
        self
    }

    /// What opens around a blank. The default is [`RevealStrategy::Iterative`].
    pub fn strategy(mut self, strategy: RevealStrategy) -> Self {
        self.strategy = strategy;
        self
    }

    /// The most moves that can be undone: 0 for none, and by default all.
    pub fn history_limit(mut self, moves: usize) -> Self {
        self.history_limit = moves;
        self
    }

    /// The most cells, holes included, that [`build`](Self::build) accepts.
    ///
    /// The default is [`Size::MAX_CELLS`], but 2²⁰ for a builder that came through serde. The
    /// limit is not serialised, so whoever receives a builder can raise it and the sender cannot.
    ///
    /// ```
    /// let error = minegrid::Minefield::builder(200, 200).max_cells(10_000).build().unwrap_err();
    /// assert_eq!(error.code(), "too-many-cells");
    /// ```
    pub fn max_cells(mut self, cells: u64) -> Self {
        self.max_cells = cells;
        self
    }
}

/// Shows no mine, seed or cell that is kept clear, so a log gives no game away.
impl fmt::Debug for MinefieldBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MinefieldBuilder")
            .field("size", &self.board.size())
            .field("topology", &self.topology)
            .field("mines", &self.mines)
            .field("first_reveal", &self.first_reveal)
            .field("guesses", &self.guesses)
            .field("lives", &self.lives)
            .field("strategy", &self.strategy)
            .finish_non_exhaustive()
    }
}
