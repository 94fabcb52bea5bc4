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
        counts[0] = W::from_float(1.0);
        for edge in &diagram.edges {
            let ((from, to, totals), ways) = (offsets(diagram, edge), W::from_float(edge.ways));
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
            let steps = diagram.arriving(layer, state).iter().filter_map(|edge| {
                let (from, to, totals) = offsets(diagram, edge);
                let before = from + at.checked_sub(to).filter(|&total| total < totals)?;
                Some(((edge, before), (self.counts[before] * W::from_float(edge.ways)).into_wide()))
            });
            let Some((edge, before)) = pick(steps, random) else { return };
            take(depth, edge.mines, random);
            (state, at) = (edge.from as usize, before);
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
                let ways = W::from_float(edge.ways);
                let mut through = W::ZERO;
                for total in 0..totals {
                    let weight = onward[to + total] * ways;
                    onward[from + total] += weight;
                    through += weight * self.counts[from + total];
                }
                mined += through * W::from_float(edge.mines.into());
                safe += through * W::from_float((cells - edge.mines).into());
            }
            *risk = risk_from_weights(mined.into_wide(), safe.into_wide());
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
    mined.over(all).to_f64().min(1_f64.next_down())
}
