use alloc::vec::Vec;
use core::fmt;

use super::census::Census;
use super::clue::Key;
use super::knowledge::Knowledge;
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
    /// The risks that are not `interior`, in ascending order of their cells.
    frontier: Vec<(Key, f64)>,
    interior: f64,
}

impl Analysis {
    /// `known` must have been taught the certain cells of the census's frontier.
    pub(super) fn new(
        known: &Knowledge,
        census: Census,
        view: View<'_>,
    ) -> Result<Self, OutOfMemory> {
        let (shape, interior) = (view.shape().clone(), census.odds.interior);
        let (mut safe, mut mines) = (Plane::new(known.frame())?, known.mines.try_clone()?);
        let revealed = Plane::from_strips(known.frame(), |strip| {
            (0..known.frame().lines).map(move |line| known.revealed_word(strip, line))
        })?;
        for (strip, (safe, mines)) in safe.strips_mut().zip(mines.strips_mut()).enumerate() {
            for (line, (safe, mines)) in safe.iter_mut().zip(mines).enumerate() {
                let undecided = known.undecided.word(strip, line);
                *safe = shape.cells_in_word(strip, line)
                    & !(undecided | *mines | known.open.word(strip, line));
                if interior == 0.0 || interior == 1.0 {
                    *if interior == 0.0 { safe } else { mines } |= undecided;
                }
            }
        }
        if interior == 0.0 || interior == 1.0 {
            let certain = if interior == 0.0 { &mut safe } else { &mut mines };
            let open_questions = census.frontier.iter().filter(|it| known.is_undecided(it.cell));
            open_questions.for_each(|it| certain.flip(it.cell.spot()));
        }
        let frontier = memory::collect(census.frontier.iter().map(|it| (it.cell, it.risk)))?;
        Ok(Self { shape, safe, mines, revealed, frontier, interior })
    }

    /// The chance that `pos` holds a mine, or `None` for a hole or off the board.
    ///
    /// It is exactly 0 or 1 if the cell is certain, as an open one is, and never
    /// otherwise. Other values are right to about twelve digits. It takes time
    /// logarithmic in the cells that touch a number.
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

/// What serde needs.
#[cfg(feature = "serde")]
impl Analysis {
    pub(crate) const fn shape(&self) -> &Shape {
        &self.shape
    }

    pub(crate) fn is_revealed(&self, pos: Pos) -> bool {
        self.revealed.contains(pos)
    }

    /// From each cell's risk, and whether it is revealed.
    pub(crate) fn from_cells(
        shape: Shape,
        cell: impl Fn(Pos) -> (f64, bool),
    ) -> Result<Self, OutOfMemory> {
        let plane = |is_in: fn((f64, bool)) -> bool| {
            Plane::from_fn(shape.frame(), |pos| shape.contains(pos) && is_in(cell(pos)))
        };
        let (safe, mines) = (plane(|it| it == (0.0, false))?, plane(|(risk, _)| risk == 1.0)?);
        let revealed = plane(|(_, is_revealed)| is_revealed)?;
        let risks =
            shape.positions().filter_map(|pos| Some((Key::at(shape.spot(pos)?), cell(pos).0)));
        let mut frontier = memory::collect(risks)?;
        frontier.sort_unstable_by_key(|&(cell, _)| cell);
        Ok(Self { shape, safe, mines, revealed, frontier, interior: 0.0 })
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
