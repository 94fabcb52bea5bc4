//! Turning, growing and cutting a grid. Each call takes time linear in its cells.

use alloc::vec::Vec;

use super::{Grid, GridError};
use crate::geometry::{Pos, Size, SizeError};
use crate::memory;

impl<T> Grid<T> {
    /// Makes the rows the columns.
    ///
    /// ```
    /// let mut grid = minegrid::Grid::from_rows([[1, 2, 3], [4, 5, 6]])?;
    /// grid.transpose();
    /// assert_eq!(grid, minegrid::Grid::from_rows([[1, 4], [2, 5], [3, 6]])?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn transpose(&mut self) {
        let Size { rows, cols } = self.size;
        self.size = Size::new(cols, rows);
        if rows > 1 && cols > 1 {
            let mut old: Vec<_> = self.values.drain(..).map(Some).collect();
            for col in 0..cols {
                self.values.extend(old[col..].iter_mut().step_by(cols).filter_map(Option::take));
            }
        }
    }

    /// Turns the grid a quarter, clockwise.
    ///
    /// ```
    /// let mut grid = minegrid::Grid::from_rows(["abc".chars(), "def".chars()])?;
    /// grid.rotate_right();
    /// assert_eq!(grid.to_string(), "da\neb\nfc");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rotate_right(&mut self) {
        self.transpose();
        self.flip_cols();
    }

    /// Turns the grid a quarter, anticlockwise.
    pub fn rotate_left(&mut self) {
        self.flip_cols();
        self.transpose();
    }

    /// Reverses the order of the rows: the top becomes the bottom.
    pub fn flip_rows(&mut self) {
        self.values.reverse();
        self.flip_cols();
    }

    /// Reverses the order of the columns: the left becomes the right.
    pub fn flip_cols(&mut self) {
        self.values.chunks_exact_mut(self.size.cols.max(1)).for_each(<[T]>::reverse);
    }

    /// Adds a row at the bottom. It costs what pushing its values onto a `Vec` does.
    ///
    /// # Errors
    ///
    /// As [`insert_row`](Self::insert_row).
    pub fn push_row(&mut self, values: impl IntoIterator<Item = T>) -> Result<(), GridError> {
        self.insert_row(self.size.rows, values)
    }

    /// Adds a column on the right.
    ///
    /// # Errors
    ///
    /// As [`insert_row`](Self::insert_row).
    pub fn push_col(&mut self, values: impl IntoIterator<Item = T>) -> Result<(), GridError> {
        self.insert_col(self.size.cols, values)
    }

    /// Adds a row, which gets the index `row`. A 0×0 grid takes one of any length.
    ///
    /// ```
    /// let mut grid = minegrid::Grid::from_rows([[1, 2], [5, 6]])?;
    /// grid.insert_row(1, [3, 4])?;
    /// assert_eq!(grid.remove_col(0), Some(vec![1, 3, 5]));
    /// assert!(grid.push_row([7, 8]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GridError`] if the index is past the end, the length is wrong, the grid would be
    /// past [`Size::MAX_CELLS`] or memory runs out.
    pub fn insert_row(
        &mut self,
        row: usize,
        values: impl IntoIterator<Item = T>,
    ) -> Result<(), GridError> {
        let Size { rows, cols } = self.size;
        let values = new_line(row, (rows, cols), values, Size::new)?;
        memory::reserve(&mut self.values, values.len())?;
        self.size = Size::new(rows + 1, values.len());
        self.values.splice(row * cols..row * cols, values);
        Ok(())
    }

    /// Adds a column, which gets the index `col`. A 0×0 grid takes one of any length.
    ///
    /// # Errors
    ///
    /// As [`insert_row`](Self::insert_row).
    pub fn insert_col(
        &mut self,
        col: usize,
        values: impl IntoIterator<Item = T>,
    ) -> Result<(), GridError> {
        let Size { rows, cols } = self.size;
        let values = new_line(col, (cols, rows), values, |cols, rows| Size::new(rows, cols))?;
        let size = Size::new(values.len(), cols + 1);
        let old = core::mem::replace(&mut self.values, memory::with_capacity(size.area())?);
        let mut old = old.into_iter();
        for value in values {
            self.values.extend(old.by_ref().take(col));
            self.values.push(value);
            self.values.extend(old.by_ref().take(cols - col));
        }
        self.size = size;
        Ok(())
    }

    /// Takes a row out, or gives `None` past the last.
    pub fn remove_row(&mut self, row: usize) -> Option<Vec<T>> {
        let Size { rows, cols } = self.size;
        (row < rows).then(|| {
            self.size.rows -= 1;
            self.values.drain(row * cols..(row + 1) * cols).collect()
        })
    }

    /// Takes a column out, or gives `None` past the last.
    pub fn remove_col(&mut self, col: usize) -> Option<Vec<T>> {
        let cols = self.size.cols;
        (col < cols).then(|| {
            self.size.cols -= 1;
            let mut at = (0..cols).cycle();
            self.values.extract_if(.., |_| at.next() == Some(col)).collect()
        })
    }

    /// A copy of the rectangle of `size` whose top left is `corner`.
    ///
    /// ```
    /// use minegrid::{Grid, Size};
    ///
    /// let grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]])?;
    /// assert_eq!(grid.sub_grid((1, 1), Size::new(1, 2))?, Grid::from_rows([[5, 6]])?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GridError`] if a cell of it is off the grid, or memory runs out.
    pub fn sub_grid(&self, corner: impl Into<Pos>, size: Size) -> Result<Self, GridError>
    where
        T: Clone,
    {
        let corner = corner.into();
        if size.area() > 0 {
            self.offset_of(corner)?;
            self.offset_of(corner + (size.rows - 1, size.cols - 1))?;
        }
        Ok(Self::from_fn(size.rows, size.cols, |pos| self[corner + pos].clone())?)
    }
}

/// Collects a new row or column, which is to go at `index` among `count` others of length `len`. An
/// endless iterator is refused like any other that is too long, unless the grid is 0×0.
fn new_line<T>(
    index: usize,
    (count, len): (usize, usize),
    values: impl IntoIterator<Item = T>,
    size: impl Fn(usize, usize) -> Size,
) -> Result<Vec<T>, GridError> {
    if index > count {
        return Err(GridError::Index { index, len: count });
    }
    let (values, is_first) = (values.into_iter(), (count, len) == (0, 0));
    let Some(grown) = count.checked_add(1) else {
        return Err(SizeError::TooLarge { size: size(count, len) }.into());
    };
    size(grown, if is_first { values.size_hint().0 } else { len }).within_limit()?;
    let values =
        memory::collect(values.take(if is_first { usize::MAX } else { len.saturating_add(1) }))?;
    if !is_first && values.len() != len {
        return Err(GridError::Length { expected: len });
    }
    size(grown, values.len()).within_limit()?;
    Ok(values)
}
