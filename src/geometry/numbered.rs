//! Cells that have a number in place of a position.

/// The number of a cell is out of range, in a graph or among constraints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("there is no cell {cell} among {cells}, which are numbered from 0")]
#[non_exhaustive]
pub struct NoSuchCell {
    /// The number that was asked for.
    pub cell: usize,
    /// How many cells there are.
    pub cells: usize,
}

impl NoSuchCell {
    #[inline]
    pub(crate) const fn check(cell: usize, cells: usize) -> Result<(), Self> {
        if cell < cells { Ok(()) } else { Err(Self { cell, cells }) }
    }
}
