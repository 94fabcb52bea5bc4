//! One game on a trial, which is repaired wherever the player would have to guess.

use alloc::vec::Vec;

use super::deducer::{CellState, Deducer};
use super::sums;
use super::terrain::Terrain;
use crate::placement::trial::Trial;
use crate::random::Stream;
use crate::solver::Clue;
use crate::solver::deduction::Clues;

/// The pressure at which repairs only clear, and so sweep the mines ahead of them.
/// Each level below it costs a trial, so more levels would give up evenness later and
/// fail more slowly.
pub(super) const FULL_PRESSURE: usize = 8;

/// The clues that are weighed for one repair. More would give smaller changes,
/// and take longer.
const CLUES_WEIGHED: usize = 3;

/// The most walled-in safe cells that are filled with mines, and not dug out.
/// A larger pocket would leave a visible clump of mines.
const LARGEST_POCKET: usize = 3;

/// What a board has to meet.
#[derive(Clone, Copy, Default)]
pub(super) struct Goal {
    pub mines: usize,
    /// Whether the player is told `mines`. If not, pressure lets the count drift a little.
    pub is_total_known: bool,
    /// Whether the player may reason from it.
    pub uses_total: bool,
    /// Whether there are safe exclaves, which open only once every mine is found.
    pub must_flag_all: bool,
    /// How much evenness of the mines is given up for success, from 0 to [`FULL_PRESSURE`].
    pub pressure: usize,
}

/// A game from the first reveal to the last. Every repair settles a cell or
/// more for the rest of the game, so a pass takes time linear in the cells.
pub(super) struct Pass<'a> {
    terrain: &'a Terrain<'a>,
    trial: &'a mut Trial,
    deducer: &'a mut Deducer,
    random: &'a mut Stream,
    goal: Goal,
}

impl<'a> Pass<'a> {
    pub fn new(
        terrain: &'a Terrain<'a>,
        trial: &'a mut Trial,
        deducer: &'a mut Deducer,
        random: &'a mut Stream,
        goal: Goal,
    ) -> Self {
        deducer.restart();
        deducer.open(terrain.start, trial.number(terrain.start));
        Self { terrain, trial, deducer, random, goal }
    }

    /// The number of faults that the trial had: times when logic was stuck, and
    /// one for a wrong count. With none, the trial is unchanged and meets the goal.
    pub fn run(mut self) -> usize {
        let mut faults = 0;
        let mut unreached = self.terrain.mainland.iter().copied();
        let mut can_fill_rest = !self.goal.must_flag_all;
        while !self.play() {
            faults += 1;
            let has_enough_open =
                self.deducer.opened() + self.goal.mines >= self.terrain.cell_count();
            if self.goal.uses_total && self.deducer.flags() >= self.goal.mines {
                self.set_rest(false);
                break;
            } else if has_enough_open && can_fill_rest {
                // The game goes on only if cells that are kept clear remain.
                self.set_rest(true);
                can_fill_rest = false;
            } else if let Some((clue, is_mine)) = self.cheapest_repair() {
                let cells = self.terrain.lattice.among(clue.cells.centre, clue.cells.mask as u8);
                cells.for_each(|cell| self.set(cell, is_mine));
            } else if let Some(cell) = unreached.find(|&cell| self.must_reach(cell)) {
                if self.goal.must_flag_all || !self.fill_pocket(cell) {
                    self.tunnel_to(cell);
                }
            } else {
                break;
            }
        }
        let tolerance = if self.goal.is_total_known { 0 } else { self.goal.pressure };
        if self.surplus().unsigned_abs() > tolerance {
            faults += 1;
            self.restore_count();
        }
        faults
    }

    /// Plays on for as long as logic allows. True if that wins the game.
    pub fn play(&mut self) -> bool {
        loop {
            self.deducer.deduce(&|cell| self.trial.number(cell));
            let undecided = self.terrain.cell_count() - self.deducer.trail().len();
            let mines = self.trial.mine_count() - self.deducer.flags();
            if mines == undecided || (self.goal.uses_total && mines == 0) {
                return true;
            }
            if !self.goal.uses_total || self.surplus() != 0 || undecided > sums::MAX_CELLS {
                return false;
            }
            let all = self.terrain.mainland.iter().chain(&self.terrain.exclaves).copied();
            let cells: Vec<_> =
                all.filter(|&cell| self.deducer.state(cell) == CellState::Undecided).collect();
            let safe = sums::safe_by_total(self.deducer, &cells, mines);
            if safe.is_empty() {
                return false;
            }
            safe.into_iter().for_each(|cell| self.deducer.open(cell, self.trial.number(cell)));
        }
    }

    /// The mines that the trial has too many.
    fn surplus(&self) -> isize {
        self.trial.mine_count() as isize - self.goal.mines as isize
    }

    /// Whether the game cannot be won while `cell` stays as the player sees it.
    fn must_reach(&self, cell: usize) -> bool {
        self.deducer.state(cell) == CellState::Undecided
            && (self.goal.must_flag_all || !self.trial.is_mine(cell))
    }

