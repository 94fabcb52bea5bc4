//! Several moves, the best first.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::guess::Guesser;
use super::suggestion::Choice;
use super::{SolveError, Solver, Suggestion, count_all};
use crate::memory;
use crate::rules::FirstReveal;
use crate::view::View;

impl Solver {
    /// Up to `count` cells to reveal, each with its exact risk, and the
    /// [best move](Self::best_move) first. No certain mine follows it.
    ///
    /// Safe cells come before guesses. With no safe cell and few layouts left, the guesses
    /// are in the order of their exact [chance to win](Suggestion::win_chance). Otherwise
    /// the promising ones are judged, and the rest follow by their risk. A protected first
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
        let mut ranked: Vec<Suggestion> = self.best_move(view)?.into_iter().take(count).collect();
        if ranked.is_empty() || view.protection() != FirstReveal::Unprotected {
            return Ok(ranked);
        }
        let (tactics, best) = (self.tactics, ranked[0]);
        let others = self.work(view, |known, budget| {
            budget.scope(|budget| count_all(known, view, budget)?.teach(known, usize::MAX))?;
            let counted = &count_all(known, view, budget)?;
            let safe = known.safe_cells(view, count).iter().rev();
            let mut choices = memory::collect(safe.map(|&cell| Choice::exact(cell, 0.0)))?;
            let guesser = Guesser { known, shape: view.shape(), counted, tactics };
            let mut judged = Vec::new();
            if best.win_chance().is_some() {
                judged = guesser.search_all(count, budget)?;
            }
            if judged.is_empty() && !best.is_certain() {
                let cells = guesser.look_ahead(count, budget)?;
                judged.extend(cells.into_iter().map(|cell| guesser.choice(cell)));
            }
            let cells =
                counted.frontier.iter().map(|it| it.cell).chain(known.interior_cells().take(count));
            let mut rest = memory::collect(cells.map(|cell| guesser.choice(cell)))?;
            rest.sort_unstable_by(|a, b| a.risk.total_cmp(&b.risk).then(a.cell.cmp(&b.cell)));
            memory::reserve(&mut choices, judged.len() + rest.len())?;
            choices.extend(judged.into_iter().chain(rest));
            Ok(choices)
        })?;
        let mut listed = BTreeSet::from([best.pos()]);
        let others = others.into_iter().map(|choice| Suggestion::new(view, choice));
        for other in others.filter(|other| listed.insert(other.pos())).take(count - 1) {
            memory::push(&mut ranked, other)?;
        }
        Ok(ranked)
    }
}
