//! Recorded games, and the mouse that makes them. Times cross as seconds.

use std::time::Duration;

use minegrid::Cell;
use minegrid::replay::{Event, Mouse, Replay};
use wasm_bindgen::prelude::*;

use crate::board::Board;
use crate::error::Result;
use crate::options::{Options, properties};
use crate::records;
use crate::solver::Adviser;
use crate::values::{Array, list, object, or_null, text, word};

properties!(GivenEvent { time: f64, input: String, x: i32, y: i32 });

impl GivenEvent {
    fn to_event(&self) -> Result<Event> {
        Ok(Event::new(duration(self.time()), word("input", &self.input())?, self.x(), self.y()))
    }
}

fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

#[wasm_bindgen]
pub struct Pointer(Mouse);

#[wasm_bindgen]
impl Pointer {
    pub fn build(cell_size: Option<u16>, question_marks: bool, left_chords: bool) -> Self {
        let mouse = Mouse::new().with_question_marks(question_marks).with_left_chords(left_chords);
        Self(cell_size.map_or(mouse, |pixels| mouse.with_cell_size(pixels)))
    }

    pub fn cell_size(&self) -> u16 {
        self.0.cell_size()
    }

    pub fn clicks(&self) -> f64 {
        self.0.clicks() as f64
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Move['action'] | undefined")]
    pub fn choose(
        &mut self,
        input: &str,
        cell: i8,
        has_open_cells: bool,
    ) -> Result<Option<String>> {
        let action = self.0.choose(word("input", input)?, Cell::from_code(cell), has_open_cells);
        Ok(action.map(|action| action.to_string()))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Click | null")]
    pub fn feed(&mut self, board: &mut Board, event: &GivenEvent) -> Result<JsValue> {
        let click = self.0.feed(board.game_mut()?, event.to_event()?)?;
        Ok(or_null(click.map(|(made, outcome)| {
            object! { move: records::made(made), outcome: records::outcome(outcome) }
        })))
    }
}

#[wasm_bindgen]
pub struct Recording(Replay);

#[wasm_bindgen]
impl Recording {
    pub fn read(file: &[u8], limits: &Options) -> Result<Self> {
        Ok(Self(limits.to_reader()?.read_replay(file)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Recording[]")]
    pub fn read_all(file: &[u8], limits: &Options) -> Result<JsValue> {
        list(limits.to_reader()?.read_replays(file)?.into_iter().map(|it| Self(it).into()))
    }

    pub fn record(
        board: &Board,
        pointer: &Pointer,
        events: &Array,
        details: &Options,
    ) -> Result<Self> {
        let events = events.read(GivenEvent::to_event)?;
        let mut replay = Replay::record(board.game()?, &pointer.0, events)?;
        if let Some(name) = details.player() {
            replay.set_player(name);
        }
        let [start, end] = [details.startDate(), details.endDate()].map(Option::unwrap_or_default);
        replay.set_dates(&start, &end);
        Ok(Self(replay))
    }

    pub fn write(&self, format: &str) -> Result<Vec<u8>> {
        Ok(self.0.write(word("format", format)?)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Types.ReplayFormat | undefined")]
    pub fn format(&self) -> Option<String> {
        self.0.format().map(|format| format.to_string())
    }

    pub fn layout(&self) -> Result<String> {
        text(self.0.layout())
    }

    pub fn mouse(&self) -> Pointer {
        Pointer(self.0.mouse())
    }

    pub fn cell_size(&self) -> u16 {
        self.0.mouse().cell_size()
    }

    pub fn player(&self) -> Vec<u8> {
        self.0.player().into()
    }

    pub fn program(&self) -> String {
        self.0.program().into()
    }

    pub fn date(&self) -> Option<String> {
        self.0.date().map(Into::into)
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Preset | undefined")]
    pub fn level(&self) -> Option<String> {
        self.0.level().map(|level| level.to_string())
    }

    #[wasm_bindgen(unchecked_return_type = "Types.ReplayMode")]
    pub fn mode(&self) -> String {
        self.0.mode().to_string()
    }

    pub fn is_protected(&self) -> bool {
        self.0.is_protected()
    }

    #[wasm_bindgen(unchecked_return_type = "Types.ReplayEvent[]")]
    pub fn events(&self) -> Result<JsValue> {
        list(self.0.events().iter().map(records::event))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Stats")]
    pub fn stats(&self) -> Result<JsValue> {
        Ok(records::stats(&self.0.stats()?))
    }

    pub fn game_at(&self, seconds: f64) -> Result<Board> {
        Ok(self.0.game_at(duration(seconds))?.into())
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Review")]
    pub fn review(&self, adviser: &mut Adviser) -> Result<JsValue> {
        records::review(&self.0.review(&mut adviser.0)?)
    }
}
