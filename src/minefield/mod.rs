//! The game: its builder, moves, status and history.

mod action;
mod assists;
mod board_state;
mod build;
mod builder;
mod changes;
mod entry;
mod error;
mod flip;
mod history;
#[cfg_attr(not(feature = "solver"), path = "no_judge.rs")]
mod judge;
mod make;
mod measures;
mod mine_state;
mod moves;
mod options;
mod origin;
mod outcome;
mod pending;
mod preset;
#[cfg(feature = "serde")]
mod serde_form;
mod targets;
mod undo;
mod update;
mod update_counter;
mod valid;

pub use action::{Action, Move};
pub(crate) use board_state::BoardState;
pub(crate) use build::fresh_seed;
pub use builder::MinefieldBuilder;
pub use changes::{Changes, Run};
pub(crate) use entry::Entry;
pub use error::{BuildError, RevealError};
pub(crate) use flip::{Flip, Mark};
pub(crate) use mine_state::MineState;
pub(crate) use origin::Origin;
pub use outcome::Outcome;
pub use preset::Preset;
pub(crate) use valid::check_options;

use core::fmt;

use crate::flood::{RevealStrategy, TileIndex};
use crate::geometry::{Pos, Size};
use crate::layout::{MineLayout, Shape};
use crate::memory::OutOfMemory;
use crate::rules::{Mines, Rules, Status};
use crate::view::{Cell, View};
use history::History;
use judge::Judge;
use update_counter::UpdateCounter;

/// A game of Minesweeper.
///
/// It takes two bits a cell, and one more each for holes, flags and question marks once it
/// has any. Its history reserves about one bit for each cell that a large flood opens. A move that
/// fails changes nothing.
///
/// The game knows its mines and its seed. Give a player its [`view`](Self::view).
///
/// ```
/// use minegrid::{Cell, Minefield, Status};
///
/// let mut game = Minefield::from_layout("..*\n...".parse()?);
/// assert_eq!(game.reveal((0, 0))?.opened(), 4);
/// assert_eq!(game.cell((1, 1)), Some(Cell::Open(1)));
///
/// assert_eq!(game.reveal((0, 2))?.status(), Status::Lost);
/// game.undo();
/// assert_eq!(game.reveal((1, 2))?.status(), Status::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Minefield {
    shape: Shape,
    pub(crate) mines: MineState,
    pub(crate) rules: Rules,
    pub(crate) state: BoardState,
    pub(crate) history: History,
    strategy: RevealStrategy,
    /// Floods find their tiles through this. It is kept so that a small flood need not allocate it.
    tiles: TileIndex,
    pub(crate) updates: UpdateCounter,
    judge: Judge,
}

impl Minefield {
    /// Starts a game with random mines on a rectangle.
    pub fn builder(rows: usize, cols: usize) -> MinefieldBuilder {
        MinefieldBuilder::new(builder::Board::Rectangle(Size::new(rows, cols)))
    }

    /// A game on the given mines, with the default strategy and history.
    ///
    /// Like a `Vec`, it ends the program if memory runs out.
    /// [`MinefieldBuilder::from_layout`] reports that instead, and takes options.
    #[must_use]
    pub fn from_layout(layout: MineLayout) -> Self {
        Self::try_from_layout(layout).unwrap_or_else(|error| error.abort())
    }

    pub(crate) fn try_from_layout(layout: MineLayout) -> Result<Self, OutOfMemory> {
        let (shape, state) = (layout.shape().clone(), BoardState::new(layout.shape().frame())?);
        Self::assemble(shape, MineState::new(Origin::Given, Some(layout)), state, Rules::CLASSIC)
    }

    /// A game with no history. The caller has checked that its parts agree.
    pub(crate) fn assemble(
        shape: Shape,
        mines: MineState,
        mut state: BoardState,
        rules: Rules,
    ) -> Result<Self, OutOfMemory> {
        // A restart cannot fail, so the planes of a puzzle's flags and question marks must always
        // be there.
        if let Some(given) = mines.origin.given() {
            state.make_room(given.flags.as_ref().map(|_| Mark::Flag))?;
            state.make_room(given.questions.as_ref().map(|_| Mark::Question))?;
        }
        Ok(Self {
            tiles: TileIndex::new(shape.frame())?,
            shape,
            mines,
            rules,
            state,
            history: History::new(),
            strategy: RevealStrategy::default(),
            updates: UpdateCounter::default(),
            judge: Judge::default(),
        })
    }

