//! How hard a board is: 3BV, openings, islands and ZiNi.

mod zini;

pub(crate) use zini::ZiniClick;

use super::MineLayout;
use crate::memory::OutOfMemory;
use crate::plane::{Plane, Spot, Walk};

impl MineLayout {
    /// The 3BV: the fewest reveals that clear the board. It is the number of
    /// openings, plus the numbers that touch no opening.
    ///
    /// It takes linear time, 64 cells at a step, and one bit a cell. Like a
    /// `Vec`, it ends the program if memory runs out.
    ///
    /// ```
    /// let layout: minegrid::MineLayout = "..*.*..".parse()?;
    /// assert_eq!(layout.three_bv(), 3);
    /// assert_eq!((layout.opening_count(), layout.island_count()), (2, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn three_bv(&self) -> u64 {
        self.try_three_bv().unwrap_or_else(|error| error.abort())
    }

    /// How many openings there are: groups of blanks that touch each other. It costs as much as
    /// [`three_bv`](Self::three_bv).
    #[must_use]
    pub fn opening_count(&self) -> u64 {
        let count = self.blanks().and_then(count_groups);
        count.unwrap_or_else(|error| error.abort())
    }

    /// How many islands there are: groups of touching numbers, none of which touches an opening. It
    /// costs twice as much as [`three_bv`](Self::three_bv).
    #[must_use]
    pub fn island_count(&self) -> u64 {
        let numbers = self.blanks().and_then(|blanks| self.safe_cells_apart_from(&blanks));
        let count = numbers.and_then(count_groups);
        count.unwrap_or_else(|error| error.abort())
    }

    /// The greedy ZiNi: an estimate of the fewest clicks that clear the board
    /// with flags and chords. Ties go to the first cell column by column, so a
    /// board and its mirror image may differ. [`greedy_zini_moves`](Self::greedy_zini_moves)
    /// gives the clicks themselves.
    ///
    /// It plays the board cell by cell, in O(n log n) time and some tens of bytes
    /// a cell at worst.
    ///
    /// ```
    /// let layout: minegrid::MineLayout = "...\n.*.\n...".parse()?;
    /// assert_eq!((layout.three_bv(), layout.greedy_zini()?), (8, 5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`OutOfMemory`] if that memory cannot be had.
    pub fn greedy_zini(&self) -> Result<u64, OutOfMemory> {
        let mut clicks = 0;
        self.play_greedily(|_, _| {
            clicks += 1;
            Ok(())
        })?;
        Ok(clicks)
    }

    pub(crate) fn try_three_bv(&self) -> Result<u64, OutOfMemory> {
        let blanks = self.blanks()?;
        Ok(self.count_lone_numbers(&blanks, None) + count_groups(blanks)?)
    }

    /// The solved 3BV: the openings whose blanks are all in `open`, and the numbers in `open`
    /// that touch no opening.
    pub(crate) fn three_bv_within(&self, open: &Plane) -> Result<u64, OutOfMemory> {
        let (frame, blanks) = (self.shape.frame(), self.blanks()?);
        let lone_numbers = self.count_lone_numbers(&blanks, Some(open));
        // The openings that still have a covered blank are taken out, and the rest are counted.
        let mut openings = Walk::new(blanks);
        for Spot { strip, line, .. } in frame.every_word() {
            openings.remove(strip, line, !open.word(strip, line))?;
        }
        Ok(lone_numbers + count_groups(openings.cells)?)
    }

    fn blanks(&self) -> Result<Plane, OutOfMemory> {
        self.safe_cells_apart_from(&self.mines)
    }

    /// The safe cells that are neither among `others` nor next to one.
    fn safe_cells_apart_from(&self, others: &Plane) -> Result<Plane, OutOfMemory> {
        let mut apart = Plane::new(self.shape.frame())?;
        others.for_each_near(&mut |strip, first, near| {
            for ((line, near), word) in
                (first..).zip(near).zip(&mut apart.strip_mut(strip)[first..])
            {
                *word = self.safe_cells(strip, line) & !near;
            }
        });
        Ok(apart)
    }

    /// Counts the numbers that touch no blank, or only those of them that are `among` some cells.
    fn count_lone_numbers(&self, blanks: &Plane, among: Option<&Plane>) -> u64 {
        let mut count = 0;
        blanks.for_each_near(&mut |strip, first, near| {
            for (line, near) in (first..).zip(near) {
                let among = among.map_or(u64::MAX, |among| among.word(strip, line));
                count += u64::from((self.safe_cells(strip, line) & !near & among).count_ones());
            }
        });
        count
    }

    #[inline]
    fn safe_cells(&self, strip: usize, line: usize) -> u64 {
        self.shape.cells_in_word(strip, line) & !self.mines.word(strip, line)
    }
}

/// How many groups of connected cells there are.
fn count_groups(cells: Plane) -> Result<u64, OutOfMemory> {
    let (frame, mut walk, mut count) = (cells.frame(), Walk::new(cells), 0);
    for strip in 0..frame.strips() {
        for line in 0..frame.lines {
            while let word @ 1.. = walk.cells.word(strip, line) {
                walk.remove(strip, line, 1 << word.trailing_zeros())?;
                count += 1;
            }
        }
    }
    Ok(count)
}
