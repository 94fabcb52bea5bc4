//! Exact probabilities, by counting the layouts that fit a set of clues.

mod component;
mod diagram;
mod layouts;
mod links;
mod paths;
mod prior;
mod weight;

pub(super) use component::{Component, ComponentBuilder, diagrams_of};
pub(super) use diagram::{Diagram, DiagramBuilder};
pub(super) use layouts::{bits_of, list_layouts};
pub(super) use links::Links;
pub(super) use prior::{Prior, falling_factorial};
pub(super) use weight::{Wide, pick};

use alloc::vec::Vec;

use super::budget::Budget;
use super::clue::NearbyCells;
use super::error::Stop;
use crate::memory;
use crate::random::Stream;
use paths::{Paths, risk_from_weights};
use prior::Capacity;
use weight::Weight;

/// Chances that differ by less than this share are equal. Their errors are about 10⁻¹².
pub(super) const ROUNDING: f64 = 1e-9;

/// Whether a cell with this risk is certain. Rounding never makes a risk exactly 0 or 1.
pub(super) fn is_certain(risk: f64) -> bool {
    risk == 0.0 || risk == 1.0
}

/// The *risks*, or mine probabilities, that follow from some components.
pub(super) struct Odds {
    /// The chance, under the prior, that all clues hold.
    pub evidence: Wide,
    /// The risk of each group of each component, in order.
    pub risks: Vec<f64>,
    /// The risk of a cell that is in no clue.
    pub interior: f64,
}

impl Odds {
    pub fn new(diagrams: &[&Diagram], prior: Prior, budget: &mut Budget) -> Result<Self, Stop> {
        let groups = diagrams.iter().map(|diagram| diagram.layers.len() as u64).sum();
        let mut odds = Self {
            evidence: Wide::ONE,
            risks: memory::filled(groups, 0.0)?,
            interior: prior.density(),
        };
        let mut done = 0;
        for diagrams in diagrams.chunks(prior.batch_size()) {
            budget.scope(|budget| odds.weigh(diagrams, done, prior, budget))?;
            done += diagrams[0].layers.len();
        }
        Ok(odds)
    }

    /// Computes the risks of diagrams that depend on each other through the mine total.
    fn weigh(
        &mut self,
        diagrams: &[&Diagram],
        first_group: usize,
        prior: Prior,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let capacity @ Capacity { cells: fixed, fewest_mines: fewest, .. } = Capacity::of(diagrams);
        let mut chances = prior.chances(&capacity)?;

        let possible = || chances.iter().copied().filter(|chance| !chance.is_zero());
        let scale = possible().min_by_key(|chance| chance.exponent()).ok_or(Stop::WrongTotal)?;
        let highest = possible().map(Wide::exponent).fold(scale.exponent(), i64::max);
        let range = highest.abs_diff(scale.exponent());
        chances.iter_mut().for_each(|chance| *chance = chance.over(scale));

        // No weight is now under ½, and no sum is over 2^(fixed + range), so floats may suffice.
        let risks = &mut self.risks[first_group..];
        let by_total = if fixed + range < 1000 {
            combine::<f64>(diagrams, &chances, risks, budget)?
        } else {
            combine::<Wide>(diagrams, &chances, risks, budget)?
        };

        let (mut all, mut mined, mut safe) = (Wide::ZERO, Wide::ZERO, Wide::ZERO);
        for (total, weight) in (fewest..).zip(by_total).filter(|(_, weight)| !weight.is_zero()) {
            all += weight;
            let [mines, others] = prior.rest(fixed, total);
            mined += weight * Wide::from(mines);
            safe += weight * Wide::from(others);
        }
        if prior.batch_size() > 1 {
            self.interior = risk_from_weights(mined, safe);
        }
        self.evidence = self.evidence * all * scale;
        Ok(())
    }
}

/// The layouts of some diagrams, by their joint total.
struct Forward<'a, W> {
    /// Each diagram's paths, with the layouts of all those before it.
    counted: Vec<(Paths<'a, W>, Vec<W>)>,
    joint: Vec<W>,
}

