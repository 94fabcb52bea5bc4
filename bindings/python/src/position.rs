//! The calls of a snapshot.

use std::sync::Arc;

use minegrid::{Cell, Grid, Mines, Size, Snapshot, Topology};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::PyList;

use crate::argument::{self, Argument, Object};
use crate::error::{Error, Result};
use crate::options::{self, Keywords};
use crate::pace::Pace;
use crate::seen::Position;
use crate::stored;

/// What the player knows beside the cells.
#[derive(Clone, Copy)]
pub struct Knowledge {
    mines: Mines,
    topology: Topology,
    lives: u32,
}

impl Knowledge {
    pub fn new(keywords: &Keywords<'_>) -> Result<Self> {
        let given = |name| Argument::keyword(name, keywords);
        let unknown = || Error::argument("cells need total= or probability=");
        Ok(Self {
            mines: options::mines(keywords)?.ok_or_else(unknown)?,
            topology: given("topology")?.map_or(Ok(Topology::KING), |it| it.parsed())?,
            lives: given("lives")?.map_or(Ok(1), |it| it.integer())?,
        })
    }

    /// The position that shows `codes`, which Python has checked to be those of cells and holes.
    pub fn snapshot(self, size: Size, codes: &[u8]) -> Result<Snapshot> {
        let mut cells = Grid::new(size.rows, size.cols, None)?;
        for (cell, &code) in cells.as_mut_slice().iter_mut().zip(codes) {
            *cell = Cell::from_code(code as i8);
        }
        let mut snapshot = Snapshot::new(cells, self.mines)?.with_topology(self.topology)?;
        snapshot.set_lives(self.lives)?;
        Ok(snapshot)
    }
}

impl Position {
    /// The snapshot, for changing. It is copied first if another call is still reading it.
    fn own(&mut self) -> Result<&mut Snapshot> {
        if Arc::strong_count(&self.0) > 1 {
            self.0 = self.0.view().to_snapshot()?.into();
        }
        Ok(Arc::make_mut(&mut self.0))
    }
}

#[pymethods]
impl Position {
    #[new]
    fn new(
        py: Python<'_>,
        size: (usize, usize),
        codes: PyBackedBytes,
        known: &Keywords<'_>,
    ) -> Result<Self> {
        let (size, known) = (Size::new(size.0, size.1), Knowledge::new(known)?);
        Pace::of_board(size).run(py, move || Ok(known.snapshot(size, &codes)?.into()))
    }

    #[staticmethod]
    fn read(py: Python<'_>, file: PyBackedBytes, options: &Keywords<'_>) -> Result<Self> {
        let reader = options::reader(options)?;
        Pace::of_file(&file).run(py, move || Ok(reader.read_snapshot(&file)?.into()))
    }

    #[staticmethod]
    fn from_json(py: Python<'_>, json: PyBackedStr) -> Result<Self> {
        let pace = Pace::linear(json.len() as u64);
        pace.run(py, move || Ok(stored::read::<Snapshot>(&json, "values", "to_dict")?.into()))
    }

    fn copy(&self, py: Python<'_>) -> Result<Self> {
        let snapshot = Arc::clone(&self.0);
        Pace::of_board(snapshot.view().size())
            .run(py, move || Ok(snapshot.view().to_snapshot()?.into()))
    }

    fn set(&mut self, row: &Object<'_>, col: &Object<'_>, cell: &Object<'_>) -> Result<()> {
        let (pos, code) = argument::pos_and(row, col, cell)?;
        let code = Argument::new("cell", code);
        let cell = code.integer().ok().and_then(Cell::from_code);
        let cell = cell.ok_or_else(|| code.refuse("0 to 8, or a Cell other than HOLE"))?;
        Ok(self.own()?.set(pos, cell)?)
    }

    fn apply<'py>(&mut self, py: Python<'py>, json: &str) -> Result<Bound<'py, PyList>> {
        let update = stored::read(json, "update", "Minefield.update")?;
        let (changed, mut listed) = (PyList::empty(py), Ok(()));
        // The snapshot changes as this runs, so it must not be interrupted.
        self.own()?.apply_with(&update, |pos, cell| {
            if listed.is_ok() {
                listed = changed.append((pos.row, pos.col, cell.code()));
            }
        })?;
        Ok(listed.map(|()| changed)?)
    }
}