    /// Gives a cell that is not open a mine or none, unless it is pinned.
    fn set(&mut self, cell: usize, is_mine: bool) {
        if self.trial.is_mine(cell) != is_mine && !self.trial.is_pinned(cell) {
            self.trial.flip(cell);
            self.deducer.amend(cell, if is_mine { 1 } else { -1 }, self.trial.number(cell));
        }
    }

    fn set_rest(&mut self, is_mine: bool) {
        for &cell in &self.terrain.mainland {
            if self.deducer.state(cell) == CellState::Undecided {
                self.set(cell, is_mine);
            }
        }
    }

    /// A stuck clue, and whether to fill its cells with mines or else clear them.
    ///
    /// Either makes the clue decide them, and neither spoils an earlier deduction
    /// from numbers: those never rest on what an undecided cell holds. The choice
    /// flips few cells and steers the count back to the goal, which keeps the
    /// density even as the game spreads. Under pressure it steers below the goal.
    fn cheapest_repair(&mut self) -> Option<(Clue<usize>, bool)> {
        // At full pressure it aims to take out a mine for every decided cell. The square
        // keeps the first levels gentle.
        let share = self.deducer.trail().len() as u64 * self.goal.pressure.pow(2) as u64;
        let excess = self.surplus() + (share / FULL_PRESSURE.pow(2) as u64) as isize;
        let (mut best, mut least) = (None, usize::MAX);
        for _ in 0..CLUES_WEIGHED {
            let clue = self.deducer.stuck_clue(|len| self.random.below(len as u64) as usize)?;
            let can_fill = !self.deducer.cells(clue.cells).any(|cell| self.trial.is_pinned(cell));
            if can_fill && self.deducer.trail().len() == 1 {
                // Clearing a numbered start gives an opening, and those have failed.
                return Some((clue, true));
            }
            let clearing = -isize::from(clue.mines);
            let filling = can_fill.then_some(clearing + isize::from(clue.cells.len()));
            for change in filling.into_iter().chain([clearing]) {
                let tie_break = self.random.below(2) as usize;
                // The cost is doubled, so that the random bit only settles ties.
                let cost = 2 * (change.abs() + (excess + change).abs()) as usize + tie_break;
                if cost < least {
                    (best, least) = (Some((clue, change > 0)), cost);
                }
            }
        }
        best
    }

    /// Puts mines on a walled-in group of safe cells, if it is small and may have them.
    fn fill_pocket(&mut self, cell: usize) -> bool {
        let mut pocket = alloc::vec![cell];
        let mut visited = 0;
        while let Some(&cell) = pocket.get(visited) {
            visited += 1;
            if self.trial.is_pinned(cell) || pocket.len() > LARGEST_POCKET {
                return false;
            }
            for neighbour in self.terrain.lattice.around(cell) {
                if self.must_reach(neighbour) && !pocket.contains(&neighbour) {
                    pocket.push(neighbour);
                }
            }
        }
        pocket.into_iter().for_each(|cell| self.set(cell, true));
        true
    }

    /// Clears and opens a way to a walled-in cell. No player could deduce that
    /// way, so the next pass has more to repair. The way is pinned, or that repair would
    /// often build the same wall again.
    fn tunnel_to(&mut self, mut cell: usize) {
        while self.deducer.state(cell) != CellState::Open {
            self.set(cell, false);
            self.trial.pin(cell);
            if self.deducer.state(cell) == CellState::Undecided {
                self.deducer.open(cell, self.trial.number(cell));
            }
            cell = self.terrain.towards_start(cell);
        }
    }

    /// Adds or removes mines among the decided cells until the count is right.
    ///
    /// Without pressure they are chosen uniformly. With it they tend to be the
    /// cells decided last, on which the fewest deductions rest.
    fn restore_count(&mut self) {
        let (flips, has_too_many) = (self.surplus().unsigned_abs(), self.surplus() > 0);
        let can_flip =
            |trial: &Trial, cell| trial.is_mine(cell) == has_too_many && !trial.is_pinned(cell);
        let trail = self.deducer.trail();
        let all = trail.iter().filter(|&&cell| can_flip(self.trial, cell)).count();
        let Some(digits) = all.checked_ilog2() else { return };
        // Up to twice the halvings that leave one candidate, so that at full pressure half
        // the draws take the very last cells.
        let most_halvings = 2 * (digits as usize + 1) * self.goal.pressure / FULL_PRESSURE;
        let halvings = (self.random.below(most_halvings as u64 + 1) as u32).min(digits);
        let candidates = (all >> halvings).max(flips).min(all);
        let mut is_chosen = self.random.chooser(flips as u64, candidates as u64);
        for &cell in trail.iter().rev() {
            if can_flip(self.trial, cell) && is_chosen() {
                self.trial.flip(cell);
            }
        }
    }
}
