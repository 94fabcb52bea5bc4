//! A two-dimensional array of any values, which is also useful outside Minesweeper.

mod error;
mod reshape;
#[cfg(feature = "serde")]
mod serde_form;
mod text;
mod traits;

pub use error::GridError;

use alloc::vec::Vec;
use core::iter::FusedIterator;
use core::slice;

use crate::geometry::{Neighbours, OutOfBounds, Pos, Size, SizeError, Topology};
use crate::memory::{self, OutOfMemory};

/// A rectangle of values, stored row by row in one allocation.
///
/// Every access is checked. `get` answers `None` off the grid, and indexing
/// panics there, as it does for a `Vec`. A grid may have no rows or no columns.
///
/// ```
/// use minegrid::Grid;
///
/// let mut grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]])?;
/// grid[(1, 2)] = 60;
/// assert_eq!(grid.get((1, 2)), Some(&60));
/// assert_eq!(grid.get((0, 3)), None);
///
/// let around: i32 = grid.neighbours((0, 0))?.map(|pos| grid[pos]).sum();
/// assert_eq!(around, 2 + 4 + 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Like a `Vec`, a call that has no error to return ends the program if memory runs out.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid that holds `value` in every cell.
    ///
    /// # Errors
    ///
    /// [`SizeError`] if the size is past [`Size::MAX_CELLS`] or memory runs out.
    pub fn new(rows: usize, cols: usize, value: T) -> Result<Self, SizeError>
    where
        T: Clone,
    {
        Ok(Self::filled(Size::new(rows, cols).within_limit()?, value)?)
    }

    /// [`new`](Self::new) for a size that is known to be within the limit.
    pub(crate) fn filled(size: Size, value: T) -> Result<Self, OutOfMemory>
    where
        T: Clone,
    {
        Ok(Self { size, values: memory::filled(size.area(), value)? })
    }

    /// A grid of what `value` gives for each position, asked in reading order.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), before `value` is first called.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        value: impl FnMut(Pos) -> T,
    ) -> Result<Self, SizeError> {
        let size = Size::new(rows, cols).within_limit()?;
        let mut values = memory::with_capacity(size.area())?;
        size.positions().map(value).for_each(|v| values.push(v));
        Ok(Self { size, values })
    }

    /// A grid that takes over `values`, which are in reading order.
    ///
    /// # Errors
    ///
    /// [`SizeError`] if the size is past [`Size::MAX_CELLS`] or there is not
    /// exactly one value for each cell.
    pub fn from_vec(rows: usize, cols: usize, values: Vec<T>) -> Result<Self, SizeError> {
        let size = Size::new(rows, cols).within_limit()?.check_length(values.len())?;
        Ok(Self { size, values })
    }

    /// A grid of the given rows, from the top.
    ///
    /// # Errors
    ///
    /// [`SizeError`] if the rows differ in length, they hold more than
    /// [`Size::MAX_CELLS`] values, or memory runs out.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    ) -> Result<Self, SizeError> {
        let mut grid = Self::default();
        for (row, values) in rows.into_iter().enumerate() {
            let (values, start) = (values.into_iter(), grid.values.len());
            Size::new(row.saturating_add(1), values.size_hint().0).within_limit()?;
            for value in values {
                memory::push(&mut grid.values, value)?;
            }
            let (len, expected) = (grid.values.len() - start, grid.size.cols);
            if row > 0 && len != expected {
                return Err(SizeError::RaggedRow { row, len, expected });
            }
            grid.size = Size::new(row.saturating_add(1), len).within_limit()?;
        }
        Ok(grid)
    }

    /// The caller has made sure that there is one value for each cell.
    pub(crate) fn from_parts(size: Size, values: Vec<T>) -> Self {
        debug_assert_eq!(size.area(), values.len() as u64);
        Self { size, values }
    }

    /// The numbers of rows and columns.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The number of cells.
    #[must_use]
    pub const fn len(&self) -> usize {
        self.values.len()
    }

    /// Whether the grid has no cells.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// The value at `pos`, or `None` off the grid.
    #[must_use]
    #[inline]
    pub fn get(&self, pos: impl Into<Pos>) -> Option<&T> {
        self.values.get(self.offset_of(pos.into()).ok()?)
    }

    /// The value at `pos` for changing, or `None` off the grid.
    #[must_use]
    #[inline]
    pub fn get_mut(&mut self, pos: impl Into<Pos>) -> Option<&mut T> {
        let offset = self.offset_of(pos.into()).ok()?;
        self.values.get_mut(offset)
    }

    /// The up to eight positions that touch `pos`, in reading order.
    ///
    /// # Errors
    ///
    /// [`OutOfBounds`] if `pos` is off the grid.
    #[inline]
    pub fn neighbours(&self, pos: impl Into<Pos>) -> Result<Neighbours, OutOfBounds> {
        self.size.neighbours(pos).map_err(OutOfBounds::of_grid)
    }

    /// The neighbours of `pos` in any topology.
    ///
    /// ```
    /// use minegrid::{Grid, Topology, Wrap};
    ///
    /// let grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]])?;
    /// let ring = Topology::ORTHOGONAL.wrapped(Wrap::LeftRight);
    /// assert!(grid.neighbours_in((0, 0), ring)?.map(|pos| grid[pos]).eq([3, 2, 4]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GridError`] if `pos` is off the grid, or the size does not allow the wrap.
    #[inline]
    pub fn neighbours_in(
        &self,
        pos: impl Into<Pos>,
        topology: Topology,
    ) -> Result<Neighbours, GridError> {
        let pos = pos.into();
        self.offset_of(pos)?;
        Ok(Neighbours::new(self.size, topology.fit(self.size)?, pos))
    }

    /// Exchanges two values.
    ///
    /// # Errors
    ///
    /// [`OutOfBounds`] if either position is off the grid.
    pub fn swap(&mut self, a: impl Into<Pos>, b: impl Into<Pos>) -> Result<(), OutOfBounds> {
        let (a, b) = (self.offset_of(a.into())?, self.offset_of(b.into())?);
        self.values.swap(a, b);
        Ok(())
    }

    /// One row, or `None` past the last.
    #[must_use]
    #[inline]
    pub fn row(&self, row: usize) -> Option<&[T]> {
        let Size { rows, cols } = self.size;
        (row < rows).then(|| &self.values[row * cols..][..cols])
    }

    /// One row for changing, or `None` past the last.
    #[must_use]
    #[inline]
    pub fn row_mut(&mut self, row: usize) -> Option<&mut [T]> {
        let Size { rows, cols } = self.size;
        (row < rows).then(|| &mut self.values[row * cols..][..cols])
    }

    /// The row in which `pos` lies, or `None` off the grid.
    #[must_use]
    #[inline]
    pub fn row_of(&self, pos: impl Into<Pos>) -> Option<&[T]> {
        self.row(self.size.locate(pos.into()).ok()?.0)
    }

    /// The rows, from the top. A grid without columns gives an empty slice for each
    /// row, of which it may have billions while it takes no memory.
    #[must_use]
    pub fn rows(
        &self,
    ) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator + FusedIterator + Clone {
        let Size { rows, cols } = self.size;
        (0..rows).map(move |row| &self.values[row * cols..][..cols])
    }

    /// The rows for changing, from the top.
    pub fn rows_mut(&mut self) -> impl ExactSizeIterator<Item = &mut [T]> + FusedIterator {
        let mut rows = self.values.chunks_exact_mut(self.size.cols.max(1));
        (0..self.size.rows).map(move |_| rows.next().unwrap_or_default())
    }

    /// One column from the top, or `None` past the last.
    #[must_use]
    pub fn col(
        &self,
        col: usize,
    ) -> Option<impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone> {
        (col < self.size.cols).then(|| self.column(col))
    }

    /// One column for changing, or `None` past the last.
    #[must_use]
    pub fn col_mut(
        &mut self,
        col: usize,
    ) -> Option<impl DoubleEndedIterator<Item = &mut T> + ExactSizeIterator> {
        let cols = self.size.cols;
        (col < cols).then(|| self.values.chunks_exact_mut(cols).map(move |row| &mut row[col]))
    }

    /// The columns, from the left.
    #[must_use]
    pub fn cols(
        &self,
    ) -> impl DoubleEndedIterator<
        Item = impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone,
    > + ExactSizeIterator
    + Clone {
        (0..self.size.cols).map(|col| self.column(col))
    }

    fn column(
        &self,
        col: usize,
    ) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        self.values.chunks_exact(self.size.cols).map(move |row| &row[col])
    }

    /// The values in reading order.
    pub fn iter(&self) -> slice::Iter<'_, T> {
        self.values.iter()
    }

    /// The values for changing, in reading order.
    pub fn iter_mut(&mut self) -> slice::IterMut<'_, T> {
        self.values.iter_mut()
    }

    /// Each position with its value, in reading order.
    #[must_use]
    pub fn indexed_iter(&self) -> impl FusedIterator<Item = (Pos, &T)> + Clone {
        self.size.positions().zip(&self.values)
    }

    /// Each position with its value for changing, in reading order.
    pub fn indexed_iter_mut(&mut self) -> impl FusedIterator<Item = (Pos, &mut T)> {
        self.size.positions().zip(&mut self.values)
    }

    /// A grid of the same size, with `convert` applied to each value.
    ///
    /// It allocates as collecting a `Vec` does. [`from_fn`](Self::from_fn) is
    /// the form that reports a lack of memory.
    #[must_use]
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid::from_parts(self.size, self.values.iter().map(convert).collect())
    }

    /// Puts `value` in every cell.
    pub fn fill(&mut self, value: T)
    where
        T: Clone,
    {
        self.values.fill(value);
    }

    /// All values, in reading order.
    #[must_use]
    pub fn as_slice(&self) -> &[T] {
        &self.values
    }

    /// All values for changing, in reading order.
    #[must_use]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// Consumes the grid and returns its values, in reading order.
    #[must_use]
    pub fn into_vec(self) -> Vec<T> {
        self.values
    }

    #[inline]
    fn offset_of(&self, pos: Pos) -> Result<usize, OutOfBounds> {
        let (row, col) = self.size.locate(pos).map_err(OutOfBounds::of_grid)?;
        Ok(row * self.size.cols + col)
    }
}
