use core::iter::FusedIterator;

use super::{Pos, Size};

/// The eight steps in reading order. Bit `i` of a mask stands for `STEPS[i]`.
#[rustfmt::skip]
const STEPS: [(i8, i8); 8] = [
    (-1, -1), (-1, 0), (-1, 1),
    ( 0, -1),          ( 0, 1),
    ( 1, -1), ( 1, 0), ( 1, 1),
];
const ABOVE: u8 = 0b0000_0111;
const BELOW: u8 = 0b1110_0000;
const LEFT: u8 = 0b0010_1001;
const RIGHT: u8 = 0b1001_0100;

/// The up to eight positions that touch a cell, in reading order.
///
/// It neither allocates nor borrows, so a grid can be changed during the walk.
///
/// ```
/// let mut grid = minegrid::Grid::new(3, 3, 0)?;
/// for pos in grid.neighbours((0, 0))? {
///     grid[pos] += 1;
/// }
/// assert_eq!(grid.as_slice(), [0, 1, 0, 1, 1, 0, 0, 0, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Neighbours {
    centre: Pos,
    steps_left: u8,
}

impl Neighbours {
    /// `centre` has been checked against `size`.
    #[inline]
    pub(super) fn new(size: Size, centre: Pos) -> Self {
        let unless = |at_edge: bool, side: u8| if at_edge { !side } else { u8::MAX };
        let is_last = |at: i64, len: usize| at == i64::MAX || at as usize + 1 == len;
        let steps_left = unless(centre.row == 0, ABOVE)
            & unless(is_last(centre.row, size.rows), BELOW)
            & unless(centre.col == 0, LEFT)
            & unless(is_last(centre.col, size.cols), RIGHT);
        Self { centre, steps_left }
    }

    /// Only the neighbours that `keep` accepts.
    #[inline]
    pub(crate) fn retain(mut self, mut keep: impl FnMut(Pos) -> bool) -> Self {
        let mut all = self.clone();
        while all.steps_left != 0 {
            let step = all.steps_left.trailing_zeros();
            if !keep(all.take_step(step)) {
                self.steps_left &= !(1 << step);
            }
        }
        self
    }

    #[inline]
    fn take_step(&mut self, step: u32) -> Pos {
        self.steps_left &= !(1 << step);
        let (down, right) = STEPS[step as usize];
        Pos::new(self.centre.row + i64::from(down), self.centre.col + i64::from(right))
    }
}

impl Iterator for Neighbours {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        (self.steps_left != 0).then(|| self.take_step(self.steps_left.trailing_zeros()))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.steps_left.count_ones() as usize;
        (len, Some(len))
    }
}

impl DoubleEndedIterator for Neighbours {
    fn next_back(&mut self) -> Option<Pos> {
        (self.steps_left != 0).then(|| self.take_step(self.steps_left.ilog2()))
    }
}

impl ExactSizeIterator for Neighbours {}

impl FusedIterator for Neighbours {}
