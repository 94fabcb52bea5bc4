use core::fmt;

use super::{Cell, SnapshotError, Source, View};
use crate::geometry::{Pos, Topology, TopologyError};
use crate::grid::Grid;
use crate::layout::Shape;
use crate::memory::OutOfMemory;
use crate::rules::{FirstReveal, Mines, Status, is_probability};

/// A player's position with no game behind it: an owned [`View`].
///
/// It takes two bytes a cell. Its numbers need not agree with each other; the
/// solver is what finds that out. It parses from the text of a
/// [`.mine` file](crate::format::read_snapshot).
///
/// A client keeps one up to date from a server's [`Changes`](crate::Changes):
///
/// ```
/// let mut game = minegrid::Preset::Beginner.builder().seed(1).build()?;
/// let mut seen = game.view().to_snapshot()?;
///
/// game.reveal((4, 4))?;
/// for (pos, cell) in game.changes().cells() {
///     seen.set(pos, cell)?;
/// }
/// // The cells do not tell of a win by probability, or of a no-guess game's start.
/// seen.set_status(game.status())?;
/// seen.set_safe_start(game.view().safe_start())?;
/// assert_eq!(seen.view(), game.view());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Snapshot {
    shape: Shape,
    cells: Grid<Option<Cell>>,
    mines: Mines,
    tally: Tally,
    status: Status,
    protection: FirstReveal,
    safe_start: Option<Pos>,
}

// A probability that is not a number never gets in.
impl Eq for Snapshot {}

impl Snapshot {
    /// The position that shows `cells`, with `None` for a hole, to a player who
    /// knows `mines`. It takes linear time.
    ///
    /// It is lost if a mine has exploded, and won if a cell is open and only as
    /// many are left as there are mines.
    ///
    /// ```
    /// use minegrid::{Cell, Grid, Mines, Snapshot};
    ///
    /// let cells = Grid::from_rows([[Some(Cell::Open(1)), Some(Cell::Covered), None]])?;
    /// let snapshot = Snapshot::new(cells, Mines::Count(1))?;
    /// assert_eq!(snapshot.view().to_string(), "1.~");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SnapshotError`] if there is no cell, a number is above 8, the mines do
    /// not fit in the cells that are not open, the probability is not from 0 to 1, a
    /// game that goes on shows a mine or a wrong flag, or memory runs out.
    pub fn new(cells: Grid<Option<Cell>>, mines: Mines) -> Result<Self, SnapshotError> {
        let size = cells.size();
        let shape = Shape::from_fn(size.rows, size.cols, |pos| cells[pos].is_some())?;
        cells
            .indexed_iter()
            .try_for_each(|(pos, cell)| check_number(pos, cell.unwrap_or_default()))?;
        let tally = Tally::of(&cells);
        let (status, protection) =
            (tally.status(mines, shape.cell_count())?, FirstReveal::Unprotected);
        Ok(Self { shape, cells, mines, tally, status, protection, safe_start: None })
    }

    /// The same position on a board with other neighbours. A new one is classic.
    ///
    /// # Errors
    ///
    /// [`TopologyError`] if the size does not allow the wrap.
    pub fn with_topology(mut self, topology: Topology) -> Result<Self, TopologyError> {
        self.shape = self.shape.with_topology(topology)?;
        Ok(self)
    }

    pub(super) fn of(view: View<'_>) -> Result<Self, OutOfMemory> {
        let cells = view.to_grid()?;
        Ok(Self {
            shape: view.shape.clone(),
            tally: Tally::of(&cells),
            cells,
            mines: view.mines,
            status: view.status,
            protection: view.protection,
            safe_start: view.safe_start(),
        })
    }

