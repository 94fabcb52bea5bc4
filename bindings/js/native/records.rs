//! The library's small values as the objects that `src/types.ts` describes.

use minegrid::replay::{Event, Stats, Summary, Verdict};
use minegrid::solver::{Hint, Need, Step, Suggestion};
use minegrid::{Cell, Move, Outcome, Pos, Status};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::values::{Object, list, object, or_null, try_list};

#[wasm_bindgen(raw_module = "../../src/records.js")]
extern "C" {
    #[wasm_bindgen(js_name = outcome)]
    fn new_outcome(opened: f64, hit: f64, changed: bool, status: u8, is_unjudged: bool) -> JsValue;

    #[wasm_bindgen(js_name = change)]
    fn new_change(row: f64, col: f64, cell: i8) -> JsValue;

    #[wasm_bindgen(js_name = graphChange)]
    pub fn graph_change(cell: usize, shows: i16) -> JsValue;

    #[wasm_bindgen(js_name = pos)]
    fn new_pos(row: f64, col: f64) -> JsValue;
}

/// Its index in `STATUSES` of `src/records.ts`.
pub fn status(status: Status) -> u8 {
    u8::from(status.is_over()) + u8::from(status == Status::Lost)
}

pub fn outcome(it: Outcome) -> JsValue {
    let (opened, hit) = (it.opened() as f64, it.mines_hit() as f64);
    new_outcome(opened, hit, it.changed(), status(it.status()), it.is_unjudged())
}

pub fn change((pos, cell): (Pos, Cell)) -> JsValue {
    new_change(pos.row as f64, pos.col as f64, cell.code())
}

pub fn pos(pos: Pos) -> JsValue {
    new_pos(pos.row as f64, pos.col as f64)
}

fn positions(all: &[Pos]) -> Result<JsValue> {
    list(all.iter().copied().map(pos))
}

pub fn made(it: Move) -> JsValue {
    object! { action: it.action.to_string(), row: it.pos.row as f64, col: it.pos.col as f64 }
}

pub fn suggestion(it: Suggestion) -> JsValue {
    object! {
        row: it.pos().row as f64,
        col: it.pos().col as f64,
        risk: it.risk(),
        isExact: it.is_exact(),
        isFlagged: it.is_flagged(),
        winChance: or_null(it.win_chance()),
    }
}

pub fn hint(it: Hint) -> Result<JsValue> {
    Ok(object! {
        row: it.pos().row as f64,
        col: it.pos().col as f64,
        isMine: it.is_mine(),
        isFlagged: it.is_flagged(),
        clues: positions(it.clues())?,
        usesTotal: it.uses_total(),
        text: it.to_string(),
    })
}

fn need(it: &Need) -> Result<JsValue> {
    Ok(object! {
        row: it.pos.row as f64,
        col: it.pos.col as f64,
        number: it.number,
        mines: it.mines,
        cells: positions(&it.cells)?,
    })
}

pub fn step(it: Step) -> Result<JsValue> {
    Ok(object! {
        level: it.level().to_string(),
        reason: it.reason().to_string(),
        clues: positions(it.clues())?,
        needs: try_list(&mut it.needs().iter().map(need))?,
        safe: positions(it.safe())?,
        mines: positions(it.mines())?,
        wrongFlags: positions(it.wrong_flags())?,
        usesTotal: it.uses_total(),
        minesLeft: or_null(it.mines_left().map(|count| count as f64)),
        text: it.to_string(),
    })
}

fn verdict(it: &Verdict) -> JsValue {
    object! {
        move: made(it.made),
        index: it.index,
        time: or_null(it.time.map(|time| time.as_secs_f64())),
        judgement: it.judgement.to_string(),
        risk: it.risk,
        survival: it.survival,
        best: suggestion(it.best),
    }
}

pub fn review(verdicts: &[Verdict]) -> Result<JsValue> {
    let it = Summary::of(verdicts);
    let summary = object! {
        forcedGuesses: it.forced_guesses,
        needlessGuesses: it.needless_guesses,
        luck: it.luck,
        text: it.to_string(),
    };
    let review: Object = list(verdicts.iter().map(verdict))?.unchecked_into();
    review.set("summary", summary);
    Ok(review.into())
}

pub fn event(it: &Event) -> JsValue {
    object! { time: it.time.as_secs_f64(), input: it.input.to_string(), x: it.x, y: it.y }
}

pub fn stats(it: &Stats) -> JsValue {
    object! {
        status: it.status().to_string(),
        start: it.start().as_secs_f64(),
        time: it.time().as_secs_f64(),
        threeBv: it.three_bv() as f64,
        solvedThreeBv: it.solved_three_bv() as f64,
        leftClicks: it.left_clicks() as f64,
        rightClicks: it.right_clicks() as f64,
        chords: it.chords() as f64,
        clicks: it.clicks() as f64,
        effectiveClicks: it.effective_clicks() as f64,
        flags: it.flags() as f64,
        path: it.path(),
        threeBvPerSecond: or_null(it.three_bv_per_second()),
        ioe: or_null(it.ioe()),
        correctness: or_null(it.correctness()),
        throughput: or_null(it.throughput()),
        rqp: or_null(it.rqp()),
        stnb: or_null(it.stnb()),
    }
}
