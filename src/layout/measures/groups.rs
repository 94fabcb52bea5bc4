//! Counting the groups of touching cells in a plane.

use alloc::collections::VecDeque;

use crate::memory::{self, OutOfMemory};
use crate::plane::{Plane, bits};

/// A set of cells that is taken apart one group at a time.
///
/// A run of cells leaves the set as it enters the queue, so each is handled
/// once and the whole takes linear time. Breadth first, the queue holds only
/// the rim of a group.
pub(super) struct Groups {
    cells: Plane,
    /// Runs whose neighbours are yet to be looked at: strip, line and bits.
    rim: VecDeque<(usize, usize, u64)>,
}

impl Groups {
    pub fn new(cells: Plane) -> Self {
        Self { cells, rim: VecDeque::new() }
    }

    /// How many groups are left.
    pub fn count(mut self) -> Result<u64, OutOfMemory> {
        let frame = self.cells.frame();
        let mut count = 0;
        for strip in 0..frame.strips() {
            for line in 0..frame.lines {
                while let word @ 1.. = self.cells.word(strip, line) {
                    self.remove(strip, line, 1 << word.trailing_zeros())?;
                    count += 1;
                }
            }
        }
        Ok(count)
    }

    /// Removes every group that has a cell among `seeds`.
    pub fn remove(&mut self, strip: usize, line: usize, seeds: u64) -> Result<(), OutOfMemory> {
        let frame = self.cells.frame();
        self.take_runs(strip, line, seeds)?;
        while let Some((strip, line, runs)) = self.rim.pop_front() {
            if line > 0 {
                self.take_runs(strip, line - 1, bits::widen(runs))?;
            }
            if line + 1 < frame.lines {
                self.take_runs(strip, line + 1, bits::widen(runs))?;
            }
            let mut beside = line.saturating_sub(1)..frame.lines.min(line + 2);
            if strip > 0 && runs & 1 == 1 {
                beside.clone().try_for_each(|line| self.take_runs(strip - 1, line, 1 << 63))?;
            }
            if strip + 1 < frame.strips() && runs >> 63 == 1 {
                beside.try_for_each(|line| self.take_runs(strip + 1, line, 1))?;
            }
        }
        Ok(())
    }

    /// Moves the runs of one word that hold a seed from the set to the rim.
    #[inline(always)]
    fn take_runs(&mut self, strip: usize, line: usize, seeds: u64) -> Result<(), OutOfMemory> {
        let word = self.cells.word(strip, line);
        if seeds & word != 0 {
            let runs = bits::fill_runs(seeds & word, word);
            self.cells.strip_mut(strip)[line] ^= runs;
            memory::reserve_queue(&mut self.rim, 8)?;
            self.rim.push_back((strip, line, runs));
        }
        Ok(())
    }
}
