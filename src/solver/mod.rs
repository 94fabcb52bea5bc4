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
mod best_move;
mod budget;
mod clue;
mod coin_toss;
mod constraints;
mod count;
mod counted;
pub(crate) mod deduction;
mod error;
mod evidence;
mod fair_guess;
mod few_moves;
mod guess;
mod hint;
mod knowledge;
#[cfg(feature = "replay")]
mod move_risk;
mod rate;
mod repair;
mod sample;
mod step;
mod suggestion;
mod work;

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

use crate::rules::FirstReveal;
use crate::view::View;
use budget::Budget;
use clue::Key;
use error::Stop;
use guess::Tactics;
use knowledge::Knowledge;
use step::StepCache;
use work::Work;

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
        self.work(view, |work| {
            let counted = work.count_all()?;
            counted.record_certain(work.known, 0)?;
            Ok(Analysis::new(work.known, counted, view)?)
        })
    }

    /// The cell to begin with, if the view has a safe start or a protected first reveal.
    fn start(&mut self, view: View<'_>) -> Result<Option<Key>, SolveError> {
        let start = view.safe_start().filter(|_| !view.status().is_over());
        if view.protection() != FirstReveal::Unprotected {
            return Ok(Key::of(view.shape(), start.unwrap_or_else(|| guess::first_reveal(view))));
        }
        let start = start.and_then(|pos| Key::of(view.shape(), pos));
        if start.is_none() || view.game().is_some() {
            return Ok(start);
        }
        // The numbers of a snapshot may contradict the cells that it promises to be safe.
        self.work(view, |work| {
            work.known.deduce_all(view)?;
            work.check_snapshot()?;
            Ok(start.filter(|_| work.known.trusts_promises))
        })
    }

    /// Runs `work` on what is known of `view`, and keeps that if it is still sound.
    fn work<T>(
        &mut self,
        view: View<'_>,
        mut work: impl FnMut(&mut Work<'_>) -> Result<T, Stop>,
    ) -> Result<T, SolveError> {
        let mut trusts_promises = true;
        loop {
            self.known.take_if(|known| !known.leads_to(view));
            let is_kept = self.known.is_some();
            let known = match &mut self.known {
                Some(known) => known,
                none => none.insert(Knowledge::new(view, trusts_promises)?),
            };
            let result = work(&mut Work { view, known, budget: &mut Budget::new(self.budget) });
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
                result => return result.map_err(|stop| self.error(stop, view)),
            }
        }
    }

    fn error(&self, stop: Stop, view: View<'_>) -> SolveError {
        stop.into_error(view.shape().frame(), view.mines(), self.budget)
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
