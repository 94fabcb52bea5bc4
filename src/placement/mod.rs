//! Where the mines go: count, probability, protection and no-guess.

mod no_guess;
mod stream;
mod uniform;

use alloc::vec::Vec;

use crate::geometry::Pos;
use crate::layout::{MineLayout, Shape};
use crate::memory::{self, OutOfMemory};
use crate::rules::{FirstReveal, Mines, is_probability};
use uniform::Room;

/// All that decides a random board, but for its shape and the first reveal.
#[derive(Clone, PartialEq)]
pub(crate) struct Recipe {
    pub mines: Mines,
    pub first_reveal: FirstReveal,
    pub no_guess: bool,
    pub seed: u64,
    /// Cells of the shape that get no mine, in reading order, each once.
    pub keep_clear: Vec<Pos>,
}

impl Recipe {
    /// Refuses what no first reveal could make possible.
    pub fn check(&self, shape: &Shape) -> Result<(), PlacementError> {
        match self.mines {
            Mines::Probability(probability) if !is_probability(probability) => {
                Err(PlacementError::Probability { probability })
            }
            Mines::Probability(_) => Ok(()),
            Mines::Count(mines) => {
                let fewest_protected = match self.first_reveal {
                    FirstReveal::Unprotected => 0,
                    FirstReveal::Opening if !shape.has_holes() => {
                        1 + shape.around(shape.loneliest_cell()).len()
                    }
                    FirstReveal::Safe | FirstReveal::Opening => 1,
                };
                let clear = fewest_protected.max(self.keep_clear.len());
                fits(mines, shape.cell_count() - clear as u64)
            }
        }
    }

    /// The board for a first reveal at `first`, which must be a cell. An
    /// unprotected board does not depend on it.
    pub fn place(&self, shape: &Shape, first: Pos) -> Result<MineLayout, PlacementError> {
        if self.no_guess {
            return no_guess::place(self, shape, first);
        }
        let room = self.room(shape, first, self.first_reveal)?;
        Ok(match self.mines {
            Mines::Probability(probability) => room.place_by_probability(probability, self.seed)?,
            Mines::Count(count) => {
                fits(count, room.count())?;
                room.place_by_count(count, self.seed)?
            }
        })
    }

    fn room<'a>(
        &self,
        shape: &'a Shape,
        first: Pos,
        protection: FirstReveal,
    ) -> Result<Room<'a>, OutOfMemory> {
        let mut clear = memory::with_capacity(self.keep_clear.len() as u64 + 9)?;
        clear.extend(self.keep_clear.iter().filter_map(|&pos| shape.spot(pos)));
        if protection != FirstReveal::Unprotected {
            clear.extend(shape.spot(first));
        }
        if protection == FirstReveal::Opening {
            clear.extend(shape.around(first).filter_map(|pos| shape.spot(pos)));
        }
        clear.sort_unstable();
        clear.dedup();
        Ok(Room { shape, clear })
    }
}

fn fits(mines: u64, room: u64) -> Result<(), PlacementError> {
    if mines > room { Err(PlacementError::TooManyMines { mines, room }) } else { Ok(()) }
}

/// Mines cannot be placed as asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PlacementError {
    /// There are more mines than cells that may hold one.
    ///
    /// From a reveal, it means that this cell protects too many. One at an edge
    /// or in a corner may still work.
    #[error("{mines} mines do not fit (room for 0 to {room})")]
    #[non_exhaustive]
    TooManyMines {
        /// The count asked for.
        mines: u64,
        /// The cells that are neither protected nor kept clear.
        room: u64,
    },
    /// The probability is below 0, above 1 or not a number.
    #[error("{probability} is not a probability (0 to 1)")]
    #[non_exhaustive]
    Probability {
        /// The value given.
        probability: f64,
    },
    /// No board was found that logic alone clears from this first reveal. Either
    /// there is none, or the search reached the limit of its effort.
    #[error(
        "found no board that needs no guess from {start}; \
         change the number of mines, the shape or the first cell"
    )]
    #[non_exhaustive]
    NeedsGuess {
        /// The first reveal.
        start: Pos,
    },
    /// A no-guess board has parts that do not touch. Only the mine total can
    /// tell a player about them, and a probability gives none.
    #[error(
        "no number leads from the first cell to {pos}; for a board that needs no guess, \
         join the parts of the shape or give a count of mines"
    )]
    #[non_exhaustive]
    Disconnected {
        /// A cell that is cut off from the first reveal.
        pos: Pos,
    },
    /// The board's memory cannot be had.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}
