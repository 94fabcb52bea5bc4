//! Numbered cells and the links between them.

use minegrid::{Size, Wrap, graph};
use pyo3::prelude::*;

use crate::argument::{self, Argument, Integer, Object};
use crate::error::Result;
use crate::pace::Pace;

#[pyclass(frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Graph(pub graph::Graph);

/// Builds a graph of so many cells or links.
fn build(
    py: Python<'_>,
    count: u64,
    make: impl FnOnce() -> std::result::Result<graph::Graph, graph::GraphError> + Send + 'static,
) -> Result<Graph> {
    Pace::linear(count).run(py, move || Ok(Graph(make()?)))
}

fn size(rows: &Object<'_>, cols: &Object<'_>) -> Result<Size> {
    Ok(Size::new(Argument::new("rows", rows).integer()?, Argument::new("cols", cols).integer()?))
}

fn pairs<T: Integer>(name: &str, value: &Object<'_>) -> Result<Vec<(T, T)>> {
    Argument::new(name, value).list("a list of pairs", |pair| {
        let [first, second] = pair.exactly("a pair")?;
        Ok((first.integer()?, second.integer()?))
    })
}

#[pymethods]
impl Graph {
    #[staticmethod]
    fn from_links(cells: &Object<'_>, links: &Object<'_>) -> Result<Self> {
        let (py, cells) = (cells.py(), Argument::new("cell_count", cells).integer::<usize>()?);
        let links = pairs("links", links)?;
        build(py, cells.max(links.len()) as u64, move || graph::Graph::from_links(cells, links))
    }

    #[staticmethod]
    fn cuboid(py: Python<'_>, sides: &Object<'_>) -> Result<Self> {
        let sides = Argument::new("sides", sides).list("a list of lengths", |it| it.integer())?;
        // Each dimension triples the neighbours of a cell.
        let links = sides
            .iter()
            .fold(1, |count: u64, &side| count.saturating_mul(side as u64).saturating_mul(3));
        build(py, links, move || graph::Graph::cuboid(&sides))
    }

    #[staticmethod]
    fn from_steps(
        rows: &Object<'_>,
        cols: &Object<'_>,
        steps: &Object<'_>,
        wrap: &Object<'_>,
    ) -> Result<Self> {
        let (size, steps) = (size(rows, cols)?, pairs("steps", steps)?);
        let name = Argument::new("wrap", wrap);
        let wrap = match &*name.text()? {
            "none" => Wrap::None,
            "left-right" => Wrap::LeftRight,
            "top-bottom" => Wrap::TopBottom,
            "torus" => Wrap::Both,
            _ => return Err(name.refuse("none, left-right, top-bottom or torus")),
        };
        let links = size.area().saturating_mul(steps.len().max(1) as u64);
        build(rows.py(), links, move || graph::Graph::from_steps(size, &steps, wrap))
    }

    #[staticmethod]
    fn triangles(rows: &Object<'_>, cols: &Object<'_>) -> Result<Self> {
        let size = size(rows, cols)?;
        build(rows.py(), size.area().saturating_mul(6), move || graph::Graph::triangles(size))
    }

    fn cell_count(&self) -> usize {
        self.0.cell_count()
    }

    fn neighbours(&self, cell: &Object<'_>) -> Result<Vec<usize>> {
        let cell = argument::cell(cell, self.0.cell_count())?;
        Ok(self.0.neighbours(cell).into_iter().flatten().collect())
    }
}
