use alloc::vec::Vec;

use super::PlacementError;
use crate::geometry::Pos;
use crate::layout::Shape;
use crate::memory::{self, OutOfMemory};
use crate::rules::{Difficulty, FirstReveal, Mines, is_probability};

/// All that decides a random board, but for its shape and the first reveal.
#[derive(Clone, PartialEq)]
pub(crate) struct Placement {
    pub mines: Mines,
    pub first_reveal: FirstReveal,
    pub no_guess: bool,
    /// A level is set only together with `no_guess`.
    pub difficulty: Option<Difficulty>,
    /// The least 3BV that will do, and the most.
    pub three_bv: Option<(u64, u64)>,
    pub seed: u64,
    /// Cells of the shape that get no mine, in reading order, each once.
    pub keep_clear: Vec<Pos>,
}

impl Placement {
    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self { keep_clear: memory::copied(&self.keep_clear)?, ..*self })
    }

    /// Whether it asks for a level or a range of 3BV.
    pub const fn has_goals(&self) -> bool {
        self.difficulty.is_some() || self.three_bv.is_some()
    }

    /// Refuses what no first reveal could make possible.
    pub fn check(&self, shape: &Shape) -> Result<(), PlacementError> {
        let mines = if let Mines::Count(count) = self.mines { count } else { 0 };
        if let Some((least, most)) = self.three_bv
            && least > most.min(shape.cell_count().saturating_sub(mines))
        {
            return Err(PlacementError::ThreeBv { least, most });
        }
        // With holes, finding the cell with the fewest neighbours would scan the board.
        let fewest_protected = match self.first_reveal {
            FirstReveal::Opening if !shape.has_holes() => {
                self.first_reveal.protected(shape, shape.cell_with_fewest_neighbours()).count()
            }
            protection => usize::from(protection != FirstReveal::Unprotected),
        };
        let clear = fewest_protected.max(self.keep_clear.len());
        fits(self.mines, shape.cell_count().saturating_sub(clear as u64))
    }

    /// The cells that get no mine, after a first reveal at `first` with this protection.
    pub(super) fn clear_cells(
        &self,
        shape: &Shape,
        first: Pos,
        protection: FirstReveal,
    ) -> impl Iterator<Item = Pos> {
        self.keep_clear.iter().copied().chain(protection.protected(shape, first))
    }
}

/// Refuses a count above the `room` for mines, and a probability that is not from 0 to 1.
pub(crate) fn fits(mines: Mines, room: u64) -> Result<(), PlacementError> {
    match mines {
        Mines::Count(mines) if mines > room => Err(PlacementError::TooManyMines { mines, room }),
        Mines::Probability(probability) if !is_probability(probability) => {
            Err(PlacementError::Probability { probability })
        }
        _ => Ok(()),
    }
}