    /// The position, for reading or for the solver.
    #[must_use]
    pub const fn view(&self) -> View<'_> {
        View {
            shape: &self.shape,
            source: Source::Cells(&self.cells),
            mines: self.mines,
            status: self.status,
            protection: self.protection,
            no_guess_start: self.safe_start.as_ref(),
            open_count: self.tally.open,
            flag_count: self.tally.flags,
        }
    }

    /// Shows `cell` at `pos`, and works out the status again, in constant time.
    /// A revealed cell ends the [protection](View::protection).
    ///
    /// Any order will do for the cells of [`Changes`](crate::Changes). A
    /// [final view](crate::Minefield::final_view) needs a snapshot of its own.
    ///
    /// # Errors
    ///
    /// [`SnapshotError`] if `pos` is off the board or a hole, the number is above 8,
    /// the mines would not fit, or a game that goes on would show a mine or a wrong flag.
    pub fn set(&mut self, pos: impl Into<Pos>, cell: Cell) -> Result<(), SnapshotError> {
        let pos = pos.into();
        let tally = self.tally.changed(self.cell(pos)?, u64::saturating_sub);
        let tally = tally.changed(cell, u64::saturating_add);
        check_number(pos, cell)?;
        self.status = tally.status(self.mines, self.shape.cell_count())?;
        (self.tally, self.cells[pos]) = (tally, Some(cell));
        if cell.is_revealed() {
            self.protection = FirstReveal::Unprotected;
            self.safe_start.take_if(|start| *start == pos);
        }
        Ok(())
    }

    /// Sets the status. Cells alone do not tell of a win where the total of mines
    /// is unknown; in every other case this only checks that they agree.
    ///
    /// # Errors
    ///
    /// [`SnapshotError::Status`] if the cells rule it out.
    pub fn set_status(&mut self, status: Status) -> Result<(), SnapshotError> {
        let shown = self.tally.status(self.mines, self.shape.cell_count())?;
        let may_be_won = shown == Status::Playing
            && self.tally.open > 0
            && matches!(self.mines, Mines::Probability(_));
        if status != shown && !(status == Status::Won && may_be_won) {
            return Err(SnapshotError::Status { status });
        }
        self.status = status;
        Ok(())
    }

    /// Sets how the next reveal is [protected](View::protection).
    ///
    /// # Errors
    ///
    /// [`SnapshotError::Protection`] if it is protected, but a cell is revealed or
    /// none is safe.
    pub fn set_protection(&mut self, protection: FirstReveal) -> Result<(), SnapshotError> {
        let is_begun = self.tally.open > 0 || self.tally.exploded > 0;
        let is_full = self.mines == Mines::Count(self.shape.cell_count());
        if protection != FirstReveal::Unprotected && (is_begun || is_full) {
            return Err(SnapshotError::Protection);
        }
        self.protection = protection;
        Ok(())
    }

    /// Sets the [`safe_start`](View::safe_start).
    ///
    /// # Errors
    ///
    /// [`SnapshotError`] if it is off the board, a hole or revealed.
    pub fn set_safe_start(&mut self, start: Option<Pos>) -> Result<(), SnapshotError> {
        if let Some(pos) = start
            && self.cell(pos)?.is_revealed()
        {
            return Err(SnapshotError::Start { pos });
        }
        self.safe_start = start;
        Ok(())
    }

    fn cell(&self, pos: Pos) -> Result<Cell, SnapshotError> {
        self.cells.size().locate(pos)?;
        self.cells[pos].ok_or(SnapshotError::Hole { pos })
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Snapshot").field(&self.view()).finish()
    }
}

const fn check_number(pos: Pos, cell: Cell) -> Result<(), SnapshotError> {
    match cell {
        Cell::Open(number @ 9..) => Err(SnapshotError::Number { pos, number }),
        _ => Ok(()),
    }
}

/// How many cells there are of each kind.
#[derive(Clone, Copy, Default, PartialEq)]
struct Tally {
    open: u64,
    flags: u64,
    exploded: u64,
    mines: u64,
    wrong_flags: u64,
}

impl Tally {
    fn of(cells: &Grid<Option<Cell>>) -> Self {
        let add = |tally: Self, &cell| tally.changed(cell, u64::saturating_add);
        cells.iter().flatten().fold(Self::default(), add)
    }

    /// With `cell` added or taken away, as `by` does.
    fn changed(self, cell: Cell, by: impl Fn(u64, u64) -> u64) -> Self {
        Self {
            open: by(self.open, matches!(cell, Cell::Open(_)).into()),
            flags: by(self.flags, matches!(cell, Cell::Flagged | Cell::WrongFlag).into()),
            exploded: by(self.exploded, matches!(cell, Cell::Exploded).into()),
            mines: by(self.mines, matches!(cell, Cell::Mine).into()),
            wrong_flags: by(self.wrong_flags, matches!(cell, Cell::WrongFlag).into()),
        }
    }

    /// The status that these cells show, on a board of so many `cells`.
    fn status(self, mines: Mines, cells: u64) -> Result<Status, SnapshotError> {
        let room = cells - self.open;
        let is_cleared = match mines {
            Mines::Count(mines) if mines > room => {
                return Err(SnapshotError::TooManyMines { mines, room });
            }
            Mines::Count(mines) => mines == room,
            Mines::Probability(probability) if !is_probability(probability) => {
                return Err(SnapshotError::Probability { probability });
            }
            // Only a final view shows a mine.
            Mines::Probability(_) => self.mines > 0 || room == 0,
        };
        if self.exploded > 0 {
            Ok(Status::Lost)
        } else if is_cleared && self.open > 0 {
            Ok(Status::Won)
        } else if self.mines > 0 || self.wrong_flags > 0 {
            Err(SnapshotError::NotOver)
        } else {
            Ok(Status::Playing)
        }
    }
}