    /// What `clone` gives, but with an error if memory runs out.
    ///
    /// # Errors
    ///
    /// [`OutOfMemory`] if the board or its history cannot be copied.
    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let layout = self.layout().map(MineLayout::try_clone).transpose()?;
        let (mines, state) = (self.mines.with_layout(layout)?, self.state.try_clone()?);
        let copy = Self::assemble(self.shape.clone(), mines, state, self.rules)?;
        let (history, updates) = (self.history.try_clone()?, self.updates.clone());
        Ok(Self { history, updates, strategy: self.strategy, ..copy })
    }

    /// What the player sees. It hides the mines even after the game has ended,
    /// since an undo may bring the game back.
    #[must_use]
    #[inline]
    pub fn view(&self) -> View<'_> {
        let view = self.mines.view(&self.shape, &self.state, &self.rules);
        View { update_number: Some(self.updates.number), ..view }
    }

    /// The board as it is shown when the game has ended, or `None` before.
    ///
    /// Unflagged mines are [`Cell::Mine`], those that were hit [`Cell::Exploded`],
    /// and flags on safe cells [`Cell::WrongFlag`].
    ///
    /// ```
    /// let mut game = minegrid::Minefield::from_layout("**.*.".parse()?);
    /// game.set_flag((0, 0), true)?;
    /// game.set_flag((0, 2), true)?;
    /// game.reveal((0, 1))?;
    /// assert_eq!(game.view().to_string(), "FXF..");
    /// assert_eq!(game.final_view().map(|view| view.to_string()).as_deref(), Some("FX!*."));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn final_view(&self) -> Option<View<'_>> {
        self.status().is_over().then(|| self.view().showing_mines())
    }

    /// What the player sees at `pos`, or `None` for a hole or off the board.
    #[must_use]
    // Inlining lets a caller that only tests for `Covered` skip counting the mines around.
    #[inline(always)]
    pub fn cell(&self, pos: impl Into<Pos>) -> Option<Cell> {
        let spot = self.shape.spot(pos.into())?;
        Some(self.state.planes(self.layout()).cell(spot, |mines| mines.count_around(spot)))
    }

    /// Whether the game goes on. It takes constant time, as all counters do.
    #[must_use]
    #[inline(always)]
    pub fn status(&self) -> Status {
        self.state.status(self.layout(), &self.rules)
    }

    /// The lives less the mines that were hit, as [`View::lives_left`].
    #[must_use]
    pub fn lives_left(&self) -> u32 {
        self.view().lives_left()
    }

    /// How many safe cells are open.
    #[must_use]
    pub const fn open_count(&self) -> u64 {
        self.state.open_count
    }

    /// How many flags are set.
    #[must_use]
    pub const fn flag_count(&self) -> u64 {
        self.state.flag_count
    }

    /// The mine total less the flags, as [`View::mines_left`].
    #[must_use]
    pub fn mines_left(&self) -> Option<i64> {
        self.view().mines_left()
    }

    /// How many safe cells are still covered, or `None` while mines by
    /// probability are not yet placed. For such mines it gives away their total.
    #[must_use]
    #[inline]
    pub fn safe_cells_left(&self) -> Option<u64> {
        match (self.layout(), self.view().mines()) {
            (Some(layout), _) => Some(layout.safe_count() - self.state.open_count),
            (None, Mines::Count(mines)) => Some(self.shape.cell_count() - mines),
            (None, Mines::Probability(_)) => None,
        }
    }

    /// The mines, or `None` until a protected game's first reveal has placed them.
    /// [Fair guesses](crate::Guesses) and [edits](Self::set_mine) change them.
    #[must_use]
    pub const fn layout(&self) -> Option<&MineLayout> {
        self.mines.layout.as_ref()
    }

    /// The board's cells and holes.
    #[must_use]
    pub const fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The numbers of rows and columns.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.shape.size()
    }

    /// How many moves can be undone.
    #[must_use]
    pub const fn undo_count(&self) -> usize {
        self.history.done_count()
    }

    /// How many moves can be redone.
    #[must_use]
    pub const fn redo_count(&self) -> usize {
        self.history.undone_count()
    }
}

/// Compares board, options, position and history, but not [`Minefield::changes`].
impl PartialEq for Minefield {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape
            && self.strategy == other.strategy
            && self.mines == other.mines
            && self.rules == other.rules
            && self.history == other.history
            && self.state == other.state
    }
}

// The builder and the loader refuse a NaN probability, so every game equals itself.
impl Eq for Minefield {}

/// Shows neither the mines nor the seed, so a log gives no game away.
impl fmt::Debug for Minefield {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Minefield")
            .field("view", &self.view())
            .field("first_reveal", &self.first_reveal())
            .field("strategy", &self.strategy)
            .field("undo_count", &self.undo_count())
            .field("redo_count", &self.redo_count())
            .finish_non_exhaustive()
    }
}
