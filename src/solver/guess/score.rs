//! Scores a guess by the chance of surviving it and the moves after it.

use alloc::vec::Vec;

use super::{Guesser, Tactics};
use crate::solver::clue::{Clue, Key, NearbyCells};
use crate::solver::count::is_certain;
use crate::solver::counted::Supposed;
use crate::solver::error::Stop;
use crate::solver::knowledge::Knowledge;
use crate::sort;

/// A cell is *dead* if it can show only one number. Testing a cell for that reads every clue,
/// so only this many of the safest next cells are tested.
const MOST_NEXT_CELLS: usize = 24;

/// Chances that differ by less than this share are equal. Their errors are about 10⁻¹².
pub(super) const ROUNDING: f64 = 1e-9;

impl Guesser<'_> {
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
            let look = |supposed: Supposed<'_>| {
                (supposed.chance, next_moves(self.known, &shows, &supposed))
            };
            let Some((chance, moves)) = self.counted.suppose(&shows, self.budget, look)? else {
                continue;
            };
            if chance >= safety * (1.0 - ROUNDING) {
                return Ok(0.0);
            }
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
fn next_moves(
    known: &Knowledge,
    shown: &[Clue],
    supposed: &Supposed<'_>,
) -> [(Option<Key>, f64); 3] {
    let frame = &known.frame();
    let mut groups: Vec<(NearbyCells, f64)> = supposed.odds.by_group(supposed.components).collect();
    let cell_count: u64 = groups.iter().map(|(group, _)| u64::from(group.len())).sum();
    let certain: Vec<NearbyCells> =
        groups.iter().filter(|&&(_, risk)| is_certain(risk)).map(|&(group, _)| group).collect();
    let interior = if known.undecided_count > cell_count { supposed.odds.interior } else { 1.0 };
    groups.retain(|&(_, risk)| risk < interior);
    groups.sort_unstable_by(|a, b| a.1.total_cmp(&b.1).then(a.0.centre.cmp(&b.0.centre)));

    let uncertain = |cells: NearbyCells| {
        certain.iter().fold(cells, |cells, &group| cells.without(group, frame))
    };
    // A cell is dead if clues cover its neighbours exactly. This cheap test finds most.
    let is_dead = |cell: Key| {
        let mut rest = uncertain(known.undecided_around(cell));
        for clue in supposed.components.iter().flat_map(|component| &component.clues) {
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
        supposed
            .components
            .iter()
            .flat_map(|component| component.groups())
            .any(|group| !group.shared_with(NearbyCells::only(cell), frame).is_empty())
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
