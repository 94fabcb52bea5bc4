//! Certain cells, exact probabilities, hints, the best moves, samples and difficulty.
//!
//! The solver reads a [`View`], so it knows what a player knows and cannot cheat.
//! It uses the mine total where the player has it, and the density where mines
//! were placed by probability. Flags and question marks are opinions, and it ignores them.
//! A mine that was hit is a fact. It does not
//! know which cells were kept clear, and draws no conclusion from a game not being
//! won yet. Only [`Solver::best_move`] heeds a protected first reveal and a
//! [safe start](View::safe_start); for the other calls, *certain* means forced by the
//! numbers and the total.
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
mod census;
mod clue;
mod count;
mod error;
mod fair_guess;
mod guess;
mod hint;
mod knowledge;
mod rank;
mod rate;
mod sample;
mod suggestion;

pub use analysis::Analysis;
pub use assumption::Assumption;
pub use error::SolveError;
pub(crate) use fair_guess::Case;
pub(crate) use guess::Tactics;
pub use hint::Hint;
pub use suggestion::Suggestion;

use alloc::vec::Vec;
use core::fmt;
use core::ops::ControlFlow::{Break, Continue};

use crate::geometry::Pos;
use crate::plane::Spot;
use crate::rules::FirstReveal;
use crate::view::{Cell, View};
use budget::Budget;
use census::Census;
use clue::Key;
use error::Stop;
use guess::Guesser;
use hint::Evidence;
use knowledge::Knowledge;
use suggestion::Choice;

/// How many certain cells a hint compares, to give the easiest.
const HINT_CHOICES: usize = 24;
/// With so few cells undecided a count is cheap, and the total likely to bear on them.
const FEW_UNDECIDED: u64 = 32;
/// How many cells of a certain interior are recorded at a time.
const INTERIOR_BATCH: usize = 4096;

/// Answers questions about positions.
///
/// Keep one for a whole game: it remembers what it has proved while that game, or a
/// [`Snapshot`](crate::Snapshot) of it, goes forward. That takes four bits a cell. It notices an
/// undo, a restart or another game by itself.
///
/// # Budget
///
/// Minesweeper is NP-hard, so each call has a budget for its counting and search.
/// It is in steps, so the same calls give the same answers on every machine. A step
/// takes up to about ten nanoseconds. A call holds at most one byte for each step, and a
/// megabyte more. What is linear in the size of the board is not counted. Which of several good moves is suggested may
/// change from one release to the next.
#[derive(Clone)]
pub struct Solver {
    budget: u64,
    pub(crate) tactics: &'static Tactics,
    known: Option<Knowledge>,
}

impl Solver {
    /// Enough for exact answers in ordinary play up to 100×100 with 2000 mines.
    pub const DEFAULT_BUDGET: u64 = 100_000_000;

    /// A solver with the default budget.
    #[must_use]
    pub const fn new() -> Self {
        Self::with_budget(Self::DEFAULT_BUDGET)
    }

    /// A solver that may take `steps` for each call.
    #[must_use]
    pub const fn with_budget(steps: u64) -> Self {
        Self { budget: steps, tactics: &Tactics::BEST, known: None }
    }

    /// The steps that each call may take.
    #[must_use]
    pub const fn budget(&self) -> u64 {
        self.budget
    }

