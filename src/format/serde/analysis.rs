//! The probabilities of a position.

use alloc::string::String;
use alloc::vec::Vec;

use serde::de::{Deserializer, Error as _};
use serde::ser::Error as _;
use serde::{Deserialize, Serialize, Serializer};

use super::drawing::{Drawing, Tags, parse};
use crate::geometry::Size;
use crate::grid::Grid;
use crate::layout::Shape;
use crate::memory;
use crate::rules::is_probability;
use crate::solver::Analysis;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Analysis")]
struct Form<C> {
    cells: C,
    probabilities: Vec<f64>,
}

/// The `cells` as rows of `.` for covered, `o` for revealed and `~`, and the `probabilities`
/// of all positions in reading order, with 0 for a hole.
impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (shape, size) = (self.shape(), self.shape().size());
        let symbol = |pos| match shape.contains(pos) {
            true if self.is_revealed(pos) => 'o',
            true => '.',
            false => '~',
        };
        let risks = size.positions().map(|pos| self.mine_probability(pos).unwrap_or(0.0));
        let probabilities = memory::collect(risks).map_err(S::Error::custom)?;
        Form { cells: Drawing { size, symbol, tags: Tags::of(shape) }, probabilities }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Analysis {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let form = Form::<Vec<String>>::deserialize(deserializer)?;
        let (rows, Tags { topology, .. }) = Tags::split(&form.cells, false)?;
        let cells = parse(rows, |c| ".o~".contains(c).then_some(c))?;
        let Size { rows, cols } = cells.size();
        let risks = Grid::from_vec(rows, cols, form.probabilities).map_err(D::Error::custom)?;
        let fits = |(&cell, &risk): (&char, &f64)| {
            is_probability(risk) && (cell != 'o' || risk == 0.0 || risk == 1.0)
        };
        if !cells.iter().zip(&risks).all(fits) {
            return Err(D::Error::custom(
                "a probability is from 0 to 1, and a revealed cell is certain",
            ));
        }
        let shape =
            Shape::from_fn(rows, cols, |pos| cells[pos] != '~').map_err(D::Error::custom)?;
        let shape = shape.with_topology(topology).map_err(D::Error::custom)?;
        Self::from_cells(shape, |pos| (risks[pos], cells[pos] == 'o')).map_err(D::Error::custom)
    }
}
