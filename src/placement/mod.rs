//! Where the mines go: count, probability, protection, no-guess and 3BV.

mod no_guess;
mod three_bv;
mod trial;
mod uniform;

use alloc::vec::Vec;

use crate::geometry::Pos;
use crate::layout::{MineLayout, Shape};
use crate::memory::{self, OutOfMemory};
use crate::rules::{Difficulty, FirstReveal, Mines, is_probability};
use uniform::Room;

/// All that decides a random board, but for its shape and the first reveal.
#[derive(Clone, PartialEq)]
pub(crate) struct Recipe {
    pub mines: Mines,
    pub first_reveal: FirstReveal,
    pub no_guess: bool,
    /// Only with `no_guess`.
    pub difficulty: Option<Difficulty>,
    /// The least and the most.
    pub three_bv: Option<(u64, u64)>,
    pub seed: u64,
    /// Cells of the shape that get no mine, in reading order, each once.
    pub keep_clear: Vec<Pos>,
}

impl Recipe {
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
        if let Mines::Count(count) = self.mines {
            fits(count, room.count())?;
        }
        let layout = room.place(self.mines, self.seed)?;
        match self.three_bv {
            Some(range) => three_bv::place(self, &room, layout, range),
            None => Ok(layout),
        }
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
    /// No board of this level was found, in place of [`NeedsGuess`](Self::NeedsGuess).
    #[error(
        "found no {difficulty} board from {start}; change the level, the size or the number of mines"
    )]
    #[non_exhaustive]
    Difficulty {
        /// The level asked for.
        difficulty: Difficulty,
        /// The first reveal.
        start: Pos,
    },
    /// No board has a 3BV in this range, or none was found within the limit of effort.
    #[error("found no board with a 3BV from {least} to {most}")]
    #[non_exhaustive]
    ThreeBv {
        /// The least that was asked for.
        least: u64,
        /// The most.
        most: u64,
    },
}
