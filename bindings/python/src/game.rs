//! The calls of a game.

use std::sync::Arc;

use minegrid::{Action, Guesses, Minefield, Move, RevealError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyList;

use crate::argument::{self, Argument, Object};
use crate::error::Result;
use crate::options::{self, GameOptions, Keywords};
use crate::output::{self, Buffer, File, Text};
use crate::pace::Pace;
use crate::records::{self, Pair};
use crate::seen::{self, Game};
use crate::stored;

/// The pace of a move that may open cells.
#[inline]
pub fn opening_pace(game: &Minefield, placing_pace: Pace) -> Pace {
    if game.layout().is_none() {
        placing_pace
    } else if game.guesses() != Guesses::Classic || game.size().area() > 1 << 20 {
        Pace::Bounded
    } else {
        Pace::Quick
    }
}

pub fn to_bytes(game: &Minefield) -> Result<File> {
    let mut file = File::default();
    game.write_to(&mut file)?;
    Ok(file)
}

/// The game, for changing. It is copied first if another call is still reading it.
#[inline]
fn own(game: &mut Arc<Minefield>) -> Result<&mut Minefield> {
    if Arc::strong_count(game) > 1 {
        *game = game.try_clone()?.into();
    }
    Ok(Arc::make_mut(game))
}

impl Game {
    #[inline]
    fn own(&mut self) -> Result<&mut Minefield> {
        own(&mut self.game)
    }

    #[inline]
    pub fn opening_pace(&self) -> Pace {
        opening_pace(&self.game, self.placing_pace)
    }

    /// Makes a move. A long one is made on a copy, so that Ctrl-C leaves the game as it was.
    #[inline]
    pub fn change<T: Send + 'static>(
        &mut self,
        py: Python<'_>,
        pace: Pace,
        act: impl FnOnce(&mut Minefield) -> std::result::Result<T, RevealError> + Send + 'static,
    ) -> Result<T> {
        match pace {
            Pace::Quick => Ok(act(self.own()?)?),
            Pace::Bounded => py.detach(|| Ok(act(self.own()?)?)),
            Pace::Long => {
                let mut game = Arc::clone(&self.game);
                let work = move || Ok((act(own(&mut game)?)?, game));
                let (result, game) = pace.run(py, work)?;
                self.game = game;
                Ok(result)
            }
        }
    }

    #[inline]
    fn make<'py>(&mut self, py: Python<'py>, made: Move) -> Result<Object<'py>> {
        let pace = match made.action {
            Action::Reveal | Action::Chord => self.opening_pace(),
            _ => Pace::Quick,
        };
        Ok(records::outcome(py, self.change(py, pace, move |game| game.play(made))?)?)
    }

    /// Does work that is linear in the cells.
    fn read<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Minefield) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let game = Arc::clone(&self.game);
        Pace::of_board(game.size()).run(py, move || work(&game))
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python<'_>, options: &Keywords<'_>) -> Result<Self> {
        let GameOptions { builder, building_pace, placing_pace, .. } = GameOptions::new(options)?;
        building_pace.run(py, move || Ok(Self { game: builder.build()?.into(), placing_pace }))
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, file: PyBackedBytes, limits: &Keywords<'_>) -> Result<Self> {
        let reader = options::reader(limits)?;
        Pace::of_file(&file).run(py, move || Ok(reader.read_game(&file)?.into()))
    }

    fn to_bytes(&self, py: Python<'_>) -> Result<File> {
        self.read(py, to_bytes)
    }

    fn copy(&self, py: Python<'_>) -> Result<Self> {
        Ok(Self { game: self.read(py, |game| Ok(game.try_clone()?.into()))?, ..*self })
    }

    fn reveal<'py>(&mut self, row: &Object<'py>, col: &Object<'py>) -> Result<Object<'py>> {
        let (py, pos) = (row.py(), argument::pos(row, col)?);
        let outcome = self.change(py, self.opening_pace(), move |game| game.reveal(pos))?;
        Ok(records::outcome(py, outcome)?)
    }

    fn chord<'py>(&mut self, row: &Object<'py>, col: &Object<'py>) -> Result<Object<'py>> {
        self.make(row.py(), Move::new(Action::Chord, argument::pos(row, col)?))
    }

    fn play<'py>(
        &mut self,
        action: &Object<'py>,
        row: &Object<'py>,
        col: &Object<'py>,
    ) -> Result<Object<'py>> {
        let action = Argument::new("action", action).parsed()?;
        self.make(row.py(), Move::new(action, argument::pos(row, col)?))
    }

    fn toggle_flag<'py>(&mut self, row: &Object<'py>, col: &Object<'py>) -> Result<Object<'py>> {
        let pos = argument::pos(row, col)?;
        Ok(records::outcome(row.py(), self.own()?.toggle_flag(pos)?)?)
    }

    fn set_flag<'py>(
        &mut self,
        row: &Object<'py>,
        col: &Object<'py>,
        on: &Object<'py>,
    ) -> Result<Object<'py>> {
        let (pos, on) = argument::pos_and_switch(row, col, "on", on)?;
        Ok(records::outcome(row.py(), self.own()?.set_flag(pos, on)?)?)
    }

    fn set_question<'py>(
        &mut self,
        row: &Object<'py>,
        col: &Object<'py>,
        on: &Object<'py>,
    ) -> Result<Object<'py>> {
        let (pos, on) = argument::pos_and_switch(row, col, "on", on)?;
        Ok(records::outcome(row.py(), self.own()?.set_question(pos, on)?)?)
    }

    fn set_mine<'py>(
        &mut self,
        row: &Object<'py>,
        col: &Object<'py>,
        is_mine: &Object<'py>,
    ) -> Result<Object<'py>> {
        let (pos, is_mine) = argument::pos_and_switch(row, col, "is_mine", is_mine)?;
        Ok(records::outcome(row.py(), self.own()?.set_mine(pos, is_mine)?)?)
    }

    fn undo(&mut self) -> Result<bool> {
        Ok(self.own()?.undo())
    }

    fn redo(&mut self) -> Result<bool> {
        Ok(self.own()?.redo())
    }

    fn restart(&mut self) -> Result<()> {
        self.own().map(Minefield::restart)
    }

    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        output::list(py, self.game.moves().map(|made| records::made(py, made)))
    }

    fn changes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        records::changes(py, self.game.changes().cells())
    }

    fn update(&self, py: Python<'_>) -> Result<Text> {
        let game = Arc::clone(&self.game);
        Pace::linear(game.changes().cell_count()).run(py, move || stored::write(&game.update()?))
    }

    fn final_cells<'py>(&self, py: Python<'py>) -> PyResult<Buffer<'py>> {
        seen::codes(py, self.game.final_view().unwrap_or(self.game.view()))
    }

    fn layout(&self, py: Python<'_>) -> Result<Option<Text>> {
        self.read(py, |game| game.layout().map(output::text).transpose())
    }

    fn mine_array<'py>(&self, py: Python<'py>) -> PyResult<Option<Buffer<'py>>> {
        self.game.layout().map(|layout| output::mines(py, layout)).transpose()
    }

    fn solved_three_bv(&self, py: Python<'_>) -> Result<u64> {
        self.read(py, |game| output::check_room(game.size()).map(|()| game.solved_three_bv()))
    }

    fn seed(&self) -> Option<u64> {
        self.game.seed()
    }

    fn undo_count(&self) -> usize {
        self.game.undo_count()
    }

    fn redo_count(&self) -> usize {
        self.game.redo_count()
    }

    fn start(&self) -> Option<Pair> {
        self.game.start().map(Pair::from)
    }

    fn guesses(&self) -> String {
        self.game.guesses().to_string()
    }

    fn no_guess(&self) -> bool {
        self.game.is_no_guess()
    }

    fn difficulty(&self) -> Option<String> {
        self.game.difficulty().map(|level| level.to_string())
    }
}