    /// The cells that are certain, and the exact mine probability of all others.
    ///
    /// It takes time linear in the cells, and on top of that up to its budget.
    ///
    /// Before a protected first reveal it gives the plain density, although that
    /// reveal is safe anywhere.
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
        self.work(view, |known, budget| {
            let census = count_all(known, view, budget)?;
            census.teach(known, 0)?;
            Ok(Analysis::new(known, census, view)?)
        })
    }

    /// A safe cell if there is one, and otherwise the guess judged most likely to win
    /// the game, which is not always the safest. `None` once the game is over. A
    /// [`View::safe_start`] comes first, unless a snapshot's numbers prove it a mine.
    ///
    /// While its suggestions are followed, a safe cell takes about a microsecond on
    /// a board of any size. A guess looks at the whole board, and on Expert takes
    /// about a millisecond. Past its budget it still answers, and
    /// [`Suggestion::is_exact`] tells.
    ///
    /// # Errors
    ///
    /// [`SolveError`] if the position contradicts itself or memory runs out.
    pub fn best_move(&mut self, view: View<'_>) -> Result<Option<Suggestion>, SolveError> {
        if view.status().is_over() && view.progress().is_some() {
            return Ok(None);
        }
        let is_protected = view.protection() != FirstReveal::Unprotected;
        let start = self.safe_start(view)?;
        if start.is_some() || is_protected {
            let spot =
                start.or_else(|| guess::first_reveal(view)).and_then(|pos| view.shape().spot(pos));
            return Ok(spot.map(|spot| Suggestion::new(view, Choice::exact(Key::at(spot), 0.0))));
        }
        let tactics = self.tactics;
        let best = self.work(view, |known, budget| {
            let best = next_move(known, view, tactics, budget)?;
            best.iter().filter(|it| it.risk > 0.0).for_each(|it| known.expect_news_at(it.cell));
            Ok(best)
        })?;
        Ok(best.filter(|_| !view.status().is_over()).map(|best| Suggestion::new(view, best)))
    }

    /// A certain cell that is easy to see, with its reason: a safe cell if there is
    /// one, and otherwise a mine that has no flag yet.
    ///
    /// `None` if there is neither, before a protected first reveal, and once the game
    /// is over. Check [`Hint::is_mine`] before revealing the cell. It costs up to what
    /// [`analyse`](Self::analyse) does.
    ///
    /// # Errors
    ///
    /// As [`analyse`](Self::analyse).
    pub fn hint(&mut self, view: View<'_>) -> Result<Option<Hint>, SolveError> {
        if view.status().is_over() || view.protection() != FirstReveal::Unprotected {
            return Ok(None);
        }
        self.work(view, |known, budget| {
            known.catch_up(view)?;
            known.deduce(view, |known| {
                known.is_of_a_game && known.safe_cells(view, HINT_CHOICES).len() == HINT_CHOICES
            })?;
            if known.safe_cell(view).is_none() {
                count_all(known, view, budget)?.teach(known, INTERIOR_BATCH)?;
            } else {
                check_snapshot(known, view, budget)?;
            }
            // Those proved first have the shortest proofs.
            let mut cells: Vec<Key> =
                known.safe_cells(view, usize::MAX).iter().take(HINT_CHOICES).copied().collect();
            let are_mines = cells.is_empty();
            if are_mines {
                let has_no_flag =
                    |cell: &Key| view.cell(cell.pos(known.frame())) != Some(Cell::Flagged);
                cells.extend(known.covered_mines().filter(has_no_flag).take(HINT_CHOICES));
            }

            let evidence = Evidence::new(view, known)?;
            let mut easiest: Option<Hint> = None;
            for &cell in &cells {
                match evidence.explain(cell, are_mines, budget) {
                    Ok(hint) => {
                        easiest = easiest.into_iter().chain([hint]).min_by_key(Hint::difficulty)
                    }
                    Err(Stop::OverBudget) if easiest.is_some() => break,
                    Err(stop) => return Err(stop),
                }
            }
            Ok(easiest)
        })
    }

    /// Why the cell at `pos` is certain. `None` unless it is covered and certain.
    /// It costs up to what [`analyse`](Self::analyse) does.
    ///
    /// # Errors
    ///
    /// As [`analyse`](Self::analyse).
    pub fn explain(
        &mut self,
        view: View<'_>,
        pos: impl Into<Pos>,
    ) -> Result<Option<Hint>, SolveError> {
        let pos = pos.into();
        let is_covered = !view.cell(pos).is_some_and(Cell::is_revealed);
        let Some(spot) = view.shape().spot(pos).filter(|_| is_covered) else { return Ok(None) };
        self.work(view, |known, budget| {
            let risk = risk_at(spot, known, view, budget)?;
            if risk != 0.0 && risk != 1.0 {
                return Ok(None);
            }
            Evidence::new(view, known)?.explain(Key::at(spot), risk == 1.0, budget).map(Some)
        })
    }

    /// A game vouches for its safe start. That of a snapshot is checked.
    fn safe_start(&mut self, view: View<'_>) -> Result<Option<Pos>, SolveError> {
        let start = view.safe_start().filter(|_| !view.status().is_over());
        let spot = start.and_then(|pos| view.shape().spot(pos));
        let (Some(spot), None) = (spot, view.progress()) else { return Ok(start) };
        let risk = self.work(view, |known, budget| {
            Stop::unless_over_budget(risk_at(spot, known, view, budget))
        })?;
        Ok(start.filter(|_| risk != Some(1.0)))
    }

    /// Runs `work` on what is known of `view`, and keeps that if it is still sound.
    fn work<T>(
        &mut self,
        view: View<'_>,
        mut work: impl FnMut(&mut Knowledge, &mut Budget) -> Result<T, Stop>,
    ) -> Result<T, SolveError> {
        self.known.take_if(|known| !known.leads_to(view));
        let is_kept = self.known.is_some();
        let known = match &mut self.known {
            Some(known) => known,
            none => none.insert(Knowledge::new(view)?),
        };
        let result = work(known, &mut Budget::new(self.budget));
        self.known.take_if(|_| !matches!(result, Ok(_) | Err(Stop::OverBudget)));
        match result {
            // What an old proof contradicts need not be a number, and the error names one.
            Err(Stop::Contradiction(_)) if is_kept => self.work(view, work),
            result => result.map_err(|stop| stop.into_error(view, self.budget)),
        }
    }
}

