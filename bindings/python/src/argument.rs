//! Python's values as the library's, with errors that name the caller's argument.

use std::io;
use std::str::FromStr;
use std::time::Duration;

use minegrid::{Grid, MineLayout, Pos};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBool, PyBytes, PyDict, PyInt, PyString};

use crate::error::{Error, Place, Result};

pub type Object<'py> = Bound<'py, PyAny>;

/// The position at `row` and `col`. If `col` is `None`, `row` may be the whole position.
#[inline]
pub fn pos(row: &Object<'_>, col: &Object<'_>) -> PyResult<Pos> {
    if col.is_none() && is_position(row) {
        return Ok(Argument::new("cell", row).pos()?);
    }
    Ok(Pos::new(coordinate("row", row)?, coordinate("col", col)?))
}

/// A position and the `value` after it. A whole position leaves the place of `col` to the value.
#[inline]
pub fn pos_and<'a, 'py>(
    row: &Object<'py>,
    col: &'a Object<'py>,
    value: &'a Object<'py>,
) -> PyResult<(Pos, &'a Object<'py>)> {
    if !row.is_exact_instance_of::<PyInt>() && !col.is_none() && is_position(row) {
        return Ok((Argument::new("cell", row).pos()?, col));
    }
    Ok((pos(row, col)?, value))
}

/// As [`pos_and`], for a value that is the switch called `name`.
pub fn pos_and_switch<'py>(
    row: &Object<'py>,
    col: &Object<'py>,
    name: &'static str,
    value: &Object<'py>,
) -> Result<(Pos, bool)> {
    let (pos, value) = pos_and(row, col, value)?;
    Ok((pos, Argument::new(name, value).switch()?))
}

/// Whether a value is meant as a whole position: a sequence, or a record with a row and a column.
#[cold]
fn is_position(value: &Object<'_>) -> bool {
    !value.is_instance_of::<PyString>() && value.len().is_ok() || row_and_col(value).is_some()
}

fn row_and_col<'py>(record: &Object<'py>) -> Option<[Object<'py>; 2]> {
    Some([record.getattr("row").ok()?, record.getattr("col").ok()?])
}

/// The number of one of the `count` cells of a graph.
pub fn cell(value: &Object<'_>, count: usize) -> Result<usize> {
    let cell = coordinate("cell", value)?;
    usize::try_from(cell).ok().filter(|&cell| cell < count).ok_or_else(|| {
        let message = format_args!("there is no cell {cell} (cells 0 to {})", count - 1);
        Error::new("RevealError", "out-of-bounds", message).at(Some(Place::Numbered(cell)))
    })
}

#[inline]
fn coordinate(name: &str, value: &Object<'_>) -> PyResult<i64> {
    if value.is_exact_instance_of::<PyInt>()
        && let Ok(coordinate) = value.extract()
    {
        return Ok(coordinate);
    }
    unusual_coordinate(name, value)
}

/// A huge integer saturates as in the library, so that it is off the board too.
#[cold]
fn unusual_coordinate(name: &str, value: &Object<'_>) -> PyResult<i64> {
    if !value.is_instance_of::<PyBool>() {
        if let Ok(coordinate) = value.extract() {
            return Ok(coordinate);
        }
        if let Ok(huge) = value.call_method0("__index__") {
            return Ok(if huge.lt(0)? { i64::MIN } else { i64::MAX });
        }
    }
    let kind = value.get_type().name()?;
    Err(PyTypeError::new_err(format!("{name} must be an integer, not {kind}")))
}

/// An integer type that an argument may have.
pub trait Integer: TryFrom<i128> {
    const LEAST: i128;
    const MOST: i128;
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Integer for $type {
            const LEAST: i128 = Self::MIN as i128;
            const MOST: i128 = Self::MAX as i128;
        }
    )*};
}
integers!(u8, u16, u32, u64, usize, i8, i32, i64);

/// A value, and the name by which the caller gave it.
#[derive(Clone)]
pub struct Argument<'a, 'py> {
    name: &'a str,
    value: Object<'py>,
}

impl<'a, 'py> Argument<'a, 'py> {
    pub fn new(name: &'a str, value: &Object<'py>) -> Self {
        Self { name, value: value.clone() }
    }

    /// The keyword `name`, unless it is absent or `None`.
    pub fn keyword(name: &'a str, keywords: &Bound<'py, PyDict>) -> PyResult<Option<Self>> {
        Ok(keywords.get_item(name)?.filter(|it| !it.is_none()).map(|value| Self { name, value }))
    }

