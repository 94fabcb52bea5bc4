//! Serializes and deserializes a grid.

use serde::de::{Deserializer, Error as _};
use serde::{Deserialize, Serialize, Serializer};

use super::Grid;
use crate::geometry::Size;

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
        // A grid without cells can claim any side in a few bytes, and iterating over its rows could
        // then take minutes.
        if rows.min(cols) == 0 && rows.max(cols) > 1 << 20 {
            return Err(D::Error::custom("a grid with no cells has a side longer than 1048576"));
        }
        Self::from_vec(rows, cols, values).map_err(D::Error::custom)
    }
}
