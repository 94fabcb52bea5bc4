//! The calls of a game on a graph.

use std::sync::Arc;

use minegrid::graph::Game;
use minegrid::{Cell, Outcome, RevealError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyList;

use crate::argument::{self, Argument, Object};
use crate::error::Result;
use crate::graph::Graph;
use crate::options::{self, Keywords};
use crate::output::{self, Buffer, File};
use crate::pace::Pace;
use crate::records;

/// The game is shared with any long call that reads it.
#[pyclass]
pub struct GraphGame(pub Arc<Game>);

type Act = fn(&mut Game, usize) -> std::result::Result<Outcome, RevealError>;

/// A cell of a graph can show a number up to 255, which `Cell::code` would cut down.
fn code(cell: Cell) -> i16 {
    if let Cell::Open(number) = cell { number.into() } else { cell.code().into() }
}

/// The game, for changing. It is copied first if another call is still reading it.
fn own(game: &mut Arc<Game>) -> Result<&mut Game> {
    if Arc::strong_count(game) > 1 {
        *game = game.try_clone()?.into();
    }
    Ok(Arc::make_mut(game))
}

/// The pace of work on all of a graph. A cell has 26 links in a box, and seldom more.
fn pace(cells: usize) -> Pace {
    Pace::linear(26 * cells as u64)
}

impl GraphGame {
    pub fn cell_count(&self) -> usize {
        self.0.graph().cell_count()
    }

    fn has_mines(&self) -> bool {
        self.0.is_mine(0).is_some()
    }

    /// Makes a move. A long one is made on a copy, so that Ctrl-C leaves the game as it was.
    fn make<'py>(&mut self, cell: &Object<'py>, pace: Pace, act: Act) -> Result<Object<'py>> {
        let (py, cell) = (cell.py(), argument::cell(cell, self.cell_count())?);
        let outcome = match pace {
            Pace::Quick => act(own(&mut self.0)?, cell)?,
            Pace::Bounded => py.detach(|| -> Result<_> { Ok(act(own(&mut self.0)?, cell)?) })?,
            Pace::Long => {
                let mut game = Arc::clone(&self.0);
                let (outcome, game) =
                    pace.run(py, move || Ok((act(own(&mut game)?, cell)?, game)))?;
                self.0 = game;
                outcome
            }
        };
        Ok(records::outcome(py, outcome)?)
    }

    fn flood_pace(&self) -> Pace {
        pace(self.cell_count()).min(Pace::Bounded)
    }

    fn read<T: Send + 'static>(&self, py: Python<'_>, work: fn(&Game) -> Result<T>) -> Result<T> {
        let game = Arc::clone(&self.0);
        pace(self.cell_count()).run(py, move || work(&game))
    }

    fn array<'py, T: bytemuck::Pod>(
        &self,
        py: Python<'py>,
        value: impl Fn(usize) -> T,
    ) -> PyResult<Buffer<'py>> {
        output::array(py, self.cell_count() as u64, |values| {
            values.iter_mut().enumerate().for_each(|(cell, to)| *to = value(cell));
            Ok(())
        })
    }
}

#[pymethods]
impl GraphGame {
    #[new]
    fn new(graph: &Graph, keywords: &Keywords<'_>) -> Result<Self> {
        let given = |name| Argument::keyword(name, keywords);
        let mut builder = Game::builder(graph.0.clone());
        if let Some(mines) = options::mines(keywords)? {
            builder = builder.mines(mines);
        }
        if let Some(it) = given("first_reveal")? {
            builder = builder.first_reveal(it.parsed()?);
        }
        if let Some(it) = given("no_guess")? {
            builder = builder.no_guess(it.switch()?);
        }
        if let Some(it) = given("seed")? {
            builder = builder.seed(it.integer()?);
        }
        pace(graph.0.cell_count()).run(keywords.py(), move || Ok(Self(builder.build()?.into())))
    }

    /// `mines` has a byte for each cell.
    #[staticmethod]
    fn from_mines(py: Python<'_>, graph: &Graph, mines: PyBackedBytes) -> Result<Self> {
        let graph = graph.0.clone();
        pace(graph.cell_count()).run(py, move || {
            let cells = (0..mines.len()).filter(|&cell| mines[cell] != 0);
            Ok(Self(Game::from_mines(graph, cells)?.into()))
        })
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, file: PyBackedBytes) -> Result<Self> {
        Pace::linear(file.len() as u64).run(py, move || Ok(Self(Game::from_bytes(&file)?.into())))
    }

    fn to_bytes(&self, py: Python<'_>) -> Result<File> {
        self.read(py, |game| Ok(File(game.try_to_bytes()?)))
    }

    fn copy(&self, py: Python<'_>) -> Result<Self> {
        self.read(py, |game| Ok(Self(game.try_clone()?.into())))
    }

    fn reveal<'py>(&mut self, cell: &Object<'py>) -> Result<Object<'py>> {
        // The first reveal may search for a board that needs no guess.
        let pace = match self.cell_count() {
            _ if self.has_mines() => self.flood_pace(),
            ..=4096 => Pace::Bounded,
            _ => Pace::Long,
        };
        self.make(cell, pace, Game::reveal)
    }

    fn chord<'py>(&mut self, cell: &Object<'py>) -> Result<Object<'py>> {
        self.make(cell, self.flood_pace(), Game::chord)
    }

    fn toggle_flag<'py>(&mut self, cell: &Object<'py>) -> Result<Object<'py>> {
        self.make(cell, Pace::Quick, Game::toggle_flag)
    }

    fn undo(&mut self) -> Result<bool> {
        own(&mut self.0).map(Game::undo)
    }

    fn restart(&mut self) -> Result<()> {
        own(&mut self.0).map(Game::restart)
    }

    fn changes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        output::list(py, self.0.changes().map(|(cell, shown)| Ok((cell, code(shown)))))
    }

    fn cell(&self, cell: &Object<'_>) -> Result<Option<i16>> {
        Ok(self.0.cell(argument::cell(cell, self.cell_count())?).map(code))
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Buffer<'py>> {
        self.array(py, |cell| self.0.cell(cell).map_or(0, code))
    }

    fn mine_array<'py>(&self, py: Python<'py>) -> PyResult<Option<Buffer<'py>>> {
        let is_mine = |cell| u8::from(self.0.is_mine(cell) == Some(true));
        self.has_mines().then(|| self.array(py, is_mine)).transpose()
    }

    fn graph(&self) -> Graph {
        Graph(self.0.graph().clone())
    }

    fn status(&self) -> String {
        self.0.status().to_string()
    }

    fn open_count(&self) -> u64 {
        self.0.open_count()
    }

    fn mines_left(&self) -> Option<i64> {
        self.0.mines_left()
    }

    fn seed(&self) -> Option<u64> {
        self.0.seed()
    }
}
