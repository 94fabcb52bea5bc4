//! Which cells share which clues, and a good order in which to count them.

use alloc::vec::Vec;

use crate::memory::{self, OutOfMemory};
use crate::plane::Frame;
use crate::solver::budget::Budget;
use crate::solver::clue::{Clue, Key, NearbyCells};
use crate::solver::error::Stop;

/// A list of indices that needs no allocation. A clue has at most nine cells, and a cell is in the
/// clues of at most eight numbers and three assumptions.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct IndexList {
    len: u8,
    items: [u32; 11],
}

impl IndexList {
    fn push(&mut self, item: usize) {
        self.items[usize::from(self.len)] = item as u32;
        self.len += 1;
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.items[..usize::from(self.len)].iter().map(|&item| item as usize)
    }
}

/// Cells that are in exactly the same clues. Only the number of mines among them
/// matters, so they are counted together.
pub(super) struct Group {
    pub cells: NearbyCells,
    pub clues: IndexList,
}

/// Which groups each clue has, and which clues each group is in.
pub(super) struct Links {
    pub groups: Vec<Group>,
    groups_of: Vec<IndexList>,
    /// For each clue, how many of its groups have no place in an order yet.
    unordered: Vec<u8>,
    is_found: Vec<bool>,
    is_candidate: Vec<bool>,
    next_group: usize,
}

impl Links {
    pub fn new(clues: &[Clue], frame: &Frame) -> Result<Self, OutOfMemory> {
        // Indices are 32 bits wide; this many clues would not fit in memory anyway.
        if clues.len() > u32::MAX as usize / 9 {
            return Err(OutOfMemory::for_items::<Group>(clues.len() as u64));
        }
        let mut pairs: Vec<(Key, u32)> =
            memory::with_capacity(clues.iter().map(|clue| u64::from(clue.cells.len())).sum())?;
        for (index, clue) in (0..).zip(clues) {
            pairs.extend(clue.cells.cells(frame).map(|cell| (cell, index)));
        }
        pairs.sort_unstable();

        let mut groups: Vec<Group> = memory::with_capacity(pairs.len() as u64 / 2)?;
        let mut groups_of = memory::filled(clues.len() as u64, IndexList::default())?;
        for of_cell in pairs.chunk_by(|a, b| a.0 == b.0) {
            let (cell, first) = (of_cell[0].0, of_cell[0].1 as usize);
            let mut its_clues = IndexList::default();
            of_cell.iter().for_each(|&(_, clue)| its_clues.push(clue as usize));
            let cells = clues[first].cells.shared_with(NearbyCells::only(cell), frame);
            let twin = groups_of[first].iter().find(|&group| groups[group].clues == its_clues);
            if let Some(twin) = twin {
                groups[twin].cells.mask |= cells.mask;
            } else {
                its_clues.iter().for_each(|clue| groups_of[clue].push(groups.len()));
                memory::push(&mut groups, Group { cells, clues: its_clues })?;
            }
        }
        Ok(Self {
            unordered: memory::collect(groups_of.iter().map(|groups| groups.len))?,
            is_found: memory::filled(groups.len() as u64, false)?,
            is_candidate: memory::filled(groups.len() as u64, false)?,
            groups,
            groups_of,
            next_group: 0,
        })
    }

    /// The next set of groups that clues connect, in breadth-first order.
    pub fn next_component(&mut self) -> Result<Option<Vec<usize>>, OutOfMemory> {
        let Some(first) = (self.next_group..self.groups.len()).find(|&group| !self.is_found[group])
        else {
            return Ok(None);
        };
        (self.next_group, self.is_found[first]) = (first, true);
        let mut found = Vec::with_capacity(32);
        found.push(first);
        let mut done = 0;
        while let Some(&group) = found.get(done) {
            done += 1;
            for other in
                self.groups[group].clues.iter().flat_map(|clue| self.groups_of[clue].iter())
            {
                if !core::mem::replace(&mut self.is_found[other], true) {
                    memory::push(&mut found, other)?;
                }
            }
        }
        Ok(Some(found))
    }

    /// Reorders a component so that few clues are ever begun but not finished,
    /// since the work of counting grows exponentially with those.
    ///
    /// It starts at a far end, and always takes the group, of those in a begun clue, that finishes
    /// the most clues and begins the fewest. Ties go to the group that has waited longest, which
    /// keeps the unfinished clues close together.
    pub fn order(&mut self, component: &mut Vec<usize>, budget: &mut Budget) -> Result<(), Stop> {
        let mut candidates = Vec::with_capacity(16);
        candidates.extend(component.pop());
        candidates.iter().for_each(|&group| self.is_candidate[group] = true);
        component.clear();
        loop {
            budget.spend(candidates.len() as u64)?;
            let widening = |&at: &usize| -> i32 {
                let change = |clue: usize| {
                    i32::from(self.unordered[clue] == self.groups_of[clue].len)
                        - i32::from(self.unordered[clue] == 1)
                };
                self.groups[candidates[at]].clues.iter().map(change).sum()
            };
            let Some(best) = (0..candidates.len()).min_by_key(widening) else { return Ok(()) };
            let group = candidates.remove(best);
            component.push(group);
            for clue in self.groups[group].clues.iter() {
                if self.unordered[clue] == self.groups_of[clue].len {
                    let others = self.groups_of[clue].iter();
                    candidates.extend(
                        others.filter(|&other| {
                            !core::mem::replace(&mut self.is_candidate[other], true)
                        }),
                    );
                }
                self.unordered[clue] -= 1;
            }
        }
    }
}
