//! Shapes and layouts through serde. Each is read through its constructor.

use alloc::string::String;
use alloc::vec::Vec;

use serde::de::{Deserializer, Error as _};
use serde::{Deserialize, Serialize, Serializer};

use super::rows_form::{Drawing, Tags, parse};
use super::{MineLayout, Shape};
use crate::geometry::{Size, SizeError};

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
        let size = Size::new(if self.has_holes() { rows } else { 0 }, cols);
        let drawing = Drawing { size, symbol, tags: Tags::of(self) };
        let cells = (self.has_holes() || !self.topology().is_classic()).then_some(drawing);
        ShapeForm { rows, cols, cells }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ShapeForm::<Vec<String>> { rows, cols, cells } = ShapeForm::deserialize(deserializer)?;
        let (lines, Tags { topology, .. }) =
            Tags::split(cells.as_deref().unwrap_or_default(), false)?;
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
        let symbol = |pos| self.symbol(pos);
        Drawing { size: self.size(), symbol, tags: Tags::of(self.shape()) }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for MineLayout {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<String>::deserialize(deserializer)?;
        let (rows, Tags { topology, .. }) = Tags::split(&rows, false)?;
        let cells = parse(rows, |c| "*.~".contains(c).then_some(c as u8))?;
        let Size { rows, cols } = cells.size();
        let shape =
            Shape::from_fn(rows, cols, |pos| cells[pos] != b'~').map_err(D::Error::custom)?;
        let shape = shape.with_topology(topology).map_err(D::Error::custom)?;
        Self::from_fn(shape, |pos| cells[pos] == b'*').map_err(D::Error::custom)
    }
}
