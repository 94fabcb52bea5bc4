//! All layouts of some connected cells, as the paths through a *diagram*.
//!
//! A *group* is the cells that are in exactly the same clues, and groups are taken one at a time. A
//! *state* is how many mines each clue that is begun but not finished still lacks. Layouts that
//! reach the same state have the same continuations, so they are merged and never listed. An *edge*
//! puts some number of mines in the next group.

use alloc::vec::Vec;
use core::ops::Range;

use super::links::{LinkedClue, Links};
use crate::memory;
use crate::solver::budget::Budget;
use crate::solver::error::Stop;

/// What an edge costs to find, sort and store.
const UNITS_PER_EDGE: u64 = 12;

pub struct Diagram {
    /// Each group has a layer, in the order of counting.
    pub layers: Vec<Layer>,
    /// The first state is the start, and the last is the end of every path.
    pub(super) states: Vec<CountState>,
    /// The edges are sorted by the state that they lead to.
    pub(super) edges: Vec<Edge>,
    pub(super) cell_count: usize,
}

pub struct Layer {
    pub group: usize,
    pub(super) cells: u8,
    pub(super) edges: Range<usize>,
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
    pub from: u32,
    pub to: u32,
    pub mines: u8,
    /// The ways to put those mines on the cells of the group.
    pub ways: f64,
}

impl Diagram {
    /// The edges of `layer` that lead to `state`.
    pub(super) fn arriving(&self, layer: &Layer, state: usize) -> &[Edge] {
        let edges = &self.edges[layer.edges.clone()];
        let edges = &edges[edges.partition_point(|edge| (edge.to as usize) < state)..];
        &edges[..edges.partition_point(|edge| edge.to as usize == state)]
    }

    pub(super) fn end(&self) -> CountState {
        self.states[self.states.len() - 1]
    }
}

/// Splits clues into sets that share no cell, and builds the diagram of one after the other.
pub struct DiagramBuilder {
    links: Links,
    /// The clues of the last diagram.
    pub(super) clues: Vec<u32>,
    /// The states of the last layer. Each unfinished clue has a field of `width` bits in them.
    lacking: Vec<u128>,
    width: u32,
    /// The bits of the fields that are in use.
    used_fields: u128,
    found: Vec<NextEdge>,
}

/// An edge of the layer that is being built, whose target has no index yet.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NextEdge {
    lacking: u128,
    from: u32,
    mines: u8,
}

impl DiagramBuilder {
    /// No clue may ask for more mines than it has cells.
    pub fn new(links: Links) -> Result<Self, Stop> {
        let clues = memory::with_capacity(links.clues.len() as u64)?;
        Ok(Self { links, clues, lacking: Vec::new(), width: 0, used_fields: 0, found: Vec::new() })
    }

    /// The next diagram. After an error, the next call goes on with the diagram after it.
    pub fn build_next(&mut self, budget: &mut Budget) -> Result<Option<Diagram>, Stop> {
        let Some((mut order, most_mines)) = self.links.next_component()? else {
            return Ok(None);
        };
        self.links.order(&mut order, budget)?;
        let groups = order.len() as u64;
        let mut diagram = Diagram {
            layers: memory::with_capacity(groups)?,
            states: memory::with_capacity(4 * groups)?,
            edges: memory::with_capacity(4 * groups)?,
            cell_count: 0,
        };
        diagram.states.push(CountState { fewest: 0, totals: 1, offset: 0 });
        (self.width, self.used_fields) = (most_mines.max(1).ilog2() + 1, 0);
        self.clues.clear();
        self.lacking.clear();
        self.lacking.push(0);
        for group in order {
            // Each list may double as it grows, and a state has an edge for each number of mines.
            let choices = u64::from(self.links.groups[group].cells) + 1;
            let most = self.lacking.len() as u64 * choices;
            let edges = diagram.edges.len() as u64 + most;
            u32::try_from(edges).map_err(|_| Stop::OverBudget)?;
            budget.scope(|budget| {
                budget.hold::<[(Edge, CountState); 2]>(edges)?;
                budget.hold::<[u128; 3]>((2 * most).max(self.found.capacity() as u64))
            })?;
            self.find_edges(group, diagram.states.len(), budget)?;
            if self.found.is_empty() {
                return Err(Stop::Unsatisfiable(self.links.clues_of(group)[0] as usize));
            }
            self.add_layer(group, &mut diagram)?;
        }
        budget.hold::<Edge>(diagram.edges.capacity() as u64)?;
        budget.hold::<CountState>(diagram.states.capacity() as u64)?;
        Ok(Some(diagram))
    }

