//! Finds all regions of a grid by merging *runs*: sequences of joined cells within one row.

use alloc::vec::Vec;

use super::{Region, pack, words_in_row};
use crate::geometry::{Size, Topology};
use crate::grid::{Grid, GridError};
use crate::memory::{self, OutOfMemory};
use crate::plane::bits::{low_bits, ones};

impl<T> Grid<T> {
    /// Splits the grid into regions: neighbours lie in the same one if `are_joined` accepts
    /// their values. The regions come in the order of their first cells.
    ///
    /// `are_joined` is asked once about each pair, in no stated order, so it should not
    /// matter to it which value comes first.
    ///
    /// ```
    /// use minegrid::{Grid, Topology};
    ///
    /// let heights = Grid::from_rows([[1, 2, 9], [7, 3, 9_i32]])?;
    /// let terraces = heights.regions(Topology::ORTHOGONAL, |a, b| (a - b).abs() <= 1)?;
    /// assert!(terraces.iter().map(|terrace| terrace.len()).eq([3, 2, 1]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GridError`] if the size does not allow the wrap, or memory runs out.
    pub fn regions(
        &self,
        topology: Topology,
        mut are_joined: impl FnMut(&T, &T) -> bool,
    ) -> Result<Vec<Region>, GridError> {
        let size = self.size();
        let [down, along] = topology.fit(size)?.axes(size);
        if self.is_empty() {
            return Ok(Vec::new());
        }
        let row = |row: usize| &self.as_slice()[row * size.cols..][..size.cols];
        // Neighbours are mutual, so half of the directions find every pair.
        let steps = |row: usize| {
            ones(u64::from(topology.directions(row) & 0xf))
                .map(|way| topology.steps()[way as usize])
        };

        let joins_runs = steps(0).any(|step| step == (0, -1));
        let mut runs = RunForest::new(size, self.rows(), |a, b| joins_runs && are_joined(a, b))?;
        for from in 0..size.rows {
            for (rows, cols) in steps(from) {
                let Some(to) = down.step(from, rows.into()) else { continue };
                let (ours, theirs, skip) = (row(from), row(to), usize::from(cols.unsigned_abs()));
                let Some(straight) = size.cols.checked_sub(skip) else { continue };
                let (first, their_first) = if cols < 0 { (skip, 0) } else { (0, skip) };
                for done in (0..straight).step_by(64).filter(|_| rows != 0) {
                    let (col, their_col, len) =
                        (first + done, their_first + done, 64.min(straight - done));
                    let pairs = ours[col..][..len].iter().zip(&theirs[their_col..][..len]);
                    runs.join(
                        (from, col),
                        (to, their_col),
                        pack(pairs.map(|(a, b)| are_joined(a, b))),
                    );
                }
                for col in (0..first).chain(first + straight..size.cols) {
                    if let Some(their_col) = along.step(col, cols.into()) {
                        let link = are_joined(&ours[col], &theirs[their_col]);
                        runs.join((from, col), (to, their_col), link.into());
                    }
                }
            }
        }
        Ok(runs.into_regions()?)
    }
}

/// A union-find forest of the runs, which are numbered in reading order.
struct RunForest {
    size: Size,
    /// Where the runs start, for each word of the grid.
    starts: Vec<Starts>,
    /// The parent of each run, whose number is never higher than its own.
    parents: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Starts {
    /// The cells of a word that start a run.
    word: u64,
    /// How many runs start before that word.
    before: usize,
}

impl RunForest {
    fn new<'a, T: 'a>(
        size: Size,
        rows: impl Iterator<Item = &'a [T]>,
        mut are_joined: impl FnMut(&T, &T) -> bool,
    ) -> Result<Self, OutOfMemory> {
        let mut starts = memory::with_capacity(size.rows as u64 * words_in_row(size) as u64 + 1)?;
        let mut count = 0;
        for row in rows {
            for col in (0..size.cols).step_by(64) {
                let (first, end) = (col.max(1), size.cols.min(col + 64));
                let pairs = row[first..end].iter().zip(&row[first - 1..end - 1]);
                let goes_on = pack(pairs.map(|(a, b)| are_joined(a, b))) << (first - col);
                let word = low_bits(end - col) & !goes_on;
                starts.push(Starts { word, before: count });
                count += word.count_ones() as usize;
            }
        }
        // A spare word at the end lets `run_at` read the next word without a test.
        starts.push(Starts { word: 0, before: count });
        Ok(Self { size, starts, parents: memory::collect(0..count)? })
    }

    /// The run of a cell, and a mask of those of the next 63 cells that start a run. Bit 0 is
    /// clear.
    #[inline(always)]
    fn run_at(&self, (row, col): (usize, usize)) -> (usize, u64) {
        let (index, bit) = (row * words_in_row(self.size) + col / 64, col % 64);
        let (Starts { word, before }, next) = (self.starts[index], self.starts[index + 1].word);
        let ahead = ((u128::from(next) << 64 | u128::from(word)) >> bit) as u64;
        (before + (word & low_bits(bit + 1)).count_ones() as usize - 1, ahead & !1)
    }

    /// For each bit `i` of `links`, joins the cells that lie `i` columns after `ours` and `theirs`.
    #[inline(always)]
    fn join(&mut self, ours: (usize, usize), theirs: (usize, usize), links: u64) {
        let sides = [self.run_at(ours), self.run_at(theirs)];
        // A link right after another joins the same two runs and is skipped, unless a run starts
        // there.
        for bit in ones(links & (!(links << 1) | sides[0].1 | sides[1].1)) {
            let up_to = u64::MAX >> (63 - bit);
            let [a, b] =
                sides.map(|(run, starts)| self.root(run + (starts & up_to).count_ones() as usize));
            self.parents[a.max(b)] = a.min(b);
        }
    }

    #[inline(always)]
    fn root(&mut self, mut run: usize) -> usize {
        while self.parents[run] != run {
            self.parents[run] = self.parents[self.parents[run]];
            run = self.parents[run];
        }
        run
    }

    fn into_regions(self) -> Result<Vec<Region>, OutOfMemory> {
        // A run's parent comes before it, and has by then been replaced by its region.
        let (Self { size, starts, parents: mut region_of }, mut regions) = (self, Vec::new());
        for run in 0..region_of.len() {
            if region_of[run] == run {
                region_of[run] = regions.len();
                memory::push(&mut regions, Region::new(size))?;
            } else {
                region_of[run] = region_of[region_of[run]];
            }
        }
        let widths = (0..size.cols).step_by(64).map(|col| size.cols - col).cycle();
        for (index, (&Starts { word, before }, width)) in
            starts[..starts.len() - 1].iter().zip(widths).enumerate()
        {
            let (mut rest, mut run) = (low_bits(width), before + (word & 1) as usize - 1);
            for end in ones(word & !1).chain([64]) {
                let cells = rest & low_bits(end as usize);
                regions[region_of[run]].add(index, cells)?;
                (rest, run) = (rest ^ cells, run + 1);
            }
        }
        Ok(regions)
    }
}
