//! A plane is a set of a board's cells, stored as one bit a cell.
//!
//! Planes are private. Users see their layout, the [`Frame`], only in the board that a seed gives.

pub(crate) mod bits;
mod frame;
mod halo;
mod numbers;
mod span;
mod walk;

pub(crate) use frame::{Frame, Spot};
pub(crate) use halo::{Halo, staggered};
pub(crate) use numbers::{CENTRE, DIRECTION_BITS};
pub(crate) use span::Span;
pub(crate) use walk::{Walk, Words, around_word, visit_around_word};

use crate::geometry::{Pos, Size, Topology};
use crate::grid::Grid;
use crate::memory::{self, OutOfMemory};

/// These words stand in for a strip that does not exist: 64 lines, and two more at each end.
pub(crate) const NO_BITS: [u64; 68] = [0; 68];

/// A set of cells.
///
/// Each strip of the [`Frame`] is one row of the grid, so the words above and
/// below a word are next to it in memory, and vector instructions work on
/// several lines at once. A zero word at both ends of each strip spares the top
/// and bottom lines a special case. Bits that stand for no cell are always zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Plane {
    frame: Frame,
    words: Grid<u64>,
}

impl Plane {
    /// Makes the empty set. `frame` must come from a size that is within the limit.
    pub fn new(frame: Frame) -> Result<Self, OutOfMemory> {
        let size = Size::new(frame.strips(), frame.lines.saturating_add(2));
        Ok(Self { frame, words: Grid::filled(size, 0)? })
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let words = Grid::from_parts(self.words.size(), memory::copied(self.words.as_slice())?);
        Ok(Self { frame: self.frame, words })
    }

    /// Makes a plane from the words that `words` gives for each strip.
    pub fn from_strips<I: Iterator<Item = u64>>(
        frame: Frame,
        words: impl Fn(usize) -> I,
    ) -> Result<Self, OutOfMemory> {
        let mut plane = Self::new(frame)?;
        for strip in 0..frame.strips() {
            plane.strip_mut(strip).iter_mut().zip(words(strip)).for_each(|(to, word)| *to = word);
        }
        Ok(plane)
    }

    /// The cells that `is_set` accepts, asked in reading order.
    pub fn from_fn(frame: Frame, mut is_set: impl FnMut(Pos) -> bool) -> Result<Self, OutOfMemory> {
        let mut plane = Self::new(frame)?;
        let Size { rows, cols } = frame.size();
        for row in 0..rows {
            let mut pos = Pos::from((row, 0));
            for (spot, len) in frame.segments(pos, cols) {
                let word = (0..len)
                    .fold(0, |word, i| word | u64::from(is_set(pos.offset(0, i as i64))) << i);
                plane.strip_mut(spot.strip)[spot.line] |= word << spot.bit;
                pos.col += len as i64;
            }
        }
        Ok(plane)
    }

    #[inline]
    pub const fn frame(&self) -> Frame {
        self.frame
    }

    /// Changes which cells are neighbours. `topology` must fit the size.
    pub const fn set_topology(&mut self, topology: Topology) {
        self.frame.topology = topology;
    }

    #[inline]
    pub fn get(&self, spot: Spot) -> bool {
        self.word(spot.strip, spot.line) >> spot.bit & 1 == 1
    }

