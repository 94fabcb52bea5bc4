//! What fair guesses make of a reveal or a chord.

use alloc::vec::Vec;

use super::assumption::Premise;
use super::budget::Budget;
use super::clue::{Clue, Key, NearbyCells};
use super::count::pick;
use super::counted::Counted;
use super::error::Stop;
use super::few_moves::few_moves;
use super::forced::is_forced;
use super::knowledge::Knowledge;
use super::spare::spare;
use super::{SolveError, Solver, count_uncertain, sample};
use crate::geometry::Pos;
use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};
use crate::plane::Spot;
use crate::random::Stream;
use crate::view::View;

/// A move whose result may have to be the opposite of what the mines give.
pub(crate) struct Guess<'a> {
    pub centre: Pos,
    /// The cells that it reveals: the centre, or up to eight neighbours of it.
    pub cells: &'a [Pos],
    /// Whether it hits a mine as they lie. If so it may be forgiven, and if not, punished.
    pub hits: bool,
    pub layout: &'a MineLayout,
    /// Sorted lists of cells that stay safe, though the player is not told.
    pub kept_clear: [&'a [Pos]; 2],
    /// The seed of the game.
    pub seed: u64,
}

#[derive(Default)]
pub(crate) struct Ruling {
    /// The cells that gain or lose a mine. There are none if the result stands.
    pub moved: Vec<Spot>,
    pub is_past_budget: bool,
}

impl Solver {
    /// Spares a forced guess that hits a mine, and punishes a needless one that hits none. Its
    /// budget is `units_left`, which it uses up, and past that it spares any hit that it can.
    pub(crate) fn judge(
        &mut self,
        view: View<'_>,
        guess: &Guess<'_>,
        units_left: &mut u64,
    ) -> Result<Ruling, OutOfMemory> {
        let cells: Vec<Key> =
            guess.cells.iter().filter_map(|&pos| Key::of(view.shape(), pos)).collect();
        self.budget = *units_left;
        let ruling = self.work(view, |known, budget| {
            cells.iter().for_each(|&cell| known.expect_opened(cell));
            // Asking for a safe cell notes where those lie that have been opened since.
            known.safe_cell(view);
            known.deduce_all(view)?;
            if !is_guess(&cells, known) {
                return Ok(Ruling::default());
            }
            let ruled = Stop::unless_over_budget(guess.rule(&cells, known, view, budget))?;
            *units_left = if ruled.is_some() { budget.units } else { 0 };
            let is_past_budget = ruled.is_none();
            let moved = match ruled {
                Some(moved) => moved,
                None if guess.hits => spare(&cells, guess.kept_clear, guess.layout, known, view),
                None => Vec::new(),
            };
            Ok(Ruling { moved, is_past_budget })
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
    /// The mines to move, if the guess deserves the other result and some layout gives it.
    fn rule(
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
        let is_forced = budget.scope(|budget| {
            let counted = count_uncertain(known, view, budget)?;
            is_forced(cells, known, &counted, view, budget)
        })?;
        // The count may have shown that the move is certain after all.
        let is_turned = is_forced == self.hits && is_guess(cells, known);
        let moved =
            if is_turned { self.turn_round(cells, known, view, budget)? } else { Vec::new() };
        budget.units = budget.units.saturating_sub(if is_turned { 2 * area } else { area / 8 });
        Ok(moved)
    }

    /// Draws a layout that gives the other result, and gives the few mines that must move for it.
    fn turn_round(
        &self,
        cells: &[Key],
        known: &Knowledge,
        view: View<'_>,
        budget: &mut Budget,
    ) -> Result<Vec<Spot>, Stop> {
        let frame = &known.frame();
        let centre = Key::at(frame.spot(self.centre).unwrap_or_default());
        let around = known.undecided_around(centre);
        let masks = cells.iter().map(|&it| around.shared_with(NearbyCells::only(it), frame).mask);
        let guessed = NearbyCells { centre, mask: masks.sum() };
        let kept_clear = self.kept_clear.into_iter().flatten();
        let premises = kept_clear.filter_map(|&pos| Premise::at(view, pos, false));
        let (mut more, mut counts) = (Premise::clues(premises, known, view)?, Vec::new());
        for mines in if self.hits { 0..=0 } else { 1..=guessed.len() } {
            memory::push(&mut more, Clue { cells: guessed, mines })?;
            if let Some(counted) =
                Stop::unless_impossible(Counted::assuming(&more, known, view, budget))?
            {
                memory::push(&mut counts, counted)?;
            }
            more.pop();
        }
        let random = &mut self.random(view);
        let Some(counted) = pick(counts.iter().map(|it| (it, it.odds.evidence)), random) else {
            return Ok(Vec::new());
        };
        let drawn = sample::draw(known, counted, view, random, budget)?;
        Ok(few_moves(self.layout, &drawn, cells, known, counted.prior, random)?)
    }

    /// The hidden mines are part of the seed, so a player cannot foresee the draw.
    fn random(&self, view: View<'_>) -> Stream {
        let facts = [self.seed, self.centre.row as u64, self.centre.col as u64, view.open_count()];
        let stir = |hash: u64, word: u64| {
            (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        };
        Stream::new(facts.into_iter().chain(self.layout.plane().words()).fold(0, stir), 0)
    }
}
