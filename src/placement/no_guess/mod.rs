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
use super::{Placement, PlacementError, three_bv};
use crate::geometry::Pos;
use crate::layout::MineLayout;
use crate::memory::OutOfMemory;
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
    placement: &Placement,
    room: &Room<'_>,
    first: Pos,
) -> Result<MineLayout, PlacementError> {
    let (shape, terrain) = (room.shape, &Terrain::new(room.shape, first)?);
    let deducer = Deducer::new(terrain, placement.difficulty.unwrap_or(Difficulty::Medium))?;
    // Uniform placement numbers its streams from zero.
    let random = Stream::new(placement.seed, u64::MAX);
    let is_total_known = matches!(placement.mines, Mines::Count(_));
    let uses_total =
        is_total_known && matches!(placement.difficulty, None | Some(Difficulty::Hard));
    let goal = Goal { is_total_known, uses_total, ..Goal::default() };
    let mut search = Search { placement, first, terrain, deducer, random, goal };
    let effort = &mut Effort::new(shape);
    let Some(mut trial) = search.find(room.count(), effort)? else {
        return Err(match placement.difficulty {
            Some(difficulty) => PlacementError::Difficulty { difficulty, start: first },
            None => PlacementError::NeedsGuess { start: first },
        });
    };
    let Some(range) = placement.three_bv else { return Ok(trial.to_layout(shape)?) };
    let random = &mut Stream::new(placement.seed, three_bv::STREAM);
    three_bv::steer(&mut trial, shape, range, random, effort, |trial, effort| {
        Ok(search.rate(trial, effort)?.is_some_and(|level| search.will_do(level)))
    })
}

struct Search<'a> {
    placement: &'a Placement,
    first: Pos,
    terrain: &'a Terrain<'a>,
    deducer: Deducer,
    random: Stream,
    /// What the latest trial has to meet.
    goal: Goal,
}