    /// Whether `pos` is on the board and set.
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.frame.spot(pos).is_ok_and(|spot| self.get(spot))
    }

    #[inline]
    pub fn flip(&mut self, spot: Spot) {
        *self.word_mut(spot.strip, spot.line) ^= 1 << spot.bit;
    }

    /// Flips every cell of `cells`, which has the same frame.
    pub fn flip_all(&mut self, cells: &Self) {
        self.words.iter_mut().zip(cells.words()).for_each(|(word, cells)| *word ^= cells);
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// The words, strip by strip.
    pub fn words(&self) -> impl Iterator<Item = u64> {
        self.words.iter().copied()
    }

    /// How many cells are set.
    pub fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// How many cells are set in a rectangle that lies on the board.
    pub fn count_within(&self, corner: Pos, window: Size) -> u64 {
        let Ok(first) = self.frame.spot(corner) else { return 0 };
        let Size { rows, cols } = window;
        let (lines, width) = if self.frame.turned { (cols, rows) } else { (rows, cols) };
        let start = first.strip * 64 + first.bit as usize;
        let in_strip = |strip: usize| {
            let below = |along: usize| bits::low_bits(along.saturating_sub(strip * 64));
            let mask = below(start + width) & !below(start);
            let words = &self.strip(strip)[first.line..][..lines];
            words.iter().map(move |word| u64::from((word & mask).count_ones()))
        };
        (first.strip..(start + width).div_ceil(64)).flat_map(in_strip).sum()
    }

    /// The positions that are set, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + Clone + '_ {
        let Size { rows, cols } = self.frame.size();
        (0..rows).flat_map(move |row| {
            self.frame.segments(Pos::from((row, 0)), cols).flat_map(move |(spot, len)| {
                let start = self.frame.pos(spot);
                bits::ones(self.segment(spot, len)).map(move |i| start.offset(0, i.into()))
            })
        })
    }

    /// The `len` bits from `spot` on, as cut by [`Frame::segments`].
    #[inline]
    pub fn segment(&self, spot: Spot, len: usize) -> u64 {
        self.word(spot.strip, spot.line) >> spot.bit & bits::low_bits(len)
    }

    #[inline]
    pub fn word(&self, strip: usize, line: usize) -> u64 {
        self.words.as_slice()[self.offset_above(strip, line) + 1]
    }

    /// A strip's words, one for each line.
    #[inline]
    pub fn strip(&self, strip: usize) -> &[u64] {
        &self.words.as_slice()[self.offset_above(strip, 0) + 1..][..self.frame.lines]
    }

    /// A strip's words, for changing. The caller must set no bit outside [`Frame::strip_mask`].
    #[inline]
    pub fn strip_mut(&mut self, strip: usize) -> &mut [u64] {
        let start = self.offset_above(strip, 0) + 1;
        &mut self.words.as_mut_slice()[start..][..self.frame.lines]
    }

    /// Every strip, as from [`strip_mut`](Self::strip_mut).
    pub fn strips_mut(&mut self) -> impl Iterator<Item = &mut [u64]> {
        let lines = self.frame.lines;
        self.words.rows_mut().map(move |words| &mut words[1..=lines])
    }

    /// Calls `work` on every strip and adds up what it returns. The `rayon` feature shares
    /// the strips among all cores, if the plane is large enough to repay that.
    pub fn sum_over_strips(&mut self, work: impl Fn(usize, &mut [u64]) -> u64 + Sync) -> u64 {
        #[cfg(feature = "rayon")]
        if self.words.len() >= 1 << 15 {
            use rayon::prelude::*;
            let lines = self.frame.lines;
            let strips = self.words.as_mut_slice().par_chunks_exact_mut(lines + 2).enumerate();
            return strips.map(|(strip, words)| work(strip, &mut words[1..=lines])).sum();
        }
        self.strips_mut().enumerate().map(|(strip, words)| work(strip, words)).sum()
    }

    /// Up to 66 lines of a strip and of the strips on its left and right, each
    /// with the line above and the line below. Words that lie off the board are zero.
    #[inline(always)]
    fn three_strips(&self, strip: usize, line: usize, len: usize) -> [&[u64]; 3] {
        let none = &NO_BITS[..len + 2];
        let is_last = strip + 1 == self.words.size().rows;
        [
            if strip == 0 { none } else { self.padded_lines(strip - 1, line, len) },
            self.padded_lines(strip, line, len),
            if is_last { none } else { self.padded_lines(strip + 1, line, len) },
        ]
    }

    /// `len` lines of a strip, with the line above and the line below.
    #[inline(always)]
    fn padded_lines(&self, strip: usize, line: usize, len: usize) -> &[u64] {
        &self.words.as_slice()[self.offset_above(strip, line)..][..len + 2]
    }

    #[inline(always)]
    fn offset_above(&self, strip: usize, line: usize) -> usize {
        strip * self.words.size().cols + line
    }
}

impl Words for Plane {
    #[inline]
    fn frame(&self) -> Frame {
        self.frame
    }

    #[inline]
    fn word_mut(&mut self, strip: usize, line: usize) -> &mut u64 {
        let offset = self.offset_above(strip, line) + 1;
        &mut self.words.as_mut_slice()[offset]
    }
}
