//! Certain cells, exact probabilities, teaching steps, the best moves, samples and difficulty.
//!
//! It needs the feature `solver`.
//!
//! The solver reads a [`View`], so it knows what a player knows and cannot cheat. It uses the mine
//! total where the player has it, and the density where mines were placed by probability. A mine
//! that was hit is a fact, and so are the cells that the rules [promise to be
//! safe](View::promised_safe), a protected first reveal, and that a game which is not won still has
//! a safe cell. The promises of a snapshot are ignored if its numbers contradict them. Flags and
//! question marks are opinions, and prove nothing. For a board that is no grid, it reads [`Constraints`].
//!
//! ```
//! use minegrid::{Preset, solver::Solver};
//!
//! let mut game = Preset::Beginner.builder().seed(3).build()?;
//! let mut solver = Solver::new();
//! while let Some(suggestion) = solver.best_move(game.view())? {
//!     game.reveal(suggestion)?;
//! }
//! assert!(game.status().is_over());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod assumption;
mod budget;
mod clue;
mod constraints;
mod count;
mod counted;
pub(crate) mod deduction;
mod error;
mod evidence;
mod fair_guess;
mod few_moves;
mod forced;
mod guess;
mod hint;
mod knowledge;
#[cfg(feature = "replay")]
mod move_risk;
mod rank;
mod rate;
mod repair;
mod sample;
mod step;
mod suggestion;

pub use analysis::Analysis;
pub use assumption::Assumption;
pub(crate) use clue::{Clue, NearbyCells};
pub(crate) use constraints::Deducer;
pub use constraints::{ConstraintError, Constraints};
pub use error::SolveError;
pub(crate) use fair_guess::Guess;
pub use hint::Hint;
#[cfg(feature = "replay")]
pub(crate) use move_risk::MoveRisk;
pub use step::{Need, Reason, Step};
pub use suggestion::Suggestion;

use core::fmt;
use core::ops::ControlFlow::{Break, Continue};

use crate::rules::{Difficulty, FirstReveal};
use crate::view::View;
use budget::Budget;
use clue::Key;
use counted::Counted;
use error::Stop;
use guess::{Guesser, Tactics};
use knowledge::Knowledge;
use step::StepCache;

/// With at most this many cells undecided, a count is cheap and the total is likely to matter.
const FEW_UNDECIDED: u64 = 32;
/// Millions of cells that touch no number can be certain, so only this many are recorded at once.
const INTERIOR_BATCH: usize = 4096;

/// Answers questions about positions.
///
/// Keep one for a whole game: it remembers what it has proved while that game, or a
/// [`Snapshot`](crate::Snapshot) of it, goes forward. That takes four bits a cell, and four
/// more each for steps and for hints. It notices an undo, a restart or another game by itself.
///
/// # Budget
///
/// Minesweeper is NP-hard, so each call has a budget for its counting and search.
/// It is in units of work, so the same calls give the same answers on every machine. A unit
/// takes up to about ten nanoseconds. A call holds at most one byte for each unit, and a
/// megabyte more. What is linear in the size of the board is not counted. Which of several good
/// moves is suggested may change from one release to the next.
#[derive(Clone)]
pub struct Solver {
    budget: u64,
    tactics: &'static Tactics,
    known: Option<Knowledge>,
    /// What the view shows with nothing deduced, from which hints argue.
    shown: Option<Knowledge>,
    step_cache: Option<StepCache>,
}

impl Solver {
    /// Enough for exact answers in ordinary play up to 100×100 with 2000 mines.
    pub const DEFAULT_BUDGET: u64 = 100_000_000;

    /// A solver with the default budget.
    #[must_use]
    pub const fn new() -> Self {
        Self::with_budget(Self::DEFAULT_BUDGET)
    }

    /// A solver that may do `units` of work in each call.
    #[must_use]
    pub const fn with_budget(units: u64) -> Self {
        Self { budget: units, tactics: &Tactics::BEST, known: None, shown: None, step_cache: None }
    }

    /// The units of work that each call may do.
    #[must_use]
    pub const fn budget(&self) -> u64 {
        self.budget
    }

