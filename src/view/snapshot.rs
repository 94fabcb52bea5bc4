use core::fmt;

use super::{Cell, FirstReveal, Mines, Source, Status, View};
use crate::geometry::{Pos, SizeError};
use crate::grid::Grid;
use crate::layout::Shape;

/// A player's position with no game behind it: an owned [`View`].
///
/// It takes two bytes a cell. Its numbers need not agree with each other; the
/// solver is what finds that out.
///
/// ```
/// use minegrid::{Cell, Grid, Mines, Snapshot};
///
/// let cells = Grid::from_rows([[Some(Cell::Open(1)), Some(Cell::Covered), None]])?;
/// let snapshot = Snapshot::new(cells, Mines::Count(1))?;
/// assert_eq!(snapshot.view().to_string(), "1.~");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Snapshot {
    shape: Shape,
    cells: Grid<Option<Cell>>,
    mines: Mines,
    status: Status,
    protection: FirstReveal,
    open_count: u64,
    flag_count: u64,
}

// A probability that is not a number never gets in.
impl Eq for Snapshot {}

impl Snapshot {
    /// The position that shows `cells`, with `None` for a hole, to a player who
    /// knows `mines`.
    ///
    /// It is lost if a mine has exploded, and won if a cell is open and only as
    /// many are left as there are mines.
    ///
    /// # Errors
    ///
    /// [`SnapshotError`] if there is no cell, a number is above 8, there are more
    /// mines than cells, or the probability is not from 0 to 1.
    pub fn new(cells: Grid<Option<Cell>>, mines: Mines) -> Result<Self, SnapshotError> {
        let size = cells.size();
        let shape = Shape::from_fn(size.rows, size.cols, |pos| cells[pos].is_some())?;
        let (mut open_count, mut flag_count, mut status) = (0, 0, Status::Playing);
        for (pos, cell) in cells.indexed_iter() {
            match *cell {
                Some(Cell::Open(number @ 9..)) => {
                    return Err(SnapshotError::Number { pos, number });
                }
                Some(Cell::Open(_)) => open_count += 1,
                Some(Cell::Flagged | Cell::WrongFlag) => flag_count += 1,
                Some(Cell::Exploded) => status = Status::Lost,
                Some(Cell::Covered | Cell::Mine) | None => {}
            }
        }
        let room = shape.cell_count();
        match mines {
            Mines::Count(mines) if mines > room => {
                return Err(SnapshotError::TooManyMines { mines, room });
            }
            Mines::Probability(probability) if !(0.0..=1.0).contains(&probability) => {
                return Err(SnapshotError::Probability { probability });
            }
            Mines::Count(mines)
                if open_count > 0 && open_count + mines == room && !status.is_over() =>
            {
                status = Status::Won;
            }
            _ => {}
        }
        let protection = FirstReveal::Unprotected;
        Ok(Self { shape, cells, mines, status, protection, open_count, flag_count })
    }

    pub(super) fn of(view: View<'_>) -> Result<Self, SizeError> {
        Ok(Self {
            shape: view.shape.clone(),
            cells: view.to_grid()?,
            mines: view.mines,
            status: view.status,
            protection: view.protection,
            open_count: view.open_count,
            flag_count: view.flag_count,
        })
    }

    /// Adds what the cells cannot tell, unless they contradict it: a win where the
    /// total is unknown, or the protection of a first reveal.
    #[cfg(feature = "serde")]
    pub(crate) fn with_state(self, status: Status, protection: FirstReveal) -> Option<Self> {
        let is_playing = self.status == Status::Playing;
        let may_be_won =
            is_playing && self.open_count > 0 && matches!(self.mines, Mines::Probability(_));
        let status_fits = status == self.status || (status == Status::Won && may_be_won);
        let protection_fits =
            protection == FirstReveal::Unprotected || (is_playing && self.open_count == 0);
        (status_fits && protection_fits).then_some(Self { status, protection, ..self })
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
            open_count: self.open_count,
            flag_count: self.flag_count,
        }
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Snapshot").field(&self.view()).finish()
    }
}

/// A grid of cells does not describe a [`Snapshot`].
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The grid has no cell, or memory ran out.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// An open cell shows a number above 8.
    #[error("{pos} shows {number}, which no cell can (0 to 8)")]
    #[non_exhaustive]
    Number {
        /// The cell.
        pos: Pos,
        /// What it shows.
        number: u8,
    },
    /// There are more mines than cells.
    #[error("{mines} mines do not fit (room for 0 to {room})")]
    #[non_exhaustive]
    TooManyMines {
        /// The total given.
        mines: u64,
        /// The number of cells.
        room: u64,
    },
    /// The probability is below 0, above 1 or not a number.
    #[error("{probability} is not a probability (0 to 1)")]
    #[non_exhaustive]
    Probability {
        /// The value given.
        probability: f64,
    },
}
