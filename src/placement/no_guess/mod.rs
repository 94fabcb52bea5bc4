//! Boards that logic alone clears from the first reveal.
//!
//! A uniformly random board is played by a [`Deducer`], and repaired wherever that gets stuck. A
//! repair can invalidate an earlier deduction, so the game is played again. A board is accepted
//! only after a [`Pass`] that needs no repair.

mod connectivity;
mod deducer;
mod pass;
mod sums;

use super::trial::{Effort, MAX_ATTEMPTS, Mover, TrialBoard};
use super::uniform::Room;
use super::{Placement, PlacementError, three_bv};
use crate::geometry::Pos;
use crate::layout::MineLayout;
use crate::memory::OutOfMemory;
use crate::random::Stream;
use crate::rules::{Difficulty, FirstReveal, Mines};
use crate::solver::{SolveError, Solver};
use connectivity::Connectivity;
use deducer::Deducer;
use pass::{Goal, MAX_CLEARING_BIAS, Pass};

/// The most passes over one board.
const MAX_PASSES: usize = 64;

/// A board is dropped after this many passes in a row that do not beat its fewest repairs.
const PATIENCE: usize = 12;

/// When a pass needs more repairs than this, their count hardly varies by chance. A board is then
/// dropped as soon as a pass fails to cut its fewest repairs by a fifth.
const MANY_REPAIRS: usize = 256;

/// To reach a difficulty, the search makes `BOARDS` boards, and then moves up to `MOVES` single
/// mines of the last one. It does all that up to `CYCLES` times.
const BOARDS: usize = 64;
const MOVES: usize = 1000;
const CYCLES: usize = 16;

/// On a board of up to this many cells, the full solver rates each move towards a hard board. Its
/// hard steps often need the total of mines on more cells than the deducer can try.
const SOLVER_CELLS: usize = 256;
const SOLVER_BUDGET: u64 = 10_000;

/// The no-guess board for a first reveal at `first`, which must be a cell.
pub(super) fn place(
    placement: &Placement,
    room: &Room<'_>,
    first: Pos,
) -> Result<MineLayout, PlacementError> {
    let (shape, connectivity) = (room.shape, &Connectivity::new(room.shape, first)?);
    let deducer = Deducer::new(connectivity, placement.difficulty.unwrap_or(Difficulty::Medium))?;
    // Uniform placement numbers its streams from zero.
    let random = Stream::new(placement.seed, u64::MAX);
    let is_total_known = matches!(placement.mines, Mines::Count(_));
    let uses_total =
        is_total_known && matches!(placement.difficulty, None | Some(Difficulty::Hard));
    let goal = Goal { is_total_known, uses_total, ..Goal::default() };
    let effort = &Effort::for_shape(shape);
    let mut search = Search { placement, first, connectivity, effort, deducer, random, goal };
    let Some(mut board) = search.find(room.count())? else {
        return Err(match placement.difficulty {
            Some(difficulty) => PlacementError::Difficulty { difficulty, start: first },
            None => PlacementError::NeedsGuess { start: first },
        });
    };
    let Some(range) = placement.three_bv else { return Ok(board.to_layout(shape)?) };
    let random = &mut Stream::new(placement.seed, three_bv::STREAM);
    three_bv::steer(&mut board, shape, range, random, effort, &mut |board| {
        Ok(search.rate(board)?.is_some_and(|level| search.is_wanted(level)))
    })
}

struct Search<'a> {
    placement: &'a Placement,
    first: Pos,
    connectivity: &'a Connectivity<'a>,
    effort: &'a Effort,
    deducer: Deducer,
    random: Stream,
    /// What the latest board has to meet.
    goal: Goal,
}

