//! How much a file may ask for.

use super::error::ReadErrorKind;
use super::fault::Fault;
use crate::geometry::{Size, Topology};
use crate::layout::Shape;

/// The most that one file may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Limits {
    pub cells: u64,
    /// The moves of a saved game, or the events of a replay.
    pub moves: u64,
}

impl Limits {
    /// These let in whatever can be built.
    pub const NONE: Self = Self { cells: Size::MAX_CELLS, moves: u64::MAX };

    pub const fn quota(self, topology: Topology) -> Quota {
        Quota { spent: 0, limit: self.cells, topology }
    }
}

/// The cells that a file may still claim.
#[derive(Clone)]
pub(crate) struct Quota {
    spent: u64,
    limit: u64,
    pub topology: Topology,
}

impl Quota {
    /// As [`claim`](Self::claim), for a size that the file states `at` some place.
    pub fn claim_at(&mut self, at: impl AsRef<[u8]>, rows: u64, cols: u64) -> Result<Shape, Fault> {
        self.claim(rows, cols).map_err(|kind| Fault::new(at, kind))
    }

    /// The rectangle of that size, if it is within the limit. It allocates nothing.
    pub fn claim(&mut self, rows: u64, cols: u64) -> Result<Shape, ReadErrorKind> {
        self.spent = self.spent.saturating_add(rows.saturating_mul(cols));
        let too_many = |limit| ReadErrorKind::TooManyCells { cells: self.spent, limit };
        match (usize::try_from(rows), usize::try_from(cols)) {
            _ if rows == 0 || cols == 0 => Err(ReadErrorKind::Empty),
            _ if self.spent > self.limit => Err(too_many(self.limit)),
            (Ok(rows), Ok(cols)) => Shape::rectangle(rows, cols)
                .map_err(ReadErrorKind::of_size)?
                .with_topology(self.topology)
                .map_err(ReadErrorKind::Topology),
            _ => Err(too_many(usize::MAX as u64)),
        }
    }
}
