use alloc::vec::Vec;
use core::fmt;

use super::tally::Tally;
use super::{Cell, Generation, Promises, SnapshotError, Source, View};
use crate::geometry::{Pos, Topology, TopologyError};
use crate::grid::Grid;
use crate::layout::Shape;
use crate::memory::{self, OutOfMemory};
use crate::plane::Plane;
use crate::rules::{FirstReveal, Mines, Status};

/// A snapshot notes, for each chunk of this many cells, whether any of them may be other than
/// covered.
pub(super) const CHUNK: usize = 4096;

/// A player's position with no game behind it: an owned [`View`].
///
/// It takes two bytes and a bit for each cell. Its numbers need not agree with each other; the
/// solver is what finds that out. With the feature `formats`, it parses from the text of a
/// [`.mine` file](crate::format::read_snapshot).
///
/// A client keeps one up to date from a server's [`Update`](crate::Update)s.
#[derive(Clone)]
pub struct Snapshot {
    pub(super) shape: Shape,
    pub(super) cells: Grid<Option<Cell>>,
    /// The open and exploded ones among `cells`, in which a solver finds the newly opened cells.
    pub(super) revealed: Plane,
    /// The [chunks](CHUNK) that a restart has to look at.
    pub(super) is_touched: Vec<bool>,
    pub(super) generation: Generation,
    pub(super) tally: Tally,
    pub(super) status: Status,
    pub(super) protection: FirstReveal,
    pub(super) safe_start: Option<Pos>,
    /// Whether the neighbours of the safe start are safe too.
    pub(super) is_opening: bool,
    /// The other cells that are promised to be safe, in reading order and each once.
    promised: Vec<Pos>,
    pub(super) update_number: Option<u64>,
}

/// Snapshots are equal if their [views](View) are.
impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        self.view() == other.view()
    }
}

// The constructors refuse a NaN probability, so every snapshot equals itself.
impl Eq for Snapshot {}

