//! The calls of a game.

use minegrid::Move;
use wasm_bindgen::prelude::*;

use crate::board::{Board, codes};
use crate::error::Result;
use crate::options::Options;
use crate::records;
use crate::values::{check_list, list, or_null, pos, text, to_json, word, written};

#[wasm_bindgen]
impl Board {
    pub fn build(options: &Options) -> Result<Self> {
        Ok(options.to_builder()?.build()?.into())
    }

    pub fn load(file: &[u8], limits: &Options) -> Result<Self> {
        Ok(limits.to_reader()?.read_game(file)?.into())
    }

    pub fn save(&self) -> Result<Vec<u8>> {
        let game = self.game()?;
        written(|file| game.write_to(file))
    }

    pub fn seed(&self) -> Result<Option<u64>> {
        Ok(self.game()?.seed())
    }

    pub fn layout(&self) -> Result<Option<String>> {
        self.game()?.layout().map(|layout| text(layout)).transpose()
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Pos | null")]
    pub fn start(&self) -> Result<JsValue> {
        Ok(or_null(self.game()?.start().map(records::pos)))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Guesses")]
    pub fn guesses(&self) -> Result<String> {
        Ok(self.game()?.guesses().to_string())
    }

    pub fn no_guess(&self) -> Result<bool> {
        Ok(self.game()?.is_no_guess())
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Difficulty | undefined")]
    pub fn difficulty(&self) -> Result<Option<String>> {
        Ok(self.game()?.difficulty().map(|level| level.to_string()))
    }

    pub fn undo_count(&self) -> Result<usize> {
        Ok(self.game()?.undo_count())
    }

    pub fn redo_count(&self) -> Result<usize> {
        Ok(self.game()?.redo_count())
    }

    pub fn three_bv(&self) -> Result<Option<f64>> {
        Ok(self.game()?.layout().map(|layout| layout.three_bv() as f64))
    }

    pub fn solved_three_bv(&self) -> Result<f64> {
        Ok(self.game()?.solved_three_bv() as f64)
    }

    pub fn final_cells(&self) -> Result<Vec<i8>> {
        codes(self.game()?.final_view().unwrap_or(self.view()))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Outcome")]
    pub fn play(&mut self, action: &str, row: f64, col: f64) -> Result<JsValue> {
        let made = Move::new(word("action", action)?, pos(row, col));
        Ok(records::outcome(self.game_mut()?.play(made)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Outcome")]
    pub fn reveal(&mut self, row: f64, col: f64) -> Result<JsValue> {
        Ok(records::outcome(self.game_mut()?.reveal(pos(row, col))?))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Outcome")]
    pub fn chord(&mut self, row: f64, col: f64) -> Result<JsValue> {
        Ok(records::outcome(self.game_mut()?.chord(pos(row, col))?))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Outcome")]
    pub fn toggle_flag(&mut self, row: f64, col: f64) -> Result<JsValue> {
        Ok(records::outcome(self.game_mut()?.toggle_flag(pos(row, col))?))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Outcome")]
    pub fn set_flag(&mut self, row: f64, col: f64, is_on: bool) -> Result<JsValue> {
        Ok(records::outcome(self.game_mut()?.set_flag(pos(row, col), is_on)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Outcome")]
    pub fn set_question(&mut self, row: f64, col: f64, is_on: bool) -> Result<JsValue> {
        Ok(records::outcome(self.game_mut()?.set_question(pos(row, col), is_on)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Outcome")]
    pub fn set_mine(&mut self, row: f64, col: f64, is_mine: bool) -> Result<JsValue> {
        Ok(records::outcome(self.game_mut()?.set_mine(pos(row, col), is_mine)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Move[]")]
    pub fn moves(&self) -> Result<JsValue> {
        list(self.game()?.moves().map(records::made))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Change[]")]
    pub fn changes(&self) -> Result<JsValue> {
        let changes = self.game()?.changes();
        check_list(changes.cell_count())?;
        list(changes.cells().map(records::change))
    }

    pub fn undo(&mut self) -> Result<bool> {
        Ok(self.game_mut()?.undo())
    }

    pub fn redo(&mut self) -> Result<bool> {
        Ok(self.game_mut()?.redo())
    }

    pub fn restart(&mut self) -> Result<()> {
        self.game_mut()?.restart();
        Ok(())
    }

    pub fn update(&self) -> Result<String> {
        to_json(&self.game()?.update()?)
    }
}
