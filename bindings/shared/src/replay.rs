//! Recorded games. Times cross as seconds.

use std::time::Duration;

use minegrid::replay::{Button, Event, Input, Replay, Verdict};
use serde_json::{Value, json};

use crate::{Adviser, Board, Error, Result, options, parse, records};

pub struct Recording(Replay);

impl Recording {
    pub fn read(file: &[u8], options: &str) -> Result<Self> {
        Ok(Self(options::reader(options)?.read_replay(file)?))
    }

    pub fn write(&self, format: &str) -> Result<Vec<u8>> {
        Ok(self.0.write(format.parse()?)?)
    }

    pub fn player(&self) -> Vec<u8> {
        self.0.player().into()
    }

    /// With no time, the game at its end.
    pub fn game_at(&self, arguments: &str) -> Result<Board> {
        let time = parse::<(Option<f64>,)>(arguments)?.0.map(Duration::try_from_secs_f64);
        Ok(self.0.game_at(time.transpose()?.unwrap_or(Duration::MAX))?.into())
    }

    pub fn review(&self, adviser: &mut Adviser) -> Result<String> {
        Ok(verdicts(self.0.review(&mut adviser.0)?).to_string())
    }

    pub fn call(&self, name: &str) -> Result<String> {
        let answer: Value = match name {
            "format" => self.0.format().map(|format| format.to_string()).into(),
            "layout" => self.0.layout().to_string().into(),
            "cell_size" => self.0.mouse().cell_size().into(),
            "events" => self.0.events().iter().map(event).collect(),
            "stats" => self.stats()?,
            _ => return Err(Error::no_call(name)),
        };
        Ok(answer.to_string())
    }

    fn stats(&self) -> Result<Value> {
        let it = self.0.stats()?;
        Ok(json!({
            "status": it.status().to_string(),
            "time": it.time().as_secs_f64(),
            "three_bv": it.three_bv(),
            "solved_three_bv": it.solved_three_bv(),
            "left_clicks": it.left_clicks(),
            "right_clicks": it.right_clicks(),
            "chords": it.chords(),
            "effective_clicks": it.effective_clicks(),
            "flags": it.flags(),
            "path": it.path(),
            "three_bv_per_second": it.three_bv_per_second(),
            "ioe": it.ioe(),
            "correctness": it.correctness(),
            "throughput": it.throughput(),
            "rqp": it.rqp(),
            "stnb": it.stnb(),
        }))
    }
}

fn event(event: &Event) -> Value {
    let input = match event.input {
        Input::Press(Button::Left) => "left-press",
        Input::Press(Button::Right) => "right-press",
        Input::Press(Button::Middle) => "middle-press",
        Input::Release(Button::Left) => "left-release",
        Input::Release(Button::Right) => "right-release",
        Input::Release(Button::Middle) => "middle-release",
        Input::ShiftPress => "shift-press",
        Input::PressBoth => "both-press",
        Input::RightClick => "right-click",
        Input::ToggleQuestionMarks => "toggle-question-marks",
        _ => "move",
    };
    json!({ "time": event.time.as_secs_f64(), "input": input, "x": event.x, "y": event.y })
}

pub(crate) fn verdicts(verdicts: Vec<Verdict>) -> Value {
    let verdict = |it: Verdict| {
        json!({
            "move": records::made(it.made),
            "time": it.time.map(|time| time.as_secs_f64()),
            "judgement": it.judgement.to_string(),
            "risk": it.risk,
            "best": records::suggestion(it.best),
        })
    };
    verdicts.into_iter().map(verdict).collect()
}
