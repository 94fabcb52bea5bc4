//! Finds a few numbers from which a certain cell follows.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::budget::Budget;
use super::clue::{Clue, Key, NearbyCells};
use super::count::{Component, Odds, Prior, diagrams_of};
use super::deduction::by_one;
use super::error::Stop;
use super::knowledge::Knowledge;
use crate::memory;
use crate::rules::Mines;
use crate::sort;
use crate::view::View;

/// How many certain cells are compared, to find the one that is easiest to see.
pub(super) const CHOICES: usize = 8;

/// Every cell is tried with this many clues before any is tried with more.
const NEAR: usize = 16;

/// Trying to drop each clue of a long chain would take quadratic time. So the search for unneeded
/// clues may read only this many, and [`READS_PER_CLUE`] more for each that it starts with.
const READS: u64 = 20_000;
const READS_PER_CLUE: u64 = 32;

/// More clues than this are dropped in board order and not by distance, so that one batch can drop
/// a whole branch of a chain.
const LONG: usize = 256;

/// The clues from which it follows that `cell` is a mine, or that it is safe. With no clue and no
/// total, it is safe by the rules: they promise that, or it is the only cell left that can be safe.
pub(super) struct Argument {
    pub cell: Key,
    pub is_mine: bool,
    pub clues: Vec<Clue>,
    pub uses_total: bool,
}

/// A position as a player has worked it out so far.
pub(super) struct Evidence<'a> {
    pub view: View<'a>,
    /// What an argument may take for granted.
    pub granted: &'a Knowledge,
    /// What the solver has proved, which says whether a certain cell is a mine.
    pub proved: &'a Knowledge,
    pub budget: &'a mut Budget,
}

