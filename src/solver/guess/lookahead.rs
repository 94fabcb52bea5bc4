//! Judges a guess by the chance of surviving it and the move after it.

use alloc::vec::Vec;

use super::coin_toss::Tosses;
use crate::memory;
use crate::solver::census::{Census, Supposed};
use crate::solver::clue::{Block, Clue, Key};
use crate::solver::error::{Budget, Stop};
use crate::solver::knowledge::Knowledge;

/// A cell is judged if it has this share of the best cell's safety.
const LEAST_SAFETY: f64 = 0.8;
/// How much of a risk that is lost anyway is forgiven.
const TOSS_CREDIT: f64 = 0.9;
/// The weights of the second and third safest next move, beside the safest. A
/// position with several good moves is better than one with a single one.
const SECOND_BEST: f64 = 0.2;
const THIRD_BEST: f64 = 0.15;
/// The worth of finding a safe cell, beyond its safety.
const PROGRESS: f64 = 0.001;
/// The worth of information: of a number that splits the layouts evenly.
const INFORMATION: f64 = 0.03;
/// How many of the safest next cells are tried for being dead. Each try reads every
/// clue, so without a bound the work would be quadratic.
const MOST_NEXT_CELLS: usize = 24;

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
    let mut best: Option<(f64, Key)> = None;
    let mut least_safety = 0.0;
    for candidate in candidates(known, census, tosses, pool)? {
        let (most, to_beat) =
            (candidate.safety * candidate.bonus, best.map_or(0.0, |(score, _)| score));
        if most * (1.0 + PROGRESS + INFORMATION) <= to_beat || most < least_safety {
            break;
        }
        let Some(score) =
            Stop::unless_over_budget(score(known, census, &candidate, to_beat, budget))?
        else {
            break;
        };
        if score > to_beat * (1.0 + 1e-9) {
            if best.is_none() {
                least_safety = most * LEAST_SAFETY;
            }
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
    let is_remote = |&cell: &Key| {
        known.undecided_around(cell).cells().all(|near| known.open_around(near).is_empty())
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

/// The candidate's score, or zero if it is dead or cannot beat `to_beat`.
fn score(
    known: &Knowledge,
    census: &Census,
    candidate: &Candidate,
    to_beat: f64,
    budget: &mut Budget,
) -> Result<f64, Stop> {
    let &Candidate { cell, safety, bonus } = candidate;
    let around = known.undecided_around(cell).without(Block::only(cell));
    // The likeliest numbers first, so that a poor candidate is dropped early.
    let expected: f64 = around.cells().map(|near| census.risk(near)).sum();
    let mut numbers: Vec<u8> = (0..=around.len()).filter(|_| !around.is_empty()).collect();
    numbers.sort_by_key(|&number| ((f64::from(number) - expected - 0.25).abs() * 16.0) as u32);

    // The bound falls to the score as the numbers are tried.
    let (mut bound, mut unseen) = (safety * (1.0 + PROGRESS + INFORMATION), safety);
    for mines in numbers {
        let shows = [Clue::assume(cell, false), Clue { cells: around, mines }];
        let judge =
            |supposed: Supposed<'_>| (supposed.chance, next_safeties(known, cell, &supposed));
        let Some((chance, safest)) = census.suppose(&shows, budget, judge)? else { continue };
        if chance >= safety * (1.0 - 1e-9) {
            return Ok(0.0);
        }
        let next = safest[0] * (1.0 - SECOND_BEST - THIRD_BEST)
            + safest[1] * SECOND_BEST
            + safest[2] * THIRD_BEST;
        let stuck = if safest[0] == 1.0 { 0.0 } else { PROGRESS };
        bound -= chance * (1.0 - next + stuck + INFORMATION * chance);
        unseen -= chance;
        if bound * bonus <= to_beat {
            return Ok(0.0);
        }
        if unseen < 1e-9 {
            break;
        }
    }
    Ok(bound * bonus)
}

/// The safety of the best next moves once `opened` is open, best first.
fn next_safeties(known: &Knowledge, opened: Key, supposed: &Supposed<'_>) -> [f64; 3] {
    let mut groups: Vec<(Block, f64)> = supposed.odds.by_group(supposed.components).collect();
    let cell_count: u64 = groups.iter().map(|(group, _)| u64::from(group.len())).sum();
    let certain: Vec<Block> = groups
        .iter()
        .filter(|&&(_, risk)| risk == 0.0 || risk == 1.0)
        .map(|&(group, _)| group)
        .collect();
    let interior = if known.undecided_count > cell_count { supposed.odds.interior } else { 1.0 };
    groups.retain(|&(_, risk)| risk < interior);
    groups.sort_unstable_by(|a, b| a.1.total_cmp(&b.1).then(a.0.centre.cmp(&b.0.centre)));

    let uncertain = |cells: Block| certain.iter().fold(cells, |cells, &group| cells.without(group));
    // A cheap test that finds most dead cells: clues cover its neighbours exactly.
    let is_dead = |cell: Key| {
        let mut rest = uncertain(known.undecided_around(cell));
        for clue in supposed.components.iter().flat_map(|component| &component.clues) {
            if !clue.cells.shared_with(rest).is_empty()
                && uncertain(clue.cells).without(rest).is_empty()
            {
                rest = rest.without(clue.cells);
            }
        }
        rest.without(Block::only(cell)).is_empty()
    };
    let cells =
        groups.iter().flat_map(|&(group, risk)| group.cells().map(move |cell| (cell, 1.0 - risk)));
    let mut alive = cells
        .take(MOST_NEXT_CELLS)
        .filter(|&(cell, _)| cell != opened && !is_dead(cell))
        .map(|(_, safety)| safety);

    // With nothing else left, the game is won or hangs on dead cells.
    let mut fallback = if interior < 1.0 {
        1.0 - interior
    } else {
        groups.iter().find(|(_, risk)| *risk > 0.0).map_or(1.0, |(_, risk)| 1.0 - risk)
    };
    [(); 3].map(|()| {
        let next = alive.next();
        if interior == 1.0 {
            fallback = next.unwrap_or(fallback);
        }
        next.unwrap_or(fallback)
    })
}