impl<'a, W: Weight> Forward<'a, W> {
    fn count(diagrams: &[&'a Diagram], budget: &mut Budget) -> Result<Self, Stop> {
        let mut counted = memory::with_capacity(diagrams.len() as u64)?;
        let mut joint = alloc::vec![W::from(1.0)];
        for diagram in diagrams {
            let paths = Paths::<W>::count(diagram, budget)?;
            let own = paths.by_total();
            let len = (joint.len() + own.len() - 1) as u64;
            budget.spend(3 * joint.len() as u64 * own.len() as u64)?;
            budget.hold::<W>(len)?;
            let mut next = memory::filled(len, W::ZERO)?;
            for (i, &count) in own.iter().enumerate() {
                for (next, &before) in next[i..].iter_mut().zip(&joint) {
                    *next += before * count;
                }
            }
            counted.push((paths, core::mem::replace(&mut joint, next)));
        }
        Ok(Self { counted, joint })
    }
}

/// Writes the risks of the diagrams, given the weight of each joint total, and
/// returns the weight of all layouts with each such total.
fn combine<W: Weight>(
    diagrams: &[&Diagram],
    weights: &[Wide],
    risks: &mut [f64],
    budget: &mut Budget,
) -> Result<Vec<Wide>, Stop> {
    let Forward { counted, joint } = Forward::<W>::count(diagrams, budget)?;
    let mut onward = memory::collect(weights.iter().map(|&weight| W::from(weight)))?;
    let weighed = joint.iter().zip(&onward).map(|(&count, &weight)| (count * weight).into());
    let by_total: Vec<Wide> = memory::collect(weighed)?;
    if by_total.iter().all(|weight| weight.is_zero()) {
        return Err(Stop::WrongTotal);
    }

    // The pass goes backward. `onward` is the weight of all later diagrams, by the total so far.
    let dot = |a: &[W], b: &[W]| {
        let mut sum = W::ZERO;
        a.iter().zip(b).for_each(|(&a, &b)| sum += a * b);
        sum
    };
    let mut end: usize = diagrams.iter().map(|diagram| diagram.layers.len()).sum();
    for ((paths, before), diagram) in counted.iter().zip(diagrams).rev() {
        let own = paths.by_total();
        let weights = memory::collect((0..own.len()).map(|i| dot(before, &onward[i..])))?;
        let start = end - diagram.layers.len();
        paths.risks(&weights, &mut risks[start..end])?;
        end = start;
        for i in 0..before.len() {
            onward[i] = dot(own, &onward[i..]);
        }
    }
    Ok(by_total)
}

/// Draws one layout, weighted by `prior`, by walking the counts backward. It gives `take` each
/// group with its number of mines.
pub(super) fn draw(
    components: &[Component],
    prior: Prior,
    random: &mut Stream,
    budget: &mut Budget,
    mut take: impl FnMut(NearbyCells, u8, &mut Stream),
) -> Result<(), Stop> {
    for components in components.chunks(prior.batch_size()) {
        let diagrams = &diagrams_of(components)?;
        let chances = prior.chances(&Capacity::of(diagrams))?;
        let Forward { counted, joint } = budget.scope(|it| Forward::<Wide>::count(diagrams, it))?;
        let weight = |total: usize| joint[total] * chances[total];
        let mut left = pick(joint.len(), &weight, random).ok_or(Stop::WrongTotal)?;
        for ((paths, before), component) in counted.iter().zip(components).rev() {
            let counts = paths.by_total();
            let weight = |own: usize| {
                let others = left.checked_sub(own).and_then(|others| before.get(others));
                others.map_or(Wide::ZERO, |&others| counts[own] * others)
            };
            let own = pick(counts.len(), &weight, random).ok_or(Stop::WrongTotal)?;
            paths.draw(own, random, |at, mines, random| take(component.groups[at], mines, random));
            left -= own;
        }
    }
    Ok(())
}