    /// The cells that are certain, and the exact mine probability of all others.
    ///
    /// It takes time linear in the cells, and on top of that up to its budget.
    ///
    /// Before a protected first reveal no cell has a risk. Only one reveal is protected, so only
    /// the [best move](Self::best_move) is among the [safe cells](Analysis::safe_cells).
    ///
    /// ```
    /// use minegrid::{Pos, Snapshot, solver::Solver};
    ///
    /// let position: Snapshot = "4x2x2\nH2HH\n12HH".parse()?;
    /// let analysis = Solver::new().analyse(position.view())?;
    /// assert!(analysis.mine_cells().eq([Pos::new(0, 0)]));
    /// assert!(analysis.safe_cells().eq([Pos::new(0, 3), Pos::new(1, 3)]));
    /// assert_eq!(analysis.mine_probability((0, 2)), Some(0.5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SolveError`] if the position contradicts itself, or the budget or memory
    /// runs out.
    pub fn analyse(&mut self, view: View<'_>) -> Result<Analysis, SolveError> {
        if view.protection() != FirstReveal::Unprotected {
            return Ok(Analysis::protected(view, self.start(view)?)?);
        }
        self.work(view, |known, budget| {
            let counted = count_all(known, view, budget)?;
            counted.record_certain(known, 0)?;
            Ok(Analysis::new(known, counted, view)?)
        })
    }

    /// A safe cell if there is one, and otherwise the guess judged most likely to win
    /// the game, which is not always the safest. `None` once the game is over, or if
    /// every covered cell of a position is a mine. A
    /// [`View::safe_start`] comes first.
    ///
    /// While its suggestions are followed, a safe cell takes about a microsecond on a board of any
    /// size. A guess looks at the whole board, and on Expert takes about a millisecond. Past its
    /// budget it still answers, with an estimate for which [`Suggestion::is_exact`] is false.
    ///
    /// # Errors
    ///
    /// [`SolveError`] if the position contradicts itself or memory runs out.
    pub fn best_move(&mut self, view: View<'_>) -> Result<Option<Suggestion>, SolveError> {
        if view.status().is_over() && view.game().is_some() {
            return Ok(None);
        }
        if let Some(start) = self.start(view)? {
            return Ok(Some(Suggestion::new(view, start, 0.0)));
        }
        let tactics = self.tactics;
        let best = self.work(view, |known, budget| {
            let best = next_move(known, view, tactics, budget)?;
            let guess = best.filter(|best| !best.is_certain());
            if let Some(cell) = guess.and_then(|guess| Key::of(view.shape(), guess.pos())) {
                known.expect_opened(cell);
            }
            Ok(best)
        })?;
        Ok(best.filter(|_| !view.status().is_over()))
    }

    /// The cell to begin with, if the view has a safe start or a protected first reveal.
    fn start(&mut self, view: View<'_>) -> Result<Option<Key>, SolveError> {
        let start = view.safe_start().filter(|_| !view.status().is_over());
        if view.protection() != FirstReveal::Unprotected {
            return Ok(Key::of(view.shape(), start.unwrap_or_else(|| guess::first_reveal(view))));
        }
        let start = start.and_then(|pos| Key::of(view.shape(), pos));
        if start.is_none() {
            return Ok(None);
        }
        Ok(if self.trusts_promises(view)? { start } else { None })
    }

    /// Whether the numbers agree with the cells that `view` promises are safe. In a game they do.
    fn trusts_promises(&mut self, view: View<'_>) -> Result<bool, SolveError> {
        if view.game().is_some() {
            return Ok(true);
        }
        self.work(view, |known, budget| {
            known.deduce_all(view)?;
            check_snapshot(known, view, budget).map(|()| known.trusts_promises)
        })
    }