impl<'a> Search<'a> {
    /// A board of the level that was asked for. `room` is how many cells may hold a mine.
    fn find(&mut self, room: u64, effort: &mut Effort) -> Result<Option<Trial>, PlacementError> {
        for made in 1..=BOARDS * CYCLES {
            let found = match self.placement.mines {
                Mines::Count(count) => self.by_count(count, count == room, effort)?,
                Mines::Probability(probability) => self.by_probability(probability, effort)?,
            };
            let Some(mut trial) = found else { break };
            if self.will_do(self.level_needed(&trial))
                || (made % BOARDS == 0 && self.harden(&mut trial, effort)?)
            {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }

    fn will_do(&self, level: Difficulty) -> bool {
        self.placement.difficulty.is_none_or(|wanted| wanted == level)
    }

    /// The level of the trial that the deducer has just cleared.
    fn level_needed(&self, trial: &Trial) -> Difficulty {
        self.deducer.level_needed(self.terrain.cell_count() - trial.mine_count())
    }

    /// Moves single mines until the board has the level that was asked for, and keeps each move
    /// that does not make it easier. A board that needs a guess counts as the hardest, since it
    /// is far more often one move from a hard board than an easy board is.
    fn harden(&mut self, trial: &mut Trial, effort: &mut Effort) -> Result<bool, OutOfMemory> {
        let (mut mover, mut hardest) = (Mover::new(trial, self.terrain.shape)?, Difficulty::Easy);
        for turn in 0..MOVES {
            if !mover.can_move() || effort.is_spent() {
                break;
            }
            effort.spend(2 * LOOKS as u64);
            // Every other move adds blanks, which gathers the mines of a sparse board.
            let made = mover.make(trial, -(turn as i64 % 2), true, &mut self.random);
            match self.rate(trial, effort)? {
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
        effort: &mut Effort,
    ) -> Result<Option<Difficulty>, OutOfMemory> {
        let (terrain, cells) = (self.terrain, self.terrain.cell_count());
        if self.goal.uses_total && self.placement.difficulty.is_some() && cells <= SMALL {
            effort.spend(64 + 2 * cells as u64);
            let layout = trial.to_layout(terrain.shape)?;
            return match Solver::with_budget(SOLVER_BUDGET).rate(&layout, self.first) {
                Err(SolveError::OutOfMemory(error)) => Err(error),
                rating => Ok(rating.unwrap_or(None)),
            };
        }
        let goal = Goal { mines: trial.mine_count(), ..self.goal };
        let is_cleared =
            Pass::new(terrain, trial, &mut self.deducer, &mut self.random, goal).play();
        effort.spend(self.deducer.work());
        Ok(is_cleared.then(|| self.level_needed(trial)))
    }

    fn by_probability(
        &mut self,
        probability: f64,
        effort: &mut Effort,
    ) -> Result<Option<Trial>, PlacementError> {
        if let Some(pos) = self.terrain.exclave_positions().next() {
            return Err(PlacementError::Disconnected { pos });
        }
        // Where a mine is certain, an opening would contradict what the player is told.
        let protection =
            if probability < 1.0 { FirstReveal::Opening } else { self.placement.first_reveal };
        let room = self.mainland_room(protection)?;
        Ok(self.repair_trials(&room, Mines::Probability(probability), &[], effort)?)
    }

    /// Tries an opening before a numbered start. No clue tells one exclave cell
    /// from another, so either all are safe or all hold mines.
    fn by_count(
        &mut self,
        count: u64,
        is_full: bool,
        effort: &mut Effort,
    ) -> Result<Option<Trial>, OutOfMemory> {
        let Self { placement, terrain, .. } = *self;
        let exclaves = terrain.exclaves.len() as u64;
        let is_dense = count > terrain.shape.cell_count() / 2;
        let can_mine_exclaves = (1..=count).contains(&exclaves)
            && !placement.keep_clear.iter().any(|&pos| terrain.is_exclave(pos));
        // Unless the first reveal wins, a lone number needs the total to show a safe
        // cell, and for that it must touch every mine.
        let can_start_on_number =
            placement.first_reveal == FirstReveal::Safe && (count <= 8 || is_full);

        let numbered_start = can_start_on_number.then_some(FirstReveal::Safe);
        for protection in [FirstReveal::Opening].into_iter().chain(numbered_start) {
            let room = self.mainland_room(protection)?;
            for mine_exclaves in [is_dense, !is_dense] {
                let (mined, is_allowed) = if mine_exclaves {
                    (&terrain.exclaves[..], can_mine_exclaves)
                } else {
                    (&[][..], exclaves == 0 || self.goal.uses_total)
                };
                if !is_allowed || count > room.count() + mined.len() as u64 {
                    continue;
                }
                let on_mainland = Mines::Count(count - mined.len() as u64);
                let found = self.repair_trials(&room, on_mainland, mined, effort)?;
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
        let clear = self.placement.clear_cells(shape, self.first, protection);
        Room::new(shape, clear.chain(self.terrain.exclave_positions()))
    }

    /// Draws trials with `mines` in `room` and one on each of the `mined` exclaves. It repairs
    /// each under more pressure than the last, until one has no fault.
    fn repair_trials(
        &mut self,
        room: &Room<'_>,
        mines: Mines,
        mined: &[usize],
        effort: &mut Effort,
    ) -> Result<Option<Trial>, OutOfMemory> {
        let must_flag_all = mined.len() < self.terrain.exclaves.len();
        // Small boards can have few solutions, and are cheap to try again.
        let rounds = (4096 / self.terrain.cell_count()).clamp(1, 16);
        for pressure in (0..rounds).flat_map(|_| 0..=FULL_PRESSURE) {
            if effort.is_spent() {
                break;
            }
            effort.spend(self.terrain.cell_count() as u64);
            let mut trial = Trial::new(&room.place(mines, self.random.below(u64::MAX))?, room)?;
            mined.iter().for_each(|&cell| trial.flip(cell));
            self.goal = Goal { mines: trial.mine_count(), must_flag_all, pressure, ..self.goal };
            if self.repair(&mut trial, effort) {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }

    /// Plays and repairs `trial` again and again, and says whether a pass came to find no fault.
    fn repair(&mut self, trial: &mut Trial, effort: &mut Effort) -> bool {
        let (goal, mut fewest, mut best_pass) = (self.goal, usize::MAX, 0);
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
