//! The keywords of a game, a position and a reader. One that is `None` counts as absent.

use minegrid::format::Reader;
use minegrid::{MineLayout, Minefield, MinefieldBuilder, Mines, Preset, Shape, Size};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::argument::Argument;
use crate::error::{Error, Result};
use crate::output::copy_shape;
use crate::pace::Pace;
use crate::seen::Seen;

pub type Keywords<'py> = Bound<'py, PyDict>;

/// Folds `apply` over the keywords that were given.
fn fold<'py, T>(
    keywords: &Keywords<'py>,
    mut target: T,
    mut apply: impl FnMut(T, &str, Argument<'_, 'py>) -> Result<T>,
) -> Result<T> {
    for (name, value) in keywords {
        let name: &str = name.extract()?;
        if !value.is_none() {
            target = apply(target, name, Argument::new(name, &value))?;
        }
    }
    Ok(target)
}

fn unknown(name: &str) -> Error {
    Error::argument(format_args!("unknown option {name:?}"))
}

/// The number of mines, which is the keyword `mines` or `total`, or else their `probability`.
pub fn mines(keywords: &Keywords<'_>) -> Result<Option<Mines>> {
    let given = |name| Argument::keyword(name, keywords);
    let both = |names| Err(Error::argument(format_args!("give {names}, not both")));
    match (given("mines")?, given("total")?, given("probability")?) {
        (None, None, None) => Ok(None),
        (Some(count), None, None) | (None, Some(count), None) => {
            Ok(Some(Mines::Count(count.integer()?)))
        }
        (None, None, Some(probability)) => Ok(Some(Mines::Probability(probability.number()?))),
        (Some(_), Some(_), _) => both("mines or total"),
        (Some(_), None, Some(_)) => both("mines or a probability"),
        (None, Some(_), Some(_)) => both("total or a probability"),
    }
}

/// The keywords that say where random mines go.
const PLACING: [&str; 9] = [
    "mines",
    "total",
    "probability",
    "first_reveal",
    "seed",
    "keep_clear",
    "no_guess",
    "difficulty",
    "three_bv",
];

/// The options of a game.
pub struct GameOptions {
    pub builder: MinefieldBuilder,
    /// A game from a layout is not random, and takes no seed.
    pub is_random: bool,
    pub size: Size,
    pub building_pace: Pace,
    pub placing_pace: Pace,
}

impl GameOptions {
    pub fn new(keywords: &Keywords<'_>) -> Result<Self> {
        let (builder, size) = board(keywords)?;
        Self::on_board(keywords, builder, size, Argument::keyword("layout", keywords)?.is_none())
    }

    /// The options of a game on `layout`, with the rules of `keywords`.
    pub fn on_layout(keywords: &Keywords<'_>, layout: MineLayout) -> Result<Self> {
        let (rules, size) = (keywords.copy()?, layout.size());
        PLACING.iter().try_for_each(|name| rules.set_item(name, keywords.py().None()))?;
        Self::on_board(
            &rules,
            layout_builder(layout, Argument::keyword("position", keywords)?)?,
            size,
            false,
        )
    }

