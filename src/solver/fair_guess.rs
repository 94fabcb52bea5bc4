//! Decides whether a fair guess is forgiven or punished, and which mines must move for that.

use alloc::vec::Vec;

use super::clue::{Clue, Key};
use super::coin_toss::is_forced;
use super::count::{Wide, pick};
use super::counted::Counted;
use super::error::Stop;
use super::few_moves::few_moves;
use super::knowledge::Knowledge;
use super::repair::move_mines_away;
use super::work::Work;
use super::{SolveError, Solver, sample};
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
        let cells = &Key::all(view.shape(), guess.cells)?;
        self.budget = *units_left;
        let ruling = self.work(view, |work| {
            // This also notes which safe cells were opened, so `deduce_all` finds them quickly.
            work.known.safe_cell(view);
            work.known.deduce_all(view)?;
            cells.iter().for_each(|&cell| work.known.expect_opened(cell));
            if !is_guess(cells, work.known) {
                return Ok((Vec::new(), false));
            }
            let ruled = work.scope(|work| guess.mines_to_move(cells, work));
            let ruled = Stop::unless_over_budget(ruled)?;
            *units_left = if ruled.is_some() { work.budget.units } else { 0 };
            Ok(match ruled {
                Some(moved) => (moved, false),
                None if guess.hits => (move_mines_away(cells, guess.layout, work), true),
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
    fn mines_to_move(&self, cells: &[Key], work: &mut Work<'_>) -> Result<Vec<Spot>, Stop> {
        // A count reads every word of the board and a draw every cell, and assists may need many.
        // Both are paid for afterwards, so that one guess is judged on a board of any size.
        let area = work.view.size().area();
        work.budget.spend(1)?;
        let counted = &work.count_uncertain()?;
        // The count may have shown that the move is certain after all.
        let must_reverse =
            is_forced(cells, counted, work)? == self.hits && is_guess(cells, work.known);
        let moved = if must_reverse { self.reverse(cells, counted, work)? } else { Vec::new() };
        let cost = if must_reverse { 2 * area } else { area / 8 };
        work.budget.units = work.budget.units.saturating_sub(cost);
        Ok(moved)
    }

    /// Draws a layout that gives the other result, and gives the few mines that must move for it.
    fn reverse(
        &self,
        cells: &[Key],
        counted: &Counted,
        work: &mut Work<'_>,
    ) -> Result<Vec<Spot>, Stop> {
        let undecided = cells.iter().filter(|&&cell| work.known.is_undecided(cell));
        let mut assumed = memory::collect(undecided.map(|&cell| Clue::assume(cell, false)))?;
        let random = &mut self.random(work.view);
        if !self.hits {
            // The layouts with a hit are split by the first of the cells that is a mine.
            let mut chances = Vec::new();
            for first in 0..assumed.len() {
                assumed[first].mines = 1;
                memory::push(&mut chances, counted.chance_of(&assumed[..=first], work.budget)?)?;
                assumed[first].mines = 0;
            }
            let Some(first) = pick(chances.len(), &|at| Wide::from(chances[at]), random) else {
                return Ok(Vec::new());
            };
            assumed.truncate(first + 1);
            assumed[first].mines = 1;
        }
        let Some(given) = Stop::unless_impossible(work.count_assuming(&assumed))? else {
            return Ok(Vec::new());
        };
        let drawn = sample::draw(work, &given, random)?;
        Ok(few_moves(self.layout, &drawn, cells, work.known, given.prior, random)?)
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
