//! What a player may know, and nothing else.

mod apply;
mod around;
mod cell;
mod digest;
mod error;
mod generation;
mod planes;
mod promises;
#[cfg(feature = "serde")]
mod serde_form;
mod snapshot;
mod tally;
mod update;

pub use cell::Cell;
pub(crate) use cell::Fact;
pub(crate) use digest::Digest;
pub use error::{SnapshotError, UpdateError};
pub(crate) use generation::{Generation, GenerationId};
pub(crate) use planes::GamePlanes;
pub use snapshot::Snapshot;
pub use update::Update;

use core::fmt;

use crate::geometry::{Pos, Size, SizeError};
use crate::grid::Grid;
use crate::layout::{Shape, drawing};
use crate::memory::OutOfMemory;
use crate::plane::{Plane, Spot};
use crate::rules::{FirstReveal, Mines, Status};

/// The code of a hole, which comes after the [codes](Cell::code) of all cells.
pub(crate) const HOLE: i8 = -7;

/// A position as its player sees it, borrowed from a game or a [`Snapshot`].
///
/// Nothing that a view does gives away a hidden mine: not its methods, `Debug`, equality or
/// serialisation. Hand it to a bot or a client in place of the game. Only a [final
/// view](crate::Minefield::final_view) shows the mines, on purpose. Making one copies no cell, and
/// reading takes time linear in the cells that are read.
///
/// ```
/// use minegrid::{Cell, Minefield, Size};
///
/// let mut game = Minefield::from_layout("..*.\n....".parse()?);
/// game.reveal((0, 0))?;
/// let view = game.view();
/// assert_eq!(view.to_string(), "01..\n01..");
///
/// let window = view.window((1, 1), Size::new(1, 2))?;
/// assert_eq!(window.as_slice(), [Some(Cell::Open(1)), Some(Cell::Covered)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) source: Source<'a>,
    pub(crate) mines: Mines,
    pub(crate) status: Status,
    pub(crate) protection: FirstReveal,
    pub(crate) promises: Promises<'a>,
    pub(crate) open_count: u64,
    pub(crate) flag_count: u64,
    pub(crate) mines_hit: u64,
    pub(crate) lives: u32,
    pub(crate) update_number: Option<u64>,
}

/// The cells that the rules promise to be safe, whether or not they are open by now.
#[derive(Clone, Copy, Default)]
pub(crate) struct Promises<'a> {
    /// The cell to begin with.
    pub start: Option<&'a Pos>,
    /// Whether the neighbours of the start are safe too.
    pub is_opening: bool,
    /// Any other safe cells, in reading order and each once.
    pub cells: &'a [Pos],
}

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Game(GamePlanes<'a>),
    /// The cells of a snapshot, and the open and exploded ones among them as a plane.
    Cells {
        cells: &'a Grid<Option<Cell>>,
        revealed: &'a Plane,
        generation: &'a Generation,
    },
}

