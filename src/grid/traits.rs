//! The standard traits of a collection.

use alloc::vec::{self, Vec};
use core::ops::{Index, IndexMut};
use core::slice;

use super::Grid;
use crate::geometry::{Pos, Size, SizeError};

/// The grid of no rows and no columns.
impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self::from_parts(Size::default(), Vec::new())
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
