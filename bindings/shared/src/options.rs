//! The options of a game and of a reader, from a JSON object.

use std::collections::BTreeMap;
use std::str::FromStr;

use minegrid::format::{Meaning, Reader};
use minegrid::{MineLayout, Minefield, MinefieldBuilder, Mines, Preset};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::{Error, Result, parse};

/// Options that are taken out one by one, so that any that is left is unknown.
struct Options(Map<String, Value>);

impl Options {
    /// `name` is in snake case, and matches camel case too. Null is the same as absent.
    fn take<T, U: DeserializeOwned>(
        &mut self,
        name: &str,
        read: impl FnOnce(U) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some((key, value)) = self.remove(name) else { return Ok(None) };
        let read = serde_json::from_value(value).map_err(Error::from).and_then(read);
        read.map(Some)
            .map_err(|error| Error { message: format!("{key}: {}", error.message), ..error })
    }

    fn remove(&mut self, name: &str) -> Option<(String, Value)> {
        let letters = |name: &str| name.replace('_', "").to_lowercase();
        let key = self.0.keys().find(|key| letters(key) == letters(name))?.clone();
        self.0.remove_entry(&key).filter(|(_, value)| !value.is_null())
    }

    fn value<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>> {
        self.take(name, Ok)
    }

    fn word<T: FromStr<Err: Into<Error>>>(&mut self, name: &str) -> Result<Option<T>> {
        self.take(name, |text: String| text.parse().map_err(Into::into))
    }

    fn mines(&mut self) -> Result<Option<Mines>> {
        match (self.value("mines")?, self.value("probability")?) {
            (Some(_), Some(_)) => Err(Error::argument("give mines or a probability, not both")),
            (count, probability) => {
                Ok(count.map(Mines::Count).or(probability.map(Mines::Probability)))
            }
        }
    }

    fn finish<T>(self, result: T) -> Result<T> {
        self.0
            .keys()
            .next()
            .map_or(Ok(result), |key| Err(Error::argument(format_args!("unknown option {key:?}"))))
    }
}

/// Calls `$target.$method(value)` for each option that was given.
macro_rules! apply {
    ($target:ident; $($method:ident: $given:expr,)*) => {$(
        if let Some(value) = $given? {
            $target = $target.$method(value);
        }
    )*};
}

/// The builder for some options. `fresh_seed` is for random mines that are given none.
pub fn builder(json: &str, fresh_seed: u64) -> Result<MinefieldBuilder> {
    let mut it = Options(parse(json)?);
    let size = (it.value("rows")?, it.value("cols")?);
    let (preset, shape) = (it.word::<Preset>("preset")?, it.word::<MineLayout>("shape")?);
    let mut builder = match (size, preset, shape, it.word("layout")?, it.value("position")?) {
        ((Some(rows), Some(cols)), None, None, None, None) => {
            Minefield::builder(rows, cols).seed(fresh_seed)
        }
        ((None, None), Some(preset), None, None, None) => preset.builder().seed(fresh_seed),
        ((None, None), None, Some(it), None, None) => {
            MinefieldBuilder::from_shape(it.shape().clone()).seed(fresh_seed)
        }
        ((None, None), None, None, Some(layout), None) => MinefieldBuilder::from_layout(layout),
        ((None, None), None, None, Some(layout), Some(seen)) => {
            MinefieldBuilder::from_position(seen, layout)
        }
        _ => {
            return Err(Error::argument(
                "give one of: rows and cols, a preset, a shape, or a layout",
            ));
        }
    };
    // JavaScript has to send its digits.
    let seed = it.take("seed", |seed: Value| match seed {
        Value::String(digits) => Ok(digits.parse()?),
        number => Ok(serde_json::from_value(number)?),
    });
    apply! {
        builder;
        mines: it.mines(),
        seed: seed,
        topology: it.word("topology"),
        first_reveal: it.word("first_reveal"),
        strategy: it.word("strategy"),
        difficulty: it.word("difficulty"),
        guesses: it.word("guesses"),
        no_guess: it.value("no_guess"),
        auto_flag: it.value("auto_flag"),
        auto_open: it.value("auto_open"),
        lives: it.value("lives"),
        history_limit: it.value("history_limit"),
        start: it.value::<(i64, i64)>("start"),
        keep_clear: it.value::<Vec<(i64, i64)>>("keep_clear"),
        three_bv: it.take("three_bv", |(least, most)| Ok(least..=most)),
    }
    it.finish(builder)
}

pub(crate) fn reader(json: &str) -> Result<Reader> {
    let (mut it, mut reader) = (Options(parse(json)?), Reader::new());
    let legend = it.take("legend", |legend: BTreeMap<String, String>| {
        let entries = legend.into_iter().map(|(token, meaning)| Ok((token, meaning.parse()?)));
        entries.collect::<Result<Vec<(String, Meaning)>>>()
    });
    apply! {
        reader;
        legend: legend,
        mines: it.mines(),
        format: it.word("format"),
        topology: it.word("topology"),
        guess: it.value("guess"),
        max_cells: it.value("max_cells"),
        max_moves: it.value("max_moves"),
    }
    it.finish(reader)
}
