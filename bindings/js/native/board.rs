//! What a game and a snapshot both offer: the player's view.

use minegrid::{Minefield, Mines, Snapshot, View, format};
use wasm_bindgen::prelude::*;

use crate::error::{Failure, Result};
use crate::records;
use crate::values::{buffer, list, or_null, pos, text, to_json, word};

/// A game or a snapshot.
#[wasm_bindgen]
pub struct Board(pub(crate) Kind);

pub enum Kind {
    Game(Box<Minefield>),
    Position(Box<Snapshot>),
}

impl From<Minefield> for Board {
    fn from(game: Minefield) -> Self {
        Self(Kind::Game(game.into()))
    }
}

impl From<Snapshot> for Board {
    fn from(position: Snapshot) -> Self {
        Self(Kind::Position(position.into()))
    }
}

impl Board {
    pub(crate) fn view(&self) -> View<'_> {
        match &self.0 {
            Kind::Game(game) => game.view(),
            Kind::Position(position) => position.view(),
        }
    }

    pub(crate) fn game(&self) -> Result<&Minefield> {
        let Kind::Game(game) = &self.0 else { return Err(not_a_game()) };
        Ok(game)
    }

    pub(crate) fn game_mut(&mut self) -> Result<&mut Minefield> {
        let Kind::Game(game) = &mut self.0 else { return Err(not_a_game()) };
        Ok(game)
    }
}

fn not_a_game() -> Failure {
    Failure::argument("game must be a Minefield, not a Snapshot")
}

pub fn codes(view: View<'_>) -> Result<Vec<i8>> {
    let mut codes = buffer(view.size(), 0)?;
    view.read_codes(&mut codes)?;
    Ok(codes)
}

#[wasm_bindgen]
impl Board {
    pub fn rows(&self) -> usize {
        self.view().size().rows
    }

    pub fn cols(&self) -> usize {
        self.view().size().cols
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Topology")]
    pub fn topology(&self) -> String {
        self.view().shape().topology().to_string()
    }

    pub fn status(&self) -> u8 {
        records::status(self.view().status())
    }

    pub fn mines(&self) -> Option<f64> {
        let Mines::Count(count) = self.view().mines() else { return None };
        Some(count as f64)
    }

    pub fn probability(&self) -> Option<f64> {
        let Mines::Probability(probability) = self.view().mines() else { return None };
        Some(probability)
    }

    pub fn mines_left(&self) -> Option<f64> {
        self.view().mines_left().map(|count| count as f64)
    }

    pub fn lives(&self) -> u32 {
        self.view().lives()
    }

    pub fn lives_left(&self) -> u32 {
        self.view().lives_left()
    }

    pub fn open_count(&self) -> f64 {
        self.view().open_count() as f64
    }

    pub fn flag_count(&self) -> f64 {
        self.view().flag_count() as f64
    }

    #[wasm_bindgen(unchecked_return_type = "Types.FirstReveal")]
    pub fn protection(&self) -> String {
        self.view().protection().to_string()
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Pos | null")]
    pub fn safe_start(&self) -> JsValue {
        or_null(self.view().safe_start().map(records::pos))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Pos[]")]
    pub fn promised_safe(&self) -> Result<JsValue> {
        list(self.view().promised_safe().map(records::pos))
    }

    /// `None` is a hole.
    pub fn cell(&self, row: f64, col: f64) -> Result<Option<i8>> {
        let (view, pos) = (self.view(), pos(row, col));
        if let Some(cell) = view.cell(pos) {
            return Ok(Some(cell.code()));
        }
        // A position with no cell is a hole, unless `neighbours` finds it off the board.
        Ok(view.size().neighbours(pos).map(|_| None)?)
    }

    pub fn cells(&self) -> Result<Vec<i8>> {
        codes(self.view())
    }

    pub fn countdown(&self) -> Result<Vec<i8>> {
        let mut numbers = buffer(self.view().size(), 0)?;
        self.view().read_countdown(&mut numbers)?;
        Ok(numbers)
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Pos[]")]
    pub fn neighbours(&self, row: f64, col: f64) -> Result<JsValue> {
        list(self.view().shape().neighbours(pos(row, col))?.map(records::pos))
    }

    pub fn snapshot(&self) -> Result<Self> {
        Ok(self.view().to_snapshot()?.into())
    }

    pub fn copy(&self) -> Result<Self> {
        let Kind::Game(game) = &self.0 else { return self.snapshot() };
        Ok(game.try_clone()?.into())
    }

    pub fn write(&self, format: &str) -> Result<Vec<u8>> {
        Ok(format::write_snapshot_as(self.view(), word("format", format)?)?)
    }

    pub fn json(&self) -> Result<String> {
        to_json(&self.view())
    }

    pub fn text(&self) -> Result<String> {
        text(&self.view())
    }
}

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type * as Types from "../../src/types.js";"#;
