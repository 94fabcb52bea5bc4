//! Taking a connected group out of a set of cells, a word at a time.

use alloc::collections::VecDeque;

use super::{Frame, Span, Spot, bits};
use crate::geometry::stencil::Stencil;
use crate::memory::{self, OutOfMemory};

/// Cells in the words of a [`Frame`].
pub(crate) trait Words {
    fn frame(&self) -> Frame;

    fn word_mut(&mut self, strip: usize, line: usize) -> &mut u64;
}

/// A set of cells that is taken apart one group at a time.
///
/// A run of cells leaves the set as it enters the queue, so each is handled
/// once and the whole takes linear time. Breadth first, the queue holds only
/// the rim of a group.
pub(crate) struct Walk<W> {
    pub cells: W,
    /// Runs whose neighbours are yet to be looked at: strip, line and bits.
    rim: VecDeque<(usize, usize, u64)>,
}

impl<W: Words> Walk<W> {
    pub const fn new(cells: W) -> Self {
        Self { cells, rim: VecDeque::new() }
    }

    /// Removes every group that has a cell among `seeds`. `S` is the frame's stencil.
    pub fn remove<S: Stencil>(
        &mut self,
        strip: usize,
        line: usize,
        seeds: u64,
    ) -> Result<(), OutOfMemory> {
        self.take::<S>(strip, line, seeds)?;
        while let Some(runs) = self.rim.pop_front() {
            // Written out, so that each is compiled for its line.
            self.spread::<S>(runs, -1)?;
            self.spread::<S>(runs, 0)?;
            self.spread::<S>(runs, 1)?;
            if S::REACH > 1 {
                self.spread::<S>(runs, -2)?;
                self.spread::<S>(runs, 2)?;
            }
        }
        Ok(())
    }

    /// Takes the neighbours of `runs` that lie `by` lines further on.
    #[inline(always)]
    fn spread<S: Stencil>(
        &mut self,
        (strip, line, runs): (usize, usize, u64),
        by: isize,
    ) -> Result<(), OutOfMemory> {
        let frame = self.cells.frame();
        let [across, along] = frame.axes();
        let Some(line) = across.step(line, by) else { return Ok(()) };
        let from = |at| Span::of(if at == -by { runs } else { 0 });
        let width = frame.strip_width(strip);
        let (inside, [before, after]) = S::near(from, Span([S::odd(line); 3])).split(width);
        if by != 0 {
            self.take::<S>(strip, line, inside)?;
        }
        // The two cannot meet: one has only its highest bits, and the other its lowest.
        for bit in bits::ones(before | after) {
            let offset = bit as isize + if bit < 32 { width as isize } else { -64 };
            if let Some(spot) = along.step(strip * 64, offset).map(|at| Spot::new(line, at)) {
                self.take::<S>(spot.strip, line, 1 << spot.bit)?;
            }
        }
        Ok(())
    }

    /// Moves the runs of one word that hold a seed from the set to the rim.
    #[inline(always)]
    fn take<S: Stencil>(
        &mut self,
        strip: usize,
        line: usize,
        seeds: u64,
    ) -> Result<(), OutOfMemory> {
        let word = self.cells.word_mut(strip, line);
        if let seeds @ 1.. = seeds & *word {
            let runs = if S::JOINS_RUNS { bits::fill_runs(seeds, *word) } else { seeds };
            *word ^= runs;
            memory::reserve_queue(&mut self.rim, 8)?;
            self.rim.push_back((strip, line, runs));
        }
        Ok(())
    }
}