    /// Lists every number of mines that `group` can take from each of the last `states`: no more
    /// than any of its clues lacks, and enough that their other cells can hold the rest.
    fn find_edges(&mut self, group: usize, states: usize, budget: &mut Budget) -> Result<(), Stop> {
        let (cells, width) = (self.links.groups[group].cells, self.width);
        let (mut begun, mut one_each, mut finished) = (0_u128, 0_u128, 0);
        for at in 0..self.links.clues_of(group).len() {
            let index = self.links.clues_of(group)[at];
            let clue = &mut self.links.clues[index as usize];
            if clue.cells_to_come == clue.cells {
                // More clues at once than a state can hold would nearly always exhaust any budget.
                let shift = self.used_fields.trailing_ones();
                if shift + width > u128::BITS {
                    return Err(Stop::OverBudget);
                }
                clue.shift = shift as u8;
                self.used_fields |= ((1 << width) - 1) << shift;
                begun |= u128::from(clue.mines) << shift;
                self.clues.push(index);
            }
            clue.cells_to_come -= cells;
            one_each |= 1 << clue.shift;
            finished |= u128::from(clue.cells_to_come == 0) << clue.shift;
        }
        let field = u8::MAX >> (8 - width);
        self.used_fields ^= finished * u128::from(field);

        self.found.clear();
        let clues = self.links.clues_of(group);
        for (from, lacking) in ((states - self.lacking.len()) as u32..).zip(&self.lacking) {
            let lacking = lacking | begun;
            let (mut fewest, mut most) = (0, cells);
            for &clue in clues {
                let LinkedClue { cells_to_come, shift, .. } = self.links.clues[clue as usize];
                let lacks = (lacking >> shift) as u8 & field;
                (fewest, most) = (fewest.max(lacks.saturating_sub(cells_to_come)), most.min(lacks));
            }
            for mines in u32::from(fewest)..u32::from(most) + 1 {
                budget.spend(UNITS_PER_EDGE)?;
                let lacking = lacking - u128::from(mines) * one_each;
                memory::push(&mut self.found, NextEdge { lacking, from, mines: mines as u8 })?;
            }
        }
        Ok(())
    }

    /// Merges the edges found that lead to the same state.
    fn add_layer(&mut self, group: usize, diagram: &mut Diagram) -> Result<(), Stop> {
        self.found.sort_unstable();
        self.lacking.clear();
        memory::reserve(&mut diagram.edges, self.found.len())?;
        let (cells, first_edge) = (self.links.groups[group].cells, diagram.edges.len());
        for same in self.found.chunk_by(|a, b| a.lacking == b.lacking) {
            let (mut fewest, mut beyond, to) = (usize::MAX, 0, diagram.states.len() as u32);
            for &NextEdge { from, mines, .. } in same {
                let before = diagram.states[from as usize];
                fewest = fewest.min(before.fewest + usize::from(mines));
                beyond = beyond.max(before.fewest + usize::from(mines) + before.totals);
                diagram.edges.push(Edge { from, to, mines, ways: choose(cells, mines) });
            }
            let offset = diagram.end().offset.saturating_add(diagram.end().totals);
            let state = CountState { fewest, totals: beyond - fewest, offset };
            memory::push(&mut diagram.states, state)?;
            memory::push(&mut self.lacking, same[0].lacking)?;
        }
        diagram.layers.push(Layer { group, cells, edges: first_edge..diagram.edges.len() });
        diagram.cell_count += usize::from(cells);
        Ok(())
    }
}

/// The number of ways to put so many `mines` on `cells`.
#[inline]
fn choose(cells: u8, mines: u8) -> f64 {
    let factors = 0..mines.min(cells - mines);
    factors.fold(1.0, |ways, i| ways * f64::from(cells - i) / f64::from(i + 1))
}
