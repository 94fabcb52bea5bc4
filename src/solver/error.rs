use alloc::format;
use alloc::string::String;

use super::clue::Key;
use crate::geometry::Pos;
use crate::memory::OutOfMemory;
use crate::plane::Frame;
use crate::rules::Mines;

/// The solver has no answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// No layout of mines gives this cell its number and the cells near it theirs.
    #[error("no layout of mines fits the number at {pos} and those around it")]
    #[non_exhaustive]
    Contradiction {
        /// An open cell that takes part in the contradiction.
        pos: Pos,
    },
    /// The numbers agree with each other, but not with what is known of the total.
    #[error("no layout that fits the numbers has {}", describe(*mines))]
    #[non_exhaustive]
    WrongTotal {
        /// The total, or a probability of 0.
        mines: Mines,
    },
    /// An exact answer takes more work or memory than is allowed. No budget is enough where
    /// more numbers would have to be tracked at once than 128 bits hold, which is 32 or more on a grid.
    #[error("an exact answer takes more than the budget of {budget} units of work")]
    #[non_exhaustive]
    OverBudget {
        /// The solver's budget.
        budget: u64,
    },
    /// The memory for the work cannot be had.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    /// A position that was asked about is off the board or a hole.
    #[error("{pos} is not a cell of the board")]
    #[non_exhaustive]
    NotACell {
        /// The position given.
        pos: Pos,
    },
    /// No layout of mines fits one of some [`Constraints`](super::Constraints) and the others.
    #[error("no layout of mines fits constraint {constraint} and those that share cells with it")]
    #[non_exhaustive]
    Unsatisfiable {
        /// The index of a constraint that takes part in the contradiction.
        constraint: usize,
    },
}

impl SolveError {
    /// The stable [code](crate#error-codes) of this kind of error.
    #[must_use]
    pub const fn code(&self) -> &'static str {
        match self {
            Self::Contradiction { .. } | Self::Unsatisfiable { .. } => "contradiction",
            Self::WrongTotal { .. } => "wrong-total",
            Self::OverBudget { .. } => "over-budget",
            Self::NotACell { .. } => "no-cell",
            Self::OutOfMemory(_) => "out-of-memory",
        }
    }
}

fn describe(mines: Mines) -> String {
    match mines {
        Mines::Count(total) => format!("a mine total of {total}"),
        Mines::Probability(probability) => format!("a mine probability of {probability}"),
    }
}

/// Why a piece of work stopped: a [`SolveError`] without its context.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    Contradiction(Key),
    /// Work that knows no board names a contradiction by the index of a clue.
    Unsatisfiable(usize),
    WrongTotal,
    OverBudget,
    OutOfMemory(OutOfMemory),
}

impl Stop {
    pub fn into_error(self, frame: Frame, mines: Mines, budget: u64) -> SolveError {
        match self {
            Self::Contradiction(cell) => SolveError::Contradiction { pos: cell.pos(frame) },
            Self::Unsatisfiable(constraint) => SolveError::Unsatisfiable { constraint },
            Self::WrongTotal => SolveError::WrongTotal { mines },
            Self::OverBudget => SolveError::OverBudget { budget },
            Self::OutOfMemory(error) => error.into(),
        }
    }

    /// Turns a contradiction into `None`, for work on an assumption that may be false.
    pub fn unless_impossible<T>(result: Result<T, Self>) -> Result<Option<T>, Self> {
        match result {
            Err(Self::Contradiction(_) | Self::WrongTotal) => Ok(None),
            other => other.map(Some),
        }
    }

    /// Turns a spent budget into `None`, for work that is optional.
    pub fn unless_over_budget<T>(result: Result<T, Self>) -> Result<Option<T>, Self> {
        match result {
            Err(Self::OverBudget) => Ok(None),
            other => other.map(Some),
        }
    }
}

impl From<OutOfMemory> for Stop {
    fn from(error: OutOfMemory) -> Self {
        Self::OutOfMemory(error)
    }
}