impl<'a> View<'a> {
    /// The board's cells and holes.
    #[must_use]
    pub const fn shape(&self) -> &'a Shape {
        self.shape
    }

    /// The numbers of rows and columns.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.shape.size()
    }

    /// Whether the game goes on.
    #[must_use]
    pub const fn status(&self) -> Status {
        self.status
    }

    /// What the player knows of the mines: their total, or their probability.
    #[must_use]
    pub const fn mines(&self) -> Mines {
        self.mines
    }

    /// The mine total less the flags, as on the classic counter. It is negative
    /// with too many flags, and `None` if the player does not know the total. In a game
    /// of several lives, a mine that was hit counts as a flag.
    #[must_use]
    pub const fn mines_left(&self) -> Option<i64> {
        let found = self.flag_count + if self.lives > 1 { self.mines_hit } else { 0 };
        match self.mines {
            Mines::Count(total) => Some(total as i64 - found as i64),
            Mines::Probability(_) => None,
        }
    }

    /// The lives that the game began with.
    #[must_use]
    pub const fn lives(&self) -> u32 {
        self.lives
    }

    /// The lives less the mines that were hit, and 0 once the game is lost.
    #[must_use]
    pub const fn lives_left(&self) -> u32 {
        (self.lives as u64).saturating_sub(self.mines_hit) as u32
    }

    /// How the next reveal is protected: not at all, once mines are placed.
    #[must_use]
    pub const fn protection(&self) -> FirstReveal {
        self.protection
    }

    /// The [number](Update::number) of the last update that this position includes. A snapshot that
    /// was not taken from a game, or was changed by hand, has none. It plays no part in equality.
    #[must_use]
    pub const fn update_number(&self) -> Option<u64> {
        self.update_number
    }

    /// How many safe cells are open.
    #[must_use]
    pub const fn open_count(&self) -> u64 {
        self.open_count
    }

    /// How many flags are set.
    #[must_use]
    pub const fn flag_count(&self) -> u64 {
        self.flag_count
    }

    /// What `pos` shows, or `None` for a hole or off the board.
    #[must_use]
    #[inline]
    pub fn cell(&self, pos: impl Into<Pos>) -> Option<Cell> {
        let pos = pos.into();
        match self.source {
            Source::Cells { cells, .. } => *cells.get(pos)?,
            Source::Game(planes) => {
                let spot = self.shape.spot(pos)?;
                Some(planes.cell(spot, |mines| mines.count_around(spot)))
            }
        }
    }

    /// Each cell with what it shows, in reading order. Holes are left out.
    pub fn cells(&self) -> impl Iterator<Item = (Pos, Cell)> + Clone + use<'a> {
        let view = *self;
        self.size().positions().filter_map(move |pos| Some((pos, view.cell(pos)?)))
    }

    /// Fills `cells` with the [`cell`](Self::cell) at each position from `start`
    /// to the right. It allocates nothing, and is faster than asking one by one.
    pub fn read_row(&self, start: impl Into<Pos>, cells: &mut [Option<Cell>]) {
        let start = start.into();
        cells.fill(None);
        let Some((first, Size { cols, .. })) = self.size().clip(start, Size::new(1, cells.len()))
        else {
            return;
        };
        let mut cells = cells[first.col.abs_diff(start.col) as usize..].iter_mut();
        for (spot, len) in self.shape.frame().segments(first, cols) {
            let segment = (0..len as u32).map(|i| Spot { bit: spot.bit + i, ..spot });
            let mut numbers = None;
            for (spot, cell) in segment.zip(&mut cells) {
                *cell = match self.source {
                    Source::Game(planes) if len > 1 && !self.shape.is_hole(spot) => {
                        Some(planes.cell(spot, |mines| {
                            let word = || mines.counts_around_word(spot.strip, spot.line);
                            numbers.get_or_insert_with(word)[spot.bit as usize]
                        }))
                    }
                    _ => self.cell(self.shape.frame().pos(spot)),
                };
            }
        }
    }

    /// A copy of the rectangle of `size` whose top left is `corner`. It may reach
    /// past the board; such positions are `None`, as holes are.
    ///
    /// # Errors
    ///
    /// [`SizeError`] if `size` is past [`Size::MAX_CELLS`] or memory runs out.
    pub fn window(
        &self,
        corner: impl Into<Pos>,
        size: Size,
    ) -> Result<Grid<Option<Cell>>, SizeError> {
        Ok(self.copy(corner.into(), size.within_limit()?)?)
    }

    fn copy(&self, corner: Pos, size: Size) -> Result<Grid<Option<Cell>>, OutOfMemory> {
        let mut window = Grid::filled(size, None)?;
        if !window.is_empty() {
            for (row, cells) in (0..).zip(window.rows_mut()) {
                self.read_row(corner.offset(row, 0), cells);
            }
        }
        Ok(window)
    }

    /// A copy of the whole board, at two bytes a cell.
    ///
    /// # Errors
    ///
    /// [`OutOfMemory`] if that cannot be had.
    pub fn to_grid(&self) -> Result<Grid<Option<Cell>>, OutOfMemory> {
        self.copy(Pos::default(), self.size())
    }

    /// How many cells are open or exploded in the rectangle of `size` whose top
    /// left is `corner`. It counts 64 cells at a time, which makes this the
    /// way to draw a scaled-down picture.
    #[must_use]
    pub fn count_revealed(&self, corner: impl Into<Pos>, size: Size) -> u64 {
        let Some((corner, size)) = self.size().clip(corner.into(), size) else { return 0 };
        self.revealed().count_within(corner, size)
    }

    /// Fills `codes` with one byte for each position, in reading order: for an array
    /// that goes to another language or into a network. It allocates nothing.
    ///
    /// | 0 to 8 | -1 | -2 | -3 | -4 | -5 | -6 | -7 |
    /// |---|---|---|---|---|---|---|---|
    /// | open | covered | flag | question mark | exploded | mine | wrong flag | hole |
    ///
    /// ```
    /// let position: minegrid::Snapshot = "3x1x1\n1FH".parse()?;
    /// let mut codes = [0; 3];
    /// position.view().read_codes(&mut codes)?;
    /// assert_eq!(codes, [1, -2, -1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SizeError::WrongLength`] unless there is exactly one for each.
    pub fn read_codes(&self, codes: &mut [i8]) -> Result<(), SizeError> {
        let (size, mut cells) = (self.size().check_length(codes.len())?, [None; 64]);
        for (row, codes) in codes.chunks_mut(size.cols).enumerate() {
            for (index, codes) in codes.chunks_mut(64).enumerate() {
                self.read_row((row, 64 * index), &mut cells[..codes.len()]);
                codes
                    .iter_mut()
                    .zip(&cells)
                    .for_each(|(code, &cell)| *code = cell.map_or(HOLE, Cell::code));
            }
        }
        Ok(())
    }

    pub(crate) fn has_flag(&self, pos: Pos) -> bool {
        self.cell(pos).is_some_and(Cell::has_flag)
    }

    /// The cells that have a flag. For a game it looks at 64 cells at a time.
    pub(crate) fn flags(&self) -> impl Iterator<Item = Pos> {
        let in_game = self.game().and_then(GamePlanes::flags).map(Plane::positions);
        let in_snapshot = self.cells().take_while(|_| self.game().is_none());
        let flagged = in_snapshot.filter_map(|(pos, cell)| cell.has_flag().then_some(pos));
        in_game.into_iter().flatten().chain(flagged)
    }

    /// The cells that are open or exploded.
    pub(crate) const fn revealed(&self) -> &'a Plane {
        match self.source {
            Source::Game(planes) => planes.revealed(),
            Source::Cells { revealed, .. } => revealed,
        }
    }

    pub(crate) const fn generation(&self) -> &'a Generation {
        match self.source {
            Source::Game(planes) => planes.generation(),
            Source::Cells { generation, .. } => generation,
        }
    }

    /// The planes of the game behind this view. A snapshot has none.
    pub(crate) const fn game(&self) -> Option<GamePlanes<'a>> {
        match self.source {
            Source::Game(planes) => Some(planes),
            Source::Cells { .. } => None,
        }
    }

    /// The final view of the same game.
    pub(crate) fn showing_mines(self) -> Self {
        Self {
            source: self.game().map_or(self.source, |it| Source::Game(it.showing_mines())),
            ..self
        }
    }

    fn symbol(&self, pos: Pos) -> char {
        self.cell(pos).map_or('~', Cell::symbol)
    }
}

