//! The best move, and the moves that come after it.

use alloc::vec::Vec;
use core::ops::ControlFlow::{self, Break, Continue};

use super::clue::Key;
use super::error::Stop;
use super::guess::{Guesser, Tactics, estimate};
use super::work::{INTERIOR_BATCH, Work};
use super::{SolveError, Solver, Suggestion};
use crate::memory;
use crate::rules::{Difficulty, FirstReveal};
use crate::sort;
use crate::view::View;

impl Solver {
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
        let best = self.work(view, |work| {
            let best = work.next_move(tactics)?;
            let guess = best.filter(|best| !best.is_certain());
            if let Some(cell) = guess.and_then(|guess| Key::of(view.shape(), guess.pos())) {
                work.known.expect_opened(cell);
            }
            Ok(best)
        })?;
        Ok(best.filter(|_| !view.status().is_over()))
    }

    /// Up to `count` cells to reveal, each with its exact risk, and the
    /// [best move](Self::best_move) first. No certain mine follows it.
    ///
    /// Safe cells come before guesses. With no safe cell and few layouts left, the guesses are in
    /// the order of their exact [chance to win](Suggestion::win_chance). Otherwise the promising
    /// ones are scored by looking ahead, and the rest follow by their risk. A protected first
    /// reveal is listed alone. It takes time linear in the cells, and up to twice its budget.
    ///
    /// ```
    /// use minegrid::{Pos, Snapshot, solver::Solver};
    ///
    /// let position: Snapshot = "4x3x4\nH22H\n2HH2\n1HHH".parse()?;
    /// let moves = Solver::new().rank(position.view(), 3)?;
    /// assert_eq!(moves[0].pos(), Pos::new(2, 1));
    /// assert_eq!(moves[0].win_chance(), Some(2.0 / 3.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`analyse`](Self::analyse).
    pub fn rank(&mut self, view: View<'_>, count: usize) -> Result<Vec<Suggestion>, SolveError> {
        let best = self.best_move(view)?.filter(|_| count > 0);
        let Some(best) = best.filter(|_| view.protection() == FirstReveal::Unprotected) else {
            return Ok(Vec::from_iter(best));
        };
        let tactics = self.tactics;
        self.work(view, |work| {
            work.prove_by_counting(usize::MAX)?;
            let (counted, Work { known, budget, .. }) = (&work.count_all()?, work);
            let safe = known.safe_cells(view, count).iter().rev();
            let mut ranked = memory::collect(safe.map(|&cell| Suggestion::new(view, cell, 0.0)))?;
            let mut guesser = Guesser { view, known, counted, tactics, budget };
            let mut judged = Vec::new();
            if best.win_chance().is_some() {
                judged = guesser.search_all(count)?;
            }
            if judged.is_empty() && !best.is_certain() {
                judged = guesser.look_ahead(count)?.iter().map(|&it| guesser.suggest(it)).collect();
            }
            let mut rest = memory::collect(counted.frontier.iter().map(|it| (it.cell, it.risk)))?;
            for cell in known.interior_cells().take(count) {
                memory::push(&mut rest, (cell, counted.odds.interior))?;
            }
            sort::by(&mut rest, |a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));

            memory::reserve(&mut ranked, 1 + judged.len() + rest.len().min(count))?;
            ranked.extend(&judged);
            sort::by_key(&mut judged, |it| it.pos());
            for (cell, risk) in rest.into_iter().take(count) {
                let other = Suggestion::new(view, cell, risk);
                if judged.binary_search_by_key(&other.pos(), |it| it.pos()).is_err() {
                    ranked.push(other);
                }
            }
            ranked.retain(|other| other.pos() != best.pos());
            ranked.insert(0, best);
            ranked.truncate(count);
            Ok(ranked)
        })
    }
}

impl Work<'_> {
    /// The cell to reveal. It works no harder than it must, except that a new snapshot is always
    /// counted, to find contradictions.
    fn next_move(&mut self, tactics: &Tactics) -> Result<Option<Suggestion>, Stop> {
        let view = self.view;
        if self.known.safe_cell(view).is_none() || !self.known.is_real_game {
            self.known.catch_up(view)?;
            self.known.deduce(view, Difficulty::Medium, |known| {
                known.is_real_game && known.safe_cell(view).is_some()
            })?;
        }
        if let Some(safe) = self.safe_move().filter(|_| self.is_trusted()) {
            return Ok(Some(safe));
        }
        loop {
            if let Break(best) = self.scope(|work| work.move_by_counting(tactics))? {
                return Ok(best);
            }
        }
    }

    /// The move that a count gives, unless the count only finds mines and should be made again.
    fn move_by_counting(
        &mut self,
        tactics: &Tactics,
    ) -> Result<ControlFlow<Option<Suggestion>>, Stop> {
        let Some(counted) = &Stop::unless_over_budget(self.count_all())? else {
            self.known.is_checked = true;
            let estimate = estimate::safest(self.known, self.view)?;
            return Ok(Break(self.safe_move().or(estimate)));
        };
        let most = if counted.odds.interior == 0.0 { INTERIOR_BATCH } else { usize::MAX };
        let has_learnt = counted.record_certain(self.known, most)?;
        if let Some(safe) = self.safe_move() {
            return Ok(Break(Some(safe)));
        }
        // Newly found mines leave the risks as they are, but make the guessing simpler.
        if has_learnt {
            return Ok(Continue(()));
        }
        let Self { view, known, budget } = self;
        let guess = Guesser { view: *view, known, counted, tactics, budget }.best()?;
        // On a board of nothing but mines, the game can only be lost. Once a cell is open, there is
        // just no cell left to open.
        let mine = (view.open_count() == 0).then(|| known.covered_mines().next()).flatten();
        Ok(Break(guess.or(mine.map(|cell| Suggestion::new(*view, cell, 1.0)))))
    }

    fn safe_move(&mut self) -> Option<Suggestion> {
        self.known.safe_cell(self.view).map(|cell| Suggestion::new(self.view, cell, 0.0))
    }
}