/// Applies the cheap rules to the end, and counts what they leave.
fn count_all(known: &mut Knowledge, view: View<'_>, budget: &mut Budget) -> Result<Census, Stop> {
    known.catch_up(view)?;
    known.deduce(view, |_| false)?;
    let census = Census::take(known, view, budget)?;
    known.is_checked = true;
    Ok(census)
}

/// The census of the cells that are not certain. So it is the same whatever was known before.
fn count_uncertain(
    known: &mut Knowledge,
    view: View<'_>,
    budget: &mut Budget,
) -> Result<Census, Stop> {
    let counted = budget.scope(|budget| {
        let census = count_all(known, view, budget)?;
        Ok::<_, Stop>((!census.teach(known, 0)?).then_some(census))
    })?;
    counted.map_or_else(|| count_all(known, view, budget), Ok)
}

/// The chance of a mine on one covered cell, by counting only if need be.
fn risk_at(
    spot: Spot,
    known: &mut Knowledge,
    view: View<'_>,
    budget: &mut Budget,
) -> Result<f64, Stop> {
    known.catch_up(view)?;
    known.deduce(view, |_| false)?;
    if known.undecided.get(spot) {
        return Ok(Census::take(known, view, budget)?.risk(Key::at(spot)));
    }
    check_snapshot(known, view, budget)?;
    Ok(known.mines.get(spot).into())
}

/// Whether the cheap rules are check enough for what is new in a position.
fn is_trusted(known: &Knowledge) -> bool {
    known.is_of_a_game || (known.is_checked && known.undecided_count > FEW_UNDECIDED)
}

/// Looks for a contradiction that the cheap rules cannot see, on half the budget.
fn check_snapshot(known: &mut Knowledge, view: View<'_>, budget: &mut Budget) -> Result<(), Stop> {
    if !is_trusted(known) {
        budget.attempt(budget.steps / 2, |budget| count_all(known, view, budget))?;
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
) -> Result<Option<Choice>, Stop> {
    let safe_cell =
        |known: &mut Knowledge| known.safe_cell(view).map(|cell| Choice::exact(cell, 0.0));
    if safe_cell(known).is_none() || !known.is_of_a_game {
        known.catch_up(view)?;
        known.deduce(view, |known| known.is_of_a_game && safe_cell(known).is_some())?;
    }
    if let Some(safe) = safe_cell(known).filter(|_| is_trusted(known)) {
        return Ok(Some(safe));
    }
    loop {
        let round = budget.scope(|budget| {
            let Some(census) = Stop::unless_over_budget(count_all(known, view, budget))? else {
                known.is_checked = true;
                let estimate = guess::estimate::safest(known, view)?;
                let estimate = estimate.map(|(cell, risk)| Choice {
                    is_exact: risk == 0.0,
                    ..Choice::exact(cell, risk)
                });
                return Ok(Break(safe_cell(known).or(estimate)));
            };
            let has_learnt = census.teach(
                known,
                if census.odds.interior == 0.0 { INTERIOR_BATCH } else { usize::MAX },
            )?;
            if let Some(safe) = safe_cell(known) {
                return Ok(Break(Some(safe)));
            }
            // Newly found mines leave the risks as they are, but make the guessing simpler.
            if has_learnt {
                return Ok(Continue(()));
            }
            let guess =
                Guesser { known, shape: view.shape(), census: &census, tactics }.best(budget)?;
            // On a board of nothing but mines, the game can only be lost.
            let mine = || known.covered_mines().next().map(|cell| Choice::exact(cell, 1.0));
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
