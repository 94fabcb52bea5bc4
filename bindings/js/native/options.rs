//! The options of a game and of a reader, and boards that come as arrays.

use std::fmt::Display;
use std::str::FromStr;

use minegrid::format::{Meaning, Reader};
use minegrid::{
    Grid, MineLayout, Minefield, MinefieldBuilder, Mines, Preset, Shape, Snapshot, Topology,
};
use wasm_bindgen::prelude::*;

use crate::error::{Failure, Result};
use crate::values::{from_json, positions, word};

/// Declares the properties of a checked object that `src/options.ts` makes.
macro_rules! properties {
    ($type:ident { $($name:ident: $value:ty),* $(,)? }) => {
        #[wasm_bindgen]
        #[allow(non_snake_case)]
        extern "C" {
            #[wasm_bindgen(typescript_type = "object")]
            pub type $type;
            $(
                #[wasm_bindgen(method, getter)]
                pub fn $name(this: &$type) -> $value;
            )*
        }
    };
}
pub(crate) use properties;

// An option has the same type in every call that takes it, so one list serves them all.
properties!(Options {
    autoFlag: Option<bool>,
    autoOpen: Option<bool>,
    difficulty: Option<String>,
    endDate: Option<String>,
    firstReveal: Option<String>,
    format: Option<String>,
    guess: Option<bool>,
    guesses: Option<String>,
    historyLimit: Option<f64>,
    keepClear: Option<Vec<f64>>,
    layout: Option<Drawing>,
    legend: Option<Vec<String>>,
    lives: Option<u32>,
    maxCells: Option<f64>,
    maxMoves: Option<f64>,
    mines: Option<f64>,
    noGuess: Option<bool>,
    player: Option<Vec<u8>>,
    position: Option<String>,
    preset: Option<String>,
    probability: Option<f64>,
    rows: Option<f64>,
    cols: Option<f64>,
    seed: Option<u64>,
    shape: Option<Drawing>,
    start: Option<Vec<f64>>,
    startDate: Option<String>,
    strategy: Option<String>,
    threeBv: Option<Vec<f64>>,
    topology: Option<String>,
});

// A board as a text, or else as a value for each position.
properties!(Drawing {
    text: Option<String>,
    rows: usize,
    cols: usize,
    values: Vec<i8>,
});

impl Drawing {
    pub fn to_grid<T>(&self, convert: impl Fn(i8) -> T) -> Result<Grid<T>> {
        let values = Grid::from_vec(self.rows(), self.cols(), self.values())?;
        Ok(Grid::from_fn(self.rows(), self.cols(), |pos| convert(values[pos]))?)
    }

    pub fn to_layout(&self) -> Result<MineLayout> {
        match self.text() {
            Some(text) => Ok(text.parse()?),
            None => Ok(MineLayout::from_grid(&self.to_grid(|value| value != 0)?)?),
        }
    }

    fn to_shape(&self) -> Result<Shape> {
        match self.text() {
            Some(text) => Ok(text.parse::<MineLayout>()?.shape().clone()),
            None => Ok(Shape::from_grid(&self.to_grid(|value| value != 0)?)?),
        }
    }
}

/// Calls `$target.$method(value)` for each option that was given.
macro_rules! apply {
    ($target:ident; $($method:ident: $given:expr,)*) => {$(
        if let Some(value) = $given {
            $target = $target.$method(value);
        }
    )*};
}
pub(crate) use apply;

pub fn named<T: FromStr<Err: Display>>(option: &str, name: Option<String>) -> Result<Option<T>> {
    name.map(|name| word(option, &name)).transpose()
}

pub fn snapshot_from_json(argument: &str, json: &str) -> Result<Snapshot> {
    from_json(json, &format!("{argument} is not a position as toJSON() gives it"))
}

impl Options {
    pub fn to_mines(&self) -> Result<Option<Mines>> {
        match (self.mines(), self.probability()) {
            (Some(_), Some(_)) => Err(Failure::argument("give mines or a probability, not both")),
            (Some(count), None) => Ok(Some(Mines::Count(count as u64))),
            (None, probability) => Ok(probability.map(Mines::Probability)),
        }
    }

    pub fn to_required_mines(&self) -> Result<Mines> {
        let no_total = || Failure::argument("give mines, or a probability if the total is unknown");
        self.to_mines()?.ok_or_else(no_total)
    }

    pub fn to_topology(&self) -> Result<Option<Topology>> {
        named("topology", self.topology())
    }

    /// A builder that has the board, and no rule yet.
    fn to_bare_builder(&self) -> Result<MinefieldBuilder> {
        let preset: Option<Preset> = named("preset", self.preset())?;
        let shape = self.shape().map(|it| it.to_shape().map_err(|error| error.of("shape")));
        let layout = self.layout().map(|it| it.to_layout().map_err(|error| error.of("layout")));
        Ok(match (self.rows(), self.cols(), preset, shape, layout, self.position()) {
            (Some(rows), Some(cols), None, None, None, None) => {
                Minefield::builder(rows as usize, cols as usize)
            }
            (None, None, Some(preset), None, None, None) => preset.builder(),
            (None, None, None, Some(shape), None, None) => MinefieldBuilder::from_shape(shape?),
            (None, None, None, None, Some(layout), None) => MinefieldBuilder::from_layout(layout?),
            (None, None, None, None, Some(layout), Some(json)) => {
                MinefieldBuilder::from_position(snapshot_from_json("position", &json)?, layout?)
            }
            _ => {
                let choices =
                    "rows and cols, a preset, a shape, a layout, or a layout and a position";
                return Err(Failure::argument(format_args!("give one of: {choices}")));
            }
        })
    }

    pub fn to_builder(&self) -> Result<MinefieldBuilder> {
        let mut builder = self.to_bare_builder()?;
        apply! {
            builder;
            mines: self.to_mines()?,
            seed: self.seed(),
            topology: self.to_topology()?,
            first_reveal: named("firstReveal", self.firstReveal())?,
            strategy: named("strategy", self.strategy())?,
            difficulty: named("difficulty", self.difficulty())?,
            guesses: named("guesses", self.guesses())?,
            no_guess: self.noGuess(),
            auto_flag: self.autoFlag(),
            auto_open: self.autoOpen(),
            lives: self.lives(),
            history_limit: self.historyLimit().map(|moves| moves as usize),
            max_cells: self.maxCells().map(|cells| cells as u64),
            start: self.start().and_then(|pair| positions(&pair).next()),
            keep_clear: self.keepClear().as_deref().map(positions),
            three_bv: self.threeBv().map(|range| range[0] as u64..=range[1] as u64),
        }
        Ok(builder)
    }

    /// The legend comes as a list that has each token and then its meaning.
    fn to_legend(&self) -> Result<Option<Vec<(String, Meaning)>>> {
        let entry = |pair: &[String]| Ok((pair[0].clone(), word("legend", &pair[1])?));
        self.legend().map(|words| words.chunks_exact(2).map(entry).collect()).transpose()
    }

    pub fn to_reader(&self) -> Result<Reader> {
        let mut reader = Reader::new();
        apply! {
            reader;
            legend: self.to_legend()?,
            mines: self.to_mines()?,
            format: named("format", self.format())?,
            topology: self.to_topology()?,
            guess: self.guess(),
            max_cells: self.maxCells().map(|cells| cells as u64),
            max_moves: self.maxMoves().map(|moves| moves as u64),
        }
        Ok(reader)
    }
}
