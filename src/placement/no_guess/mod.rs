//! Boards that logic alone clears from the first reveal.
//!
//! A uniform board is played by a [`Deducer`], and repaired wherever that gets
//! stuck. A repair can take away the grounds of an earlier deduction, so the game
//! is played again, and a board is accepted only after a [`Pass`] without a fault.

mod deducer;
mod pass;
mod sums;
mod terrain;

use super::effort::Effort;
use super::mover::{LOOKS, Mover};
use super::trial::Trial;
use super::uniform::Room;
use super::{PlacementError, Recipe, three_bv};
use crate::geometry::Pos;
use crate::layout::MineLayout;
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

/// With more faults than this, chance plays no part in their number. A trial is then dropped
/// as soon as a pass fails to mend a fifth of them.
const MANY_FAULTS: usize = 256;

/// In search of a level, this many boards are made, and then the mines of the last are moved
/// one by one. That is tried so many times over.
const BOARDS: usize = 64;
const MOVES: usize = 1000;
const CYCLES: usize = 16;

/// Up to this many cells, the solver judges the moves towards a hard board, with this budget.
/// The hard steps of such a board often need the total on more cells than the deducer can try.
const SMALL: usize = 256;
const SOLVER_BUDGET: u64 = 10_000;

/// The no-guess board for a first reveal at `first`, which must be a cell.
pub(super) fn place(
    recipe: &Recipe,
    room: &Room<'_>,
    first: Pos,
) -> Result<MineLayout, PlacementError> {
    let (shape, terrain) = (room.shape, &Terrain::new(room.shape, first)?);
    let deducer = Deducer::new(terrain, recipe.difficulty.unwrap_or(Difficulty::Medium))?;
    // Uniform placement numbers its streams from zero.
    let random = Stream::new(recipe.seed, u64::MAX);
    let (mut search, effort) =
        (Search { recipe, first, terrain, deducer, random }, &mut Effort::new(shape));
    let Some(Cleared { mut trial, goal }) = search.find(room.count(), effort)? else {
        return Err(match recipe.difficulty {
            Some(difficulty) => PlacementError::Difficulty { difficulty, start: first },
            None => PlacementError::NeedsGuess { start: first },
        });
    };
    let Some(range) = recipe.three_bv else { return Ok(trial.to_layout(shape)?) };
    let random = &mut Stream::new(recipe.seed, u64::MAX - 1);
    three_bv::steer(&mut trial, shape, range, random, effort, |trial, effort| {
        Ok(search.rate(trial, goal, effort)?.is_some_and(|level| search.will_do(level)))
    })
}

/// A board without a fault, and the goal that it meets.
struct Cleared {
    trial: Trial,
    goal: Goal,
}

struct Search<'a> {
    recipe: &'a Recipe,
    first: Pos,
    terrain: &'a Terrain<'a>,
    deducer: Deducer,
    random: Stream,
}

impl<'a> Search<'a> {
    /// A board of the level that was asked for. `room` is how many cells may hold a mine.
    fn find(&mut self, room: u64, effort: &mut Effort) -> Result<Option<Cleared>, PlacementError> {
        for made in 1..=BOARDS * CYCLES {
            let found = match self.recipe.mines {
                Mines::Count(count) => self.by_count(count, count == room, effort)?,
                Mines::Probability(probability) => self.by_probability(probability, effort)?,
            };
            let Some(mut board) = found else { break };
            if self.will_do(self.level_needed(&board.trial))
                || (made % BOARDS == 0 && self.harden(&mut board, effort)?)
            {
                return Ok(Some(board));
            }
        }
        Ok(None)
    }

    fn will_do(&self, level: Difficulty) -> bool {
        self.recipe.difficulty.is_none_or(|wanted| wanted == level)
    }

    /// The level of the trial that the deducer has just cleared.
    fn level_needed(&self, trial: &Trial) -> Difficulty {
        self.deducer.level_needed(self.terrain.cell_count() - trial.mine_count())
    }

    /// Moves single mines until the board has the level that was asked for, and keeps each move
    /// that does not make it easier. A board that needs a guess counts as the hardest, since it
    /// is far more often one move from a hard board than an easy board is.
    fn harden(&mut self, board: &mut Cleared, effort: &mut Effort) -> Result<bool, OutOfMemory> {
        let Cleared { trial, goal } = board;
        let (mut mover, mut hardest) = (Mover::new(trial, self.terrain.shape)?, Difficulty::Easy);
        for turn in 0..MOVES {
            if !mover.can_move() || effort.is_spent() {
                break;
            }
            effort.spend(2 * LOOKS as u64);
            // Every other move adds blanks, which gathers the mines of a sparse board.
            let made = mover.make(trial, -(turn as i64 % 2), true, &mut self.random);
            match self.rate(trial, *goal, effort)? {
                Some(level) if self.will_do(level) => return Ok(true),
                Some(level) if level < hardest => {
                    made.into_iter().for_each(|it| mover.take_back(trial, it))
                }
                level => hardest = level.unwrap_or(Difficulty::Hard),
            }
        }
        Ok(false)
    }

