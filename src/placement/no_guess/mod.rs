//! Boards that logic alone clears from the first reveal.
//!
//! A uniform board is played by a [`Deducer`], and repaired wherever that gets
//! stuck. A repair can take away the grounds of an earlier deduction, so the game
//! is played again, and a board is accepted only after a [`Pass`] without a fault.

mod deducer;
mod pass;
mod sums;
mod terrain;

use super::trial::Trial;
use super::uniform::Room;
use super::{PlacementError, Recipe, fits, three_bv};
use crate::geometry::Pos;
use crate::layout::{MineLayout, Shape};
use crate::memory::{self, OutOfMemory};
use crate::random::Stream;
use crate::rules::{Difficulty, FirstReveal, Mines};
use crate::solver::{SolveError, Solver};
use deducer::Deducer;
use pass::{FULL_PRESSURE, Goal, Pass};
use terrain::Terrain;

/// The most passes over one trial.
const MAX_PASSES: usize = 64;

/// A trial is dropped after this many passes in a row that fail to beat its best.
const PATIENCE: usize = 12;

/// The rounds of trials that a board gets. Small boards can have few solutions,
/// and are cheap to try again.
fn rounds(cells: usize) -> usize {
    (4096 / cells).clamp(1, 16)
}

/// How many boards are made in search of a level. Hard steps are rare on a small board.
fn attempts(cells: usize) -> usize {
    ((1 << 18) / cells).clamp(2, 2048)
}

/// The no-guess board for a first reveal at `first`, which must be a cell.
pub(super) fn place(
    recipe: &Recipe,
    shape: &Shape,
    first: Pos,
) -> Result<MineLayout, PlacementError> {
    let room = recipe.room(shape, first, recipe.first_reveal)?.count();
    if let Mines::Count(count) = recipe.mines {
        fits(count, room)?;
    }
    let terrain = Terrain::new(shape, first)?;
    let mut search = Search {
        recipe,
        first,
        terrain: &terrain,
        deducer: Deducer::new(&terrain, recipe.difficulty.unwrap_or(Difficulty::Medium))?,
        // Uniform placement numbers its streams from zero.
        random: Stream::new(recipe.seed, u64::MAX),
    };
    for _ in 0..attempts(terrain.cell_count()) {
        let found = match recipe.mines {
            Mines::Count(count) => search.by_count(count, count == room)?,
            Mines::Probability(probability) => search.by_probability(probability)?,
        };
        let Some((mut trial, goal)) = found else { break };
        let layout = trial.to_layout(shape)?;
        if !search.has_level(&layout)? {
            continue;
        }
        let Some(range) = recipe.three_bv else { return Ok(layout) };
        let random = &mut Stream::new(recipe.seed, u64::MAX - 1);
        return three_bv::steer(&mut trial, shape, range, random, |trial| {
            let goal = Goal { mines: trial.mine_count(), ..goal };
            let is_cleared =
                Pass::new(&terrain, trial, &mut search.deducer, &mut search.random, goal).play();
            Ok(is_cleared && search.has_level(&trial.to_layout(shape)?)?)
        });
    }
    Err(match recipe.difficulty {
        Some(difficulty) => PlacementError::Difficulty { difficulty, start: first },
        None => PlacementError::NeedsGuess { start: first },
    })
}

/// A board without a fault, and the goal that it meets.
type Found = Option<(Trial, Goal)>;

struct Search<'a> {
    recipe: &'a Recipe,
    first: Pos,
    terrain: &'a Terrain<'a>,
    deducer: Deducer,
    random: Stream,
}

impl<'a> Search<'a> {
    /// Whether a board that the deducer clears needs the hardest step that was asked for.
    fn has_level(&self, layout: &MineLayout) -> Result<bool, OutOfMemory> {
        let Some(level) = self.recipe.difficulty.filter(|&it| it > Difficulty::Easy) else {
            return Ok(true);
        };
        // Only a hard step takes any budget.
        match Solver::with_budget(0).rate(layout, self.first) {
            Err(SolveError::OutOfMemory(error)) => Err(error),
            Ok(Some(rating)) => Ok(rating == level),
            _ => Ok(level == Difficulty::Hard),
        }
    }

    fn uses_total(&self) -> bool {
        matches!(
            (self.recipe.mines, self.recipe.difficulty),
            (Mines::Count(_), None | Some(Difficulty::Hard))
        )
    }

