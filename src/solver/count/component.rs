//! The count of layouts as a grid uses it.

use alloc::vec::Vec;

use super::diagram::{Diagram, DiagramBuilder};
use super::links::Links;
use crate::memory::{self, OutOfMemory};
use crate::plane::Frame;
use crate::solver::budget::Budget;
use crate::solver::clue::{Clue, Key, NearbyCells};
use crate::solver::error::Stop;

/// Undecided cells that clues connect, with all their layouts.
pub struct Component {
    pub clues: Vec<Clue>,
    /// The cells of each layer of the diagram, in the order in which their risks are given.
    pub groups: Vec<NearbyCells>,
    pub diagram: Diagram,
}

impl Component {
    /// Every component of `clues`. No clue may be empty, or ask for more mines than it has cells.
    pub fn all(clues: &[Clue], frame: &Frame, budget: &mut Budget) -> Result<Vec<Self>, Stop> {
        let (mut builder, mut components) = (ComponentBuilder::new(clues, frame)?, Vec::new());
        while let Some(component) = builder.build_next(budget)? {
            memory::push(&mut components, component)?;
        }
        Ok(components)
    }

    pub fn cells(&self, frame: &Frame) -> impl Iterator<Item = Key> {
        self.groups.iter().flat_map(|group| group.cells(frame))
    }

    /// Its number of mines, if that is the same in all its layouts.
    pub fn fixed_total(&self) -> Option<usize> {
        let end = self.diagram.end();
        (end.totals == 1).then_some(end.fewest)
    }
}

/// The diagram of each of `components`.
pub fn diagrams_of(components: &[Component]) -> Result<Vec<&Diagram>, OutOfMemory> {
    memory::collect(components.iter().map(|component| &component.diagram))
}

/// Splits clues into components, and builds one after the other.
pub struct ComponentBuilder<'a> {
    clues: &'a [Clue],
    groups: Vec<NearbyCells>,
    diagrams: DiagramBuilder,
}

impl<'a> ComponentBuilder<'a> {
    /// No clue may be empty, or ask for more mines than it has cells.
    pub fn new(clues: &'a [Clue], frame: &Frame) -> Result<Self, Stop> {
        let mut links = Links::new(clues.iter().map(|clue| (clue.cells.len(), clue.mines)))?;
        let mut pairs: Vec<(Key, u32)> =
            memory::with_capacity(clues.iter().map(|clue| u64::from(clue.cells.len())).sum())?;
        for (index, clue) in (0..).zip(clues) {
            pairs.extend(clue.cells.cells(frame).map(|cell| (cell, index)));
        }
        pairs.sort_unstable();

        let mut groups: Vec<NearbyCells> = memory::with_capacity(pairs.len() as u64 / 2)?;
        for of_cell in pairs.chunk_by(|a, b| a.0 == b.0) {
            let (cell, first) = of_cell[0];
            let cells = clues[first as usize].cells.shared_with(NearbyCells::only(cell), frame);
            let group = links.add_cell(of_cell.iter().map(|&(_, clue)| clue))?;
            match group.and_then(|group| groups.get_mut(group)) {
                Some(group) => group.mask |= cells.mask,
                None => memory::push(&mut groups, cells)?,
            }
        }
        Ok(Self { clues, groups, diagrams: DiagramBuilder::new(links)? })
    }

    /// The next component. After an error, the next call goes on with the component after it.
    pub fn build_next(&mut self, budget: &mut Budget) -> Result<Option<Component>, Stop> {
        let diagram = match self.diagrams.build_next(budget) {
            Ok(Some(diagram)) => diagram,
            Err(Stop::Unsatisfiable(clue)) => {
                return Err(Stop::Contradiction(self.clues[clue].cells.centre));
            }
            other => return other.map(|_| None),
        };
        let clues = self.diagrams.clues.iter().map(|&clue| self.clues[clue as usize]);
        let groups = diagram.layers.iter().map(|layer| self.groups[layer.group]);
        let (clues, groups) = (memory::collect(clues)?, memory::collect(groups)?);
        Ok(Some(Component { clues, groups, diagram }))
    }
}
