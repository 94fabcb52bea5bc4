//! The game: its builder, moves, status and history.

mod action;
mod assists;
mod build;
mod builder;
mod changes;
mod entry;
mod error;
mod history;
mod marks;
mod moves;
mod news;
mod options;
mod preset;
mod referee;
mod restore;
mod solved;

pub use action::{Action, Move};
pub(crate) use builder::Ground;
pub use builder::MinefieldBuilder;
pub use changes::{Changes, Outcome, Run};
pub(crate) use entry::{Deed, Mark};
pub use error::{BuildError, RevealError};
pub(crate) use marks::Marks;
pub use preset::Preset;
pub(crate) use restore::{Parts, Unsound};

use alloc::boxed::Box;
use core::fmt;

use crate::flood::{RevealStrategy, TileIndex};
use crate::geometry::{Pos, Size};
use crate::layout::{MineLayout, Shape};
use crate::memory::OutOfMemory;
use crate::placement::Recipe;
use crate::rules::{FirstReveal, Mines, Status, Terms};
use crate::view::{Cell, GamePlanes, Lineage, Source, View};
use history::History;
use news::News;
use referee::Referee;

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
    /// `None` for a game from a layout.
    recipe: Option<Recipe>,
    /// `None` until a protected game's first reveal.
    layout: Option<MineLayout>,
    /// `Some` exactly if a no-guess game has its layout.
    no_guess_start: Option<Pos>,
    terms: Terms,
    marks: Marks,
    history: History,
    strategy: RevealStrategy,
    tiles: TileIndex,
    lineage: Lineage,
    news: News,
    /// `None` until a guess has been judged.
    referee: Option<Box<Referee>>,
}

impl Minefield {
    /// Starts a game with random mines on a rectangle.
    pub fn builder(rows: usize, cols: usize) -> MinefieldBuilder {
        MinefieldBuilder::rectangle(Size::new(rows, cols))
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
        Self::assemble(layout.shape().clone(), None, Some(layout))
    }

    /// A game before its first move. It needs a recipe, a layout or both.
    fn assemble(
        shape: Shape,
        recipe: Option<Recipe>,
        layout: Option<MineLayout>,
    ) -> Result<Self, OutOfMemory> {
        Ok(Self {
            marks: Marks::new(shape.frame())?,
            tiles: TileIndex::new(shape.frame())?,
            shape,
            recipe,
            layout,
            no_guess_start: None,
            history: History::new(),
            strategy: RevealStrategy::default(),
            lineage: Lineage::default(),
            terms: Terms::CLASSIC,
            news: News::new(),
            referee: None,
        })
    }

    /// What the player sees. It hides the mines even after the game has ended,
    /// since an undo may bring the game back.
    #[must_use]
    #[inline]
    pub fn view(&self) -> View<'_> {
        self.view_showing(false)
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
        self.status().is_over().then(|| self.view_showing(true))
    }

    #[inline]
    fn view_showing(&self, shows_mines: bool) -> View<'_> {
        let mines = self.layout.as_ref().map(MineLayout::plane);
        let Marks { open, flags, questions, .. } = &self.marks;
        let planes = [mines, flags.as_ref(), questions.as_ref()];
        View {
            shape: &self.shape,
            source: Source::Game(GamePlanes::new(open, planes, &self.lineage, shows_mines)),
            mines: self.mines(),
            status: self.status(),
            protection: if mines.is_some() {
                FirstReveal::Unprotected
            } else {
                self.first_reveal()
            },
            start: self.terms.start.as_ref().or(self.no_guess_start.as_ref()),
            open_count: self.marks.open_count,
            flag_count: self.marks.flag_count,
            mines_hit: self.marks.mines_hit,
            lives: self.terms.lives,
        }
    }

    /// What the player sees at `pos`, or `None` for a hole or off the board.
    #[must_use]
    #[inline]
    pub fn cell(&self, pos: impl Into<Pos>) -> Option<Cell> {
        self.view().cell(pos)
    }

    /// The cells that the last move, undo or redo changed.
    ///
    /// It is empty after a move, undo or redo that did nothing, and in a game that is new,
    /// restarted or just loaded. A call that fails leaves it as it was.
    #[must_use]
    pub fn changes(&self) -> Changes<'_> {
        Changes { game: self }
    }

    /// Whether the game goes on. It takes constant time, as all counters do.
    #[must_use]
    #[inline(always)]
    pub fn status(&self) -> Status {
        let Marks { open_count, mines_hit, .. } = self.marks;
        let is_cleared = |layout: &MineLayout| layout.safe_count() == open_count;
        Status::of(
            self.terms.lives,
            mines_hit,
            open_count,
            self.layout.as_ref().is_some_and(is_cleared),
        )
    }

    /// The lives less the mines that were hit, as [`View::lives_left`].
    #[must_use]
    pub fn lives_left(&self) -> u32 {
        self.view().lives_left()
    }

    /// How many safe cells are open.
    #[must_use]
    pub const fn open_count(&self) -> u64 {
        self.marks.open_count
    }

    /// How many flags are set.
    #[must_use]
    pub const fn flag_count(&self) -> u64 {
        self.marks.flag_count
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
        match (&self.layout, self.mines()) {
            (Some(layout), _) => Some(layout.safe_count() - self.marks.open_count),
            (None, Mines::Count(mines)) => Some(self.shape.cell_count() - mines),
            (None, Mines::Probability(_)) => None,
        }
    }

    /// The mines, or `None` until a protected game's first reveal has placed them.
    /// Under [fair guesses](crate::Guesses) they may move.
    #[must_use]
    pub const fn layout(&self) -> Option<&MineLayout> {
        self.layout.as_ref()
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
            && self.recipe == other.recipe
            && self.terms == other.terms
            && self.no_guess_start == other.no_guess_start
            && self.history == other.history
            && self.layout == other.layout
            && self.first_layout() == other.first_layout()
            && self.marks == other.marks
    }
}

// A probability that is not a number never gets in.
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
