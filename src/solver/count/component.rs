//! All layouts of some connected cells, as paths through a graph.
//!
//! A *group* is the cells that are in exactly the same clues, and groups are taken one at a time. A
//! *state* is how many mines each clue that is begun but not finished still lacks. Layouts that
//! reach the same state have the same continuations, so they are merged and never listed. An *edge*
//! puts some number of mines in the next group.

use alloc::vec::Vec;
use core::ops::Range;

use super::links::{Group, Links};
use crate::memory;
use crate::plane::Frame;
use crate::solver::budget::Budget;
use crate::solver::clue::{Clue, NearbyCells};
use crate::solver::error::Stop;

/// What an edge costs to find, sort and store.
const UNITS_PER_EDGE: u64 = 12;

/// `CHOOSE[n][k]` is the number of ways to put `k` mines in a group of `n` cells.
const CHOOSE: [[u8; 10]; 10] = [
    [1, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [1, 1, 0, 0, 0, 0, 0, 0, 0, 0],
    [1, 2, 1, 0, 0, 0, 0, 0, 0, 0],
    [1, 3, 3, 1, 0, 0, 0, 0, 0, 0],
    [1, 4, 6, 4, 1, 0, 0, 0, 0, 0],
    [1, 5, 10, 10, 5, 1, 0, 0, 0, 0],
    [1, 6, 15, 20, 15, 6, 1, 0, 0, 0],
    [1, 7, 21, 35, 35, 21, 7, 1, 0, 0],
    [1, 8, 28, 56, 70, 56, 28, 8, 1, 0],
    [1, 9, 36, 84, 126, 126, 84, 36, 9, 1],
];

pub struct Component {
    pub clues: Vec<Clue>,
    /// Each group has a layer, in the order of counting.
    pub(super) layers: Vec<Layer>,
    /// The first state is the start, and the last is the end of every path.
    pub(super) states: Vec<CountState>,
    /// The edges are sorted by the state that they lead to.
    pub(super) edges: Vec<Edge>,
    pub(super) cell_count: usize,
}

pub(super) struct Layer {
    pub cells: NearbyCells,
    pub edges: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct CountState {
    /// The fewest mines on any path to this state.
    pub fewest: usize,
    /// How many totals there are from the fewest to the most.
    pub totals: usize,
    /// Tables have a value for each total of each state. This state's values start here.
    pub offset: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: usize,
    pub to: usize,
    pub mines: u8,
    /// The ways to put those mines on the cells of the group.
    pub ways: u8,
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

    /// Each group of cells, in the order in which their risks are given.
    pub fn groups(&self) -> impl Iterator<Item = NearbyCells> + '_ {
        self.layers.iter().map(|layer| layer.cells)
    }

    /// Its number of mines, if that is the same in all its layouts.
    pub fn fixed_total(&self) -> Option<usize> {
        (self.end().totals == 1).then_some(self.end().fewest)
    }

    /// The edges of `layer` that lead to `state`.
    pub(super) fn arriving(&self, layer: &Layer, state: usize) -> &[Edge] {
        let edges = &self.edges[layer.edges.clone()];
        let edges = &edges[edges.partition_point(|edge| edge.to < state)..];
        &edges[..edges.partition_point(|edge| edge.to == state)]
    }

    pub(super) fn end(&self) -> CountState {
        self.states[self.states.len() - 1]
    }
}

/// Splits clues into components, and builds one after the other.
pub struct ComponentBuilder<'a> {
    clues: &'a [Clue],
    links: Links,
    progress: Vec<Progress>,
    /// The states of the last layer, at four bits for each unfinished clue.
    lacking: Vec<u128>,
    found: Vec<NextEdge>,
}

/// How far the counting of one clue has come.
#[derive(Clone, Copy)]
struct Progress {
    cells_to_come: u8,
    /// Which four bits of a state hold the mines that the clue lacks.
    place: u32,
}

/// An edge of the layer that is being built, whose target has no index yet.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NextEdge {
    lacking: u128,
    from: usize,
    mines: u8,
}

impl<'a> ComponentBuilder<'a> {
    /// No clue may be empty, or ask for more mines than it has cells.
    pub fn new(clues: &'a [Clue], frame: &Frame) -> Result<Self, Stop> {
        let progress = |clue: &Clue| Progress { cells_to_come: clue.cells.len(), place: 0 };
        Ok(Self {
            clues,
            links: Links::new(clues, frame)?,
            progress: memory::collect(clues.iter().map(progress))?,
            lacking: Vec::new(),
            found: Vec::new(),
        })
    }

