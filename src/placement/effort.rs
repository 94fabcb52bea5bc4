//! Limits the search for a board. It counts work and not time, so a seed's result is repeatable.

use crate::layout::Shape;

/// Any board may take this much, which is about a tenth of a second.
const BASE: u64 = 3 << 20;
/// A large board may take this much more for each cell, which leaves room for dense ones.
const PER_CELL: u64 = 48;

/// The work that is left. One unit is the cost of deducing one cell in one game.
pub(super) struct Effort(u64);

impl Effort {
    pub const UNLIMITED: Self = Self(u64::MAX);

    pub fn new(shape: &Shape) -> Self {
        let work = BASE + PER_CELL * shape.cell_count();
        // Neighbours take longer to find on any other board.
        Self(if shape.topology().is_classic() { work } else { work / 2 })
    }

    pub const fn spend(&mut self, work: u64) {
        self.0 = self.0.saturating_sub(work);
    }

    pub const fn is_spent(&self) -> bool {
        self.0 == 0
    }
}
