use alloc::vec::Vec;
use core::fmt;

use super::census::{Census, FrontierCell};
use super::clue::Key;
use super::knowledge::Knowledge;
use crate::geometry::Pos;
use crate::layout::Shape;
use crate::memory::OutOfMemory;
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
    frontier: Vec<FrontierCell>,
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
        let (mut safe, mut mines, mut revealed) =
            (Plane::new(known.frame())?, known.mines.try_clone()?, known.open.try_clone()?);
        for (strip, (safe, mines)) in safe.strips_mut().zip(mines.strips_mut()).enumerate() {
            for (line, (safe, mines)) in safe.iter_mut().zip(mines).enumerate() {
                let undecided = known.undecided.word(strip, line);
                *safe = shape.cells_in_word(strip, line)
                    & !(undecided | *mines | known.open.word(strip, line));
                if interior == 0.0 || interior == 1.0 {
                    *if interior == 0.0 { safe } else { mines } |=
                        undecided & !known.open.near_word(strip, line);
                }
            }
        }
        known.exploded(view).for_each(|spot| revealed.flip(spot));
        Ok(Self { shape, safe, mines, revealed, frontier: census.frontier, interior })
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
            let found = self.frontier.binary_search_by_key(&Key::at(spot), |entry| entry.cell);
            found.map_or(self.interior, |at| self.frontier[at].risk)
        })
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
