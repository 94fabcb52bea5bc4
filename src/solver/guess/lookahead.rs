//! Picks the candidates for a guess, and the best of them.

use alloc::vec::Vec;

use super::coin_toss::Tosses;
use super::score::ROUNDING;
use super::{Guesser, Tactics};
use crate::memory;
use crate::solver::clue::Key;
use crate::solver::counted::Counted;
use crate::solver::error::Stop;
use crate::solver::knowledge::Knowledge;
use crate::sort;

/// A guess is sought among this many cells in board order, and around this many of the safest.
const POOL: usize = 512;
/// A cell is scored only if it has at least this share of the best cell's safety.
const LEAST_SAFETY: f64 = 0.8;
/// The most candidates that are looked at one move further.
const FINALISTS: usize = 4;

struct Candidate {
    cell: Key,
    safety: f64,
    /// The factor by which coin tosses make it better than its safety says.
    bonus: f64,
    /// Its score one move ahead, once that is computed.
    score: f64,
}

impl Guesser<'_> {
    /// A coin toss alone if there is one, and otherwise up to `count` guesses, the best first. A
    /// cell is left out if it can show only one number, is far less safe than the best, or is not
    /// reached within the budget. If that leaves none, it gives the safest cell.
    pub fn look_ahead(&mut self, count: usize) -> Result<Vec<Key>, Stop> {
        let Self { view, known, counted, tactics, .. } = *self;
        let pool = pool(known, counted)?;
        let find = |budget: &mut _| Tosses::find(known, view.shape(), counted, &pool, budget);
        let tosses = self.budget.attempt(self.budget.units / 4, find)?.unwrap_or_default();
        if let Some(toss) = tosses.unavoidable {
            return Ok([toss].into());
        }
        let scored = self.score_all(self.candidates(&tosses, &pool), count)?;
        let close = close_to_best(&scored, tactics);
        let finalists = scored.partition_point(|it| it.score >= close).min(FINALISTS);
        let safest =
            || pool.into_iter().min_by(|&a, &b| counted.risk(a).total_cmp(&counted.risk(b)));
        let best = self.winner(&scored[..finalists])?.or_else(safest);
        let others = scored.iter().map(|it| it.cell).filter(|&cell| Some(cell) != best);
        Ok(best.into_iter().chain(others).take(count).collect())
    }

    /// The best `count` candidates and those close to the best, the best first.
    fn score_all(
        &mut self,
        candidates: Vec<Candidate>,
        count: usize,
    ) -> Result<Vec<Candidate>, Stop> {
        let mut finalists: Vec<Candidate> = Vec::new();
        let mut least_safety = 0.0;
        for candidate in candidates {
            let most = candidate.safety * candidate.bonus;
            let close = close_to_best(&finalists, self.tactics);
            let last_of = |count: usize| finalists.get(count - 1).map_or(0.0, |last| last.score);
            let to_beat = last_of(FINALISTS).max(close).min(last_of(count));
            if most * self.tactics.highest_score() <= to_beat || most < least_safety {
                break;
            }
            let scored =
                self.score(&[], candidate.cell, candidate.safety, 0, to_beat / candidate.bonus);
            let Some(score) =
                Stop::unless_over_budget(scored)?.map(|score| score * candidate.bonus)
            else {
                break;
            };
            // An equal score nearly always means a mirror image, which need not be a finalist too.
            if score > to_beat && finalists.iter().all(|it| (score - it.score).abs() > ROUNDING) {
                if finalists.is_empty() {
                    least_safety = most * LEAST_SAFETY;
                }
                let place = finalists.partition_point(|other| other.score > score);
                finalists.insert(place, Candidate { score, ..candidate });
            }
        }
        Ok(finalists)
    }

    /// Decides among several finalists by looking one move further.
    fn winner(&mut self, finalists: &[Candidate]) -> Result<Option<Key>, Stop> {
        if let [only] = finalists {
            return Ok(Some(only.cell));
        }
        let mut best = finalists.first().map(|candidate| (0.0, candidate.cell));
        for candidate in finalists {
            let scored = self.score(&[], candidate.cell, candidate.safety, 1, 0.0);
            let Some(far) = Stop::unless_over_budget(scored)? else { break };
            let weight = self.tactics.far;
            let score = candidate.score * (1.0 - weight) + far * candidate.bonus * weight;
            if best.is_some_and(|(best, _)| score > best) {
                best = Some((score, candidate.cell));
            }
        }
        Ok(best.map(|(_, cell)| cell))
    }

    /// The cells worth scoring, the most promising first.
    fn candidates(&self, tosses: &Tosses, pool: &[Key]) -> Vec<Candidate> {
        let Self { known, counted, tactics, .. } = *self;
        // Of the cells far from any number, only one with the fewest neighbours matters.
        let frame = &known.frame();
        let is_remote = |&cell: &Key| {
            known.undecided_around(cell).cells(frame).all(|near| known.open_around(near).is_empty())
        };
        let lost_anyway = |cell: Key| tosses.lost_anyway.get(&cell).copied().unwrap_or(0.0);
        let (remote, mut cells): (Vec<Key>, Vec<Key>) = pool.iter().copied().partition(is_remote);
        cells.extend(remote.into_iter().min_by(|&a, &b| {
            let neighbours = |cell| known.undecided_around(cell).len();
            neighbours(a).cmp(&neighbours(b)).then(lost_anyway(b).total_cmp(&lost_anyway(a)))
        }));

        let candidate = |cell| {
            let (risk, safety) = (counted.risk(cell), 1.0 - counted.risk(cell));
            let credit = tactics.toss_credit * lost_anyway(cell).min(risk).min(safety);
            Candidate { cell, safety, bonus: 1.0 + credit / safety, score: 0.0 }
        };
        let mut candidates: Vec<Candidate> = cells.into_iter().map(candidate).collect();
        let neighbours =
            |candidate: &Candidate| (known.undecided_around(candidate.cell).len(), candidate.cell);
        sort::by(&mut candidates, |a, b| {
            (b.safety * b.bonus)
                .total_cmp(&(a.safety * a.bonus))
                .then_with(|| neighbours(a).cmp(&neighbours(b)))
        });
        candidates
    }
}

/// The least score that is close to the best, which comes first.
fn close_to_best(scored: &[Candidate], tactics: &Tactics) -> f64 {
    scored.first().map_or(0.0, |best| best.score * (1.0 - tactics.close))
}

/// The undecided cells that are worth a look, in ascending order. On a board no larger than Expert,
/// that is all of them.
fn pool(known: &Knowledge, counted: &Counted) -> Result<Vec<Key>, Stop> {
    let mut pool: Vec<Key> = known.undecided_cells().take(POOL).collect();
    if known.undecided_count > POOL as u64 {
        let frame = &known.frame();
        let mut frontier = memory::collect(&counted.frontier)?;
        sort::by(&mut frontier, |a, b| a.risk.total_cmp(&b.risk).then(a.cell.cmp(&b.cell)));
        pool.extend(
            frontier
                .iter()
                .take(POOL)
                .flat_map(|entry| known.undecided_around(entry.cell).cells(frame)),
        );
        pool.extend(known.interior_cells().next());
        pool.extend(known.undecided_corners());
    }
    pool.sort_unstable();
    pool.dedup();
    Ok(pool)
}
