//! The engine's side of a game and of a snapshot, and what can be asked of either.
//!
//! Each is shared with any long call that reads it. An interrupted call may still be running, so
//! a change then goes to a copy.

use std::sync::Arc;

use minegrid::format::{self, Format};
use minegrid::{Minefield, Mines, Size, Snapshot, View};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::argument::{self, Object};
use crate::error::Result;
use crate::files::FormatName;
use crate::output::{self, Buffer, File, Text};
use crate::pace::Pace;
use crate::records::Pair;
use crate::stored;

/// What an array of cells holds for a hole.
const HOLE: i8 = -7;

#[pyclass]
pub struct Game {
    pub game: Arc<Minefield>,
    /// The pace of the reveal that places the mines.
    pub placing_pace: Pace,
}

impl From<Minefield> for Game {
    fn from(game: Minefield) -> Self {
        // A game does not tell whether it has a range of 3BV, so the worse case is assumed.
        let placing_pace = Pace::of_placing(game.size(), game.is_no_guess(), true);
        Self { game: Arc::new(game), placing_pace }
    }
}

#[pyclass]
pub struct Position(pub Arc<Snapshot>);

impl From<Snapshot> for Position {
    fn from(snapshot: Snapshot) -> Self {
        Self(Arc::new(snapshot))
    }
}

pub enum Seen {
    Game(Arc<Minefield>),
    Position(Arc<Snapshot>),
}

impl FromPyObject<'_, '_> for Seen {
    type Error = PyErr;

    fn extract(board: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(match board.cast::<Game>() {
            Ok(game) => Self::Game(Arc::clone(&game.try_borrow()?.game)),
            Err(_) => Self::Position(Arc::clone(&board.cast::<Position>()?.try_borrow()?.0)),
        })
    }
}

impl Seen {
    pub fn view(&self) -> View<'_> {
        match self {
            Self::Game(game) => game.view(),
            Self::Position(position) => position.view(),
        }
    }

    /// Does work that is linear in the cells.
    fn read<T: Send + 'static>(
        self,
        py: Python<'_>,
        work: impl FnOnce(View<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        Pace::of_board(self.view().size()).run(py, move || work(self.view()))
    }
}

pub fn codes<'py>(py: Python<'py>, view: View<'_>) -> PyResult<Buffer<'py>> {
    output::buffer(py, view.size(), |codes| Ok(view.read_codes(codes)?))
}

#[pymodule]
pub mod view {
    use super::*;

    #[pyfunction]
    fn size(seen: Seen) -> (usize, usize) {
        let Size { rows, cols } = seen.view().size();
        (rows, cols)
    }

    #[pyfunction]
    fn topology(seen: Seen) -> String {
        seen.view().shape().topology().to_string()
    }

    #[pyfunction]
    fn status(seen: Seen) -> String {
        seen.view().status().to_string()
    }

    #[pyfunction]
    fn mines(seen: Seen) -> Option<u64> {
        if let Mines::Count(count) = seen.view().mines() { Some(count) } else { None }
    }

    #[pyfunction]
    fn probability(seen: Seen) -> Option<f64> {
        if let Mines::Probability(it) = seen.view().mines() { Some(it) } else { None }
    }

    #[pyfunction]
    fn mines_left(seen: Seen) -> Option<i64> {
        seen.view().mines_left()
    }

    #[pyfunction]
    fn lives(seen: Seen) -> u32 {
        seen.view().lives()
    }

    #[pyfunction]
    fn lives_left(seen: Seen) -> u32 {
        seen.view().lives_left()
    }

    #[pyfunction]
    fn open_count(seen: Seen) -> u64 {
        seen.view().open_count()
    }

    #[pyfunction]
    fn flag_count(seen: Seen) -> u64 {
        seen.view().flag_count()
    }

    #[pyfunction]
    fn protection(seen: Seen) -> String {
        seen.view().protection().to_string()
    }

    #[pyfunction]
    fn safe_start(seen: Seen) -> Option<Pair> {
        seen.view().safe_start().map(Pair::from)
    }

    #[pyfunction]
    fn promised_safe(py: Python<'_>, seen: Seen) -> PyResult<Bound<'_, PyList>> {
        output::list(py, seen.view().promised_safe().map(|pos| Ok(Pair::from(pos))))
    }

    #[pyfunction]
    fn cell(seen: Seen, row: &Object<'_>, col: &Object<'_>) -> Result<i8> {
        let (view, pos) = (seen.view(), argument::pos(row, col)?);
        match view.cell(pos) {
            Some(cell) => Ok(cell.code()),
            // Only a position off the board has no list of neighbours.
            None => Ok(view.size().neighbours(pos).map(|_| HOLE)?),
        }
    }

    #[pyfunction]
    fn cells(py: Python<'_>, seen: Seen) -> PyResult<Buffer<'_>> {
        codes(py, seen.view())
    }

    #[pyfunction]
    fn countdown(py: Python<'_>, seen: Seen) -> PyResult<Buffer<'_>> {
        let view = seen.view();
        output::buffer(py, view.size(), |numbers| Ok(view.read_countdown(numbers)?))
    }

    #[pyfunction]
    fn neighbours(seen: Seen, row: &Object<'_>, col: &Object<'_>) -> Result<Vec<Pair>> {
        Ok(seen.view().shape().neighbours(argument::pos(row, col)?)?.map(Pair::from).collect())
    }

    #[pyfunction]
    fn snapshot(py: Python<'_>, seen: Seen) -> Result<Position> {
        seen.read(py, |view| Ok(view.to_snapshot()?.into()))
    }

    #[pyfunction]
    fn text(py: Python<'_>, seen: Seen) -> Result<Text> {
        seen.read(py, |view| output::text(&view))
    }

    #[pyfunction]
    fn to_json(py: Python<'_>, seen: Seen) -> Result<Text> {
        seen.read(py, |view| stored::write(&view))
    }

    #[pyfunction]
    fn write(py: Python<'_>, seen: Seen, format: &Object<'_>) -> Result<File> {
        let format = FormatName::new(format)?;
        seen.read(py, move |view| {
            format.write(Format::ALL, |it| Ok(format::write_snapshot_as(view, it)?))
        })
    }
}
