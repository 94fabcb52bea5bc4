//! Grids, shapes, layouts and positions.

use alloc::string::String;
use alloc::vec::Vec;

use serde::de::{Deserializer, Error as _};
use serde::{Deserialize, Serialize, Serializer};

use super::drawing::{Drawing, Tags, parse};
use crate::geometry::{Pos, Size, SizeError, Topology};
use crate::grid::Grid;
use crate::layout::{MineLayout, Shape};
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
        let drawing = Drawing {
            size: Size { rows: if self.has_holes() { rows } else { 0 }, ..self.size() },
            symbol,
            tags: Tags::of(self),
        };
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
        let symbol = |pos| self.is_mine(pos).map_or('~', |is_mine| if is_mine { '*' } else { '.' });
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
        let tags = Tags { lives: self.lives(), ..Tags::of(self.shape()) };
        let cells = Drawing { size: self.size(), symbol, tags };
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
        let (rows, Tags { topology, lives }) = Tags::split(&form.cells, true)?;
        let cells = parse(rows, |c| match c {
            '~' => Some(None),
            _ => Cell::from_symbol(c).map(Some),
        })?;
        let checked = Self::new(cells, form.mines).and_then(|mut snapshot| {
            snapshot.set_lives(lives)?;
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
