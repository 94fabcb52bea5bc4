//! Moves mines away from a guess by local search, when the layouts are too many to count.
//!
//! The mines that were hit are taken off. That leaves some numbers wrong, and each is repaired by
//! flipping one of its neighbours, which may leave others wrong in turn. The search tries few
//! flips first, so it stays near the hit, and costs the same on a board of any size.

use alloc::vec::Vec;

use super::clue::Key;
use super::few_moves::gain_of_flip;
use super::knowledge::Knowledge;
use super::work::Work;
use crate::layout::MineLayout;
use crate::plane::Spot;
use crate::rules::Mines;

/// The most flips that the search tries, which takes some hundredths of a default budget.
const TRIES: u32 = 100_000;
/// The most cells that gain or lose a mine.
const MOST_FLIPS: usize = 48;

/// The cells to flip in `layout` so that none of `guessed` is a mine, or none if the search fails.
pub(super) fn move_mines_away(guessed: &[Key], layout: &MineLayout, work: &Work<'_>) -> Vec<Spot> {
    let (flipped, wrong, settled) = (Vec::new(), Vec::new(), guessed.to_vec());
    let (known, has_total) = (&*work.known, matches!(work.view.mines(), Mines::Count(_)));
    let mut search = Repair { layout, known, has_total, flipped, settled, wrong, tries: TRIES };
    for &cell in guessed.iter().filter(|cell| layout.plane().get(cell.spot())) {
        search.adjust_numbers(cell, -1);
        search.flipped.push(cell.spot());
    }
    if (0..MOST_FLIPS).any(|flips| search.repair(flips)) { search.flipped } else { Vec::new() }
}

struct Repair<'a> {
    layout: &'a MineLayout,
    known: &'a Knowledge,
    has_total: bool,
    flipped: Vec<Spot>,
    /// The cells that may not be flipped any more, since they are flipped or were tried in vain.
    settled: Vec<Key>,
    /// Each number that is wrong, with how many mines it has too many.
    wrong: Vec<(Key, i64)>,
    tries: u32,
}

impl Repair<'_> {
    /// Whether at most `flips` more flips can fix every number and the total. If so, it makes them.
    fn repair(&mut self, flips: usize) -> bool {
        let gains = self.flipped.iter().map(|&cell| gain_of_flip(self.layout, cell));
        let total = if self.has_total { gains.sum() } else { 0_i64 };
        let fewest = self.fewest_flips().max(total.unsigned_abs()) as usize;
        if fewest == 0 || fewest > flips {
            return fewest == 0;
        }
        let (frame, shape) = (&self.known.frame(), self.layout.shape());
        let fixes = |&(number, excess): &(Key, i64)| {
            let (cells, this) = (self.known.undecided_around(number).cells(frame), &*self);
            cells.filter(move |&cell| this.is_fix(cell, excess))
        };
        // The number that the fewest flips can fix goes first, since a dead end shows soonest
        // there. If only the total is wrong, any cell near the hit may fix it.
        let fixes = match self.wrong.iter().min_by_key(|wrong| fixes(wrong).count()) {
            Some(wrong) => fixes(wrong).collect(),
            None => {
                let mut near = Vec::new();
                for pos in shape.around(frame.pos(self.flipped[0])) {
                    near.extend(shape.around(pos).filter_map(|pos| Key::of(shape, pos)));
                }
                near.retain(|&cell| self.is_fix(cell, total));
                near
            }
        };
        let settled = self.settled.len();
        for cell in fixes {
            if self.tries == 0 || self.settled[settled..].contains(&cell) {
                continue;
            }
            self.tries -= 1;
            self.settled.push(cell);
            self.flipped.push(cell.spot());
            let gain = gain_of_flip(self.layout, cell.spot());
            self.adjust_numbers(cell, gain);
            if self.repair(flips - 1) {
                return true;
            }
            self.adjust_numbers(cell, -gain);
            self.flipped.pop();
        }
        self.settled.truncate(settled);
        false
    }

    /// A lower bound on the flips still needed. No flip can fix two numbers that lie far apart.
    fn fewest_flips(&self) -> u64 {
        let frame = &self.known.frame();
        let are_apart = |a: Key, b: Key| a.distance(b, frame) > 2 * frame.topology.reach() as u64;
        let wrong = self.wrong.iter().enumerate();
        let apart =
            wrong.filter(|&(at, it)| self.wrong[..at].iter().all(|other| are_apart(it.0, other.0)));
        apart.map(|(_, &(_, excess))| excess.unsigned_abs()).sum()
    }

    /// Whether flipping `cell` is allowed, and lessens an `excess` of mines.
    fn is_fix(&self, cell: Key, excess: i64) -> bool {
        gain_of_flip(self.layout, cell.spot()) == -excess.signum()
            && self.known.is_undecided(cell)
            && !self.settled.contains(&cell)
    }

    /// Records that each number around `cell` has `gain` more mines next to it.
    fn adjust_numbers(&mut self, cell: Key, gain: i64) {
        for number in self.known.open_around(cell).cells(&self.known.frame()) {
            match self.wrong.iter_mut().find(|wrong| wrong.0 == number) {
                Some((_, excess)) => *excess += gain,
                None => self.wrong.push((number, gain)),
            }
        }
        self.wrong.retain(|&(_, excess)| excess != 0);
    }
}
