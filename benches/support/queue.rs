//! The usual way to flood, done well, as the baseline for benchmarks.

use std::collections::VecDeque;

use minegrid::{MineLayout, Pos};

/// Set on cells that are open, and on all that can never be: holes and the border.
const DONE: u8 = 0x80;
const WALL: u8 = DONE | 0x40;

/// One byte a cell with its number already known, and a border around the board
/// so that no bound is tested.
#[derive(Clone)]
pub struct QueueOfCells {
    cells: Vec<u8>,
    stride: usize,
}

impl QueueOfCells {
    pub fn new(layout: &MineLayout) -> Self {
        let stride = layout.size().cols + 2;
        let mut board = Self { cells: vec![WALL; (layout.size().rows + 2) * stride], stride };
        for (pos, &number) in layout.numbers().expect("enough memory").indexed_iter() {
            if layout.is_mine(pos) == Some(false) {
                let index = board.index(pos);
                board.cells[index] = number;
            }
        }
        board
    }

    fn index(&self, pos: Pos) -> usize {
        (pos.row as usize + 1) * self.stride + pos.col as usize + 1
    }

    /// Floods from a covered blank, and says how many cells opened.
    pub fn reveal(&mut self, blank: Pos) -> u64 {
        let stride = self.stride as isize;
        let offsets = [-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1];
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
