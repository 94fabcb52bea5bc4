//! Boards of any shape, and the game on them. Their cells are numbered from 0.

use minegrid::graph::{Game, Graph};
use minegrid::{Cell, Size, Wrap};
use wasm_bindgen::prelude::*;

use crate::constraints::Knowledge;
use crate::error::{Failure, Result};
use crate::options::{Options, apply, named};
use crate::records;
use crate::values::{buffer, list};

#[wasm_bindgen]
pub struct Network(Graph);

#[wasm_bindgen]
impl Network {
    /// `ends` has both cells of each link in turn.
    pub fn from_links(cells: usize, ends: &[usize]) -> Result<Self> {
        Ok(Self(Graph::from_links(cells, ends.chunks_exact(2).map(|it| (it[0], it[1])))?))
    }

    pub fn cuboid(sides: &[usize]) -> Result<Self> {
        Ok(Self(Graph::cuboid(sides)?))
    }

    /// `steps` has the rows and then the columns of each step.
    pub fn from_steps(rows: usize, cols: usize, steps: &[f64], wrap: &str) -> Result<Self> {
        let wrap = match wrap {
            "none" => Wrap::None,
            "left-right" => Wrap::LeftRight,
            "top-bottom" => Wrap::TopBottom,
            "both" => Wrap::Both,
            _ => {
                let cause = "expected none, left-right, top-bottom or both";
                return Err(Failure::argument(cause).of("wrap"));
            }
        };
        let steps: Vec<_> = steps.chunks_exact(2).map(|it| (it[0] as i64, it[1] as i64)).collect();
        Ok(Self(Graph::from_steps(Size::new(rows, cols), &steps, wrap)?))
    }

    pub fn triangles(rows: usize, cols: usize) -> Result<Self> {
        Ok(Self(Graph::triangles(Size::new(rows, cols))?))
    }

    pub fn cell_count(&self) -> usize {
        self.0.cell_count()
    }

    #[wasm_bindgen(unchecked_return_type = "number[]")]
    pub fn neighbours(&self, cell: usize) -> Result<JsValue> {
        list(self.0.neighbours(cell)?.map(JsValue::from))
    }
}

/// A cell of a graph can show a number up to 255, which is past the range of `Cell::code`.
fn code(cell: Cell) -> i16 {
    if let Cell::Open(number) = cell { number.into() } else { cell.code().into() }
}

#[wasm_bindgen]
pub struct NetworkGame(Game);

#[wasm_bindgen]
impl NetworkGame {
    pub fn build(graph: &Network, options: &Options) -> Result<Self> {
        let mut builder = Game::builder(graph.0.clone());
        apply! {
            builder;
            mines: options.to_mines()?,
            seed: options.seed(),
            first_reveal: named("firstReveal", options.firstReveal())?,
            no_guess: options.noGuess(),
        }
        Ok(Self(builder.build()?))
    }

    pub fn from_mines(graph: &Network, mines: &[usize]) -> Result<Self> {
        Ok(Self(Game::from_mines(graph.0.clone(), mines.iter().copied())?))
    }

    pub fn load(file: &[u8]) -> Result<Self> {
        Ok(Self(Game::from_bytes(file)?))
    }

    pub fn save(&self) -> Result<Vec<u8>> {
        Ok(self.0.try_to_bytes()?)
    }

    pub fn copy(&self) -> Result<Self> {
        Ok(Self(self.0.try_clone()?))
    }

    pub fn graph(&self) -> Network {
        Network(self.0.graph().clone())
    }

    pub fn status(&self) -> u8 {
        records::status(self.0.status())
    }

    pub fn seed(&self) -> Option<u64> {
        self.0.seed()
    }

    pub fn mines_left(&self) -> Option<f64> {
        self.0.mines_left().map(|count| count as f64)
    }

    pub fn open_count(&self) -> f64 {
        self.0.open_count() as f64
    }

    pub fn cell(&self, cell: usize) -> Result<Option<i16>> {
        self.check(cell)?;
        Ok(self.0.cell(cell).map(code))
    }

    pub fn cells(&self) -> Result<Vec<i16>> {
        let mut codes = buffer(Size::new(1, self.0.graph().cell_count()), 0)?;
        for (cell, shown) in codes.iter_mut().enumerate() {
            *shown = self.0.cell(cell).map_or(0, code);
        }
        Ok(codes)
    }

    pub fn is_mine(&self, cell: usize) -> Result<Option<bool>> {
        self.check(cell)?;
        Ok(self.0.is_mine(cell))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Outcome")]
    pub fn reveal(&mut self, cell: usize) -> Result<JsValue> {
        Ok(records::outcome(self.0.reveal(cell)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Outcome")]
    pub fn chord(&mut self, cell: usize) -> Result<JsValue> {
        Ok(records::outcome(self.0.chord(cell)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Outcome")]
    pub fn toggle_flag(&mut self, cell: usize) -> Result<JsValue> {
        Ok(records::outcome(self.0.toggle_flag(cell)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.GraphChange[]")]
    pub fn changes(&self) -> Result<JsValue> {
        list(self.0.changes().map(|(cell, shown)| records::graph_change(cell, code(shown))))
    }

    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    pub fn restart(&mut self) {
        self.0.restart();
    }

    pub fn constraints(&self) -> Result<Knowledge> {
        Ok(Knowledge(self.0.constraints()?))
    }
}

impl NetworkGame {
    /// The game's readers give `None` for a cell out of range, while the graph gives the error.
    fn check(&self, cell: usize) -> Result<()> {
        Ok(self.0.graph().neighbours(cell).map(drop)?)
    }
}
