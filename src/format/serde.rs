//! `Serialize` and `Deserialize` for the types that have rules to keep.
//!
//! Each is read through the constructor or the loader that checks those rules.
//! Boards are lists of rows, in the characters of their `Display`. Unless a board is classic,
//! one more line names its topology: a binary format could not leave a field out.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};

use serde::de::{self, Deserializer, Error as _, SeqAccess, Visitor};
use serde::ser::{Error as _, SerializeSeq, Serializer};
use serde::{Deserialize, Serialize};

use super::{hex, plain};
use crate::geometry::{Pos, Size, SizeError, Topology};
use crate::grid::Grid;
use crate::layout::drawing::Tag;
use crate::layout::{MineLayout, Shape};
use crate::memory;
use crate::minefield::Minefield;
use crate::rules::{FirstReveal, Mines, Status};
use crate::view::{Cell, Snapshot, View};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid")]
struct GridForm<V> {
    rows: usize,
    cols: usize,
    values: V,
}

/// `rows`, `cols`, and the `values` in reading order.
impl<T: Serialize> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Size { rows, cols } = self.size();
        GridForm { rows, cols, values: self.as_slice() }.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let GridForm { rows, cols, values } = GridForm::deserialize(deserializer)?;
        // No data bounds such a grid, yet a walk over its rows would take minutes.
        if rows.min(cols) == 0 && rows.max(cols) > 1 << 20 {
            return Err(D::Error::custom("a grid with no cells has a side longer than 1048576"));
        }
        Self::from_vec(rows, cols, values).map_err(D::Error::custom)
    }
}

/// Its name, as from `Display`.
impl Serialize for Topology {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Topology {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Shape")]
struct ShapeForm<C> {
    rows: usize,
    cols: usize,
    cells: Option<C>,
}

/// `rows`, `cols`, and as `cells` the rows of `.` and `~` if there are holes, and the
/// topology's line if it is not classic.
impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Size { rows, cols } = self.size();
        let symbol = |pos| if self.contains(pos) { '.' } else { '~' };
        let drawing =
            Drawing { shape: self, rows: if self.has_holes() { rows } else { 0 }, symbol };
        let cells = (self.has_holes() || !self.topology().is_classic()).then_some(drawing);
        ShapeForm { rows, cols, cells }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ShapeForm::<Vec<String>> { rows, cols, cells } = ShapeForm::deserialize(deserializer)?;
        let (lines, topology) = untag(cells.as_deref().unwrap_or_default())?;
        let finish = |shape: Result<Self, SizeError>| {
            shape.map_err(D::Error::custom)?.with_topology(topology).map_err(D::Error::custom)
        };
        if lines.is_empty() && cells.as_ref().is_none_or(|cells| !cells.is_empty()) {
            return finish(Self::rectangle(rows, cols));
        }
        let mask = parse(lines, |c| ".~".contains(c).then_some(c == '.'))?;
        if mask.size() != Size::new(rows, cols) {
            let size = mask.size();
            return Err(D::Error::custom(format_args!("the cells are {size}, not {rows}×{cols}")));
        }
        finish(Self::from_grid(&mask))
    }
}

/// A list of rows of `*`, `.` and `~`.
impl Serialize for MineLayout {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let symbol = |pos| self.is_mine(pos).map_or('~', |is_mine| if is_mine { '*' } else { '.' });
        Drawing { shape: self.shape(), rows: self.size().rows, symbol }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for MineLayout {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<String>::deserialize(deserializer)?;
        let (rows, topology) = untag(&rows)?;
        let cells = parse(rows, |c| "*.~".contains(c).then_some(c as u8))?;
        let Size { rows, cols } = cells.size();
        let shape =
            Shape::from_fn(rows, cols, |pos| cells[pos] != b'~').map_err(D::Error::custom)?;
        let shape = shape.with_topology(topology).map_err(D::Error::custom)?;
        Self::from_fn(shape, |pos| cells[pos] == b'*').map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Snapshot")]
struct SnapshotForm<C> {
    mines: Mines,
    status: Status,
    protection: FirstReveal,
    safe_start: Option<Pos>,
    cells: C,
}

/// `mines`, `status`, `protection`, `safe_start`, and the `cells` as the player sees
/// them. It is read back as a [`Snapshot`].
impl Serialize for View<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let symbol = |pos| self.cell(pos).map_or('~', Cell::symbol);
        let cells = Drawing { shape: self.shape(), rows: self.size().rows, symbol };
        let (mines, status, protection) = (self.mines(), self.status(), self.protection());
        SnapshotForm { mines, status, protection, safe_start: self.safe_start(), cells }
            .serialize(serializer)
    }
}

