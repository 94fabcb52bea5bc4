//! What is known of cells that lie on no board.

use std::sync::Arc;

use minegrid::solver;
use pyo3::prelude::*;

use crate::argument::{Argument, Object};
use crate::error::{Error, Result};
use crate::options::{self, Keywords};
use crate::output;

#[pyclass]
pub struct Constraints {
    pub sets: Arc<solver::Constraints>,
    cells: usize,
    /// The count of the sets, and of the cells in each.
    items: u64,
}

impl Constraints {
    /// The size in which the solver's work is linear.
    pub fn work(&self) -> u64 {
        self.cells as u64 + self.items
    }
}

#[pymethods]
impl Constraints {
    #[new]
    fn new(cells: &Object<'_>, known: &Keywords<'_>) -> Result<Self> {
        let cells = Argument::new("cell_count", cells).integer()?;
        let unknown = || Error::argument("constraints need total= or probability=");
        let sets = solver::Constraints::new(cells, options::mines(known)?.ok_or_else(unknown)?)?;
        Ok(Self { sets: sets.into(), cells, items: 0 })
    }

    /// Gives the index of the new set, and its cells as plain integers.
    fn add(&mut self, cells: &Object<'_>, mines: &Object<'_>) -> Result<(usize, Vec<usize>)> {
        let cells = Argument::new("cells", cells).list("a list of cells", |it| it.integer())?;
        let mines = Argument::new("mines", mines).integer()?;
        // An interrupted call may still be reading the sets, and then they are copied.
        if Arc::strong_count(&self.sets) > 1 {
            output::check_bytes(8 * self.items)?;
        }
        let index = Arc::make_mut(&mut self.sets).add(cells.iter().copied(), mines)?;
        self.items += 1 + cells.len() as u64;
        Ok((index, cells))
    }
}