    /// The next component. After an error, the next call goes on with the component after it.
    pub fn build_next(&mut self, budget: &mut Budget) -> Result<Option<Component>, Stop> {
        let Some(mut order) = self.links.next_component()? else { return Ok(None) };
        self.links.order(&mut order, budget)?;
        let groups = order.len() as u64;
        let mut component = Component {
            clues: memory::with_capacity(groups)?,
            layers: memory::with_capacity(groups)?,
            states: memory::with_capacity(4 * groups)?,
            edges: memory::with_capacity(4 * groups)?,
            cell_count: 0,
        };
        component.states.push(CountState { fewest: 0, totals: 1, offset: 0 });
        self.lacking.clear();
        self.lacking.push(0);
        let mut used_places = 0;
        for group in order {
            // Each list may double as it grows, and a state has an edge for each number of mines.
            let most = self.lacking.len() * (usize::from(self.links.groups[group].cells.len()) + 1);
            budget.scope(|budget| {
                budget.hold::<[(Edge, CountState); 2]>((component.edges.len() + most) as u64)?;
                budget.hold::<[u128; 3]>(self.found.capacity().max(2 * most) as u64)
            })?;
            self.find_edges(group, &mut used_places, &mut component, budget)?;
            self.add_layer(self.links.groups[group].cells, &mut component)?;
        }
        budget.hold::<Edge>(component.edges.capacity() as u64)?;
        budget.hold::<CountState>(component.states.capacity() as u64)?;
        Ok(Some(component))
    }

    /// Lists every number of mines that `group` can take from each state: no more
    /// than any of its clues lacks, and enough that their other cells can hold the rest.
    fn find_edges(
        &mut self,
        group: usize,
        used_places: &mut u32,
        component: &mut Component,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Group { cells, clues } = &self.links.groups[group];
        let (mut begun, mut one_each, mut finished) = (0_u128, 0_u128, 0);
        for index in clues.iter() {
            let clue = self.clues[index];
            let Progress { cells_to_come: to_come, place } = &mut self.progress[index];
            if *to_come == clue.cells.len() {
                // More than 32 clues at once would nearly always exhaust any budget.
                *place = Some(used_places.trailing_ones())
                    .filter(|&place| place < 32)
                    .ok_or(Stop::OverBudget)?;
                *used_places |= 1 << *place;
                begun |= u128::from(clue.mines) << (4 * *place);
                memory::push(&mut component.clues, clue)?;
            }
            *to_come -= cells.len();
            one_each |= 1 << (4 * *place);
            finished |= u32::from(*to_come == 0) << *place;
        }
        *used_places &= !finished;

        self.found.clear();
        let first_state = component.states.len() - self.lacking.len();
        for (from, lacking) in (first_state..).zip(&self.lacking) {
            let lacking = lacking | begun;
            let (mut fewest, mut most) = (0, cells.len());
            for Progress { cells_to_come, place } in clues.iter().map(|index| self.progress[index])
            {
                let lacks = (lacking >> (4 * place)) as u8 & 0xf;
                (fewest, most) = (fewest.max(lacks.saturating_sub(cells_to_come)), most.min(lacks));
            }
            for mines in fewest..most + 1 {
                budget.spend(UNITS_PER_EDGE)?;
                let lacking = lacking - u128::from(mines) * one_each;
                memory::push(&mut self.found, NextEdge { lacking, from, mines })?;
            }
        }
        if self.found.is_empty() {
            return Err(Stop::Contradiction(cells.centre));
        }
        Ok(())
    }

    /// Merges the edges found that lead to the same state.
    fn add_layer(&mut self, cells: NearbyCells, component: &mut Component) -> Result<(), Stop> {
        self.found.sort_unstable();
        self.lacking.clear();
        memory::reserve(&mut component.edges, self.found.len())?;
        let first_edge = component.edges.len();
        for same in self.found.chunk_by(|a, b| a.lacking == b.lacking) {
            let (mut fewest, mut beyond) = (usize::MAX, 0);
            for &NextEdge { from, mines, .. } in same {
                let before = component.states[from];
                fewest = fewest.min(before.fewest + usize::from(mines));
                beyond = beyond.max(before.fewest + usize::from(mines) + before.totals);
                let ways = CHOOSE[usize::from(cells.len())][usize::from(mines)];
                component.edges.push(Edge { from, to: component.states.len(), mines, ways });
            }
            let offset = component.end().offset.saturating_add(component.end().totals);
            memory::push(
                &mut component.states,
                CountState { fewest, totals: beyond - fewest, offset },
            )?;
            memory::push(&mut self.lacking, same[0].lacking)?;
        }
        component.layers.push(Layer { cells, edges: first_edge..component.edges.len() });
        component.cell_count += usize::from(cells.len());
        Ok(())
    }
}