impl Evidence<'_> {
    /// The shortest argument that is found for one of `cells`, which must be certain. The total
    /// is used only if none of them follows without it. The search ends early with an argument
    /// of at most `enough` clues.
    pub fn easiest(&mut self, cells: &[Key], enough: usize) -> Result<Option<Argument>, Stop> {
        let mut best: Option<Argument> = None;
        let length = |it: &Option<Argument>| it.as_ref().map_or(usize::MAX, |it| it.clues.len());
        for (most, uses_total) in [(NEAR, false), (usize::MAX, false), (usize::MAX, true)] {
            for &cell in cells {
                match self.argue(cell, most, uses_total) {
                    Ok(found) if length(&found) < length(&best) => best = found,
                    Ok(_) => {}
                    Err(Stop::OverBudget) if best.is_some() => break,
                    Err(stop) => return Err(stop),
                }
                if length(&best) <= enough {
                    break;
                }
            }
            if best.is_some() {
                break;
            }
        }
        Ok(best)
    }

    /// Whether a few dozen numbers around `cell` prove it to be a mine. Unlike a count of the whole
    /// position, that takes the same time on a board of any size.
    pub fn proves_mine(&mut self, cell: Key) -> Result<bool, Stop> {
        let mut argument = Argument { cell, is_mine: true, clues: Vec::new(), uses_total: false };
        self.gather(&mut argument, 4 * NEAR)
    }

    /// Takes clues that suffice, and then drops those that are not needed, the farthest first. With
    /// the total, any number on the board may matter.
    fn argue(
        &mut self,
        cell: Key,
        most: usize,
        uses_total: bool,
    ) -> Result<Option<Argument>, Stop> {
        let is_mine = self.proved.is_mine(cell);
        let mut argument = Argument { cell, is_mine, clues: Vec::new(), uses_total };
        let is_granted = !self.granted.is_undecided(cell);
        // A mine probability, unlike a total, can only prove that a cell is the last safe one.
        let is_last_safe_cell = self.view.has_safe_cell_left()
            && matches!(self.view.mines(), Mines::Probability(it) if it > 0.0);
        if is_granted || (uses_total && is_last_safe_cell) {
            return Ok(Some(Argument { uses_total: false, ..argument }));
        } else if uses_total {
            argument.clues = self.granted.clues(self.view)?;
        } else if !self.gather(&mut argument, most)? {
            return Ok(None);
        }
        let (frame, is_long) = (&self.granted.frame(), argument.clues.len() > LONG);
        sort::by_key(&mut argument.clues, |clue| {
            (if is_long { 0 } else { cell.distance(clue.cells.centre, frame) }, clue.cells.centre)
        });
        Stop::unless_over_budget(self.drop_unneeded_clues(&mut argument))?;
        Ok(Some(argument))
    }

    /// Adds clues outward from the cell until they suffice. It gives up past `most` of them.
    fn gather(&mut self, argument: &mut Argument, most: usize) -> Result<bool, Stop> {
        let Self { view, granted, .. } = *self;
        let (frame, mut seen, mut expanded) = (&granted.frame(), BTreeSet::new(), 0);
        let mut add_around = |cell: Key, clues: &mut Vec<Clue>| -> Result<(), Stop> {
            for number in granted.open_around(cell).cells(frame).filter(|&it| seen.insert(it)) {
                memory::push(clues, granted.clue(view, number)?)?;
            }
            Ok(())
        };
        add_around(argument.cell, &mut argument.clues)?;
        while !self.suffice(&argument.clues, argument)? {
            let clues = &mut argument.clues;
            if expanded == clues.len() || clues.len() >= most {
                return Ok(false);
            }
            // The clues grow by half each time, so all attempts cost about three times the last.
            let goal = clues.len() + clues.len() / 2 + 1;
            while let Some(&clue) = clues.get(expanded).filter(|_| clues.len() < goal) {
                clue.cells.cells(frame).try_for_each(|near| add_around(near, clues))?;
                expanded += 1;
            }
        }
        Ok(true)
    }

    /// Drops clues from the back, many at a time at first, while the rest suffice.
    fn drop_unneeded_clues(&mut self, argument: &mut Argument) -> Result<(), Stop> {
        let mut batch = argument.clues.len().next_power_of_two();
        let mut reads = Budget::new(READS + READS_PER_CLUE * argument.clues.len() as u64);
        while batch > 0 {
            let mut end = argument.clues.len();
            while end > 0 {
                let (start, clues) = (end.saturating_sub(batch), &argument.clues);
                let rest = memory::collect(clues[..start].iter().chain(&clues[end..]).copied())?;
                reads.spend(rest.len() as u64)?;
                if self.suffice(&rest, argument)? {
                    argument.clues = rest;
                }
                end = start;
            }
            batch /= 2;
        }
        Ok(())
    }

    /// Whether no layout fits both `clues` and the opposite of what `argument` is to show.
    fn suffice(&mut self, clues: &[Clue], argument: &Argument) -> Result<bool, Stop> {
        self.budget.spend(32 * clues.len() as u64)?;
        Ok(Stop::unless_impossible(self.assume_opposite(clues, argument))?.is_none())
    }

    /// Fails if no layout fits `clues` and the opposite of `argument`. The rule for one number goes
    /// first. Without it, the numbers around mines that were found long ago are too many to count.
    fn assume_opposite(&mut self, clues: &[Clue], argument: &Argument) -> Result<(), Stop> {
        let (granted, frame) = (self.granted, &self.granted.frame());
        let (mut cells, mut found) = (granted.undecided_count, granted.mine_count);
        let mut clues = memory::copied(clues)?;
        clues.sort_unstable_by_key(|clue| clue.cells.centre);
        let mut changed = memory::collect(0..clues.len())?;
        let mut next = by_one(Clue::assume(argument.cell, !argument.is_mine));
        while let Some(proof) = next {
            for (cell, is_mine) in proof.cells(frame) {
                (cells, found) = (cells - 1, found + u64::from(is_mine));
                for number in granted.open_around(cell).cells(frame) {
                    let Ok(at) = clues.binary_search_by_key(&number, |it| it.cells.centre) else {
                        continue;
                    };
                    let cells = clues[at].cells.without(NearbyCells::only(cell), frame);
                    let mines =
                        clues[at].mines.checked_sub(is_mine.into()).filter(|&it| it <= cells.len());
                    clues[at] = Clue { cells, mines: mines.ok_or(Stop::Contradiction(number))? };
                    memory::push(&mut changed, at)?;
                }
            }
            next = core::iter::from_fn(|| changed.pop()).find_map(|at| by_one(clues[at]));
        }
        clues.retain(|clue| !clue.cells.is_empty());
        self.budget.scope(|budget| {
            let components = Component::all(&clues, frame, budget)?;
            if argument.uses_total {
                let prior = Prior::new(self.view, cells, found, !clues.is_empty())?;
                Odds::new(&diagrams_of(&components)?, prior, budget)?;
            }
            Ok(())
        })
    }
}
