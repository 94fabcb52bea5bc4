//! Plays one game on a board, and repairs the board wherever the player would have to guess.

use alloc::vec::Vec;

use super::connectivity::Connectivity;
use super::deducer::{CellState, Deducer};
use super::sums;
use crate::placement::trial::TrialBoard;
use crate::random::Stream;
use crate::solver::Clue;
use crate::solver::deduction::Clues;

/// At this bias, repairs only clear cells, which pushes the mines ahead of the game. Each value
/// below it costs one board, so a higher maximum would keep the mines even for longer but fail more
/// slowly.
pub(super) const MAX_CLEARING_BIAS: usize = 8;

/// One repair is chosen among this many clues, which are open numbers with undecided neighbours.
/// More would give smaller changes, and take longer.
const CLUES_PER_REPAIR: usize = 3;

/// A pocket of safe cells that mines enclose is filled with mines up to this size. A larger one
/// would leave a visible clump, so a tunnel is cleared to it.
const LARGEST_POCKET: usize = 3;

/// What a board has to meet.
#[derive(Clone, Copy, Default)]
pub(super) struct Goal {
    pub mines: usize,
    /// Whether the player is told `mines`. If not, the count may be off by `clearing_bias`.
    pub is_total_known: bool,
    /// Whether the player may reason from the total of mines.
    pub uses_total: bool,
    /// Whether some safe cells are cut off from the start, and so open only once all mines are
    /// found.
    pub must_flag_all: bool,
    /// How strongly repairs prefer clearing cells to filling them, from 0 to [`MAX_CLEARING_BIAS`].
    /// A higher bias succeeds more often, but spreads the mines less evenly.
    pub clearing_bias: usize,
}

/// A game from the first reveal to the last. Every repair settles a cell or
/// more for the rest of the game, so a pass takes time linear in the cells.
pub(super) struct Pass<'a> {
    pub connectivity: &'a Connectivity<'a>,
    pub board: &'a mut TrialBoard,
    pub deducer: &'a mut Deducer,
    pub random: &'a mut Stream,
    pub goal: Goal,
}