    pub fn value(&self) -> &Object<'py> {
        &self.value
    }

    /// The error for a value that is not what was `expected`.
    pub fn refuse(&self, expected: &str) -> Error {
        let reprlib = self.value.py().import("reprlib");
        match reprlib.and_then(|it| it.call_method1("repr", (&self.value,))) {
            Ok(given) => Error::argument(format_args!("expected {expected}, not {given}")),
            Err(_) => Error::argument(format_args!("expected {expected}")),
        }
        .about(self.name)
    }

    pub fn integer<T: Integer>(&self) -> Result<T> {
        let number = self.value.extract::<i128>().ok().filter(|_| !self.is_bool());
        number
            .and_then(|number| number.try_into().ok())
            .ok_or_else(|| self.refuse(&format!("an integer from {} to {}", T::LEAST, T::MOST)))
    }

    pub fn number(&self) -> Result<f64> {
        let number = self.value.extract().ok().filter(|_| !self.is_bool());
        number.ok_or_else(|| self.refuse("a number"))
    }

    fn is_bool(&self) -> bool {
        self.value.is_instance_of::<PyBool>()
    }

    pub fn switch(&self) -> Result<bool> {
        self.value.extract().map_err(|_| self.refuse("True or False"))
    }

    pub fn seconds(&self) -> Result<Duration> {
        Duration::try_from_secs_f64(self.number()?).map_err(|_| self.refuse("0 or more seconds"))
    }

    pub fn text(&self) -> Result<PyBackedStr> {
        self.value.extract().map_err(|_| self.refuse("a string"))
    }

    /// What the library reads from a string, such as a topology.
    pub fn parsed<T: FromStr<Err: Into<Error>>>(&self) -> Result<T> {
        self.text()?.parse().map_err(|error: T::Err| error.into().about(self.name))
    }

    /// What `read` makes of each item of a list, a tuple, an array or any other iterable but a text.
    pub fn list<T>(&self, expected: &str, read: impl Fn(Self) -> Result<T>) -> Result<Vec<T>> {
        let is_text =
            self.value.is_instance_of::<PyString>() || self.value.is_instance_of::<PyBytes>();
        let items = self.value.try_iter().ok().filter(|_| !is_text);
        let mut list = Vec::new();
        for item in items.ok_or_else(|| self.refuse(expected))? {
            list.try_reserve(1).map_err(io::Error::from)?;
            list.push(read(Self { name: self.name, value: item? })?);
            if list.len() % 4096 == 0 {
                self.value.py().check_signals()?;
            }
        }
        Ok(list)
    }

    pub fn exactly<const N: usize>(&self, expected: &str) -> Result<[Self; N]> {
        self.list(expected, Ok)?.try_into().map_err(|_| self.refuse(expected))
    }

    /// A pair, or a record with a row and a column, such as a suggestion.
    pub fn pos(&self) -> Result<Pos> {
        let expected = "a row and a column";
        let [row, col] = match row_and_col(&self.value) {
            Some(both) => both,
            None => self.exactly(expected)?.map(|it| it.value),
        };
        let read = |value| coordinate(self.name, value).map_err(|_| self.refuse(expected));
        Ok(Pos::new(read(&row)?, read(&col)?))
    }

    pub fn positions(&self) -> Result<Vec<Pos>> {
        self.list("a list of (row, col)", |it| it.pos())
    }

    /// An array of booleans, or rows of them.
    pub fn booleans(&self) -> Result<Grid<bool>> {
        let checks = self.value.py().import("minegrid._arguments")?;
        let (rows, cols, bytes): (usize, usize, Bound<'_, PyBytes>) =
            checks.call_method1("booleans", (self.name, &self.value))?.extract()?;
        let mut grid = Grid::new(rows, cols, false)?;
        grid.as_mut_slice().iter_mut().zip(bytes.as_bytes()).for_each(|(to, &it)| *to = it != 0);
        Ok(grid)
    }

    pub fn is_text(&self) -> bool {
        self.value.is_instance_of::<PyString>()
    }

    /// A layout, as text or as an array.
    pub fn layout(&self) -> Result<MineLayout> {
        if self.is_text() {
            return self.parsed();
        }
        MineLayout::from_grid(&self.booleans()?).map_err(|it| Error::from(it).about(self.name))
    }
}
