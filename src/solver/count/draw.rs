//! One layout of some components, by walking their counts backward.

use super::{Capacity, Component, Forward, Prior, Wide, pick};
use crate::memory;
use crate::random::Stream;
use crate::solver::budget::Budget;
use crate::solver::clue::NearbyCells;
use crate::solver::error::Stop;

/// Draws how many mines each group holds, weighted by `prior`, and passes each result to `take`.
pub fn draw(
    components: &[&Component],
    prior: Prior,
    random: &mut Stream,
    budget: &mut Budget,
    mut take: impl FnMut(NearbyCells, u8, &mut Stream),
) -> Result<(), Stop> {
    for components in components.chunks(prior.batch_size()) {
        let diagrams = memory::collect(components.iter().map(|it| &it.diagram))?;
        let chances = prior.chances(&Capacity::of(diagrams.iter().copied()))?;
        let Forward { counted, joint } =
            budget.scope(|it| Forward::<Wide>::count(&diagrams, it))?;
        let weights = joint.iter().zip(&chances).map(|(&count, &chance)| count * chance);
        let mut left = pick(weights.enumerate(), random).ok_or(Stop::WrongTotal)?;
        for ((paths, before), component) in counted.iter().zip(components).rev() {
            let splits = paths.by_total().iter().enumerate().filter_map(|(own, &count)| {
                Some((own, count * *before.get(left.checked_sub(own)?)?))
            });
            let own = pick(splits, random).ok_or(Stop::WrongTotal)?;
            paths.draw(own, random, |layer, mines, random| {
                take(component.groups[layer], mines, random)
            });
            left -= own;
        }
    }
    Ok(())
}