impl Snapshot {
    /// The position that shows `cells`, with `None` for a hole, to a player who
    /// knows `mines`. It takes linear time.
    ///
    /// It has one life, so it is lost if a mine has exploded. It is won if a cell is open and only
    /// as many are left as there are mines.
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
        let revealed =
            Plane::from_fn(shape.frame(), |pos| cells[pos].is_some_and(Cell::is_revealed))?;
        let mut snapshot = Self::unchecked(shape, cells, revealed, mines, 1)?;
        snapshot.status = snapshot.tally.status()?;
        Ok(snapshot)
    }

    /// A snapshot of `cells` that is still playing, with no protection and no safe start.
    fn unchecked(
        shape: Shape,
        cells: Grid<Option<Cell>>,
        revealed: Plane,
        mines: Mines,
        lives: u32,
    ) -> Result<Self, OutOfMemory> {
        let mut tally = Tally::new(shape.cell_count(), mines, lives);
        let mut is_touched = memory::filled(cells.len().div_ceil(CHUNK) as u64, false)?;
        for (index, (pos, cell)) in cells.indexed_iter().enumerate() {
            if let Some(cell) = cell.filter(|&cell| cell != Cell::Covered) {
                tally.replace(pos, Cell::Covered, cell);
                is_touched[index / CHUNK] = true;
            }
        }
        Ok(Self {
            shape,
            cells,
            revealed,
            is_touched,
            generation: Generation::default(),
            tally,
            status: Status::Playing,
            protection: FirstReveal::Unprotected,
            safe_start: None,
            is_opening: false,
            promised: Vec::new(),
            update_number: None,
        })
    }

    /// The same position on a board with other neighbours. A new one is classic.
    ///
    /// # Errors
    ///
    /// [`TopologyError`] if the size does not allow the wrap.
    pub fn with_topology(mut self, topology: Topology) -> Result<Self, TopologyError> {
        self.shape = self.shape.with_topology(topology)?;
        self.is_opening &= topology == self.revealed.frame().topology;
        self.revealed.set_topology(topology);
        self.generation.renew();
        Ok(self)
    }

    /// The position, for reading or for the solver.
    #[must_use]
    pub const fn view(&self) -> View<'_> {
        View {
            shape: &self.shape,
            source: Source::Cells {
                cells: &self.cells,
                revealed: &self.revealed,
                generation: &self.generation,
            },
            mines: self.tally.mines,
            status: self.status,
            protection: self.protection,
            promises: Promises {
                start: self.safe_start.as_ref(),
                is_opening: self.is_opening,
                cells: self.promised.as_slice(),
            },
            open_count: self.tally.open,
            flag_count: self.tally.flags,
            mines_hit: self.tally.exploded,
            lives: self.tally.lives,
            update_number: self.update_number,
        }
    }

    /// Shows `cell` at `pos`, and works out the status again, in constant time.
    /// A revealed cell ends the [protection](View::protection). The snapshot loses its
    /// [number](View::update_number), so the next update is checked by its digests alone.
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
        let (old, mut tally) = (self.cell(pos)?, self.tally);
        check_number(pos, cell)?;
        tally.replace(pos, old, cell);
        self.status = tally.status()?;
        (self.tally, self.update_number) = (tally, None);
        self.show(pos, cell);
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
        self.tally.allow_status(status)?;
        self.status = status;
        Ok(())
    }

    /// Sets the [lives](View::lives) that the game began with, and works out the status again.
    ///
    /// # Errors
    ///
    /// [`SnapshotError`] if there is none, or a game that goes on would show a mine or a
    /// wrong flag.
    pub fn set_lives(&mut self, lives: u32) -> Result<(), SnapshotError> {
        if lives == 0 {
            return Err(SnapshotError::NoLives);
        }
        let mut tally = self.tally;
        tally.lives = lives;
        (self.status, self.tally) = (tally.status()?, tally);
        self.generation.renew();
        Ok(())
    }

    /// Sets how the next reveal is [protected](View::protection).
    ///
    /// # Errors
    ///
    /// [`SnapshotError::Protection`] if it is protected, but a cell is revealed or
    /// none is safe.
    pub fn set_protection(&mut self, protection: FirstReveal) -> Result<(), SnapshotError> {
        self.tally.allow_protection(protection)?;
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
        self.is_opening &= start == self.safe_start;
        self.safe_start = start;
        self.generation.renew();
        Ok(())
    }

    /// Sets the cells, other than the start, that are [promised to be safe](View::promised_safe).
    pub(crate) fn set_promised(&mut self, mut cells: Vec<Pos>) -> Result<(), SnapshotError> {
        cells.iter().try_for_each(|&pos| self.cell(pos).map(drop))?;
        cells.sort_unstable();
        cells.dedup();
        self.promised = cells;
        self.generation.renew();
        Ok(())
    }

    /// Changes a cell, and leaves the counters to the caller.
    pub(super) fn show(&mut self, pos: Pos, cell: Cell) {
        let Some(spot) = self.shape.spot(pos) else { return };
        let (old, was_revealed) = (self.cells[pos].replace(cell), self.revealed.get(spot));
        let index = pos.row as usize * self.shape.size().cols + pos.col as usize;
        self.is_touched[index / CHUNK] |= cell != Cell::Covered;
        if was_revealed != cell.is_revealed() {
            self.revealed.flip(spot);
        }
        if was_revealed && old != Some(cell) {
            self.generation.renew();
        }
        self.generation.flags_removed += u64::from(old == Some(Cell::Flagged));
    }

    pub(super) fn cell(&self, pos: Pos) -> Result<Cell, SnapshotError> {
        self.cells.size().locate(pos)?;
        self.cells[pos].ok_or(SnapshotError::Hole { pos })
    }
}

impl View<'_> {
    /// A copy that outlives the game, at two bytes a cell.
    ///
    /// # Errors
    ///
    /// [`OutOfMemory`] if that cannot be had.
    pub fn to_snapshot(&self) -> Result<Snapshot, OutOfMemory> {
        let (cells, revealed) = (self.to_grid()?, self.revealed().try_clone()?);
        let Self { shape, mines, lives, status, protection, update_number, .. } = *self;
        let snapshot = Snapshot::unchecked(shape.clone(), cells, revealed, mines, lives)?;
        Ok(Snapshot {
            status,
            protection,
            safe_start: self.safe_start(),
            is_opening: self.promises.is_opening,
            promised: memory::copied(self.promises.cells)?,
            update_number,
            ..snapshot
        })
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
