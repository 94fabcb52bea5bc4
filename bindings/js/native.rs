//! The shared calls as WebAssembly. `src/` gives them their JavaScript form.

use minegrid_bindings as shared;
use wasm_bindgen::prelude::*;

/// Thrown as one string of its class, code and message, of which `src/` makes an error.
pub struct Failure(shared::Error);

impl From<Failure> for JsValue {
    fn from(Failure(error): Failure) -> Self {
        format!("{} {} {}", error.class, error.code, error.message).into()
    }
}

type Result<T> = std::result::Result<T, Failure>;

#[wasm_bindgen]
pub struct Board(shared::Board);

#[wasm_bindgen]
impl Board {
    pub fn build(options: &str, fresh_seed: u64) -> Result<Self> {
        shared::Board::new(options, fresh_seed).map(Self).map_err(Failure)
    }

    pub fn read(kind: &str, file: &[u8], options: &str) -> Result<Self> {
        shared::Board::read(kind, file, options).map(Self).map_err(Failure)
    }

    pub fn write(&self) -> Result<Vec<u8>> {
        self.0.write().map_err(Failure)
    }

    pub fn snapshot(&self) -> Result<Self> {
        self.0.snapshot().map(Self).map_err(Failure)
    }

    pub fn cells(&self, shows_mines: bool) -> Result<Vec<i8>> {
        self.0.cells(shows_mines).map_err(Failure)
    }

    pub fn call(&mut self, name: &str, values: &str) -> Result<String> {
        self.0.call(name, values).map_err(Failure)
    }
}

#[wasm_bindgen]
pub struct Adviser(shared::Adviser);

#[wasm_bindgen]
impl Adviser {
    pub fn build(values: &str) -> Result<Self> {
        shared::Adviser::new(values).map(Self).map_err(Failure)
    }

    pub fn probabilities(&mut self, board: &Board, values: &str) -> Result<Vec<f64>> {
        self.0.probabilities(&board.0, values).map_err(Failure)
    }

    pub fn call(&mut self, board: &Board, name: &str, values: &str) -> Result<String> {
        self.0.call(&board.0, name, values).map_err(Failure)
    }
}

#[wasm_bindgen]
pub struct Recording(shared::Recording);

#[wasm_bindgen]
impl Recording {
    pub fn read(file: &[u8], options: &str) -> Result<Self> {
        shared::Recording::read(file, options).map(Self).map_err(Failure)
    }

    pub fn write(&self, format: &str) -> Result<Vec<u8>> {
        self.0.write(format).map_err(Failure)
    }

    pub fn player(&self) -> Vec<u8> {
        self.0.player()
    }

    pub fn game_at(&self, values: &str) -> Result<Board> {
        self.0.game_at(values).map(Board).map_err(Failure)
    }

    pub fn review(&self, adviser: &mut Adviser) -> Result<String> {
        self.0.review(&mut adviser.0).map_err(Failure)
    }

    pub fn call(&self, name: &str) -> Result<String> {
        self.0.call(name).map_err(Failure)
    }
}

#[wasm_bindgen]
pub fn read_boards(file: &[u8], options: &str) -> Result<String> {
    shared::read_boards(file, options).map_err(Failure)
}

#[wasm_bindgen]
pub fn write_board(layout: &str, format: &str) -> Result<Vec<u8>> {
    shared::write_board(layout, format).map_err(Failure)
}
