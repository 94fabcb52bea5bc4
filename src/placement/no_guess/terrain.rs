//! A shape as seen from the first reveal.

use alloc::vec::Vec;

use crate::geometry::{Lattice, Pos};
use crate::layout::Shape;
use crate::memory::{self, OutOfMemory};

/// What stays the same while mines move: the cells, and the ways between them.
pub(super) struct Terrain<'a> {
    pub shape: &'a Shape,
    pub lattice: Lattice,
    /// The first reveal.
    pub start: usize,
    /// The cells that a chain of neighbours joins to the start, nearest first.
    pub mainland: Vec<usize>,
    /// All other cells. No number on the mainland says anything about them.
    pub exclaves: Vec<usize>,
    /// For a mainland cell, the direction of a neighbour nearer to the start.
    ways: Vec<u8>,
}

const UNREACHED: u8 = 8;
const NO_CELL: u8 = 9;

impl<'a> Terrain<'a> {
    pub fn new(shape: &'a Shape, first: Pos) -> Result<Self, OutOfMemory> {
        let lattice = Lattice::new(shape.size(), shape.topology())?;
        // The largest request comes first, so that a refusal comes before any work.
        let mut mainland = memory::with_capacity(shape.cell_count())?;
        let mut ways = memory::filled(lattice.len() as u64, NO_CELL)?;
        shape.positions().for_each(|pos| ways[lattice.index(pos)] = UNREACHED);

        let start = lattice.index(first);
        mainland.push(start);
        ways[start] = 0;
        let mut visited = 0;
        while let Some(&cell) = mainland.get(visited) {
            visited += 1;
            for (direction, neighbour) in lattice.around(cell).into_iter().enumerate() {
                if ways[neighbour] == UNREACHED {
                    ways[neighbour] = 7 - direction as u8;
                    mainland.push(neighbour);
                }
            }
        }
        let exclave_count = shape.cell_count() - mainland.len() as u64;
        let mut exclaves = memory::with_capacity(exclave_count)?;
        exclaves.extend(
            (0..ways.len()).filter(|&it| ways[it] == UNREACHED).take(exclave_count as usize),
        );
        Ok(Self { shape, lattice, start, mainland, exclaves, ways })
    }

    pub const fn cell_count(&self) -> usize {
        self.mainland.len() + self.exclaves.len()
    }

    /// Whether an index stands for a cell, and not for a hole or the margin.
    pub fn is_cell(&self, index: usize) -> bool {
        self.ways[index] != NO_CELL
    }

    pub fn is_exclave(&self, pos: Pos) -> bool {
        self.ways[self.lattice.index(pos)] == UNREACHED
    }

    /// The positions of the exclaves, in reading order.
    pub fn exclave_positions(&self) -> impl Iterator<Item = Pos> {
        self.shape.positions().filter(|&pos| self.is_exclave(pos)).take(self.exclaves.len())
    }

    /// The next cell on a shortest way from a mainland cell to the start.
    pub fn towards_start(&self, cell: usize) -> usize {
        self.lattice.around(cell)[usize::from(self.ways[cell])]
    }
}
