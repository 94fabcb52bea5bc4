//! How hard a board is: 3BV, openings, islands and ZiNi.

mod groups;
mod zini;

use super::MineLayout;
use crate::memory::OutOfMemory;
use crate::plane::{Plane, bits};
use groups::Groups;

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

    /// How many openings there are: groups of blanks that touch each other.
    /// It costs what [`three_bv`](Self::three_bv) does.
    #[must_use]
    pub fn opening_count(&self) -> u64 {
        let count = self.blanks().and_then(|blanks| Groups::new(blanks).count());
        count.unwrap_or_else(|error| error.abort())
    }

    /// How many islands there are: groups of touching numbers, none of which
    /// touches an opening. It costs twice what [`three_bv`](Self::three_bv) does.
    #[must_use]
    pub fn island_count(&self) -> u64 {
        let count = self.blanks().and_then(|blanks| {
            let inland = Plane::from_strips(self.shape.frame(), |strip| {
                self.inland_numbers(&blanks, strip)
            })?;
            Groups::new(inland).count()
        });
        count.unwrap_or_else(|error| error.abort())
    }

    /// The greedy ZiNi: an estimate of the fewest clicks that clear the board
    /// with flags and chords. Ties go to the first cell column by column, so a
    /// board and its mirror image may differ.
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
        zini::greedy(self)
    }

    pub(crate) fn try_three_bv(&self) -> Result<u64, OutOfMemory> {
        let blanks = self.blanks()?;
        let strips = 0..self.shape.frame().strips();
        let inland: u64 = strips.map(|strip| count(self.inland_numbers(&blanks, strip))).sum();
        Ok(inland + Groups::new(blanks).count()?)
    }

    /// The part of the 3BV whose cells are all in `open`.
    pub(crate) fn three_bv_within(&self, open: &Plane) -> Result<u64, OutOfMemory> {
        let blanks = self.blanks()?;
        let covered = Plane::from_strips(self.shape.frame(), |strip| {
            self.safe_cells(strip).zip(open.strip(strip)).map(|(safe, open)| safe & !open)
        })?;
        let strips = 0..self.shape.frame().strips();
        let open_inland = |strip| {
            let words = self.inland_numbers(&blanks, strip).zip(open.strip(strip));
            count(words.map(|(inland, open)| inland & open))
        };
        let inland: u64 = strips.clone().map(open_inland).sum();

        // An opening is unfinished if one of its blanks is, or touches, a covered cell.
        let mut openings = Groups::new(blanks);
        for strip in strips {
            for (line, unfinished) in dilated(&covered, strip).enumerate() {
                openings.remove(strip, line, unfinished)?;
            }
        }
        Ok(inland + openings.count()?)
    }

    fn blanks(&self) -> Result<Plane, OutOfMemory> {
        Plane::from_strips(self.shape.frame(), |strip| {
            self.safe_cells(strip).zip(dilated(&self.mines, strip)).map(|(safe, near)| safe & !near)
        })
    }

    /// The numbers of a strip that touch no blank.
    fn inland_numbers<'a>(&'a self, blanks: &'a Plane, strip: usize) -> impl Iterator<Item = u64> {
        self.safe_cells(strip).zip(dilated(blanks, strip)).map(|(safe, near)| safe & !near)
    }

    fn safe_cells(&self, strip: usize) -> impl Iterator<Item = u64> {
        let mines = self.mines.strip(strip).iter().enumerate();
        mines.map(move |(line, mines)| self.shape.cells_in_word(strip, line) & !mines)
    }
}

/// For each word of a strip, the cells that are set or touch one that is.
fn dilated(plane: &Plane, strip: usize) -> impl Iterator<Item = u64> {
    let words = |strip| if strip < plane.frame().strips() { plane.strip(strip) } else { &[] };
    let [left, own, right] = [strip.wrapping_sub(1), strip, strip + 1].map(words);
    let widened = move |line: usize| {
        let [left, own, right] = [left, own, right].map(|words| *words.get(line).unwrap_or(&0));
        bits::widen(own) | left >> 63 | right << 63
    };
    let mut window = [0, 0, widened(0)];
    (0..own.len()).map(move |line| {
        window = [window[1], window[2], widened(line + 1)];
        window[0] | window[1] | window[2]
    })
}

fn count(words: impl Iterator<Item = u64>) -> u64 {
    words.map(|word| u64::from(word.count_ones())).sum()
}
