//! The serde form of an analysis.

use alloc::string::String;
use alloc::vec::Vec;

use serde::de::{Deserializer, Error as _};
use serde::ser::Error as _;
use serde::{Deserialize, Serialize, Serializer};

use super::Analysis;
use crate::geometry::Size;
use crate::grid::Grid;
use crate::layout::Shape;
use crate::layout::rows_form::{Drawing, Tags, parse};
use crate::memory;
use crate::plane::Plane;
use crate::rules::is_probability;
use crate::solver::clue::Key;
use crate::solver::count::is_certain;
use crate::sort;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Analysis")]
struct Form<C> {
    cells: C,
    probabilities: Vec<f64>,
}

/// The `cells` as rows of `.` for covered, `o` for revealed and `~`, and the `probabilities`
/// of all positions in reading order, with 0 for a hole. A covered cell that is safe only as
/// the protected first reveal is a `p`.
impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (shape, size) = (&self.shape, self.shape.size());
        let symbol = |pos| match shape.contains(pos) {
            true if self.revealed.contains(pos) => 'o',
            true if self.mine_probability(pos) == Some(0.0) && !self.safe.contains(pos) => 'p',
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
        let cells = parse(rows, |c| ".op~".contains(c).then_some(c))?;
        let Size { rows, cols } = cells.size();
        let risks = Grid::from_vec(rows, cols, form.probabilities).map_err(D::Error::custom)?;
        let fits = |(&cell, &risk): (&char, &f64)| {
            is_probability(risk) && (cell != 'o' || is_certain(risk))
        };
        if !cells.iter().zip(&risks).all(fits) {
            return Err(D::Error::custom(
                "a probability is from 0 to 1, and a revealed cell is certain",
            ));
        }
        let shape =
            Shape::from_fn(rows, cols, |pos| cells[pos] != '~').map_err(D::Error::custom)?;
        let shape = shape.with_topology(topology).map_err(D::Error::custom)?;
        let plane = |is_in: fn(char, f64) -> bool| {
            let is_set = |pos| cells[pos] != '~' && is_in(cells[pos], risks[pos]);
            Plane::from_fn(shape.frame(), is_set).map_err(D::Error::custom)
        };
        let safe = plane(|cell, risk| cell == '.' && risk == 0.0)?;
        let (mines, revealed) = (plane(|_, risk| risk == 1.0)?, plane(|cell, _| cell == 'o')?);
        let all = shape.positions().filter_map(|pos| Some((Key::of(&shape, pos)?, risks[pos])));
        let mut frontier = memory::collect(all).map_err(D::Error::custom)?;
        sort::by_key(&mut frontier, |&(cell, _)| cell);
        Ok(Self { shape, safe, mines, revealed, frontier, interior: 0.0 })
    }
}
