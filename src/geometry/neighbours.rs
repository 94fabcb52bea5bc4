use core::iter::FusedIterator;

use super::topology::{Steps, TOUCHING};
use super::{Axis, OutOfBounds, Pos, Size, Topology};

/// The up to eight neighbours of a cell, in reading order. One across a joined edge
/// comes where it would if the board went on.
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
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Neighbours {
    centre: Pos,
    size: Size,
    steps: &'static Steps,
    /// A bit for each direction that is still to come.
    steps_left: u8,
}

impl Size {
    /// The up to eight positions inside the rectangle that touch `pos`.
    ///
    /// # Errors
    ///
    /// [`OutOfBounds`] if `pos` itself is outside.
    #[inline]
    pub fn neighbours(self, pos: impl Into<Pos>) -> Result<Neighbours, OutOfBounds> {
        let pos = pos.into();
        self.locate(pos)?;
        Ok(Neighbours::new(self, Topology::KING, pos))
    }
}

/// No neighbours at all.
impl Default for Neighbours {
    fn default() -> Self {
        Self { centre: Pos::default(), size: Size::default(), steps: &TOUCHING, steps_left: 0 }
    }
}

impl Neighbours {
    /// `centre` must lie within `size`, and `topology` must fit `size`.
    #[inline]
    pub(crate) fn new(size: Size, topology: Topology, centre: Pos) -> Self {
        let (steps, [down, along]) = (topology.steps(), topology.axes(size));
        let mut steps_left = topology.directions(centre.row as usize);
        let reach = topology.reach();
        let is_inland = |axis: Axis, at: i64| {
            axis.wraps || (at as usize >= reach && axis.len - at as usize > reach && at < i64::MAX)
        };
        if !(is_inland(down, centre.row) && is_inland(along, centre.col)) {
            let goes = |axis: Axis, at: i64, by: i8| {
                axis.step(at as usize, by.into()).is_some_and(|to| i64::try_from(to).is_ok())
            };
            for (direction, &(rows, cols)) in steps.iter().enumerate() {
                let is_there = goes(down, centre.row, rows) & goes(along, centre.col, cols);
                steps_left &= !(u8::from(!is_there) << direction);
            }
        }
        Self { centre, size, steps, steps_left }
    }

    /// Each neighbour with its [direction](Steps).
    #[inline]
    pub(crate) fn directed(mut self) -> impl Iterator<Item = (usize, Pos)> {
        core::iter::from_fn(move || Some((self.steps_left.trailing_zeros() as usize, self.next()?)))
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
        // `new` has removed the steps over an edge that is not joined, so any other may wrap.
        let go = |at: i64, by: i8, len| {
            let to = Axis { len, wraps: true }.step(at as usize, by.into());
            to.unwrap_or_default() as i64
        };
        let (centre, size, (rows, cols)) = (self.centre, self.size, self.steps[step as usize % 8]);
        Pos::new(go(centre.row, rows, size.rows), go(centre.col, cols, size.cols))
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