impl Pass<'_> {
    /// Plays the game and counts the repairs: one each time logic is stuck, and one for a wrong
    /// count of mines. After none, the board is unchanged and meets the goal.
    pub fn run(mut self) -> usize {
        let mut repairs = 0;
        let mut unreached = self.connectivity.connected.iter().copied();
        let mut can_fill_rest = !self.goal.must_flag_all;
        while !self.play() {
            repairs += 1;
            let has_enough_open =
                self.deducer.opened() + self.goal.mines >= self.connectivity.cell_count();
            if self.goal.uses_total && self.deducer.flags >= self.goal.mines {
                self.set_rest(false);
                break;
            } else if has_enough_open && can_fill_rest {
                // The game goes on only if cells that are kept clear remain.
                self.set_rest(true);
                can_fill_rest = false;
            } else if let Some((clue, is_mine)) = self.cheapest_repair() {
                let cells =
                    self.connectivity.lattice.among(clue.cells.centre, clue.cells.mask as u8);
                cells.for_each(|cell| self.set(cell, is_mine));
            } else if let Some(cell) = unreached.find(|&cell| self.must_reach(cell)) {
                if self.goal.must_flag_all || !self.fill_pocket(cell) {
                    self.tunnel_to(cell);
                }
            } else {
                break;
            }
        }
        let tolerance = if self.goal.is_total_known { 0 } else { self.goal.clearing_bias };
        if self.surplus().unsigned_abs() > tolerance {
            repairs += 1;
            self.restore_count();
        }
        repairs
    }

    /// Plays on for as long as logic allows, and tells whether that wins the game.
    pub fn play(&mut self) -> bool {
        loop {
            self.deducer.deduce(&|cell| self.board.number(cell));
            let undecided = self.connectivity.cell_count() - self.deducer.decided.len();
            let mines = self.board.mine_count - self.deducer.flags;
            if mines == undecided || (self.goal.uses_total && mines == 0) {
                return true;
            }
            if !self.goal.uses_total || self.surplus() != 0 || undecided > sums::MAX_CELLS {
                return false;
            }
            let all =
                self.connectivity.connected.iter().chain(&self.connectivity.detached).copied();
            let cells: Vec<_> =
                all.filter(|&cell| self.deducer.state(cell) == CellState::Undecided).collect();
            let safe = sums::safe_by_total(self.deducer, &cells, mines);
            if safe.is_empty() {
                return false;
            }
            safe.into_iter().for_each(|cell| self.deducer.open(cell, self.board.number(cell)));
        }
    }

    /// How many more mines the board has than the goal. It is negative if it has fewer.
    fn surplus(&self) -> isize {
        self.board.mine_count as isize - self.goal.mines as isize
    }

    /// Whether `cell` is undecided, and must be opened or flagged before the game is won.
    fn must_reach(&self, cell: usize) -> bool {
        self.deducer.state(cell) == CellState::Undecided
            && (self.goal.must_flag_all || !self.board.is_mine(cell))
    }

    /// Adds or removes the mine of a cell that is not open. A pinned cell never changes.
    fn set(&mut self, cell: usize, is_mine: bool) {
        if self.board.is_mine(cell) != is_mine && !self.board.is_pinned(cell) {
            self.board.flip(cell);
            self.deducer.mine_changed(cell, if is_mine { 1 } else { -1 }, self.board.number(cell));
        }
    }

    fn set_rest(&mut self, is_mine: bool) {
        for &cell in &self.connectivity.connected {
            if self.deducer.state(cell) == CellState::Undecided {
                self.set(cell, is_mine);
            }
        }
    }

    /// A stuck clue, and whether to fill its cells with mines or else clear them.
    ///
    /// Either change lets the clue decide its cells. Neither spoils an earlier deduction from
    /// numbers, since those never rest on what an undecided cell holds. The choice flips few cells
    /// and steers the count of mines back to the goal, which keeps the density even as the game
    /// spreads. With a clearing bias it steers below the goal.
    fn cheapest_repair(&mut self) -> Option<(Clue<usize>, bool)> {
        // At the highest bias, the aim is to remove one mine for every decided cell. Squaring keeps
        // the low biases gentle.
        let share = self.deducer.decided.len() as u64 * self.goal.clearing_bias.pow(2) as u64;
        let excess = self.surplus() + (share / MAX_CLEARING_BIAS.pow(2) as u64) as isize;
        let (mut best, mut least) = (None, usize::MAX);
        for _ in 0..CLUES_PER_REPAIR {
            let clue = self.deducer.stuck_clue(|len| self.random.below(len as u64) as usize)?;
            let can_fill = !self.deducer.cells(clue.cells).any(|cell| self.board.is_pinned(cell));
            if can_fill && self.deducer.decided.len() == 1 {
                // Clearing around the start would give an opening, and that search has already
                // failed.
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
            if self.board.is_pinned(cell) || pocket.len() > LARGEST_POCKET {
                return false;
            }
            for neighbour in self.connectivity.lattice.around(cell) {
                if self.must_reach(neighbour) && !pocket.contains(&neighbour) {
                    pocket.push(neighbour);
                }
            }
        }
        pocket.into_iter().for_each(|cell| self.set(cell, true));
        true
    }

    /// Clears and opens a path to a walled-in cell. No player could deduce that path, so the next
    /// pass has more to repair. The path is pinned, or that repair would often rebuild the wall.
    fn tunnel_to(&mut self, mut cell: usize) {
        while self.deducer.state(cell) != CellState::Open {
            self.set(cell, false);
            self.board.pin(cell);
            if self.deducer.state(cell) == CellState::Undecided {
                self.deducer.open(cell, self.board.number(cell));
            }
            cell = self.connectivity.towards_start(cell);
        }
    }

    /// Adds or removes mines among the decided cells until the count is right.
    ///
    /// Without a clearing bias, the cells are chosen uniformly. With one they tend to be the cells
    /// decided last, on which the fewest deductions rest.
    fn restore_count(&mut self) {
        let (flips, has_too_many) = (self.surplus().unsigned_abs(), self.surplus() > 0);
        let can_flip = |board: &TrialBoard, cell| {
            board.is_mine(cell) == has_too_many && !board.is_pinned(cell)
        };
        let decided = &self.deducer.decided;
        let all = decided.iter().filter(|&&cell| can_flip(self.board, cell)).count();
        let Some(digits) = all.checked_ilog2() else { return };
        // The candidates are halved a random number of times. At the highest bias, that is up to
        // twice what leaves one candidate, so half of the draws take only the very last cells.
        let most_halvings = 2 * (digits as usize + 1) * self.goal.clearing_bias / MAX_CLEARING_BIAS;
        let halvings = (self.random.below(most_halvings as u64 + 1) as u32).min(digits);
        let candidates = (all >> halvings).max(flips).min(all);
        let mut is_chosen = self.random.chooser(flips as u64, candidates as u64);
        for &cell in decided.iter().rev() {
            if can_flip(self.board, cell) && is_chosen() {
                self.board.flip(cell);
            }
        }
    }
}
