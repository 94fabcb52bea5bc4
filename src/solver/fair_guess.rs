//! Decides whether a fair guess is forgiven or punished, and which mines must move for that.

use alloc::vec::Vec;

use super::budget::Budget;
use super::clue::{Clue, Key};
use super::count::{Wide, pick};
use super::counted::Counted;
use super::error::Stop;
use super::few_moves::few_moves;
use super::forced::is_forced;
use super::knowledge::Knowledge;
use super::repair::move_mines_away;
use super::{SolveError, Solver, count_uncertain, sample};
use crate::geometry::Pos;
use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};
use crate::plane::Spot;
use crate::random::Stream;
use crate::view::View;

/// A reveal, a chord or a round of auto-open, whose result may have to be the opposite of what
/// the mines give.
pub(crate) struct Guess<'a> {
    /// The cells that it reveals, each once. There is at least one.
    pub cells: &'a [Pos],
    /// Whether it hits a mine as they lie. If so it may be forgiven, and if not, punished.
    pub hits: bool,
    pub layout: &'a MineLayout,
    /// The seed of the game.
    pub seed: u64,
}

impl Solver {
    /// Forgives a forced guess that hits a mine, and punishes a needless one that hits none. It
    /// takes its work from `units_left`. Once that runs out, it forgives any hit that it can.
    ///
    /// It gives the cells that must gain or lose a mine, and whether it ran past the budget.
    pub(crate) fn judge(
        &mut self,
        view: View<'_>,
        guess: &Guess<'_>,
        units_left: &mut u64,
    ) -> Result<(Vec<Spot>, bool), OutOfMemory> {
        let cells =
            memory::collect(guess.cells.iter().filter_map(|&pos| Key::of(view.shape(), pos)))?;
        self.budget = *units_left;
        let ruling = self.work(view, |known, budget| {
            // This call also notes which safe cells were opened, so `deduce_all` finds them
            // quickly.
            known.safe_cell(view);
            known.deduce_all(view)?;
            cells.iter().for_each(|&cell| known.expect_opened(cell));
            if !is_guess(&cells, known) {
                return Ok((Vec::new(), false));
            }
            let ruled = Stop::unless_over_budget(guess.mines_to_move(&cells, known, view, budget))?;
            *units_left = if ruled.is_some() { budget.units } else { 0 };
            Ok(match ruled {
                Some(moved) => (moved, false),
                None if guess.hits => (move_mines_away(&cells, guess.layout, known, view), true),
                None => (Vec::new(), true),
            })
        });
        match ruling {
            Err(SolveError::OutOfMemory(error)) => Err(error),
            // A real game does not contradict itself, so no other error is left.
            ruling => Ok(ruling.unwrap_or_default()),
        }
    }
}

/// Whether some of `cells` are undecided, and none is a proved mine.
fn is_guess(cells: &[Key], known: &Knowledge) -> bool {
    cells.iter().any(|&cell| known.is_undecided(cell))
        && !cells.iter().any(|&cell| known.is_mine(cell))
}

impl Guess<'_> {
    /// The mines to move, if the rule demands the opposite result and some layout gives it.
    fn mines_to_move(
        &self,
        cells: &[Key],
        known: &mut Knowledge,
        view: View<'_>,
        budget: &mut Budget,
    ) -> Result<Vec<Spot>, Stop> {
        // A count reads every word of the board and a draw every cell, and assists may need many.
        // Both are paid for afterwards, so that one guess is judged on a board of any size.
        let area = view.size().area();
        budget.spend(1)?;
        let (moved, cost) = budget.scope(|budget| {
            let counted = count_uncertain(known, view, budget)?;
            let is_forced = is_forced(cells, known, &counted, view, budget)?;
            // The count may have shown that the move is certain after all.
            if is_forced == self.hits && is_guess(cells, known) {
                Ok::<_, Stop>((self.reverse(cells, known, &counted, view, budget)?, 2 * area))
            } else {
                Ok((Vec::new(), area / 8))
            }
        })?;
        budget.units = budget.units.saturating_sub(cost);
        Ok(moved)
    }

    /// Draws a layout that gives the other result, and gives the few mines that must move for it.
    fn reverse(
        &self,
        cells: &[Key],
        known: &Knowledge,
        counted: &Counted,
        view: View<'_>,
        budget: &mut Budget,
    ) -> Result<Vec<Spot>, Stop> {
        let undecided = cells.iter().filter(|&&cell| known.is_undecided(cell));
        let mut assumed = memory::collect(undecided.map(|&cell| Clue::assume(cell, false)))?;
        let random = &mut self.random(view);
        if !self.hits {
            // The layouts with a hit are split by the first of the cells that is a mine.
            let mut chances = Vec::new();
            for first in 0..assumed.len() {
                assumed[first].mines = 1;
                let chance = counted.suppose(&assumed[..=first], budget, |it| it.chance)?;
                memory::push(&mut chances, Wide::new(chance.unwrap_or(0.0)))?;
                assumed[first].mines = 0;
            }
            let Some(first) = pick(chances.into_iter().enumerate(), random) else {
                return Ok(Vec::new());
            };
            assumed.truncate(first + 1);
            assumed[first].mines = 1;
        }
        let Some(given) =
            Stop::unless_impossible(Counted::assuming(&assumed, known, view, budget))?
        else {
            return Ok(Vec::new());
        };
        let drawn = sample::draw(known, &given, view, random, budget)?;
        Ok(few_moves(self.layout, &drawn, cells, known, given.prior, random)?)
    }

    /// The hidden mines are part of the seed, so a player cannot foresee the draw.
    fn random(&self, view: View<'_>) -> Stream {
        let Pos { row, col } = self.cells[0];
        let facts = [self.seed, row as u64, col as u64, view.open_count()];
        let mix = |hash: u64, word: u64| {
            (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        };
        Stream::new(facts.into_iter().chain(self.layout.plane().words()).fold(0, mix), 0)
    }
}
