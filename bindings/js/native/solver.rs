//! The solver.

use minegrid::solver::{Analysis, Assumption, Solver};
use wasm_bindgen::prelude::*;

use crate::board::Board;
use crate::constraints::Knowledge;
use crate::error::{Failure, Result};
use crate::options::properties;
use crate::records;
use crate::values::{buffer, list, or_null, pos, positions, text};

// Each list is flat. `shows` has a row, a column and a number for each cell.
properties!(Assumptions {
    flagsAreRight: Option<bool>,
    mines: Option<Vec<f64>>,
    safe: Option<Vec<f64>>,
    shows: Option<Vec<f64>>,
});

impl Assumptions {
    fn to_vec(&self) -> Vec<Assumption> {
        let mut all = Vec::new();
        all.extend((self.flagsAreRight() == Some(true)).then_some(Assumption::FlagsAreRight));
        all.extend(positions(&self.mines().unwrap_or_default()).map(Assumption::Mine));
        all.extend(positions(&self.safe().unwrap_or_default()).map(Assumption::Safe));
        let shows = |it: &[f64]| Assumption::Shows(pos(it[0], it[1]), it[2] as u8);
        all.extend(self.shows().unwrap_or_default().chunks_exact(3).map(shows));
        all
    }
}

#[wasm_bindgen]
pub struct Adviser(pub(crate) Solver);

impl Adviser {
    fn analyse(&mut self, board: &Board, assumptions: &Assumptions) -> Result<Analysis> {
        let assumptions = assumptions.to_vec();
        if assumptions.is_empty() {
            return Ok(self.0.analyse(board.view())?);
        }
        let impossible = || {
            Failure::new(
                "SolveError",
                "contradiction",
                &"no layout of mines fits these assumptions",
            )
        };
        Ok(self.0.suppose(board.view(), &assumptions)?.ok_or_else(impossible)?.1)
    }
}

#[wasm_bindgen]
impl Adviser {
    pub fn build(budget: Option<f64>) -> Self {
        Self(budget.map_or_else(Solver::new, |steps| Solver::with_budget(steps as u64)))
    }

    pub fn probabilities(&mut self, board: &Board, assumptions: &Assumptions) -> Result<Vec<f64>> {
        let mut probabilities = buffer(board.view().size(), 0.0)?;
        self.analyse(board, assumptions)?.read_probabilities(&mut probabilities)?;
        Ok(probabilities)
    }

    pub fn odds(&mut self, known: &Knowledge) -> Result<Vec<f64>> {
        Ok(self.0.odds(&known.0)?)
    }

    pub fn deduce(&mut self, known: &Knowledge) -> Result<Vec<f64>> {
        Ok(self.0.deduce(&known.0)?.iter().map(|it| it.map_or(f64::NAN, f64::from)).collect())
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Pos[]")]
    pub fn safe_cells(&mut self, board: &Board, assumptions: &Assumptions) -> Result<JsValue> {
        list(self.analyse(board, assumptions)?.safe_cells().map(records::pos))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Pos[]")]
    pub fn mine_cells(&mut self, board: &Board, assumptions: &Assumptions) -> Result<JsValue> {
        list(self.analyse(board, assumptions)?.mine_cells().map(records::pos))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Suggestion | null")]
    pub fn best_move(&mut self, board: &Board) -> Result<JsValue> {
        Ok(or_null(self.0.best_move(board.view())?.map(records::suggestion)))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Suggestion[]")]
    pub fn rank(&mut self, board: &Board, count: f64) -> Result<JsValue> {
        list(self.0.rank(board.view(), count as usize)?.into_iter().map(records::suggestion))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Hint | null")]
    pub fn hint(&mut self, board: &Board) -> Result<JsValue> {
        self.0.hint(board.view())?.map_or(Ok(JsValue::NULL), records::hint)
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Hint | null")]
    pub fn explain(&mut self, board: &Board, row: f64, col: f64) -> Result<JsValue> {
        self.0.explain(board.view(), pos(row, col))?.map_or(Ok(JsValue::NULL), records::hint)
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Step | null")]
    pub fn step(&mut self, board: &Board) -> Result<JsValue> {
        self.0.step(board.view())?.map_or(Ok(JsValue::NULL), records::step)
    }

    pub fn sample(&mut self, board: &Board, seed: u64) -> Result<String> {
        text(&self.0.sample(board.view(), seed)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Difficulty | undefined")]
    pub fn rate(&mut self, board: &Board, row: f64, col: f64) -> Result<Option<String>> {
        let unplaced = || Failure::argument("the game's mines are not placed yet");
        let layout = board.game()?.layout().ok_or_else(unplaced)?;
        Ok(self.0.rate(layout, pos(row, col))?.map(|level| level.to_string()))
    }

    #[wasm_bindgen(unchecked_return_type = "Types.Review")]
    pub fn review(&mut self, board: &Board) -> Result<JsValue> {
        records::review(&minegrid::replay::review(board.game()?, &mut self.0)?)
    }
}
