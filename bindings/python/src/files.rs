//! Layouts: their files and their measures.

use std::fmt::Display;
use std::str::FromStr;

use minegrid::format::{self, Board, Format};
use minegrid::{MineLayout, Topology};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyList;

use crate::argument::{Argument, Object};
use crate::error::{Error, Result};
use crate::options::{self, Keywords};
use crate::output::{self, File, Text};
use crate::pace::Pace;
use crate::records::{self, Pair};

#[pyfunction]
pub fn read_boards<'py>(
    file: PyBackedBytes,
    options: &Keywords<'py>,
) -> Result<Bound<'py, PyList>> {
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
pub fn detect_format(py: Python<'_>, file: PyBackedBytes) -> Result<String> {
    Pace::of_file(&file).run(py, move || Ok(format::Reader::new().detect(&file)?.to_string()))
}

/// The format that the caller asked for, or `None` if there is none of that name.
pub struct FormatName<F>(Option<F>);

impl<F: FromStr + Display + Copy> FormatName<F> {
    pub fn new(name: &Object<'_>) -> Result<Self> {
        Ok(Self(Argument::new("format", name).text()?.parse().ok()))
    }

    /// Writes a file. The error for an unknown name lists those of `all` formats that would work.
    pub fn write(self, all: &[F], write: impl Fn(F) -> Result<Vec<u8>>) -> Result<File> {
        if let Some(format) = self.0 {
            return write(format).map(File);
        }
        let names: Vec<_> = all.iter().filter(|&&it| write(it).is_ok()).map(F::to_string).collect();
        let message = match names.split_last() {
            None => "there is none of this name, and no other could hold this".into(),
            Some((only, [])) => format!("expected {only}"),
            Some((last, others)) => format!("expected {} or {last}", others.join(", ")),
        };
        Err(Error::argument(message).about("format"))
    }
}

/// A layout and its first click, if it has one.
type Given<'py> = (Object<'py>, Option<Object<'py>>);

fn board((layout, start): &Given<'_>) -> Result<Board> {
    layout.py().check_signals()?;
    let mut board = Board::from(Argument::new("layout", layout).layout()?);
    board.start = start.as_ref().map(|it| Argument::new("start", it).pos()).transpose()?;
    Ok(board)
}

#[pyfunction]
pub fn write_boards(boards: Vec<Given<'_>>, format: &Object<'_>) -> Result<File> {
    let (py, format) = (format.py(), FormatName::new(format)?);
    let boards = boards.iter().map(board).collect::<Result<Vec<_>>>()?;
    let pace = Pace::linear(boards.iter().map(|board| board.layout.size().area()).sum());
    let write = move |format| Ok(format::write_boards(&boards, format)?);
    pace.run(py, move || format.write(Format::ALL, write))
}

#[pyfunction]
pub fn spoiler_messages<'py>(py: Python<'py>, given: Given<'_>) -> Result<Bound<'py, PyList>> {
    let board = board(&given)?;
    let pace = Pace::of_board(board.layout.size());
    let messages = pace.run(py, move || Ok(format::write_spoiler_messages(&board)?))?;
    Ok(output::list(py, messages.into_iter().map(|it| Ok(Text(File(it.into_bytes())))))?)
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
        let shape = output::copy_shape(layout.shape())?.with_topology(topology)?;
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
