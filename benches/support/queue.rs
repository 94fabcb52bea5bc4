//! The usual way to flood, done well, as the baseline for benchmarks.

use std::collections::VecDeque;

use minegrid::{MineLayout, Pos, Topology};

/// Set on cells that are open, and on all that can never be: holes and the border.
const DONE: u8 = 0x80;
const WALL: u8 = DONE | 0x40;

/// One byte a cell with its number already known, and a border around the board
/// so that no bound is tested. Hexagons are sheared, so that their offsets are fixed too.
/// It knows no wrap.
#[derive(Clone)]
pub struct QueueOfCells {
    cells: Vec<u8>,
    stride: usize,
    topology: Topology,
    /// The border, and the room for shearing, on the left.
    margin: usize,
}

impl QueueOfCells {
    pub fn new(layout: &MineLayout) -> Self {
        let (size, topology) = (layout.size(), layout.shape().topology());
        let margin = 2 + if topology == Topology::HEX { size.rows / 2 } else { 0 };
        let stride = size.cols + margin;
        let mut board =
            Self { cells: vec![WALL; (size.rows + 5) * stride], stride, topology, margin };
        for (pos, &number) in layout.numbers().expect("enough memory").indexed_iter() {
            if layout.is_mine(pos) == Some(false) {
                let index = board.index(pos);
                board.cells[index] = number;
            }
        }
        board
    }

    fn index(&self, pos: Pos) -> usize {
        let shear = if self.topology == Topology::HEX { pos.row as usize / 2 } else { 0 };
        (pos.row as usize + 2) * self.stride + self.margin + pos.col as usize - shear
    }

    /// Floods from a covered blank, and says how many cells opened.
    pub fn reveal(&mut self, blank: Pos) -> u64 {
        let row = self.stride as isize;
        if self.topology == Topology::ORTHOGONAL {
            self.flood(blank, [-row, -1, 1, row])
        } else if self.topology == Topology::HEX {
            self.flood(blank, [-row, 1 - row, -1, 1, row - 1, row])
        } else if self.topology == Topology::KNIGHT {
            let two = 2 * row;
            self.flood(
                blank,
                [-two - 1, 1 - two, -row - 2, 2 - row, row - 2, row + 2, two - 1, two + 1],
            )
        } else {
            self.flood(blank, [-row - 1, -row, 1 - row, -1, 1, row - 1, row, row + 1])
        }
    }

    fn flood<const N: usize>(&mut self, blank: Pos, offsets: [isize; N]) -> u64 {
        let start = self.index(blank);
        let cells = self.cells.as_mut_slice();
        let mut queue = VecDeque::from([start as u32]);
        let mut opened = 1;
        cells[start] |= DONE;
        while let Some(here) = queue.pop_front() {
            for offset in offsets {
                let there = (here as usize).wrapping_add_signed(offset);
                let cell = cells[there];
                if cell & DONE == 0 {
                    cells[there] = cell | DONE;
                    opened += 1;
                    if cell == 0 {
                        queue.push_back(there as u32);
                    }
                }
            }
        }
        opened
    }

    pub fn is_open(&self, pos: Pos) -> bool {
        self.cells[self.index(pos)] & WALL == DONE
    }
}
