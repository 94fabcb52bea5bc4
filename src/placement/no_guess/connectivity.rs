//! Finds which cells of a shape are connected to the first reveal, and by what paths.

use alloc::vec::Vec;

use crate::geometry::{Lattice, Pos};
use crate::layout::Shape;
use crate::memory::{self, OutOfMemory};

/// The cells and the paths between them, which stay the same while mines move.
pub(super) struct Connectivity<'a> {
    pub shape: &'a Shape,
    pub lattice: Lattice,
    /// The first reveal.
    pub start: usize,
    /// The cells that a chain of neighbours joins to the start, nearest first.
    pub connected: Vec<usize>,
    /// All other cells, which holes or the topology cut off. No connected cell's number counts
    /// them.
    pub detached: Vec<usize>,
    /// For a connected cell, the direction of a neighbour nearer to the start.
    directions: Vec<u8>,
}

const UNREACHED: u8 = 8;
const NO_CELL: u8 = 9;

impl<'a> Connectivity<'a> {
    pub fn new(shape: &'a Shape, first: Pos) -> Result<Self, OutOfMemory> {
        let lattice = Lattice::new(shape.size(), shape.topology())?;
        // The largest allocation comes first, so that a lack of memory shows before any work.
        let mut connected = memory::with_capacity(shape.cell_count())?;
        let mut directions = memory::filled(lattice.len() as u64, NO_CELL)?;
        shape.positions().for_each(|pos| directions[lattice.index(pos)] = UNREACHED);

        let start = lattice.index(first);
        connected.push(start);
        directions[start] = 0;
        let mut visited = 0;
        while let Some(&cell) = connected.get(visited) {
            visited += 1;
            for (direction, neighbour) in lattice.around(cell).into_iter().enumerate() {
                if directions[neighbour] == UNREACHED {
                    directions[neighbour] = 7 - direction as u8;
                    connected.push(neighbour);
                }
            }
        }
        let unreached = (0..directions.len()).filter(|&cell| directions[cell] == UNREACHED);
        let detached =
            memory::collect(unreached.take(shape.cell_count() as usize - connected.len()))?;
        Ok(Self { shape, lattice, start, connected, detached, directions })
    }

    pub const fn cell_count(&self) -> usize {
        self.connected.len() + self.detached.len()
    }

    /// Whether an index stands for a cell, and not for a hole or the margin.
    pub fn is_cell(&self, index: usize) -> bool {
        self.directions[index] != NO_CELL
    }

    pub fn is_detached(&self, pos: Pos) -> bool {
        self.directions[self.lattice.index(pos)] == UNREACHED
    }

    /// The positions of the detached cells, in reading order.
    pub fn detached_positions(&self) -> impl Iterator<Item = Pos> {
        self.detached.iter().map(|&cell| self.lattice.pos(cell))
    }

    /// The next cell on a shortest path from a connected cell to the start.
    pub fn towards_start(&self, cell: usize) -> usize {
        self.lattice.around(cell)[usize::from(self.directions[cell])]
    }
}
