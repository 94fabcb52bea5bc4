//! The choices that make a new game.

use std::error::Error;
use std::path::Path;

use minegrid::{
    FirstReveal, Minefield, MinefieldBuilder, Preset, RevealStrategy, Shape, Size, Topology,
};

use crate::outline::Outline;
use crate::support::files;
use crate::support::options::Rules;

/// The most cells for which the recursive strategy is chosen unasked. Beyond, it is a wait.
const MOST_FOR_RECURSION: u64 = 1_000_000;

/// Numbers are kept as they were typed, and checked when the game is built.
#[derive(Clone)]
pub struct Settings {
    pub rows: String,
    pub cols: String,
    pub mines: String,
    pub outline: Outline,
    pub shape_file: String,
    pub topology: Topology,
    pub first_reveal: FirstReveal,
    /// `None` leaves it to the size of the board.
    pub strategy: Option<RevealStrategy>,
    pub no_guess: bool,
    pub rules: Rules,
    /// Empty for a random board.
    pub seed: String,
}

/// The classic exercise.
impl Default for Settings {
    fn default() -> Self {
        Self {
            rows: "16".into(),
            cols: "24".into(),
            mines: "10%".into(),
            outline: Outline::Rectangle,
            shape_file: String::new(),
            topology: Topology::KING,
            first_reveal: FirstReveal::Unprotected,
            strategy: None,
            no_guess: false,
            rules: Rules::default(),
            seed: String::new(),
        }
    }
}

impl Settings {
    pub fn set_size(&mut self, size: Size) {
        (self.rows, self.cols) = (size.rows.to_string(), size.cols.to_string());
    }

    pub fn set_preset(&mut self, preset: Preset) {
        self.set_size(preset.size());
        self.mines = preset.mine_count().to_string();
    }

    pub fn needs_protection(&self) -> bool {
        self.no_guess || self.rules.start.is_some() || self.rules.difficulty.is_some()
    }

    /// Makes the game, which takes a while on a huge board.
    pub fn build(&self) -> Result<Minefield, Box<dyn Error>> {
        let mines = self.mines.parse().map_err(|error| format!("mines: {error}"))?;
        let shape = self.shape()?;
        let fitting = if shape.cell_count() <= MOST_FOR_RECURSION {
            RevealStrategy::Recursive
        } else {
            RevealStrategy::Iterative
        };
        // A shape file may name a topology of its own.
        let topology =
            if self.topology == Topology::KING { shape.topology() } else { self.topology };
        let mut builder = MinefieldBuilder::from_shape(shape)
            .topology(topology)
            .mines(mines)
            .first_reveal(self.first_reveal)
            .strategy(self.strategy.unwrap_or(fitting))
            .no_guess(self.no_guess);
        if !self.seed.trim().is_empty() {
            builder = builder.seed(whole_number("seed", &self.seed)?);
        }
        Ok(self.rules.apply(builder).build()?)
    }

    fn shape(&self) -> Result<Shape, Box<dyn Error>> {
        if self.outline == Outline::File {
            return Ok(files::load(Path::new(self.shape_file.trim()))?.shape().clone());
        }
        let (rows, cols) =
            (whole_number("rows", &self.rows)?, whole_number("columns", &self.cols)?);
        if self.outline == Outline::Rectangle {
            return Ok(Shape::rectangle(rows, cols)?);
        }
        let centre = |index: i64, count: usize| (2 * index + 1) as f64 / count as f64 - 1.0;
        Ok(Shape::from_fn(rows, cols, |pos| {
            self.outline.contains(centre(pos.col, cols), centre(pos.row, rows))
        })?)
    }
}

fn whole_number<T: std::str::FromStr>(what: &str, text: &str) -> Result<T, String> {
    let text = text.trim();
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let fault = if is_number { "too large" } else { "not a whole number" };
    text.parse().map_err(|_| format!("{what}: {text:?} is {fault}"))
}
