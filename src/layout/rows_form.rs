//! A board as a list of rows, in the characters of its `Display`.
//!
//! Settings that differ from the classic game follow the rows as *tags*, which are lines such as
//! `topology: hex`. They are not fields, since a binary format cannot leave a field out.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};

use serde::de;
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::Shape;
use super::drawing::TOPOLOGY_KEY;
use crate::geometry::{Pos, Size, SizeError, Topology};
use crate::grid::Grid;
use crate::memory;

const LIVES: &str = "lives";
const OPENING: &str = "opening";
const SAFE: &str = "safe";
const UPDATE: &str = "update";

/// What the lines below the rows say, in their order.
pub(crate) struct Tags<'a> {
    pub topology: Topology,
    pub lives: u32,
    /// Whether the neighbours of a safe start are safe too.
    pub is_opening: bool,
    /// The other cells that the rules promise to be safe.
    pub safe: Cow<'a, [Pos]>,
    pub update_number: Option<u64>,
}

impl Tags<'_> {
    pub fn of(shape: &Shape) -> Self {
        let (topology, safe) = (shape.topology(), Cow::Owned(Vec::new()));
        Self { topology, lives: 1, is_opening: false, safe, update_number: None }
    }

    /// Splits the lines of a [`Drawing`] into its rows and its tags. Unless `is_position`, the
    /// topology is the only tag. Any other line is left as a row, which [`parse`] then refuses.
    pub fn split<E: de::Error>(
        mut lines: &[String],
        is_position: bool,
    ) -> Result<(&[String], Self), E> {
        let mut take = |key: &str| {
            let (last, rest) = lines.split_last().filter(|_| is_position || key == TOPOLOGY_KEY)?;
            last.strip_prefix(key)?.strip_prefix(": ").inspect(|_| lines = rest)
        };
        let lacks = |key, what| E::custom(format_args!("the line `{key}:` has no {what}"));
        let update_number =
            take(UPDATE).map(str::parse).transpose().map_err(|_| lacks(UPDATE, "number"))?;
        let mut safe = Vec::new();
        for pos in take(SAFE).unwrap_or_default().split_whitespace() {
            let pos = pos.parse().map_err(|_| lacks(SAFE, "list such as `0,1 4,2`"))?;
            memory::push(&mut safe, pos).map_err(E::custom)?;
        }
        let is_opening =
            take(OPENING).map_or(Ok(false), str::parse).map_err(|_| lacks(OPENING, "`true`"))?;
        let lives = take(LIVES).map_or(Ok(1), str::parse).map_err(|_| lacks(LIVES, "number"))?;
        let topology =
            take(TOPOLOGY_KEY).map_or(Ok(Topology::KING), str::parse).map_err(E::custom)?;
        Ok((lines, Self { topology, lives, is_opening, safe: safe.into(), update_number }))
    }
}

/// Shows positions as `0,1 4,2`.
struct Positions<'a>(&'a [Pos]);

impl fmt::Display for Positions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spaces = core::iter::once("").chain(core::iter::repeat(" "));
        spaces.zip(self.0).try_for_each(|(space, pos)| write!(f, "{space}{},{}", pos.row, pos.col))
    }
}

/// A string for each row, with a character for each position, and then the tags.
pub(crate) struct Drawing<'a, F> {
    pub size: Size,
    pub symbol: F,
    pub tags: Tags<'a>,
}

impl<F: Fn(Pos) -> char> Serialize for Drawing<'_, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Size { rows, cols }, Tags { topology, lives, is_opening, safe, update_number }) =
            (self.size, &self.tags);
        let tags: [(bool, &str, &dyn fmt::Display); 5] = [
            (!topology.is_classic(), TOPOLOGY_KEY, topology),
            (*lives != 1, LIVES, lives),
            (*is_opening, OPENING, is_opening),
            (!safe.is_empty(), SAFE, &Positions(safe)),
            (update_number.is_some(), UPDATE, &update_number.unwrap_or(0)),
        ];
        let tags = tags.iter().filter(|(is_needed, ..)| *is_needed);
        let mut lines = serializer.serialize_seq(Some(rows + tags.clone().count()))?;
        for row in 0..rows {
            lines.serialize_element(&Text(|| {
                (0..cols).map(|col| (self.symbol)((row, col).into()))
            }))?;
        }
        for (_, key, value) in tags {
            lines.serialize_element(&format_args!("{key}: {value}"))?;
        }
        lines.end()
    }
}

/// A string that is written from an iterator of characters, without being allocated.
pub(crate) struct Text<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item = char>> fmt::Display for Text<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0().try_for_each(|c| f.write_char(c))
    }
}

impl<F: Fn() -> I, I: Iterator<Item = char>> Serialize for Text<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The cells of a [`Drawing`].
pub(crate) fn parse<T, E: de::Error>(
    rows: &[String],
    cell: impl Fn(char) -> Option<T>,
) -> Result<Grid<T>, E> {
    let mut values = Vec::new();
    let expected = rows.first().map_or(0, |row| row.chars().count());
    for (row, text) in rows.iter().enumerate() {
        for c in text.chars() {
            let stray = || E::custom(format_args!("{c:?} in row {row} is not a cell"));
            memory::push(&mut values, cell(c).ok_or_else(stray)?).map_err(E::custom)?;
        }
        let len = text.chars().count();
        if len != expected {
            return Err(E::custom(SizeError::RaggedRow { row, len, expected }));
        }
    }
    Grid::from_vec(rows.len(), expected, values).map_err(E::custom)
}