    /// The level of a trial, or `None` if it needs a guess or a harder step than was asked for.
    fn rate(
        &mut self,
        trial: &mut Trial,
        goal: Goal,
        effort: &mut Effort,
    ) -> Result<Option<Difficulty>, OutOfMemory> {
        let (terrain, cells) = (self.terrain, self.terrain.cell_count());
        if goal.uses_total && self.recipe.difficulty.is_some() && cells <= SMALL {
            effort.spend(64 + 2 * cells as u64);
            let layout = trial.to_layout(terrain.shape)?;
            return match Solver::with_budget(SOLVER_BUDGET).rate(&layout, self.first) {
                Err(SolveError::OutOfMemory(error)) => Err(error),
                rating => Ok(rating.unwrap_or(None)),
            };
        }
        let goal = Goal { mines: trial.mine_count(), ..goal };
        let is_cleared =
            Pass::new(terrain, trial, &mut self.deducer, &mut self.random, goal).play();
        effort.spend(self.deducer.work());
        Ok(is_cleared.then(|| self.level_needed(trial)))
    }

    fn uses_total(&self) -> bool {
        matches!(
            (self.recipe.mines, self.recipe.difficulty),
            (Mines::Count(_), None | Some(Difficulty::Hard))
        )
    }

    fn by_probability(
        &mut self,
        probability: f64,
        effort: &mut Effort,
    ) -> Result<Option<Cleared>, PlacementError> {
        if let Some(pos) = self.terrain.exclave_positions().next() {
            return Err(PlacementError::Disconnected { pos });
        }
        // Where a mine is certain, an opening would contradict what the player is told.
        let protection =
            if probability < 1.0 { FirstReveal::Opening } else { self.recipe.first_reveal };
        let (room, lattice) = (self.mainland_room(protection)?, self.terrain.lattice);
        Ok(self.repair_trials(false, effort, |seed| {
            Trial::new(lattice, &room.place_by_probability(probability, seed)?, &room)
        })?)
    }

    /// Tries an opening before a numbered start. No clue tells one exclave cell
    /// from another, so either all are safe or all hold mines.
    fn by_count(
        &mut self,
        count: u64,
        is_full: bool,
        effort: &mut Effort,
    ) -> Result<Option<Cleared>, OutOfMemory> {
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
                let found = self.repair_trials(exclaves > 0 && !mine_exclaves, effort, |seed| {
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
        effort: &mut Effort,
        draw: impl Fn(u64) -> Result<Trial, OutOfMemory>,
    ) -> Result<Option<Cleared>, OutOfMemory> {
        let is_total_known = matches!(self.recipe.mines, Mines::Count(_));
        // Small boards can have few solutions, and are cheap to try again.
        let rounds = (4096 / self.terrain.cell_count()).clamp(1, 16);
        for pressure in (0..rounds).flat_map(|_| 0..=FULL_PRESSURE) {
            if effort.is_spent() {
                break;
            }
            effort.spend(self.terrain.cell_count() as u64);
            let mut trial = draw(self.random.below(u64::MAX))?;
            let goal = Goal {
                mines: trial.mine_count(),
                is_total_known,
                uses_total: self.uses_total(),
                must_flag_all,
                pressure,
            };
            if self.repair(&mut trial, goal, effort) {
                return Ok(Some(Cleared { trial, goal }));
            }
        }
        Ok(None)
    }

    fn repair(&mut self, trial: &mut Trial, goal: Goal, effort: &mut Effort) -> bool {
        let (mut fewest, mut best_pass) = (usize::MAX, 0);
        for pass in 0..MAX_PASSES {
            let faults =
                Pass::new(self.terrain, trial, &mut self.deducer, &mut self.random, goal).run();
            effort.spend(self.deducer.work());
            let is_stalled = faults > MANY_FAULTS && faults > fewest / 5 * 4;
            if faults < fewest {
                (fewest, best_pass) = (faults, pass);
            }
            if faults == 0 || is_stalled || pass - best_pass >= PATIENCE || effort.is_spent() {
                break;
            }
        }
        fewest == 0
    }
}
