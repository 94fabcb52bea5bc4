//! Picks the candidates for a guess, and scores each by the chance of surviving it and the moves
//! after it.

use alloc::vec::Vec;

use super::{Guesser, Tactics};
use crate::memory;
use crate::solver::clue::{Clue, Key, NearbyCells};
use crate::solver::coin_toss::{TossFinder, Tosses};
use crate::solver::count::{ROUNDING, is_certain};
use crate::solver::counted::{Counted, Supposed};
use crate::solver::error::Stop;
use crate::solver::knowledge::Knowledge;
use crate::sort;

/// A guess is sought among this many cells in board order, and around this many of the safest.
const POOL: usize = 512;
/// A cell is scored only if it has at least this share of the best cell's safety.
const LEAST_SAFETY: f64 = 0.8;
/// The most candidates that are looked at one move further.
const FINALISTS: usize = 4;
/// A cell is *dead* if it can show only one number. Testing a cell for that reads every clue,
/// so only this many of the safest next cells are tested.
const MOST_NEXT_CELLS: usize = 24;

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
        let finder = TossFinder { known, counted, shape: view.shape() };
        let find = |budget: &mut _| finder.tosses(&pool, budget);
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
            let Candidate { cell, safety, bonus, .. } = candidate;
            let scored = self.score(&[], cell, safety, 0, to_beat / bonus).map(|it| it * bonus);
            let Some(score) = Stop::unless_over_budget(scored)? else { break };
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
        let lost_anyway = |cell: Key| {
            let lost = pool.binary_search(&cell).ok().and_then(|at| tosses.lost_anyway.get(at));
            lost.copied().unwrap_or(0.0)
        };
        let (remote, mut cells): (Vec<Key>, Vec<Key>) = pool.iter().copied().partition(is_remote);
        cells.extend(remote.into_iter().min_by(|&a, &b| {
            let neighbours = |cell| known.undecided_around(cell).len();
            neighbours(a)
                .cmp(&neighbours(b))
                .then_with(|| lost_anyway(b).total_cmp(&lost_anyway(a)))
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

    /// The score of revealing `cell` after the reveals that `before` assumes, which together
    /// succeed with the chance `safety`. It looks `1 + deeper` moves ahead. The score is zero if
    /// the cell is dead or cannot beat `to_beat`.
    pub fn score(
        &mut self,
        before: &[Clue],
        cell: Key,
        safety: f64,
        deeper: u32,
        to_beat: f64,
    ) -> Result<f64, Stop> {
        let (frame, around) =
            (&self.known.frame(), self.known.undecided_around(cell).without_centre());
        // The likeliest numbers are tried first, so that a poor candidate is dropped early.
        let expected: f64 = around.cells(frame).map(|near| self.counted.risk(near)).sum();
        let mut numbers: Vec<u8> = (0..=around.len()).filter(|_| !around.is_empty()).collect();
        // Given that the cell is safe, its neighbours hold a little more than `expected`. The
        // order decides only the time, so sixteenths are fine enough.
        let distance = |number: u8| ((f64::from(number) - expected - 0.25).abs() * 16.0) as u32;
        sort::by_key(&mut numbers, |&number| (distance(number), number));
        let Tactics { second_best, third_best, progress, information, .. } = *self.tactics;
        let information = if before.is_empty() { information } else { 0.0 };

        // `bound` is an upper bound on the score, and equals it once every number has been tried.
        let (mut bound, mut unseen) = (safety * (1.0 + progress + information), safety);
        for mines in numbers {
            let shows =
                [before, &[Clue::assume(cell, false), Clue { cells: around, mines }]].concat();
            let Some(supposed) = self.counted.suppose(&shows, self.budget)? else { continue };
            let chance = supposed.chance;
            if chance >= safety * (1.0 - ROUNDING) {
                return Ok(0.0);
            }
            let moves = next_moves(self.known, &shows, supposed);
            let safest = moves.map(|(_, safety)| safety);
            let mut next = safest[0] * (1.0 - second_best - third_best)
                + safest[1] * second_best
                + safest[2] * third_best;
            if deeper > 0 && safest[2] < 1.0 {
                // A safe cell is played first. If there is no cell to try, the move after it is
                // taken to be as safe as this one.
                let mut best = 0.0_f64;
                for (cell, safety) in moves.into_iter().take(if safest[0] == 1.0 { 1 } else { 3 }) {
                    let Some(cell) = cell.filter(|_| safety * chance > best) else { continue };
                    best = best.max(self.score(&shows, cell, safety * chance, deeper - 1, best)?);
                }
                next = if best > 0.0 { (best / chance).min(1.0) } else { next * next };
            }
            let stuck = if safest[0] == 1.0 { 0.0 } else { progress };
            bound -= chance * (1.0 - next + stuck + information * chance);
            unseen -= chance;
            if bound <= to_beat {
                return Ok(0.0);
            }
            if unseen < safety * ROUNDING {
                return Ok(bound);
            }
        }
        Ok(0.0)
    }
}

/// The three best next moves with their safety, once the reveals that `shown`
/// assumes are made. A corner, if one is left, stands for the cells that touch no number.
fn next_moves(known: &Knowledge, shown: &[Clue], supposed: Supposed) -> [(Option<Key>, f64); 3] {
    let (frame, all) = (&known.frame(), &supposed.groups);
    let cell_count: u64 = all.iter().map(|(group, _)| u64::from(group.len())).sum();
    let certain: Vec<NearbyCells> =
        all.iter().filter(|&&(_, risk)| is_certain(risk)).map(|&(group, _)| group).collect();
    let interior = if known.undecided_count > cell_count { supposed.interior } else { 1.0 };
    let mut groups = all.clone();
    groups.retain(|&(_, risk)| risk < interior);
    groups.sort_unstable_by(|a, b| a.1.total_cmp(&b.1).then(a.0.centre.cmp(&b.0.centre)));

    let uncertain = |cells: NearbyCells| {
        certain.iter().fold(cells, |cells, &group| cells.without(group, frame))
    };
    // A cell is dead if clues cover its neighbours exactly. This cheap test finds most.
    let is_dead = |cell: Key| {
        let mut rest = uncertain(known.undecided_around(cell));
        for clue in &supposed.clues {
            if !clue.cells.shared_with(rest, frame).is_empty()
                && uncertain(clue.cells).without(rest, frame).is_empty()
            {
                rest = rest.without(clue.cells, frame);
            }
        }
        rest.without_centre().is_empty()
    };
    let cells = groups
        .iter()
        .flat_map(|&(group, risk)| group.cells(frame).map(move |cell| (cell, 1.0 - risk)));
    let mut alive = cells
        .take(MOST_NEXT_CELLS)
        .filter(|&(cell, _)| shown.iter().all(|clue| clue.cells.centre != cell) && !is_dead(cell));

    // With nothing else left, the game is won or depends on guessing dead cells.
    let mut fallback = if interior < 1.0 {
        1.0 - interior
    } else {
        groups.iter().find(|(_, risk)| *risk > 0.0).map_or(1.0, |(_, risk)| 1.0 - risk)
    };
    let is_counted = |cell| {
        all.iter().any(|(group, _)| !group.shared_with(NearbyCells::only(cell), frame).is_empty())
    };
    let mut corner = known.undecided_corners().filter(|&cell| !is_counted(cell)).take(1);
    [(); 3].map(|()| match alive.next() {
        Some((cell, safety)) => {
            if interior == 1.0 {
                fallback = safety;
            }
            (Some(cell), safety)
        }
        None => (corner.next(), fallback),
    })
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
        for entry in frontier.iter().take(POOL) {
            pool.extend(known.undecided_around(entry.cell).cells(frame));
        }
        pool.extend(known.interior_cells().next());
        pool.extend(known.undecided_corners());
    }
    pool.sort_unstable();
    pool.dedup();
    Ok(pool)
}