    fn on_board(
        keywords: &Keywords<'_>,
        mut builder: MinefieldBuilder,
        size: Size,
        is_random: bool,
    ) -> Result<Self> {
        if let Some(mines) = mines(keywords)? {
            builder = builder.mines(mines);
        }
        let builder = fold(keywords, builder, |builder, name, it| {
            Ok(match name {
                "rows" | "cols" | "preset" | "shape" | "layout" | "position" => builder,
                "mines" | "total" | "probability" => builder,
                "topology" => builder.topology(it.parsed()?),
                "first_reveal" => builder.first_reveal(it.parsed()?),
                "seed" => builder.seed(it.integer()?),
                "start" => builder.start(it.pos()?),
                "keep_clear" => builder.keep_clear(it.positions()?),
                "no_guess" => builder.no_guess(it.switch()?),
                "difficulty" => builder.difficulty(it.parsed()?),
                "three_bv" => {
                    let [least, most] = it.exactly("the least and the most")?;
                    builder.three_bv(least.integer()?..=most.integer()?)
                }
                "guesses" => builder.guesses(it.parsed()?),
                "lives" => builder.lives(it.integer()?),
                "auto_flag" => builder.auto_flag(it.switch()?),
                "auto_open" => builder.auto_open(it.switch()?),
                "strategy" => builder.strategy(it.parsed()?),
                "history_limit" => builder.history_limit(it.integer()?),
                "max_cells" => builder.max_cells(it.integer()?),
                _ => return Err(unknown(name)),
            })
        })?;
        let has = |name| Argument::keyword(name, keywords).map(|it| it.is_some());
        let no_guess = Argument::keyword("no_guess", keywords)?;
        let is_no_guess = no_guess.map_or(Ok(false), |it| it.switch())? || has("difficulty")?;
        let placing_pace = Pace::of_placing(size, is_no_guess, has("three_bv")?);
        let building_pace = if has("start")? { placing_pace } else { Pace::of_board(size) };
        Ok(Self { builder, is_random, size, building_pace, placing_pace })
    }
}

/// The builder for a game on `layout`, which may go on from a `position`.
fn layout_builder(
    layout: MineLayout,
    position: Option<Argument<'_, '_>>,
) -> Result<MinefieldBuilder> {
    let Some(position) = position else { return Ok(MinefieldBuilder::from_layout(layout)) };
    let seen: Seen = position.value().extract()?;
    Ok(MinefieldBuilder::from_position(seen.view().to_snapshot()?, layout))
}

/// The builder for the keywords that say what the board is, and that board's size.
fn board(keywords: &Keywords<'_>) -> Result<(MinefieldBuilder, Size)> {
    let given = |name| Argument::keyword(name, keywords);
    let sides = (given("rows")?, given("cols")?);
    Ok(match (sides, given("preset")?, given("shape")?, given("layout")?, given("position")?) {
        ((Some(rows), Some(cols)), None, None, None, None) => {
            let size = Size::new(rows.integer()?, cols.integer()?);
            (Minefield::builder(size.rows, size.cols), size)
        }
        ((None, None), Some(preset), None, None, None) => {
            let preset: Preset = preset.parsed()?;
            (preset.builder(), preset.size())
        }
        ((None, None), None, Some(shape), None, None) => {
            let shape = match shape.is_text() {
                true => copy_shape(shape.parsed::<MineLayout>()?.shape())?,
                false => Shape::from_grid(&shape.booleans()?)?,
            };
            let size = shape.size();
            (MinefieldBuilder::from_shape(shape), size)
        }
        ((None, None), None, None, Some(layout), position) => {
            let layout = layout.layout()?;
            let size = layout.size();
            (layout_builder(layout, position)?, size)
        }
        _ => {
            let message = "give one of: rows and cols, a preset, a shape, or a layout";
            return Err(Error::argument(message));
        }
    })
}

pub fn reader(keywords: &Keywords<'_>) -> Result<Reader> {
    let reader = mines(keywords)?.map_or_else(Reader::new, |it| Reader::new().mines(it));
    fold(keywords, reader, |reader, name, it| {
        Ok(match name {
            "mines" | "total" | "probability" => reader,
            "legend" => {
                let entries = it.value().cast::<PyDict>().map_err(|_| it.refuse("a dict"))?;
                let entries = entries.iter().map(|(token, meaning)| {
                    let token = Argument::new(name, &token).text()?.to_string();
                    Ok((token, Argument::new(name, &meaning).parsed()?))
                });
                reader.legend(entries.collect::<Result<Vec<_>>>()?)
            }
            "format" => reader.format(it.parsed()?),
            "topology" => reader.topology(it.parsed()?),
            "guess" => reader.guess(it.switch()?),
            "max_cells" => reader.max_cells(it.integer()?),
            "max_moves" => reader.max_moves(it.integer()?),
            _ => return Err(unknown(name)),
        })
    })
}
