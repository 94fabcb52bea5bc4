//! The board with no edge.

use minegrid::{Cell, Endless, Size};
use wasm_bindgen::prelude::*;

use crate::board::Board;
use crate::error::{Failure, Result};
use crate::records;
use crate::values::{buffer, is_exact, pos, try_list};

#[wasm_bindgen]
pub struct World(Endless);

#[wasm_bindgen]
impl World {
    pub fn build(seed: u64, probability: f64) -> Result<Self> {
        Ok(Self(Endless::new(seed, probability)?))
    }

    pub fn load(file: &[u8]) -> Result<Self> {
        Ok(Self(Endless::from_bytes(file)?))
    }

    pub fn save(&self) -> Result<Vec<u8>> {
        Ok(self.0.try_to_bytes()?)
    }

    pub fn copy(&self) -> Result<Self> {
        Ok(Self(self.0.try_clone()?))
    }

    pub fn seed(&self) -> u64 {
        self.0.seed()
    }

    pub fn probability(&self) -> f64 {
        self.0.probability()
    }

    pub fn open_count(&self) -> f64 {
        self.0.open_count() as f64
    }

    pub fn flag_count(&self) -> f64 {
        self.0.flag_count() as f64
    }

    pub fn mines_hit(&self) -> f64 {
        self.0.mines_hit() as f64
    }

    // The board reaches far beyond the whole numbers of JavaScript, so each of them has a cell.
    pub fn cell(&self, row: f64, col: f64) -> i8 {
        self.0.cell(pos(row, col)).unwrap_or(Cell::Covered).code()
    }

    pub fn is_mine(&self, row: f64, col: f64) -> bool {
        self.0.is_mine(pos(row, col)) == Some(true)
    }

    pub fn cells(&self, row: f64, col: f64, rows: usize, cols: usize) -> Result<Vec<i8>> {
        let size = Size::new(rows, cols);
        let mut codes = buffer(size, 0)?;
        self.0.read_codes(pos(row, col), size, &mut codes)?;
        Ok(codes)
    }

    pub fn snapshot(&self, row: f64, col: f64, rows: usize, cols: usize) -> Result<Board> {
        Ok(self.0.snapshot(pos(row, col), Size::new(rows, cols))?.into())
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Outcome")]
    pub fn reveal(&mut self, row: f64, col: f64) -> Result<JsValue> {
        Ok(records::outcome(self.0.reveal(pos(row, col))?))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Outcome")]
    pub fn chord(&mut self, row: f64, col: f64) -> Result<JsValue> {
        Ok(records::outcome(self.0.chord(pos(row, col))?))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Outcome")]
    pub fn toggle_flag(&mut self, row: f64, col: f64) -> Result<JsValue> {
        Ok(records::outcome(self.0.toggle_flag(pos(row, col))?))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Outcome")]
    pub fn set_flag(&mut self, row: f64, col: f64, is_on: bool) -> Result<JsValue> {
        Ok(records::outcome(self.0.set_flag(pos(row, col), is_on)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Change[]")]
    pub fn changes(&self) -> Result<JsValue> {
        try_list(&mut self.0.changes().map(|(pos, cell)| {
            if is_exact(pos) {
                return Ok(records::change((pos, cell)));
            }
            let message = format_args!("the move reached {pos}, where a number would be rounded");
            Err(Failure::new("BuildError", "too-large", &message))
        }))
    }
}
