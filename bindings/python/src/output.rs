//! Results whose size grows with the board. A lack of memory for one is a `MemoryError`.

use std::fmt::Display;
use std::io::{self, Write};

use bytemuck::Pod;
use minegrid::{MineLayout, Shape, Size};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyList, PyString};

use crate::error::Result;
use crate::pace::Pace;

/// Memory that NumPy takes over as it is.
pub type Buffer<'py> = Bound<'py, PyByteArray>;

/// So many values, as `fill` writes them.
pub fn array<T: Pod>(
    py: Python<'_>,
    count: u64,
    fill: impl FnOnce(&mut [T]) -> Result<()>,
) -> PyResult<Buffer<'_>> {
    let bytes = isize::try_from(count.saturating_mul(size_of::<T>() as u64));
    let bytes = bytes.map_err(|_| PyMemoryError::new_err("the array is too large"))?;
    PyByteArray::new_with(py, bytes as usize, |bytes| {
        // Python aligns what it allocates for any number, but allocates nothing for no bytes.
        Ok(fill(if bytes.is_empty() { &mut [] } else { bytemuck::cast_slice_mut(bytes) })?)
    })
}

/// A value for each position of a board. A large one is filled without the GIL.
pub fn buffer<T: Pod + Send>(
    py: Python<'_>,
    size: Size,
    fill: impl FnOnce(&mut [T]) -> Result<()> + Send,
) -> PyResult<Buffer<'_>> {
    array(py, size.area(), |values| match Pace::of_board(size) {
        Pace::Quick => fill(values),
        _ => py.detach(|| fill(values)),
    })
}

/// Whether each position of a layout holds a mine.
pub fn mines<'py>(py: Python<'py>, layout: &MineLayout) -> PyResult<Buffer<'py>> {
    buffer(py, layout.size(), |mines| {
        mark_mines(layout, mines);
        Ok(())
    })
}

/// Writes a 1 for each mine into an array of zeros.
pub fn mark_mines(layout: &MineLayout, mines: &mut [u8]) {
    let cols = layout.size().cols;
    layout.mine_positions().for_each(|pos| mines[pos.row as usize * cols + pos.col as usize] = 1);
}

/// Checks that two planes of a board could be had. It goes before a call of the library that needs
/// no more, and has no `Result`, since that call would end the interpreter.
pub fn check_room(size: Size) -> Result<()> {
    check_bytes(size.area() / 2 + size.rows.max(size.cols) as u64)
}

/// Checks that so many bytes could be had.
pub fn check_bytes(bytes: u64) -> Result<()> {
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(bytes.try_into().unwrap_or(usize::MAX)).map_err(io::Error::from)?;
    // The compiler may drop an allocation that nothing uses.
    std::hint::black_box(room);
    Ok(())
}

pub fn copy_shape(shape: &Shape) -> Result<Shape> {
    check_room(shape.size()).map(|()| shape.clone())
}

/// A list of `items`, which Ctrl-C can interrupt.
pub fn list<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    items: impl IntoIterator<Item = PyResult<T>>,
) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::empty(py);
    for (index, item) in items.into_iter().enumerate() {
        list.append(item?)?;
        if index % 4096 == 4095 {
            py.check_signals()?;
        }
    }
    Ok(list)
}

/// A file in memory, for which a lack of memory is an error.
#[derive(Default)]
pub struct File(pub Vec<u8>);

/// A file of UTF-8, which Python gets as a string.
pub struct Text(pub File);

// PyO3's own conversions of a vector and of a string panic if Python lacks the memory.
impl<'py> IntoPyObject<'py> for File {
    type Target = PyBytes;
    type Output = Bound<'py, PyBytes>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyBytes::new_with(py, self.0.len(), |bytes| {
            bytes.copy_from_slice(&self.0);
            Ok(())
        })
    }
}

impl<'py> IntoPyObject<'py> for Text {
    type Target = PyString;
    type Output = Bound<'py, PyString>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyString::from_bytes(py, &self.0.0)
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn text(value: &impl Display) -> Result<Text> {
    let mut file = File::default();
    write!(file, "{value}")?;
    Ok(Text(file))
}
