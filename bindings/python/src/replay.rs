//! Recorded games, and the mouse that makes them. Times are seconds.

use std::sync::Arc;
use std::time::Duration;

use minegrid::replay::{self, Event, Input, Replay, ReplayFormat};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyList;

use crate::argument::{Argument, Object};
use crate::error::Result;
use crate::files::FormatName;
use crate::options::{self, Keywords};
use crate::output::{File, Text};
use crate::pace::Pace;
use crate::seen::Game;
use crate::solver::Adviser;
use crate::{output, records};

fn event(given: &Argument<'_, '_>) -> Result<Event> {
    let field = |name: &'static str| match given.value().getattr(name) {
        Ok(value) => Ok(Argument::new(name, &value)),
        Err(_) => Err(given.refuse("an Event")),
    };
    let (time, input) = (field("time")?.seconds()?, field("input")?.parsed()?);
    Ok(Event::new(time, input, field("x")?.integer()?, field("y")?.integer()?))
}

#[pyclass]
pub struct Mouse(replay::Mouse);

#[pymethods]
impl Mouse {
    #[new]
    fn new(
        cell_size: &Object<'_>,
        question_marks: &Object<'_>,
        left_chords: &Object<'_>,
    ) -> Result<Self> {
        let mouse = replay::Mouse::new()
            .with_cell_size(Argument::new("cell_size", cell_size).integer()?)
            .with_question_marks(Argument::new("question_marks", question_marks).switch()?)
            .with_left_chords(Argument::new("left_chords", left_chords).switch()?);
        Ok(Self(mouse))
    }

    fn copy(&self) -> Self {
        Self(self.0)
    }

    fn cell_size(&self) -> u16 {
        self.0.cell_size()
    }

    fn feed<'py>(
        &mut self,
        game: &mut Game,
        given: &Object<'py>,
    ) -> Result<Option<(Object<'py>, Object<'py>)>> {
        let (py, event, mut mouse) = (given.py(), event(&Argument::new("event", given))?, self.0);
        let pace = if event.input == Input::Move { Pace::Quick } else { game.opening_pace() };
        let (made, mouse) =
            game.change(py, pace, move |game| Ok((mouse.feed(game, event), mouse)))?;
        // A button that came up stays up, even if its move was refused.
        self.0 = mouse;
        let Some((made, outcome)) = made? else { return Ok(None) };
        Ok(Some((records::made(py, made)?, records::outcome(py, outcome)?)))
    }
}

#[pyclass(frozen)]
pub struct Recording(Arc<Replay>);

impl From<Replay> for Recording {
    fn from(replay: Replay) -> Self {
        Self(Arc::new(replay))
    }
}

impl Recording {
    /// Does work that is linear in the cells and the events.
    fn play<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Replay) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let replay = Arc::clone(&self.0);
        let pace = Pace::linear(replay.layout().size().area() + replay.events().len() as u64);
        pace.run(py, move || work(&replay))
    }
}

#[pymethods]
impl Recording {
    #[new]
    fn new(py: Python<'_>, file: PyBackedBytes, limits: &Keywords<'_>) -> Result<Self> {
        let reader = options::reader(limits)?;
        Pace::of_file(&file).run(py, move || Ok(reader.read_replay(&file)?.into()))
    }

    #[staticmethod]
    fn read_all(py: Python<'_>, file: PyBackedBytes, limits: &Keywords<'_>) -> Result<Vec<Self>> {
        let reader = options::reader(limits)?;
        let replays = Pace::of_file(&file).run(py, move || Ok(reader.read_replays(&file)?))?;
        Ok(replays.into_iter().map(Self::from).collect())
    }

    #[staticmethod]
    fn record(game: &Game, mouse: &Mouse, events: &Object<'_>, player: Vec<u8>) -> Result<Self> {
        let (py, game, mouse) = (events.py(), Arc::clone(&game.game), mouse.0);
        let events = Argument::new("events", events).list("a list of Event", Ok)?;
        let events = events.iter().map(event).collect::<Result<Vec<_>>>()?;
        Pace::linear(game.size().area() + events.len() as u64).run(py, move || {
            let mut replay = Replay::record(&game, &mouse, events)?;
            replay.set_player(player);
            Ok(replay.into())
        })
    }

    fn write(&self, format: &Object<'_>) -> Result<File> {
        let (py, format) = (format.py(), FormatName::new(format)?);
        self.play(py, move |replay| format.write(ReplayFormat::ALL, |it| Ok(replay.write(it)?)))
    }

    fn format(&self) -> Option<String> {
        self.0.format().map(|format| format.to_string())
    }

    fn layout(&self) -> Result<Text> {
        output::text(self.0.layout())
    }

    fn mouse(&self) -> Mouse {
        Mouse(self.0.mouse())
    }

    fn player(&self) -> &[u8] {
        self.0.player()
    }

    fn program(&self) -> &str {
        self.0.program()
    }

    fn date(&self) -> Option<&str> {
        self.0.date()
    }

    fn level(&self) -> Option<String> {
        self.0.level().map(|level| level.to_string())
    }

    fn mode(&self) -> String {
        self.0.mode().to_string()
    }

    fn is_protected(&self) -> bool {
        self.0.is_protected()
    }

    fn events<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        output::list(py, self.0.events().iter().map(|event| records::event(py, event)))
    }

    fn stats<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        Ok(records::stats(py, self.play(py, |replay| Ok(replay.stats()?))?)?)
    }

    fn game_at(&self, py: Python<'_>, seconds: Option<&Object<'_>>) -> Result<Game> {
        let time =
            seconds.map_or(Ok(Duration::MAX), |it| Argument::new("seconds", it).seconds())?;
        self.play(py, move |replay| Ok(replay.game_at(time)?.into()))
    }

    fn review<'py>(&self, py: Python<'py>, adviser: &mut Adviser) -> Result<Object<'py>> {
        let replay = Arc::clone(&self.0);
        let verdicts = adviser.lend(py, Pace::Long, move |solver| Ok(replay.review(solver)?))?;
        Ok(records::review(py, &verdicts)?)
    }
}
