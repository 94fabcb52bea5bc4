#[cfg(feature = "serde")]
mod serde_form;

use alloc::vec::Vec;
use core::fmt;

use super::clue::Key;
use super::count::is_certain;
use super::counted::Counted;
use super::knowledge::{Knowledge, plane_of};
use crate::geometry::{Pos, SizeError};
use crate::layout::Shape;
use crate::memory::{self, OutOfMemory};
use crate::plane::Plane;
use crate::view::View;

/// The exact mine probability of every cell of a position.
///
/// It borrows nothing, and takes three bits a cell and a few words for each cell
/// that touches a number.
#[derive(Clone)]
pub struct Analysis {
    shape: Shape,
    /// Covered cells that are certain.
    safe: Plane,
    mines: Plane,
    /// Cells that are open or exploded; the latter are also in `mines`.
    revealed: Plane,
    /// The risks of the cells that touch a number, in ascending order of those cells.
    frontier: Vec<(Key, f64)>,
    /// The risk of every other cell.
    interior: f64,
}

impl Analysis {
    /// The certain cells that `counted` found must already be recorded in `known`.
    pub(super) fn new(
        known: &Knowledge,
        counted: Counted,
        view: View<'_>,
    ) -> Result<Self, OutOfMemory> {
        let (shape, interior) = (view.shape().clone(), counted.odds.interior);
        let revealed = plane_of(known.frame(), |strip, line| known.revealed_word(strip, line))?;
        let mut mines = known.mines.try_clone()?;
        let mut safe = plane_of(known.frame(), |strip, line| {
            let [undecided, mines, open] =
                [&known.undecided, &known.mines, &known.open].map(|it| it.word(strip, line));
            shape.cells_in_word(strip, line) & !(undecided | mines | open)
        })?;
        if is_certain(interior) {
            // The interior is what is undecided, less the frontier.
            let certain = if interior == 0.0 { &mut safe } else { &mut mines };
            certain.flip_all(&known.undecided);
            let frontier = counted.frontier.iter().filter(|it| known.is_undecided(it.cell));
            frontier.for_each(|it| certain.flip(it.cell.spot()));
        }
        let frontier = memory::collect(counted.frontier.iter().map(|it| (it.cell, it.risk)))?;
        Ok(Self { shape, safe, mines, revealed, frontier, interior })
    }

    /// The analysis before a protected first reveal, for which `start` is the best cell.
    pub(super) fn protected(view: View<'_>, start: Option<Key>) -> Result<Self, OutOfMemory> {
        let (shape, none) = (view.shape().clone(), || Plane::new(view.shape().frame()));
        let (mut safe, mines, revealed) = (none()?, none()?, none()?);
        start.into_iter().for_each(|start| safe.flip(start.spot()));
        Ok(Self { shape, safe, mines, revealed, frontier: Vec::new(), interior: 0.0 })
    }

    /// The chance that `pos` holds a mine, or `None` for a hole or off the board.
    ///
    /// It is exactly 0 or 1 if the cell is certain, as an open one is, and never otherwise. Before
    /// a protected first reveal it is 0 everywhere. Other values are right to about twelve digits.
    /// It takes time logarithmic in the cells that touch a number.
    #[must_use]
    pub fn mine_probability(&self, pos: impl Into<Pos>) -> Option<f64> {
        let spot = self.shape.spot(pos.into())?;
        Some(if self.mines.get(spot) {
            1.0
        } else if self.safe.get(spot) || self.revealed.get(spot) {
            0.0
        } else {
            let found = self.frontier.binary_search_by_key(&Key::at(spot), |&(cell, _)| cell);
            found.map_or(self.interior, |at| self.frontier[at].1)
        })
    }

    /// Fills `probabilities` with that of each position in reading order, and 0 for a hole.
    ///
    /// ```
    /// let position: minegrid::Snapshot = "Mines: 1\n?1?".parse()?;
    /// let mut probabilities = [0.0; 3];
    /// let analysis = minegrid::solver::Solver::new().analyse(position.view())?;
    /// analysis.read_probabilities(&mut probabilities)?;
    /// assert_eq!(probabilities, [0.5, 0.0, 0.5]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SizeError::WrongLength`] unless there is exactly one for each.
    pub fn read_probabilities(&self, probabilities: &mut [f64]) -> Result<(), SizeError> {
        let positions = self.shape.size().check_length(probabilities.len())?.positions();
        for (probability, pos) in probabilities.iter_mut().zip(positions) {
            *probability = self.mine_probability(pos).unwrap_or(0.0);
        }
        Ok(())
    }

    /// The covered cells that are certainly safe, flagged or not, in reading order.
    pub fn safe_cells(&self) -> impl Iterator<Item = Pos> + Clone + '_ {
        self.safe.positions()
    }

    /// The covered cells that are certainly mines, flagged or not, in reading order.
    pub fn mine_cells(&self) -> impl Iterator<Item = Pos> + Clone + '_ {
        self.mines.positions().filter(|&pos| !self.revealed.contains(pos))
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis")
            .field("size", &format_args!("{}", self.shape.size()))
            .field("safe_cells", &self.safe.count())
            .field("mine_cells", &self.mine_cells().count())
            .finish_non_exhaustive()
    }
}
