//! Sums over the paths of a diagram: forward to count, backward to weigh.

use alloc::vec::Vec;

use super::diagram::{Diagram, Edge};
use super::weight::{Weight, Wide, pick};
use crate::memory;
use crate::random::Stream;
use crate::solver::budget::Budget;
use crate::solver::error::Stop;

/// For each state and each mine total, the layouts that lead there.
pub(super) struct Paths<'a, W> {
    diagram: &'a Diagram,
    counts: Vec<W>,
}

impl<'a, W: Weight> Paths<'a, W> {
    /// Counts forward, and pays the budget for a later call of [`risks`](Self::risks) too.
    pub fn count(diagram: &'a Diagram, budget: &mut Budget) -> Result<Self, Stop> {
        let len = (diagram.end().offset as u64).saturating_add(diagram.end().totals as u64);
        let products: u64 =
            diagram.edges.iter().map(|edge| diagram.states[edge.from as usize].totals as u64).sum();
        budget.spend(len.saturating_add(products).saturating_mul(2))?;
        budget.hold::<[W; 2]>(len)?;

        let mut counts = memory::filled(len, W::ZERO)?;
        counts[0] = W::from(1.0);
        for edge in &diagram.edges {
            let ((from, to, totals), ways) = (offsets(diagram, edge), W::from(edge.ways));
            for total in 0..totals {
                let reached = counts[from + total] * ways;
                counts[to + total] += reached;
            }
        }
        Ok(Self { diagram, counts })
    }

    /// The diagram's layouts for each total, from its fewest mines up.
    pub fn by_total(&self) -> &[W] {
        &self.counts[self.diagram.end().offset..]
    }

    /// Draws one of the layouts with the `index`th total, and gives `take` the index of each layer with
    /// its mines.
    pub fn draw(
        &self,
        index: usize,
        random: &mut Stream,
        mut take: impl FnMut(usize, u8, &mut Stream),
    ) {
        let diagram = self.diagram;
        let (mut state, mut at) = (diagram.states.len() - 1, diagram.end().offset + index);
        for (depth, layer) in diagram.layers.iter().enumerate().rev() {
            let edges = diagram.arriving(layer, state);
            let before = |edge| {
                let (from, to, totals) = offsets(diagram, edge);
                at.checked_sub(to).filter(|&total| total < totals).map(|total| from + total)
            };
            let weight = |index: usize| match before(&edges[index]) {
                Some(before) => (self.counts[before] * W::from(edges[index].ways)).into(),
                None => Wide::ZERO,
            };
            let Some(index) = pick(edges.len(), &weight, random) else { return };
            take(depth, edges[index].mines, random);
            (state, at) = (edges[index].from as usize, before(&edges[index]).unwrap_or(0));
        }
    }

    /// Writes the risk of each group, if a layout weighs `weights[i]` for the
    /// `i`th total. Some layout must weigh more than zero.
    pub fn risks(&self, weights: &[W], risks: &mut [f64]) -> Result<(), Stop> {
        let diagram = self.diagram;
        let mut onward = memory::filled(self.counts.len() as u64, W::ZERO)?;
        onward[diagram.end().offset..].copy_from_slice(weights);
        for (layer, risk) in diagram.layers.iter().zip(risks).rev() {
            let cells = layer.cells;
            let (mut mined, mut safe) = (W::ZERO, W::ZERO);
            for edge in &diagram.edges[layer.edges.clone()] {
                let (from, to, totals) = offsets(diagram, edge);
                let ways = W::from(edge.ways);
                let mut through = W::ZERO;
                for total in 0..totals {
                    let weight = onward[to + total] * ways;
                    onward[from + total] += weight;
                    through += weight * self.counts[from + total];
                }
                mined += through * W::from(f64::from(edge.mines));
                safe += through * W::from(f64::from(cells - edge.mines));
            }
            *risk = risk_from_weights(mined.into(), safe.into());
        }
        Ok(())
    }
}

/// Where the counts that an edge reads and writes start in the table, and how many there are.
#[inline]
fn offsets(diagram: &Diagram, edge: &Edge) -> (usize, usize, usize) {
    let (from, to) = (diagram.states[edge.from as usize], diagram.states[edge.to as usize]);
    (from.offset, to.offset + from.fewest + usize::from(edge.mines) - to.fewest, from.totals)
}

/// The risk of a cell. It is exactly 0 or 1 only if the cell is certain.
pub(super) fn risk_from_weights(mined: Wide, safe: Wide) -> f64 {
    if mined.is_zero() || safe.is_zero() {
        return if mined.is_zero() { 0.0 } else { 1.0 };
    }
    let mut all = mined;
    all += safe;
    f64::from(mined.over(all)).min(1_f64.next_down())
}
