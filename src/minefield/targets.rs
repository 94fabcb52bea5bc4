use core::ops::Deref;

use crate::geometry::{Neighbours, Pos};

/// The cells that a move acts on: one cell, or up to eight neighbours of one.
#[derive(Default)]
pub(super) struct Targets {
    cells: [Pos; 8],
    len: usize,
}

impl Targets {
    pub const fn only(pos: Pos) -> Self {
        Self { cells: [pos; 8], len: 1 }
    }
}

impl From<Neighbours> for Targets {
    fn from(cells: Neighbours) -> Self {
        let mut targets = Self { len: cells.len(), ..Self::default() };
        targets.cells.iter_mut().zip(cells).for_each(|(slot, pos)| *slot = pos);
        targets
    }
}

impl Deref for Targets {
    type Target = [Pos];

    fn deref(&self) -> &[Pos] {
        &self.cells[..self.len]
    }
}
