//! Picks the candidates for a guess, and the best of them.

use alloc::vec::Vec;

use super::coin_toss::Tosses;
use super::judge::{HIGHEST_SCORE, Judge, ROUNDING};
use crate::memory;
use crate::solver::census::Census;
use crate::solver::clue::Key;
use crate::solver::error::{Budget, Stop};
use crate::solver::knowledge::Knowledge;

/// A cell is judged if it has this share of the best cell's safety.
const LEAST_SAFETY: f64 = 0.8;
/// How much of a risk that is lost anyway is forgiven.
const TOSS_CREDIT: f64 = 0.9;
/// So many candidates, if their scores are within this share of the best, are looked
/// at one move further, and that look gets this weight.
const FINALISTS: usize = 4;
const CLOSE: f64 = 0.02;
const FAR: f64 = 0.5;

struct Candidate {
    cell: Key,
    safety: f64,
    /// The factor by which coin tosses make it better than its safety says.
    bonus: f64,
}

/// The best guess in `pool` that the budget allows to be judged. `None` if all
/// are dead, or none could be judged.
pub(super) fn best_guess(
    known: &Knowledge,
    census: &Census,
    tosses: &Tosses,
    pool: &[Key],
    budget: &mut Budget,
) -> Result<Option<Key>, Stop> {
    let mut judge = Judge { known, census, budget };
    let finalists = finalists(&mut judge, candidates(known, census, tosses, pool)?)?;
    winner(&mut judge, &finalists)
}

/// A candidate with its score one move ahead.
type Scored = (f64, Candidate);

/// The least score that is close to the best, which comes first.
fn close_to_best(scored: &[Scored]) -> f64 {
    scored.first().map_or(0.0, |(best, _)| best * (1.0 - CLOSE))
}

/// The best candidate and those close to it, the best first.
fn finalists(judge: &mut Judge<'_>, candidates: Vec<Candidate>) -> Result<Vec<Scored>, Stop> {
    let mut finalists: Vec<Scored> = Vec::new();
    let mut least_safety = 0.0;
    for candidate in candidates {
        let most = candidate.safety * candidate.bonus;
        let close = close_to_best(&finalists);
        let to_beat = finalists.get(FINALISTS - 1).map_or(close, |(last, _)| last.max(close));
        if most * HIGHEST_SCORE <= to_beat || most < least_safety {
            break;
        }
        let scored =
            judge.score(&[], candidate.cell, candidate.safety, 0, to_beat / candidate.bonus);
        let Some(score) = Stop::unless_over_budget(scored)?.map(|score| score * candidate.bonus)
        else {
            break;
        };
        // An equal score nearly always means a mirror image, which needs no second look.
        if score > to_beat && finalists.iter().all(|(other, _)| (score - other).abs() > ROUNDING) {
            if finalists.is_empty() {
                least_safety = most * LEAST_SAFETY;
            }
            finalists
                .insert(finalists.partition_point(|(other, _)| *other > score), (score, candidate));
        }
    }

    let close = close_to_best(&finalists);
    finalists.truncate(finalists.partition_point(|(score, _)| *score >= close).min(FINALISTS));
    Ok(finalists)
}

/// Decides among several finalists by looking one move further.
fn winner(judge: &mut Judge<'_>, finalists: &[Scored]) -> Result<Option<Key>, Stop> {
    let mut best = finalists.first().map(|(_, candidate)| (0.0, candidate.cell));
    for (near, candidate) in finalists.iter().filter(|_| finalists.len() > 1) {
        let scored = judge.score(&[], candidate.cell, candidate.safety, 1, 0.0);
        let Some(far) = Stop::unless_over_budget(scored)? else { break };
        let score = near * (1.0 - FAR) + far * candidate.bonus * FAR;
        if best.is_some_and(|(best, _)| score > best) {
            best = Some((score, candidate.cell));
        }
    }
    Ok(best.map(|(_, cell)| cell))
}

/// The cells worth judging, the most promising first.
fn candidates(
    known: &Knowledge,
    census: &Census,
    tosses: &Tosses,
    pool: &[Key],
) -> Result<Vec<Candidate>, Stop> {
    // Of the cells far from any number, only one with the fewest neighbours matters.
    let frame = &known.frame();
    let is_remote = |&cell: &Key| {
        known.undecided_around(cell).cells(frame).all(|near| known.open_around(near).is_empty())
    };
    let lost_anyway = |cell: Key| tosses.lost_anyway.get(&cell).copied().unwrap_or(0.0);
    let (remote, mut cells): (Vec<Key>, Vec<Key>) = pool.iter().copied().partition(is_remote);
    cells.extend(remote.into_iter().min_by(|&a, &b| {
        let crowd = |cell| known.undecided_around(cell).len();
        crowd(a).cmp(&crowd(b)).then(lost_anyway(b).total_cmp(&lost_anyway(a)))
    }));

    let mut candidates = memory::collect(cells.into_iter().map(|cell| {
        let (risk, safety) = (census.risk(cell), 1.0 - census.risk(cell));
        Candidate {
            cell,
            safety,
            bonus: 1.0 + TOSS_CREDIT * lost_anyway(cell).min(risk).min(safety) / safety,
        }
    }))?;
    let crowd =
        |candidate: &Candidate| (known.undecided_around(candidate.cell).len(), candidate.cell);
    candidates.sort_unstable_by(|a, b| {
        (b.safety * b.bonus).total_cmp(&(a.safety * a.bonus)).then_with(|| crowd(a).cmp(&crowd(b)))
    });
    Ok(candidates)
}