    /// Runs `work` on what is known of `view`, and keeps that if it is still sound.
    fn work<T>(
        &mut self,
        view: View<'_>,
        mut work: impl FnMut(&mut Knowledge, &mut Budget) -> Result<T, Stop>,
    ) -> Result<T, SolveError> {
        let mut trusts_promises = true;
        loop {
            self.known.take_if(|known| !known.leads_to(view));
            let is_kept = self.known.is_some();
            let known = match &mut self.known {
                Some(known) => known,
                none => none.insert(Knowledge::new(view, trusts_promises)?),
            };
            let result = work(known, &mut Budget::new(self.budget));
            self.known.take_if(|_| !matches!(result, Ok(_) | Err(Stop::OverBudget)));
            match result {
                // A kept proof may clash with any cell, but the error must name a number. So the
                // work is tried again from the start.
                Err(Stop::Contradiction(_)) if is_kept => {}
                // A snapshot's promises may be false, so the work is tried again without them.
                Err(Stop::Contradiction(_) | Stop::WrongTotal)
                    if trusts_promises && view.promised_safe().next().is_some() =>
                {
                    trusts_promises = false;
                }
                result => return result.map_err(|stop| stop.into_error(view, self.budget)),
            }
        }
    }
}

/// Deduces all that one number or two give, and counts the layouts of the cells that are left.
fn count_all(known: &mut Knowledge, view: View<'_>, budget: &mut Budget) -> Result<Counted, Stop> {
    known.deduce_all(view)?;
    let counted = Counted::assuming(&[], known, view, budget)?;
    known.is_checked = true;
    Ok(counted)
}

/// Counts only the cells that are not certain, so the result does not depend on earlier calls.
fn count_uncertain(
    known: &mut Knowledge,
    view: View<'_>,
    budget: &mut Budget,
) -> Result<Counted, Stop> {
    let unchanged = budget.scope(|budget| {
        let counted = count_all(known, view, budget)?;
        Ok::<_, Stop>((!counted.record_certain(known, 0)?).then_some(counted))
    })?;
    unchanged.map_or_else(|| count_all(known, view, budget), Ok)
}

/// Whether the cells opened since the last call can be taken in without counting layouts in search
/// of a contradiction.
fn is_trusted(known: &Knowledge) -> bool {
    known.is_real_game || (known.is_checked && known.undecided_count > FEW_UNDECIDED)
}

/// Looks for a contradiction that only counting shows, on half the budget.
fn check_snapshot(known: &mut Knowledge, view: View<'_>, budget: &mut Budget) -> Result<(), Stop> {
    if !is_trusted(known) {
        budget.attempt(budget.units / 2, |budget| count_all(known, view, budget))?;
    }
    Ok(())
}

/// The cell to reveal. It works no harder than it must, except that a new snapshot is always
/// counted, to find contradictions.
fn next_move(
    known: &mut Knowledge,
    view: View<'_>,
    tactics: &Tactics,
    budget: &mut Budget,
) -> Result<Option<Suggestion>, Stop> {
    let safe_cell =
        |known: &mut Knowledge| known.safe_cell(view).map(|cell| Suggestion::new(view, cell, 0.0));
    if safe_cell(known).is_none() || !known.is_real_game {
        known.catch_up(view)?;
        known.deduce(view, Difficulty::Medium, |known| {
            known.is_real_game && safe_cell(known).is_some()
        })?;
    }
    if let Some(safe) = safe_cell(known).filter(|_| is_trusted(known)) {
        return Ok(Some(safe));
    }
    loop {
        let round = budget.scope(|budget| {
            let Some(counted) = Stop::unless_over_budget(count_all(known, view, budget))? else {
                known.is_checked = true;
                let estimate = guess::estimate::safest(known, view)?;
                return Ok(Break(safe_cell(known).or(estimate)));
            };
            let most = if counted.odds.interior == 0.0 { INTERIOR_BATCH } else { usize::MAX };
            let has_learnt = counted.record_certain(known, most)?;
            if let Some(safe) = safe_cell(known) {
                return Ok(Break(Some(safe)));
            }
            // Newly found mines leave the risks as they are, but make the guessing simpler.
            if has_learnt {
                return Ok(Continue(()));
            }
            let guess = Guesser { view, known, counted: &counted, tactics, budget }.best()?;
            // On a board of nothing but mines, the game can only be lost. Once a cell is open,
            // there is just no cell left to open.
            let mine = || {
                let mine = known.covered_mines().next().filter(|_| view.open_count() == 0);
                mine.map(|cell| Suggestion::new(view, cell, 1.0))
            };
            Ok::<_, Stop>(Break(guess.or_else(mine)))
        })?;
        if let Break(best) = round {
            return Ok(best);
        }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("budget", &self.budget).finish_non_exhaustive()
    }
}
