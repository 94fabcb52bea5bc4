//! Several moves, the best first.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::guess::Guesser;
use super::{SolveError, Solver, Suggestion, count_all};
use crate::memory;
use crate::rules::FirstReveal;
use crate::sort;
use crate::view::View;

impl Solver {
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
        self.work(view, |known, budget| {
            budget.scope(|budget| {
                count_all(known, view, budget)?.record_certain(known, usize::MAX)
            })?;
            let counted = &count_all(known, view, budget)?;
            let safe = known.safe_cells(view, count).iter().rev();
            let safe = memory::collect(safe.map(|&cell| Suggestion::new(view, cell, 0.0)))?;
            let mut guesser = Guesser { view, known, counted, tactics, budget };
            let mut judged = Vec::new();
            if best.win_chance().is_some() {
                judged = guesser.search_all(count)?;
            }
            if judged.is_empty() && !best.is_certain() {
                judged = guesser.look_ahead(count)?.iter().map(|&it| guesser.suggest(it)).collect();
            }
            let cells =
                counted.frontier.iter().map(|it| it.cell).chain(known.interior_cells().take(count));
            let mut rest = memory::collect(cells.map(|cell| (cell, counted.risk(cell))))?;
            sort::by(&mut rest, |a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));
            let rest = rest.into_iter().map(|(cell, risk)| Suggestion::new(view, cell, risk));

            let listed = BTreeSet::from_iter(judged.iter().map(|it| it.pos()));
            let rest = rest.filter(|it| !listed.contains(&it.pos()));
            let others = safe.into_iter().chain(judged).chain(rest);
            let ranked = [best].into_iter().chain(others.filter(|it| it.pos() != best.pos()));
            Ok(memory::collect(ranked.take(count))?)
        })
    }
}
