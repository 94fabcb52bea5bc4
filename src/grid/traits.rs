//! The standard traits of a collection.

use alloc::vec::{self, Vec};
use core::ops::{Index, IndexMut};
use core::{fmt, slice};

use super::Grid;
use crate::geometry::{Pos, Size, SizeError};

impl Size {
    /// Whether `Debug` shows every cell, rather than a summary.
    pub(crate) fn fits_debug(self) -> bool {
        self.rows <= 64 && self.cols <= 64
    }
}

/// The grid of no rows and no columns.
impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self::from_parts(Size::default(), Vec::new())
    }
}

/// Shows the rows up to 64×64, and only the size beyond.
impl<T: fmt::Debug> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {} ", self.size)?;
        if self.size.fits_debug() {
            f.debug_list().entries(self.rows()).finish()
        } else {
            f.debug_list().finish_non_exhaustive()
        }
    }
}

/// Panics off the grid; [`Grid::get`] does not.
impl<T, P: Into<Pos>> Index<P> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, pos: P) -> &T {
        match self.offset_of(pos.into()) {
            Ok(offset) => &self.values[offset],
            Err(error) => panic!("{error}"),
        }
    }
}

/// Panics off the grid; [`Grid::get_mut`] does not.
impl<T, P: Into<Pos>> IndexMut<P> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, pos: P) -> &mut T {
        match self.offset_of(pos.into()) {
            Ok(offset) => &mut self.values[offset],
            Err(error) => panic!("{error}"),
        }
    }
}

impl<T> IntoIterator for Grid<T> {
    type Item = T;
    type IntoIter = vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.values.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a Grid<T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Grid<T> {
    type Item = &'a mut T;
    type IntoIter = slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

impl<T> AsRef<[T]> for Grid<T> {
    fn as_ref(&self) -> &[T] {
        &self.values
    }
}

impl<T> AsMut<[T]> for Grid<T> {
    fn as_mut(&mut self) -> &mut [T] {
        &mut self.values
    }
}

impl<T> From<Grid<T>> for Vec<T> {
    fn from(grid: Grid<T>) -> Self {
        grid.values
    }
}

impl<T> TryFrom<Vec<Vec<T>>> for Grid<T> {
    type Error = SizeError;

    fn try_from(rows: Vec<Vec<T>>) -> Result<Self, SizeError> {
        Self::from_rows(rows)
    }
}
