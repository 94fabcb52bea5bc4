//! What is known of numbered cells, for the solver without a board.

use minegrid::solver::Constraints;
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::options::Options;

#[wasm_bindgen]
pub struct Knowledge(pub(crate) Constraints);

#[wasm_bindgen]
impl Knowledge {
    pub fn build(cells: usize, options: &Options) -> Result<Self> {
        Ok(Self(Constraints::new(cells, options.to_required_mines()?)?))
    }

    pub fn add(&mut self, cells: &[usize], mines: u8) -> Result<usize> {
        Ok(self.0.add(cells.iter().copied(), mines)?)
    }
}
