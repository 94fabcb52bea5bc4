//! The solver without a board.

mod deducer;
mod odds;

pub(crate) use deducer::Deducer;

use alloc::vec::Vec;
use core::fmt;

use crate::geometry::NoSuchCell;
use crate::lists::Lists;
use crate::memory::{self, OutOfMemory};
use crate::rules::{Mines, is_probability};

/// What is known of some cells, which are numbered from 0: that certain sets of them hold so many
/// mines. [`Solver::odds`](super::Solver::odds) has an example.
#[derive(Clone, PartialEq)]
pub struct Constraints {
    cells: usize,
    mines: Mines,
    /// The ascending cells of each set.
    sets: Lists,
    numbers: Vec<u8>,
    /// A game that is not won has more safe cells than are open, so it has at least this many.
    pub(crate) fewest_safe: u64,
}

impl Constraints {
    /// The most cells there can be.
    pub const MAX_CELLS: usize = 1 << 24;

    /// So many `cells`, with a total of `mines` or a probability for each, and nothing else known.
    ///
    /// # Errors
    ///
    /// [`ConstraintError`] if the cells are too many, or the probability is not from 0 to 1.
    pub fn new(cells: usize, mines: Mines) -> Result<Self, ConstraintError> {
        match mines {
            _ if cells > Self::MAX_CELLS => Err(ConstraintError::TooManyCells { cells }),
            Mines::Probability(probability) if !is_probability(probability) => {
                Err(ConstraintError::Probability { probability })
            }
            _ => Ok(Self::unchecked(cells, mines)),
        }
    }

    /// Adds that exactly so many `mines` lie among `cells`, and gives the index of this constraint,
    /// from 0. For a cell that is open, add that it holds none.
    ///
    /// # Errors
    ///
    /// [`ConstraintError`] if a cell is out of range or listed twice, the cells are more than 255, or
    /// memory runs out. Nothing is added then.
    pub fn add(
        &mut self,
        cells: impl IntoIterator<Item = usize>,
        mines: u8,
    ) -> Result<usize, ConstraintError> {
        let (mut set, mut len) = ([0; 255], 0);
        for cell in cells {
            NoSuchCell::check(cell, self.cells)?;
            *set.get_mut(len).ok_or(ConstraintError::SetTooLarge)? = cell as u32;
            len += 1;
        }
        let set = &mut set[..len];
        set.sort_unstable();
        if let Some(twice) = set.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(ConstraintError::Repeated { cell: twice[0] as usize });
        }
        Ok(self.push(set, mines).map(|()| self.numbers.len() - 1)?)
    }

    /// The same as [`new`](Self::new), for arguments that are known to be valid.
    pub(crate) fn unchecked(cells: usize, mines: Mines) -> Self {
        Self { cells, mines, sets: Lists::default(), numbers: Vec::new(), fewest_safe: 0 }
    }

    /// Adds a valid, ascending set.
    pub(crate) fn push(&mut self, set: &[u32], mines: u8) -> Result<(), OutOfMemory> {
        memory::reserve(&mut self.numbers, 1)?;
        self.sets.push(set).map(|()| self.numbers.push(mines))
    }
}

impl fmt::Debug for Constraints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Constraints")
            .field("cells", &self.cells)
            .field("mines", &self.mines)
            .field("sets", &self.numbers.len())
            .finish()
    }
}

/// [`Constraints`] cannot hold what they were given.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ConstraintError {
    /// The cells are past [`Constraints::MAX_CELLS`].
    #[error("{cells} cells are too many (at most {})", Constraints::MAX_CELLS)]
    #[non_exhaustive]
    TooManyCells {
        /// The count given.
        cells: usize,
    },
    /// The probability is below 0, above 1 or not a number.
    #[error("{probability} is not a probability (0 to 1)")]
    #[non_exhaustive]
    Probability {
        /// The value given.
        probability: f64,
    },
    /// A cell is out of range.
    #[error(transparent)]
    NoSuchCell(#[from] NoSuchCell),
    /// A set lists a cell twice.
    #[error("cell {cell} is listed twice")]
    #[non_exhaustive]
    Repeated {
        /// The cell.
        cell: usize,
    },
    /// A set has more than 255 cells.
    #[error("a set has too many cells (at most 255)")]
    SetTooLarge,
    /// There is no memory for another set.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

impl ConstraintError {
    /// The stable [code](crate#error-codes) of this kind of error.
    #[must_use]
    pub const fn code(&self) -> &'static str {
        match self {
            Self::TooManyCells { .. } => "too-large",
            Self::Probability { .. } => "probability",
            Self::NoSuchCell(_) => "out-of-bounds",
            Self::Repeated { .. } => "repeated-cell",
            Self::SetTooLarge => "set-too-large",
            Self::OutOfMemory(_) => "out-of-memory",
        }
    }
}
