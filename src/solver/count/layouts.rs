//! Lists the layouts themselves, when few are left.

use alloc::vec::Vec;

use super::Component;
use crate::memory;
use crate::plane::Frame;
use crate::solver::budget::Budget;
use crate::solver::clue::{Key, NearbyCells};
use crate::solver::error::Stop;

/// Every way to put exactly `mines` on `cells` that fits the components. Bit `i`
/// of a layout is `cells[i]`; they are sorted, at most 128, and include all cells
/// of the components.
pub fn list_layouts(
    components: &[Component],
    cells: &[Key],
    mines: usize,
    frame: &Frame,
    budget: &mut Budget,
) -> Result<Vec<u128>, Stop> {
    let mut interior = u128::MAX.unbounded_shr(128 - cells.len() as u32);
    for component in components {
        component.groups.iter().for_each(|&group| interior &= !bits_of(group, cells, frame));
    }
    let mut lister = Lister { frame, cells, interior, layouts: Vec::new(), budget };
    lister.fill(components, mines, 0)?;
    Ok(lister.layouts)
}

/// The bits that the cells of `group` have in a layout of the sorted `cells`.
pub fn bits_of(group: NearbyCells, cells: &[Key], frame: &Frame) -> u128 {
    group.cells(frame).filter_map(|cell| cells.binary_search(&cell).ok()).map(|bit| 1 << bit).sum()
}

struct Lister<'a> {
    frame: &'a Frame,
    cells: &'a [Key],
    interior: u128,
    layouts: Vec<u128>,
    budget: &'a mut Budget,
}

impl Lister<'_> {
    /// Completes `layout` with `mines` more, in `components` and the interior.
    fn fill(&mut self, components: &[Component], mines: usize, layout: u128) -> Result<(), Stop> {
        let [component, rest @ ..] = components else {
            return self.choose(self.interior, mines, layout, &mut |lister, layout| {
                Ok(memory::push(&mut lister.layouts, layout)?)
            });
        };
        let fewest: usize = rest.iter().map(|it| it.diagram.end().fewest).sum();
        let more: usize = rest.iter().map(|it| it.diagram.end().totals - 1).sum();
        let most = fewest + more + self.interior.count_ones() as usize;
        for left in fewest..=most.min(mines) {
            let end = (component.groups.len(), component.diagram.states.len() - 1);
            self.walk_back(component, end, mines - left, layout, &mut |lister, layout| {
                lister.fill(rest, left, layout)
            })?;
        }
        Ok(())
    }

    /// Follows each path with `mines` on it from a state back to the start. Going
    /// backward, no path is a dead end.
    fn walk_back(
        &mut self,
        component: &Component,
        (depth, state): (usize, usize),
        mines: usize,
        layout: u128,
        then: &mut Continuation<'_>,
    ) -> Result<(), Stop> {
        let here = component.diagram.states[state];
        if !(here.fewest..here.fewest + here.totals).contains(&mines) {
            return Ok(());
        }
        let Some(layer) = component.diagram.layers[..depth].last() else {
            return then(self, layout);
        };
        let group = bits_of(component.groups[depth - 1], self.cells, self.frame);
        for edge in component.diagram.arriving(layer, state) {
            let Some(before) = mines.checked_sub(edge.mines.into()) else { continue };
            self.choose(group, edge.mines.into(), layout, &mut |lister, layout| {
                lister.walk_back(component, (depth - 1, edge.from as usize), before, layout, then)
            })?;
        }
        Ok(())
    }

    /// Adds each choice of `mines` among the bits of `from` to `layout`.
    fn choose(
        &mut self,
        mut from: u128,
        mines: usize,
        layout: u128,
        then: &mut Continuation<'_>,
    ) -> Result<(), Stop> {
        self.budget.spend(8)?;
        if mines == 0 {
            return then(self, layout);
        }
        while from.count_ones() as usize >= mines {
            let lowest = from & from.wrapping_neg();
            from ^= lowest;
            self.choose(from, mines - 1, layout | lowest, then)?;
        }
        Ok(())
    }
}

/// What to do with a layout that is complete so far.
type Continuation<'a> = dyn FnMut(&mut Lister<'_>, u128) -> Result<(), Stop> + 'a;
