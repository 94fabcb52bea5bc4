//! Layouts: their files and their measures.

use minegrid::format::{self, Board};
use minegrid::{MineLayout, Topology};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::argument::{Argument, Object};
use crate::error::Result;
use crate::options::{self, Keywords};
use crate::output;
use crate::pace::Pace;
use crate::records::{self, Pair};

#[pyfunction]
pub fn read_boards<'py>(file: Vec<u8>, options: &Keywords<'py>) -> Result<Bound<'py, PyList>> {
    let (py, reader) = (options.py(), options::reader(options)?);
    let boards = Pace::of_file(&file).run(py, move || {
        let fields = |Board { layout, start, .. }| {
            let text = output::text(&layout)?;
            output::check_room(layout.size())?;
            Ok((text, start.map(Pair::from), layout.three_bv()))
        };
        reader.read_boards(&file)?.into_iter().map(fields).collect::<Result<Vec<_>>>()
    })?;
    Ok(output::list(py, boards.into_iter().map(|fields| records::record(py, "Board", fields)))?)
}

#[pyfunction]
pub fn detect_format(py: Python<'_>, file: Vec<u8>) -> Result<String> {
    Pace::of_file(&file).run(py, move || Ok(format::Reader::new().detect(&file)?.to_string()))
}

/// Each of `boards` is a layout and its first click, if it has one.
#[pyfunction]
pub fn write_boards(
    boards: Vec<(Object<'_>, Option<Object<'_>>)>,
    format: &Object<'_>,
) -> Result<Vec<u8>> {
    let (py, format) = (format.py(), Argument::new("format", format).parsed()?);
    let board = |(layout, start): &(Object<'_>, Option<Object<'_>>)| {
        py.check_signals()?;
        let mut board = Board::from(Argument::new("layout", layout).layout()?);
        board.start = start.as_ref().map(|it| Argument::new("start", it).pos()).transpose()?;
        Ok(board)
    };
    let boards = boards.iter().map(board).collect::<Result<Vec<_>>>()?;
    let pace = Pace::linear(boards.iter().map(|board| board.layout.size().area()).sum());
    pace.run(py, move || Ok(format::write_boards(&boards, format)?))
}

/// Does work on a layout that may take far more than linear time, as ZiNi does.
fn study<T: Send + 'static>(
    layout: &Object<'_>,
    topology: Option<&Object<'_>>,
    work: impl FnOnce(MineLayout) -> Result<T> + Send + 'static,
) -> Result<T> {
    let (py, mut layout) = (layout.py(), Argument::new("layout", layout).layout()?);
    if let Some(topology) = topology {
        let topology: Topology = Argument::new("topology", topology).parsed()?;
        let shape = layout.shape().clone().with_topology(topology)?;
        layout = MineLayout::from_fn(shape, |pos| layout.is_mine(pos) == Some(true))?;
    }
    let pace = if layout.size().area() <= 1 << 16 { Pace::Bounded } else { Pace::Long };
    pace.run(py, move || work(layout))
}

#[pyfunction]
pub fn measure<'py>(layout: &Object<'py>, topology: Option<&Object<'_>>) -> Result<Object<'py>> {
    let fields = study(layout, topology, |it| {
        output::check_room(it.size())?;
        Ok((
            it.mine_count(),
            it.three_bv(),
            it.opening_count(),
            it.island_count(),
            it.greedy_zini()?,
        ))
    })?;
    Ok(records::record(layout.py(), "Measures", fields)?)
}

#[pyfunction]
pub fn zini_moves<'py>(
    layout: &Object<'py>,
    topology: Option<&Object<'_>>,
) -> Result<Bound<'py, PyList>> {
    let (py, moves) = (layout.py(), study(layout, topology, |it| Ok(it.greedy_zini_moves()?))?);
    Ok(output::list(py, moves.into_iter().map(|made| records::made(py, made)))?)
}