impl<'a> Search<'a> {
    /// A board of the level that was asked for. `room` is how many cells may hold a mine.
    fn find(&mut self, room: u64) -> Result<Option<TrialBoard>, PlacementError> {
        for made in 1..=BOARDS * CYCLES {
            let found = match self.placement.mines {
                Mines::Count(count) => self.by_count(count, count == room)?,
                Mines::Probability(probability) => self.by_probability(probability)?,
            };
            let Some(mut board) = found else { break };
            if self.is_wanted(self.level_needed(&board))
                || (made % BOARDS == 0 && self.harden(&mut board)?)
            {
                return Ok(Some(board));
            }
        }
        Ok(None)
    }

    fn is_wanted(&self, level: Difficulty) -> bool {
        self.placement.difficulty.is_none_or(|wanted| wanted == level)
    }

    /// The level of the board that the deducer has just cleared.
    fn level_needed(&self, board: &TrialBoard) -> Difficulty {
        self.deducer.level_needed(self.connectivity.cell_count() - board.mine_count)
    }

    /// Moves single mines until the board has the level that was asked for, and keeps each move
    /// that does not make it easier. A board that needs a guess counts as the hardest, since it
    /// is far more often one move from a hard board than an easy board is.
    fn harden(&mut self, board: &mut TrialBoard) -> Result<bool, OutOfMemory> {
        let (mut mover, mut hardest) =
            (Mover::new(board, self.connectivity.shape)?, Difficulty::Easy);
        for turn in 0..MOVES {
            if !mover.can_move() || self.effort.is_spent() {
                break;
            }
            self.effort.spend(2 * MAX_ATTEMPTS as u64);
            // Every other move tries to add blanks, which gathers the mines of a sparse board.
            let made = mover.make(board, -(turn as i64 % 2), true, &mut self.random);
            match self.rate(board)? {
                Some(level) if self.is_wanted(level) => return Ok(true),
                Some(level) if level < hardest => {
                    made.into_iter().for_each(|it| mover.take_back(board, it))
                }
                level => hardest = level.unwrap_or(Difficulty::Hard),
            }
        }
        Ok(false)
    }

    /// The level of a board, or `None` if it needs a guess or a harder step than was asked for.
    fn rate(&mut self, board: &mut TrialBoard) -> Result<Option<Difficulty>, OutOfMemory> {
        let (connectivity, cells) = (self.connectivity, self.connectivity.cell_count());
        if self.goal.uses_total && self.placement.difficulty.is_some() && cells <= SOLVER_CELLS {
            self.effort.spend(64 + 2 * cells as u64);
            let layout = board.to_layout(connectivity.shape)?;
            return match Solver::with_budget(SOLVER_BUDGET).rate(&layout, self.first) {
                Err(SolveError::OutOfMemory(error)) => Err(error),
                rating => Ok(rating.unwrap_or(None)),
            };
        }
        let is_cleared = self.pass(board, Goal { mines: board.mine_count, ..self.goal }).play();
        self.effort.spend(self.deducer.work());
        Ok(is_cleared.then(|| self.level_needed(board)))
    }

    fn by_probability(&mut self, probability: f64) -> Result<Option<TrialBoard>, PlacementError> {
        if let Some(pos) = self.connectivity.detached_positions().next() {
            return Err(PlacementError::Disconnected { pos });
        }
        // Where a mine is certain, an opening would contradict what the player is told.
        let protection =
            if probability < 1.0 { FirstReveal::Opening } else { self.placement.first_reveal };
        let room = self.connected_room(protection)?;
        Ok(self.draw_and_repair(&room, Mines::Probability(probability), &[])?)
    }