/// Views are equal if a player could not tell them apart. It reads every cell.
impl PartialEq for View<'_> {
    fn eq(&self, other: &Self) -> bool {
        let facts = |view: &Self| {
            (view.shape, view.mines, view.lives, view.status, view.protection, view.safe_start())
        };
        facts(self) == facts(other)
            && self.promised_safe().count() == other.promised_safe().count()
            && self.promised_safe().all(|pos| other.is_promised_safe(pos))
            && self.cells().eq(other.cells())
    }
}

// Games and snapshots refuse a NaN probability, so every view equals itself.
impl Eq for View<'_> {}

/// One line a row, with the character of each [`Cell`] and `~` for a hole. It is for
/// people; [`write_snapshot`](crate::format::write_snapshot) writes what can be read back.
impl fmt::Display for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        drawing::draw(f, self.size(), '\n', |pos| self.symbol(pos))
    }
}

/// Shows the cells up to 64×64, and only a summary beyond.
impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View")
            .field("size", &drawing::DebugSize(self.shape))
            .field("mines", &self.mines)
            .field("status", &self.status)
            .field("open_count", &self.open_count)
            .field("flag_count", &self.flag_count)
            .field("cells", &drawing::DebugCells(self.size(), |pos| self.symbol(pos)))
            .finish_non_exhaustive()
    }
}
