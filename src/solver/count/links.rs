//! Which cells share which clues, and a good order in which to count them. It knows no board:
//! clues and groups are numbered from 0.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use crate::memory::{self, OutOfMemory};
use crate::solver::budget::Budget;
use crate::solver::error::Stop;

/// Cells that are in exactly the same clues. Only the number of mines among them
/// matters, so they are counted together.
pub(super) struct Group {
    pub cells: u8,
    /// Where its clues are listed in [`Links::clue_lists`].
    clues: Range<u32>,
    is_found: bool,
    is_candidate: bool,
}

/// A clue, and how far its counting has come.
#[derive(Clone, Copy, Default)]
pub(super) struct LinkedClue {
    pub cells: u8,
    pub mines: u8,
    pub cells_to_come: u8,
    /// The lowest of the bits of a state that hold the mines which it lacks.
    pub shift: u8,
    /// Where its groups are listed in [`Links::group_lists`], and how many they are.
    first_group: u32,
    groups: u8,
    /// How many of its groups have no place in an order yet.
    unordered: u8,
    is_found: bool,
}

/// Which groups each clue has, and which clues each group is in.
pub struct Links {
    pub(super) clues: Vec<LinkedClue>,
    pub(super) groups: Vec<Group>,
    clue_lists: Vec<u32>,
    group_lists: Vec<u32>,
    /// The most clues that any group is in.
    most_clues: usize,
    next_group: usize,
}

impl Links {
    /// Each clue is a count of cells and of mines. Its cells must then be [added](Self::add_cell).
    pub fn new(clues: impl Iterator<Item = (u8, u8)>) -> Result<Self, OutOfMemory> {
        let mut count = 0_u64;
        let clues = memory::collect(clues.map(|(cells, mines)| {
            let first_group = count as u32;
            count += u64::from(cells);
            LinkedClue { cells, mines, cells_to_come: cells, first_group, ..LinkedClue::default() }
        }))?;
        // Indices are 32 bits wide. This many cells would not fit in memory anyway.
        if count > u32::MAX.into() {
            return Err(OutOfMemory::for_items::<Group>(count));
        }
        Ok(Self {
            clues,
            groups: memory::with_capacity(count / 2)?,
            clue_lists: memory::with_capacity(count)?,
            group_lists: memory::filled(count, 0)?,
            most_clues: 0,
            next_group: 0,
        })
    }

    /// Adds a cell that is in some ascending `clues`. Gives its group, or `None` if there is no clue.
    #[inline]
    pub fn add_cell(
        &mut self,
        clues: impl Iterator<Item = u32>,
    ) -> Result<Option<usize>, OutOfMemory> {
        let start = self.clue_lists.len();
        self.clue_lists.extend(clues);
        let clues = &self.clue_lists[start..];
        let Some(&first) = clues.first() else { return Ok(None) };
        let is_same = |&group: &usize| self.clues_of(group).iter().eq(clues);
        let same = self.groups_of(first as usize).find(is_same);
        if let Some(group) = same {
            self.groups[group].cells += 1;
            self.clue_lists.truncate(start);
            return Ok(same);
        }
        for &clue in clues {
            let clue = &mut self.clues[clue as usize];
            self.group_lists[clue.first_group as usize + usize::from(clue.groups)] =
                self.groups.len() as u32;
            clue.groups += 1;
            clue.unordered += 1;
        }
        self.most_clues = self.most_clues.max(clues.len());
        let clues = start as u32..self.clue_lists.len() as u32;
        let group = Group { cells: 1, clues, is_found: false, is_candidate: false };
        memory::push(&mut self.groups, group).map(|()| Some(self.groups.len() - 1))
    }

    #[inline]
    pub(super) fn clues_of(&self, group: usize) -> &[u32] {
        let Range { start, end } = self.groups[group].clues;
        &self.clue_lists[start as usize..end as usize]
    }

    #[inline]
    fn groups_of(&self, clue: usize) -> impl Iterator<Item = usize> + '_ {
        self.group_lists[self.clues[clue].group_range()].iter().map(|&group| group as usize)
    }

    /// The next set of groups that clues connect, in breadth-first order, and the most mines of any
    /// of those clues.
    pub(super) fn next_component(&mut self) -> Result<Option<(Vec<usize>, u8)>, OutOfMemory> {
        let mut unseen = self.next_group..self.groups.len();
        let Some(first) = unseen.find(|&group| !self.groups[group].is_found) else {
            return Ok(None);
        };
        (self.next_group, self.groups[first].is_found) = (first, true);
        let (mut found, mut done, mut most_mines) = (Vec::with_capacity(32), 0, 0);
        found.push(first);
        while let Some(&group) = found.get(done) {
            done += 1;
            for at in self.groups[group].clues.clone() {
                let clue = &mut self.clues[self.clue_lists[at as usize] as usize];
                if mem::replace(&mut clue.is_found, true) {
                    continue;
                }
                most_mines = most_mines.max(clue.mines);
                for &other in &self.group_lists[clue.group_range()] {
                    if !mem::replace(&mut self.groups[other as usize].is_found, true) {
                        memory::push(&mut found, other as usize)?;
                    }
                }
            }
        }
        Ok(Some((found, most_mines)))
    }

    /// Reorders a component so that few clues are ever begun but not finished,
    /// since the work of counting grows exponentially with those.
    ///
    /// It starts at a far end, and always takes the group, of those in a begun clue, that finishes
    /// the most clues and begins the fewest. Ties go to the group that has waited longest, which
    /// keeps the unfinished clues close together.
    pub(super) fn order(
        &mut self,
        component: &mut Vec<usize>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let mut candidates = Vec::with_capacity(16);
        candidates.extend(component.pop());
        candidates.iter().for_each(|&group| self.groups[group].is_candidate = true);
        component.clear();
        loop {
            // A unit of work reads about a dozen clues.
            budget.spend(candidates.len() as u64 * (1 + self.most_clues as u64 / 12))?;
            let widening = |&at: &usize| -> i32 {
                let change = |&clue: &u32| {
                    let LinkedClue { unordered, groups, .. } = self.clues[clue as usize];
                    i32::from(unordered == groups) - i32::from(unordered == 1)
                };
                self.clues_of(candidates[at]).iter().map(change).sum()
            };
            let Some(best) = (0..candidates.len()).min_by_key(widening) else { return Ok(()) };
            let group = candidates.remove(best);
            component.push(group);
            for at in self.groups[group].clues.clone() {
                let clue = &mut self.clues[self.clue_lists[at as usize] as usize];
                if clue.unordered == clue.groups {
                    for &other in &self.group_lists[clue.group_range()] {
                        if !mem::replace(&mut self.groups[other as usize].is_candidate, true) {
                            candidates.push(other as usize);
                        }
                    }
                }
                clue.unordered -= 1;
            }
        }
    }
}

impl LinkedClue {
    #[inline]
    fn group_range(&self) -> Range<usize> {
        self.first_group as usize..self.first_group as usize + usize::from(self.groups)
    }
}