    /// Tries a start on an opening before a start on a number. No number tells apart the cells that
    /// are detached from the start, so either all of them are safe or all hold mines.
    fn by_count(&mut self, count: u64, is_full: bool) -> Result<Option<TrialBoard>, OutOfMemory> {
        let Self { placement, connectivity, .. } = *self;
        let detached = connectivity.detached.len() as u64;
        let is_dense = count > connectivity.shape.cell_count() / 2;
        let can_mine_detached = (1..=count).contains(&detached)
            && !placement.keep_clear.iter().any(|&pos| connectivity.is_detached(pos));
        // A single number proves a cell safe only with the total, and only if it touches every
        // mine, so there can be at most 8. On a full board the first reveal wins, and no proof is
        // needed.
        let can_start_on_number =
            placement.first_reveal == FirstReveal::Safe && (count <= 8 || is_full);

        let numbered_start = can_start_on_number.then_some(FirstReveal::Safe);
        for protection in [FirstReveal::Opening].into_iter().chain(numbered_start) {
            let room = self.connected_room(protection)?;
            for mine_detached in [is_dense, !is_dense] {
                let (mined, is_allowed) = if mine_detached {
                    (&connectivity.detached[..], can_mine_detached)
                } else {
                    (&[][..], detached == 0 || self.goal.uses_total)
                };
                if !is_allowed || count > room.count() + mined.len() as u64 {
                    continue;
                }
                let on_connected = Mines::Count(count - mined.len() as u64);
                let found = self.draw_and_repair(&room, on_connected, mined)?;
                if found.is_some() {
                    return Ok(found);
                }
            }
        }
        Ok(None)
    }

    /// The cells whose mines may move.
    fn connected_room(&self, protection: FirstReveal) -> Result<Room<'a>, OutOfMemory> {
        let shape = self.connectivity.shape;
        let clear = self.placement.clear_cells(shape, self.first, protection);
        Room::new(shape, clear.chain(self.connectivity.detached_positions()))
    }

    /// Draws boards with `mines` in `room`, and a mine on each detached cell in `mined`. It repairs
    /// each with a higher clearing bias than the last, until one needs no more repairs.
    fn draw_and_repair(
        &mut self,
        room: &Room<'_>,
        mines: Mines,
        mined: &[usize],
    ) -> Result<Option<TrialBoard>, OutOfMemory> {
        let must_flag_all = mined.len() < self.connectivity.detached.len();
        // Small boards can have few solutions, and are cheap to try again.
        let rounds = (4096 / self.connectivity.cell_count()).clamp(1, 16);
        for clearing_bias in (0..rounds).flat_map(|_| 0..=MAX_CLEARING_BIAS) {
            if self.effort.is_spent() {
                break;
            }
            self.effort.spend(self.connectivity.cell_count() as u64);
            let mut board =
                TrialBoard::new(&room.place(mines, self.random.below(u64::MAX))?, room)?;
            mined.iter().for_each(|&cell| board.flip(cell));
            self.goal = Goal { mines: board.mine_count, must_flag_all, clearing_bias, ..self.goal };
            if self.repair(&mut board) {
                return Ok(Some(board));
            }
        }
        Ok(None)
    }

    /// Plays and repairs `board` repeatedly, and tells whether some pass needed no repair.
    fn repair(&mut self, board: &mut TrialBoard) -> bool {
        let (goal, mut fewest, mut best_pass) = (self.goal, usize::MAX, 0);
        for pass in 0..MAX_PASSES {
            let repairs = self.pass(board, goal).run();
            self.effort.spend(self.deducer.work());
            let is_stalled = repairs > MANY_REPAIRS && repairs > fewest / 5 * 4;
            if repairs < fewest {
                (fewest, best_pass) = (repairs, pass);
            }
            if repairs == 0 || is_stalled || pass - best_pass >= PATIENCE || self.effort.is_spent()
            {
                break;
            }
        }
        fewest == 0
    }

    /// A game on `board` in which only the first cell is open.
    fn pass<'b>(&'b mut self, board: &'b mut TrialBoard, goal: Goal) -> Pass<'b> {
        let Self { connectivity, deducer, random, .. } = self;
        deducer.restart();
        deducer.open(connectivity.start, board.number(connectivity.start));
        Pass { connectivity, board, deducer, random, goal }
    }
}
