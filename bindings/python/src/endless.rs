//! The calls of a board with no edge.

use minegrid::{Endless, Pos, Size};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyList;

use crate::argument::{self, Argument, Object};
use crate::error::{Error, Place, Result};
use crate::output::{self, Buffer, File};
use crate::pace::Pace;
use crate::records;
use crate::seen::Position;

#[pyclass]
pub struct World(Endless);

/// A rectangle, as `(row, col, rows, cols)`.
type Window<'py> = (Object<'py>, Object<'py>, Object<'py>, Object<'py>);

fn window((row, col, rows, cols): &Window<'_>) -> Result<(Pos, Size)> {
    let (rows, cols) = (Argument::new("rows", rows), Argument::new("cols", cols));
    Ok((argument::pos(row, col)?, Size::new(rows.integer()?, cols.integer()?)))
}

fn beyond(pos: Pos) -> Error {
    let (least, most) = (-Endless::LIMIT, Endless::LIMIT - 1);
    let message = format_args!("{pos} is outside the board (rows and columns {least} to {most})");
    Error::new("RevealError", "out-of-bounds", message).at(Some(Place::Cell(pos)))
}

#[pymethods]
impl World {
    #[new]
    fn new(seed: &Object<'_>, probability: &Object<'_>) -> Result<Self> {
        let seed = Argument::new("seed", seed).integer()?;
        Ok(Self(Endless::new(seed, Argument::new("probability", probability).number()?)?))
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, file: PyBackedBytes) -> Result<Self> {
        Pace::of_file(&file).run(py, move || Ok(Self(Endless::from_bytes(&file)?)))
    }

    fn to_bytes(&self) -> Result<File> {
        Ok(File(self.0.try_to_bytes()?))
    }

    fn copy(&self) -> Result<Self> {
        Ok(Self(self.0.try_clone()?))
    }

    fn reveal<'py>(&mut self, row: &Object<'py>, col: &Object<'py>) -> Result<Object<'py>> {
        Ok(records::outcome(row.py(), self.0.reveal(argument::pos(row, col)?)?)?)
    }

    fn chord<'py>(&mut self, row: &Object<'py>, col: &Object<'py>) -> Result<Object<'py>> {
        Ok(records::outcome(row.py(), self.0.chord(argument::pos(row, col)?)?)?)
    }

    fn toggle_flag<'py>(&mut self, row: &Object<'py>, col: &Object<'py>) -> Result<Object<'py>> {
        Ok(records::outcome(row.py(), self.0.toggle_flag(argument::pos(row, col)?)?)?)
    }

    fn set_flag<'py>(
        &mut self,
        row: &Object<'py>,
        col: &Object<'py>,
        on: &Object<'py>,
    ) -> Result<Object<'py>> {
        let (pos, on) = argument::pos_and_switch(row, col, "on", on)?;
        Ok(records::outcome(row.py(), self.0.set_flag(pos, on)?)?)
    }

    fn changes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        records::changes(py, self.0.changes())
    }

    fn cell(&self, row: &Object<'_>, col: &Object<'_>) -> Result<i8> {
        let pos = argument::pos(row, col)?;
        Ok(self.0.cell(pos).ok_or_else(|| beyond(pos))?.code())
    }

    fn is_mine(&self, row: &Object<'_>, col: &Object<'_>) -> Result<bool> {
        let pos = argument::pos(row, col)?;
        self.0.is_mine(pos).ok_or_else(|| beyond(pos))
    }

    fn cells<'py>(&self, py: Python<'py>, part: Window<'_>) -> Result<Buffer<'py>> {
        let (corner, size) = window(&part)?;
        Ok(output::buffer(py, size, |codes| Ok(self.0.read_codes(corner, size, codes)?))?)
    }

    fn snapshot(&self, py: Python<'_>, part: Window<'_>) -> Result<Position> {
        let (corner, size) = window(&part)?;
        Ok(py.detach(|| self.0.snapshot(corner, size))?.into())
    }

    fn seed(&self) -> u64 {
        self.0.seed()
    }

    fn probability(&self) -> f64 {
        self.0.probability()
    }

    fn open_count(&self) -> u64 {
        self.0.open_count()
    }

    fn flag_count(&self) -> u64 {
        self.0.flag_count()
    }

    fn mines_hit(&self) -> u64 {
        self.0.mines_hit()
    }
}
