//! The textbook flood: open a cell, and if it is a blank, do the same for its neighbours.

use alloc::collections::VecDeque;

use super::sheet::{CellId, Sheet};
use super::{Obstacles, Patch, Zone};
use crate::geometry::Pos;
use crate::geometry::stencil::Stencil;
use crate::memory::{self, OutOfMemory};

/// How deep the recursion goes before it parks a cell. At this depth a debug
/// build needs about 30 KiB of stack.
const MAX_DEPTH: u32 = 100;

pub(super) fn flood<S: Stencil>(
    starts: &[Pos],
    obstacles: Obstacles<'_>,
    zone: Zone<'_>,
) -> Result<Patch, OutOfMemory> {
    let mut flood = Flood { board: Sheet::<S>::new(obstacles, zone), parked: VecDeque::new() };
    for spot in starts.iter().filter_map(|&pos| obstacles.layout.shape().spot(pos)) {
        let start = flood.board.cell_at(spot)?;
        flood.reveal(start, 0)?;
    }
    while let Some(blank) = flood.parked.pop_front() {
        flood.reveal(blank, 0)?;
    }
    flood.board.commit()
}

struct Flood<'a, 'd, S> {
    board: Sheet<'a, 'd, S>,
    /// Open blanks whose neighbours are still to be revealed. Taking the oldest
    /// first keeps this about as long as the edge of the flood, not its area.
    parked: VecDeque<CellId>,
}

impl<S: Stencil> Flood<'_, '_, S> {
    fn reveal(&mut self, cell: CellId, depth: u32) -> Result<(), OutOfMemory> {
        self.board.uncover(cell);
        if !self.board.is_blank(cell) {
            return Ok(());
        }
        if depth == MAX_DEPTH {
            return memory::reserve_queue(&mut self.parked, 1)
                .map(|()| self.parked.push_back(cell));
        }
        while let Some(neighbour) = self.board.covered_neighbour(cell)? {
            self.reveal(neighbour, depth + 1)?;
        }
        Ok(())
    }
}