/// The same as its [`View`].
impl Serialize for Snapshot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.view().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Snapshot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let form = SnapshotForm::<Vec<String>>::deserialize(deserializer)?;
        let marks = [Cell::Covered, Cell::Flagged, Cell::Exploded, Cell::Mine, Cell::WrongFlag];
        let (rows, topology) = untag(&form.cells)?;
        let cells = parse(rows, |c| match c {
            '~' => Some(None),
            '0'..='8' => Some(Some(Cell::Open(c as u8 - b'0'))),
            _ => marks.into_iter().find(|cell| cell.symbol() == c).map(Some),
        })?;
        let checked = Self::new(cells, form.mines).and_then(|mut snapshot| {
            // Release 1.0 could leave a position without a covered cell as playing.
            if snapshot.view().open_count() < snapshot.view().shape().cell_count()
                || form.status != Status::Playing
            {
                snapshot.set_status(form.status)?;
            }
            snapshot.set_protection(form.protection)?;
            snapshot.set_safe_start(form.safe_start)?;
            Ok(snapshot)
        });
        checked.map_err(D::Error::custom)?.with_topology(topology).map_err(D::Error::custom)
    }
}

/// The bytes of a [saved game](Minefield::to_bytes): in hexadecimal, if the
/// format is for people to read. They give the mines away.
impl Serialize for Minefield {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let bytes = self.try_to_bytes().map_err(S::Error::custom)?;
        if serializer.is_human_readable() {
            Text(|| hex::digits(&bytes).map(char::from)).serialize(serializer)
        } else {
            serializer.serialize_bytes(&bytes)
        }
    }
}

impl<'de> Deserialize<'de> for Minefield {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_string(SavedGame)
        } else {
            deserializer.deserialize_byte_buf(SavedGame)
        }
    }
}

struct SavedGame;

impl<'de> Visitor<'de> for SavedGame {
    type Value = Minefield;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the bytes of a saved game")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Minefield, E> {
        Minefield::from_bytes(bytes).map_err(E::custom)
    }

    fn visit_str<E: de::Error>(self, digits: &str) -> Result<Minefield, E> {
        if digits.len() % 2 == 1 || !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(E::custom("a saved game has two hexadecimal digits for each byte"));
        }
        self.visit_bytes(&hex::bytes(digits.chars()).map_err(E::custom)?)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Minefield, A::Error> {
        let mut bytes = Vec::new();
        while let Some(byte) = items.next_element()? {
            memory::push(&mut bytes, byte).map_err(A::Error::custom)?;
        }
        self.visit_bytes(&bytes)
    }
}

/// So many rows of a board as strings, with a character for each position, and then its tag.
struct Drawing<'a, F> {
    shape: &'a Shape,
    rows: usize,
    symbol: F,
}

impl<F: Fn(Pos) -> char> Serialize for Drawing<'_, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (tag, cols) = (Tag::of(self.shape), self.shape.size().cols);
        let mut lines = serializer.serialize_seq(Some(self.rows + usize::from(tag.is_some())))?;
        for row in 0..self.rows {
            lines.serialize_element(&Text(|| {
                (0..cols).map(|col| (self.symbol)((row, col).into()))
            }))?;
        }
        if let Some(tag) = tag {
            lines.serialize_element(&format_args!("{tag}"))?;
        }
        lines.end()
    }
}

/// The rows of a [`Drawing`], and its topology.
fn untag<E: de::Error>(lines: &[String]) -> Result<(&[String], Topology), E> {
    match lines.split_last().and_then(|(last, rows)| Some((rows, plain::tag(last)?))) {
        Some((rows, name)) => Ok((rows, name.parse().map_err(E::custom)?)),
        None => Ok((lines, Topology::KING)),
    }
}

/// A string that is made as it is written.
struct Text<F>(F);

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
fn parse<T, E: de::Error>(rows: &[String], cell: impl Fn(char) -> Option<T>) -> Result<Grid<T>, E> {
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
