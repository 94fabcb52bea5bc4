//! Python's values as the library's, with errors that name the caller's argument.

use std::str::FromStr;
use std::time::Duration;

use minegrid::{Grid, MineLayout, Pos};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyInt, PyString};

use crate::error::{Error, Result};

pub type Object<'py> = Bound<'py, PyAny>;

/// The position at `row` and `col`.
#[inline]
pub fn pos(row: &Object<'_>, col: &Object<'_>) -> PyResult<Pos> {
    Ok(Pos::new(coordinate("row", row)?, coordinate("col", col)?))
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
integers!(u8, u16, u32, u64, usize, i8, i32);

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

    pub fn text(&self) -> Result<String> {
        self.value.extract().map_err(|_| self.refuse("a string"))
    }

    /// What the library reads from a string, such as a topology.
    pub fn parsed<T: FromStr<Err: Into<Error>>>(&self) -> Result<T> {
        self.text()?.parse().map_err(|error: T::Err| error.into().about(self.name))
    }

    /// The items of a list, a tuple, an array or any other iterable but a text.
    pub fn items(&self, expected: &str) -> Result<Vec<Self>> {
        let is_text =
            self.value.is_instance_of::<PyString>() || self.value.is_instance_of::<PyBytes>();
        let items = self.value.try_iter().ok().filter(|_| !is_text);
        let items = items.ok_or_else(|| self.refuse(expected))?;
        items.map(|item| Ok(Self { name: self.name, value: item? })).collect()
    }

    pub fn exactly<const N: usize>(&self, expected: &str) -> Result<[Self; N]> {
        self.items(expected)?.try_into().map_err(|_| self.refuse(expected))
    }

    pub fn pos(&self) -> Result<Pos> {
        let expected = "a row and a column";
        let [row, col] = self.exactly(expected)?;
        pos(&row.value, &col.value).map_err(|_| self.refuse(expected))
    }

    pub fn positions(&self) -> Result<Vec<Pos>> {
        self.items("a list of (row, col)")?.iter().map(Self::pos).collect()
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
