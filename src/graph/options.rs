//! Where a graph's random mines go. They are drawn as those of a board of one row are.

use alloc::vec::Vec;

use super::links::Graph;
use super::no_guess;
use crate::geometry::Pos;
use crate::layout::Shape;
use crate::memory::{self, OutOfMemory};
use crate::minefield::BuildError;
use crate::placement::{PlacementError, Room, fits};
use crate::rules::{FirstReveal, Mines};

/// All that decides the mines of a graph, but for the first reveal.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Options {
    pub mines: Mines,
    pub first_reveal: FirstReveal,
    pub no_guess: bool,
    /// Mines that were given have none.
    pub seed: Option<u64>,
}

impl Options {
    /// Refuses what no first reveal could make possible.
    pub fn check(&self, graph: &Graph) -> Result<(), BuildError> {
        if self.no_guess && self.first_reveal == FirstReveal::Unprotected {
            let other = "an unprotected first reveal";
            return Err(BuildError::Conflict { option: "no-guess", other });
        }
        let cells = graph.cell_count();
        let fewest = (0..cells).map(|cell| self.protected(graph, cell).size_hint().0).min();
        Ok(fits(self.mines, (cells - fewest.unwrap_or(0)) as u64)?)
    }

    fn protected<'a>(&self, graph: &'a Graph, first: usize) -> impl Iterator<Item = usize> + 'a {
        let around = if self.first_reveal == FirstReveal::Opening { usize::MAX } else { 0 };
        let own = (self.first_reveal != FirstReveal::Unprotected).then_some(first);
        graph.lists.of(first).take(around).chain(own)
    }

    /// Whether each cell holds a mine, after a first reveal at `first`.
    pub fn place(&self, graph: &Graph, first: usize) -> Result<Vec<bool>, PlacementError> {
        let (cells, seed) = (graph.cell_count(), self.seed.unwrap_or(0));
        let protected: Vec<usize> = self.protected(graph, first).collect();
        // The size of a graph is always that of a legal row.
        let row = Shape::rectangle(1, cells).or(Err(OutOfMemory::for_items::<u8>(cells as u64)))?;
        let room = Room::new(&row, protected.iter().map(|&cell| Pos::from((0, cell))))?;
        fits(self.mines, room.count())?;
        let mut mines = memory::filled(cells as u64, false)?;
        room.place(self.mines, seed)?
            .mine_positions()
            .for_each(|pos| mines[pos.col as usize] = true);
        if self.no_guess {
            let knows_total = matches!(self.mines, Mines::Count(_));
            no_guess::repair(&graph.lists, &mut mines, first, &protected, knows_total, seed)?;
        }
        Ok(mines)
    }
}
