//! The shared calls as a Python module. `python/minegrid` gives them their Python form.
//!
//! Every call that can take long releases the GIL.

mod batch;

use minegrid_bindings as shared;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

fn raise(py: Python<'_>, error: shared::Error) -> PyErr {
    if error.code == "out-of-memory" {
        return PyMemoryError::new_err(error.message);
    }
    let made = py
        .import("minegrid.errors")
        .and_then(|it| it.call_method1(error.class, (error.message, error.code)));
    made.map_or_else(|failure| failure, PyErr::from_value)
}

fn run<T: Send>(py: Python<'_>, work: impl FnOnce() -> shared::Result<T> + Send) -> PyResult<T> {
    py.detach(work).map_err(|error| raise(py, error))
}

/// Memory that NumPy takes over as it is.
type Buffer<'py> = Bound<'py, PyByteArray>;

fn buffer<'py, T: Copy, const N: usize>(
    py: Python<'py>,
    values: &[T],
    bytes: impl Fn(T) -> [u8; N],
) -> PyResult<Buffer<'py>> {
    PyByteArray::new_with(py, values.len() * N, |buffer| {
        buffer.as_chunks_mut().0.iter_mut().zip(values).for_each(|(to, &value)| *to = bytes(value));
        Ok(())
    })
}

#[pyclass]
struct Board(shared::Board);

#[pymethods]
impl Board {
    #[new]
    fn new(py: Python<'_>, options: &str, fresh_seed: u64) -> PyResult<Self> {
        run(py, || shared::Board::new(options, fresh_seed).map(Self))
    }

    #[staticmethod]
    fn read(py: Python<'_>, kind: &str, file: &[u8], options: &str) -> PyResult<Self> {
        run(py, || shared::Board::read(kind, file, options).map(Self))
    }

    fn write(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        run(py, || self.0.write())
    }

    fn copy(&self, py: Python<'_>) -> Self {
        py.detach(|| Self(self.0.clone()))
    }

    fn snapshot(&self, py: Python<'_>) -> PyResult<Self> {
        run(py, || self.0.snapshot().map(Self))
    }

    fn shape(&self) -> (usize, usize) {
        (self.0.view().size().rows, self.0.view().size().cols)
    }

    fn cells<'py>(&self, py: Python<'py>, shows_mines: bool) -> PyResult<Buffer<'py>> {
        buffer(py, &run(py, || self.0.cells(shows_mines))?, i8::to_ne_bytes)
    }

    fn call(&mut self, py: Python<'_>, name: &str, arguments: &str) -> PyResult<String> {
        run(py, || self.0.call(name, arguments))
    }
}

#[pyclass]
struct Adviser(shared::Adviser);

#[pymethods]
impl Adviser {
    #[new]
    fn new(py: Python<'_>, arguments: &str) -> PyResult<Self> {
        run(py, || shared::Adviser::new(arguments).map(Self))
    }

    fn probabilities<'py>(
        &mut self,
        py: Python<'py>,
        board: &Board,
        arguments: &str,
    ) -> PyResult<Buffer<'py>> {
        buffer(py, &run(py, || self.0.probabilities(&board.0, arguments))?, f64::to_ne_bytes)
    }

    fn call(
        &mut self,
        py: Python<'_>,
        board: &Board,
        name: &str,
        arguments: &str,
    ) -> PyResult<String> {
        run(py, || self.0.call(&board.0, name, arguments))
    }
}

#[pyclass(frozen)]
struct Recording(shared::Recording);

#[pymethods]
impl Recording {
    #[new]
    fn new(py: Python<'_>, file: &[u8], options: &str) -> PyResult<Self> {
        run(py, || shared::Recording::read(file, options).map(Self))
    }

    fn write(&self, py: Python<'_>, format: &str) -> PyResult<Vec<u8>> {
        run(py, || self.0.write(format))
    }

    fn player(&self) -> Vec<u8> {
        self.0.player()
    }

    fn game_at(&self, py: Python<'_>, arguments: &str) -> PyResult<Board> {
        run(py, || self.0.game_at(arguments).map(Board))
    }

    fn review(&self, py: Python<'_>, adviser: &mut Adviser) -> PyResult<String> {
        run(py, || self.0.review(&mut adviser.0))
    }

    fn call(&self, py: Python<'_>, name: &str) -> PyResult<String> {
        run(py, || self.0.call(name))
    }
}

#[pyfunction]
fn read_boards(py: Python<'_>, file: &[u8], options: &str) -> PyResult<String> {
    run(py, || shared::read_boards(file, options))
}

#[pyfunction]
fn write_board(py: Python<'_>, layout: &str, format: &str) -> PyResult<Vec<u8>> {
    run(py, || shared::write_board(layout, format))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::batch::Batch;
    #[pymodule_export]
    use super::{Adviser, Board, Recording, read_boards, write_board};
}
