use crate::geometry::{OutOfBounds, SizeError, TopologyError};
use crate::memory::{self, OutOfMemory};

/// A call on a [`Grid`](crate::Grid) is not possible. The grid has not changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// A position is off the grid.
    #[error(transparent)]
    OutOfBounds(#[from] OutOfBounds),
    /// The grid cannot wrap as the topology asks.
    #[error(transparent)]
    Topology(#[from] TopologyError),
    /// A row or a column would be inserted past the end.
    #[error("cannot insert at {index} (0 to {len})")]
    #[non_exhaustive]
    Index {
        /// The place asked for.
        index: usize,
        /// How many rows or columns there are.
        len: usize,
    },
    /// A new row or column is shorter or longer than the others.
    #[error("the new row or column must have length {expected}")]
    #[non_exhaustive]
    Length {
        /// The length of the others.
        expected: usize,
    },
    /// The grid would be too large.
    #[error(transparent)]
    Size(SizeError),
    /// The memory for the work cannot be had.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

memory::wraps!(GridError::Size(SizeError));