    fn by_probability(&mut self, probability: f64) -> Result<Found, PlacementError> {
        if let Some(pos) = self.terrain.exclave_positions().next() {
            return Err(PlacementError::Disconnected { pos });
        }
        // Where a mine is certain, an opening would contradict what the player is told.
        let protection =
            if probability < 1.0 { FirstReveal::Opening } else { self.recipe.first_reveal };
        let (room, lattice) = (self.mainland_room(protection)?, self.terrain.lattice);
        Ok(self.repair_trials(false, |seed| {
            Trial::new(lattice, &room.place_by_probability(probability, seed)?, &room)
        })?)
    }

    /// Tries an opening before a numbered start. No demand tells one exclave cell
    /// from another, so either all are safe or all hold mines.
    fn by_count(&mut self, count: u64, is_full: bool) -> Result<Found, OutOfMemory> {
        let Self { recipe, terrain, .. } = *self;
        let exclaves = terrain.exclaves.len() as u64;
        let is_dense = count > terrain.shape.cell_count() / 2;
        let can_mine_exclaves = (1..=count).contains(&exclaves)
            && !recipe.keep_clear.iter().any(|&pos| terrain.is_exclave(pos));
        // Unless the first reveal wins, a lone number needs the total to show a safe
        // cell, and for that it must touch every mine.
        let can_start_on_number =
            recipe.first_reveal == FirstReveal::Safe && (count <= 8 || is_full);

        let numbered_start = can_start_on_number.then_some(FirstReveal::Safe);
        for protection in [FirstReveal::Opening].into_iter().chain(numbered_start) {
            let room = self.mainland_room(protection)?;
            for mine_exclaves in [is_dense, !is_dense] {
                let is_allowed = if mine_exclaves {
                    can_mine_exclaves
                } else {
                    exclaves == 0 || self.uses_total()
                };
                if !is_allowed {
                    continue;
                }
                let mined = if mine_exclaves { &terrain.exclaves[..] } else { &[] };
                let on_mainland = count - mined.len() as u64;
                if on_mainland > room.count() {
                    continue;
                }
                let found = self.repair_trials(exclaves > 0 && !mine_exclaves, |seed| {
                    let layout = room.place_by_count(on_mainland, seed)?;
                    let mut trial = Trial::new(terrain.lattice, &layout, &room)?;
                    mined.iter().for_each(|&cell| trial.flip(cell));
                    Ok(trial)
                })?;
                if found.is_some() {
                    return Ok(found);
                }
            }
        }
        Ok(None)
    }

    /// The cells whose mines may move.
    fn mainland_room(&self, protection: FirstReveal) -> Result<Room<'a>, OutOfMemory> {
        let shape = self.terrain.shape;
        let mut room = self.recipe.room(shape, self.first, protection)?;
        memory::reserve(&mut room.clear, self.terrain.exclaves.len())?;
        room.clear.extend(self.terrain.exclave_positions().filter_map(|pos| shape.spot(pos)));
        room.clear.sort_unstable();
        room.clear.dedup();
        Ok(room)
    }

    /// Repairs one trial from `draw` after another, each under more pressure than
    /// the last, until one has no fault.
    fn repair_trials(
        &mut self,
        must_flag_all: bool,
        draw: impl Fn(u64) -> Result<Trial, OutOfMemory>,
    ) -> Result<Found, OutOfMemory> {
        let is_total_known = matches!(self.recipe.mines, Mines::Count(_));
        for pressure in (0..rounds(self.terrain.cell_count())).flat_map(|_| 0..=FULL_PRESSURE) {
            let mut trial = draw(self.random.below(u64::MAX))?;
            let goal = Goal {
                mines: trial.mine_count(),
                is_total_known,
                uses_total: self.uses_total(),
                must_flag_all,
                pressure,
            };
            if self.repair(&mut trial, goal) {
                return Ok(Some((trial, goal)));
            }
        }
        Ok(None)
    }

    fn repair(&mut self, trial: &mut Trial, goal: Goal) -> bool {
        let (mut fewest, mut best_pass) = (usize::MAX, 0);
        for pass in 0..MAX_PASSES {
            match Pass::new(self.terrain, trial, &mut self.deducer, &mut self.random, goal).run() {
                0 => return true,
                faults if faults < fewest => (fewest, best_pass) = (faults, pass),
                _ if pass - best_pass >= PATIENCE => break,
                _ => {}
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_small_boards_are_tried_again() {
        assert_eq!([1, 256, 480, 2048, 2049, 1 << 30].map(super::rounds), [16, 16, 8, 2, 1, 1]);
    }
}
