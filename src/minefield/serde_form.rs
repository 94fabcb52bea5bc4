//! The options of a game: a map of those that were given, so that more can be added in
//! binary formats too.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, Deserializer, Error as _, MapAccess, Visitor};
use serde::ser::{Error as _, SerializeMap};
use serde::{Deserialize, Serialize, Serializer};

use super::builder::{Board, MinefieldBuilder};
use crate::flood::RevealStrategy;
use crate::geometry::{Pos, Size};
use crate::rules::Guesses;

/// The limit on cells for deserialised options, in which a few bytes can name any size.
const MAX_CELLS: u64 = 1 << 20;

/// A JavaScript number is exact below this.
const EXACT_BELOW: u64 = 1 << 53;

/// Generates the code that counts, writes and reads each option other than the board and the seed. An entry
/// gives the name of the builder's method, the type to read, and an expression that takes the value
/// from `$builder` or is `None` for the default.
macro_rules! options {
    ($builder:ident; $($name:ident: $type:ty = $given:expr,)*) => {
        const KEYS: &[&str] = &["size", "shape", "layout", "position", "seed", $(stringify!($name)),*];

        fn count($builder: &MinefieldBuilder) -> usize {
            [$($given.is_some()),*].into_iter().filter(|&is_given| is_given).count()
        }

        fn write<M: SerializeMap>($builder: &MinefieldBuilder, map: &mut M) -> Result<(), M::Error> {
            $($given.map_or(Ok(()), |value| map.serialize_entry(stringify!($name), &value))?;)*
            Ok(())
        }

        fn read<'de, M: MapAccess<'de>>(
            builder: MinefieldBuilder,
            key: &str,
            map: &mut M,
        ) -> Result<MinefieldBuilder, M::Error> {
            match key {
                $(stringify!($name) => Ok(builder.$name(map.next_value::<$type>()?)),)*
                _ => Err(M::Error::unknown_field(key, KEYS)),
            }
        }
    };
}

options! {
    it;
    topology: _ = it.topology,
    mines: _ = it.mines,
    first_reveal: _ = it.first_reveal,
    keep_clear: Vec<Pos> = it.keep_clear.as_ref().ok().filter(|cells| !cells.is_empty()),
    no_guess: _ = it.no_guess.then_some(true),
    difficulty: _ = it.difficulty,
    three_bv: _ = it.three_bv.map(|(least, most)| least..=most),
    guesses: _ = Some(it.guesses).filter(|&it| it != Guesses::default()),
    start: Pos = it.start,
    lives: _ = it.lives,
    auto_flag: _ = it.auto_flag.then_some(true),
    auto_open: _ = it.auto_open.then_some(true),
    strategy: _ = Some(it.strategy).filter(|&it| it != RevealStrategy::default()),
    history_limit: _ = Some(it.history_limit).filter(|&limit| limit != usize::MAX),
}

/// A map with one of `size`, `shape`, `layout` and `position`, and each option that was given
/// under the name of its method. The `seed` is a string of digits in formats such as JSON,
/// since a number of JavaScript would round it. In binary formats it is a number, under the key
/// `seed64` from 2⁵³ on.
impl Serialize for MinefieldBuilder {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.keep_clear.as_ref().map_err(S::Error::custom)?;
        let is_readable = serializer.is_human_readable();
        let mut map =
            serializer.serialize_map(Some(1 + count(self) + usize::from(self.seed.is_some())))?;
        match &self.board {
            Board::Rectangle(size) => map.serialize_entry("size", size),
            Board::Shape(shape) => map.serialize_entry("shape", shape),
            Board::Layout(layout) => map.serialize_entry("layout", layout),
            Board::Position(both) => map.serialize_entry("position", both),
        }?;
        match self.seed {
            Some(seed) if is_readable => map.serialize_entry("seed", &format_args!("{seed}"))?,
            // Inside a tagged enum, serde tells the reader that every format is for people. So a
            // large seed needs a key that says that it was not rounded.
            Some(seed @ EXACT_BELOW..) => map.serialize_entry("seed64", &seed)?,
            Some(seed) => map.serialize_entry("seed", &seed)?,
            None => {}
        }
        write(self, &mut map)?;
        map.end()
    }
}

/// An unknown or repeated key is an error. The values are checked when the game is built, and
/// [`max_cells`](MinefieldBuilder::max_cells) is 2²⁰.
impl<'de> Deserialize<'de> for MinefieldBuilder {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Options)
    }
}

struct Options;

impl<'de> Visitor<'de> for Options {
    type Value = MinefieldBuilder;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the options of a game")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<MinefieldBuilder, M::Error> {
        let mut builder =
            MinefieldBuilder::new(Board::Rectangle(Size::default())).max_cells(MAX_CELLS);
        let (mut boards, mut seen) = (Vec::new(), Vec::new());
        while let Some(key) = map.next_key::<String>()? {
            if seen.contains(&key) || (matches!(&*key, "seed" | "seed64") && builder.seed.is_some())
            {
                return Err(M::Error::custom(format_args!("the option {key} is given twice")));
            }
            match key.as_str() {
                "size" => boards.push(Board::Rectangle(map.next_value()?)),
                "shape" => boards.push(Board::Shape(map.next_value()?)),
                "layout" => boards.push(Board::Layout(map.next_value()?)),
                "position" => boards.push(Board::Position(Box::new(map.next_value()?))),
                "seed" => builder = builder.seed(map.next_value::<Seed>()?.0),
                "seed64" => builder = builder.seed(map.next_value()?),
                key => builder = read(builder, key, &mut map)?,
            }
            seen.push(key);
        }
        let one = "a game needs exactly one of size, shape, layout and position";
        [builder.board] = boards.try_into().map_err(|_| M::Error::custom(one))?;
        Ok(builder)
    }
}

struct Seed(u64);

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(Seed(0))
        } else {
            u64::deserialize(deserializer).map(Self)
        }
    }
}

impl Visitor<'_> for Seed {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a seed: a string of digits, or a number below 2^53")
    }

    fn visit_str<E: de::Error>(self, digits: &str) -> Result<Self, E> {
        digits.parse().map(Self).map_err(|_| E::invalid_value(de::Unexpected::Str(digits), &self))
    }

    /// TOML has only signed integers.
    fn visit_i64<E: de::Error>(self, seed: i64) -> Result<Self, E> {
        let negative = |_| E::invalid_value(de::Unexpected::Signed(seed), &self);
        let seed = seed.try_into().map_err(negative)?;
        self.visit_u64(seed)
    }

    /// A larger number may have been rounded on its way, and would give another board.
    fn visit_u64<E: de::Error>(self, seed: u64) -> Result<Self, E> {
        (seed < EXACT_BELOW)
            .then_some(Self(seed))
            .ok_or(E::invalid_value(de::Unexpected::Unsigned(seed), &self))
    }
}
