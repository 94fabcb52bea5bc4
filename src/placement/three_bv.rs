//! Boards within a range of 3BV. Frozen with the stream.
//!
//! Drawing again gives a uniform board, but only near the usual 3BV. Further out, the nearest
//! draw is steered: mines are moved at random, and a move is kept unless it leads away.

use alloc::vec::Vec;

use super::trial::Trial;
use super::uniform::Room;
use super::{PlacementError, Recipe};
use crate::geometry::Lattice;
use crate::layout::{MineLayout, Shape};
use crate::memory::{self, OutOfMemory};
use crate::random::Stream;

/// So many cells are drawn in all, in up to so many boards, before steering.
const DRAWS: (u64, u64) = (1 << 18, 512);
/// So many cells are measured in all while steering, in so many rounds at least and at most.
const ROUNDS: (u64, u64, u64) = (1 << 25, 64, 20_000);
/// How many random moves are looked at for one that promises to help.
const LOOKS: usize = 16;

type Range = (u64, u64);

/// `layout` is the board that the recipe gives without a range.
pub(super) fn place(
    recipe: &Recipe,
    room: &Room<'_>,
    layout: MineLayout,
    range: Range,
) -> Result<MineLayout, PlacementError> {
    // Uniform placement numbers its streams from zero.
    let (shape, mut random) = (room.shape, Stream::new(recipe.seed, u64::MAX - 1));
    let mut nearest = (gap(&layout, range)?, layout);
    for _ in 0..(DRAWS.0 / shape.cell_count()).min(DRAWS.1) {
        if nearest.0 == 0 {
            break;
        }
        let layout = room.place(recipe.mines, random.below(u64::MAX))?;
        let gap = gap(&layout, range)?;
        if gap.abs() < nearest.0.abs() {
            nearest = (gap, layout);
        }
    }
    if nearest.0 == 0 {
        return Ok(nearest.1);
    }
    let mut trial = Trial::new(Lattice::new(shape.size(), shape.topology())?, &nearest.1, room)?;
    steer(&mut trial, shape, range, &mut random, |_| Ok(true))
}

/// How far the 3BV must rise to be in range.
fn gap(layout: &MineLayout, (least, most): Range) -> Result<i64, OutOfMemory> {
    let three_bv = layout.try_three_bv()?;
    Ok(three_bv.clamp(least, most) as i64 - three_bv as i64)
}

/// Moves the mines of `trial` until its 3BV is in range, through boards that `is_sound` accepts.
///
/// A round makes a batch of moves and then measures. Batches grow while they help, so a
/// large board needs no more rounds than a small one.
pub(super) fn steer(
    trial: &mut Trial,
    shape: &Shape,
    range: Range,
    random: &mut Stream,
    mut is_sound: impl FnMut(&mut Trial) -> Result<bool, OutOfMemory>,
) -> Result<MineLayout, PlacementError> {
    let mut mover = Mover::new(trial, shape)?;
    let (mut left, mut batch) = (gap(&trial.to_layout(shape)?, range)?, 1);
    for _ in 0..(ROUNDS.0 / shape.cell_count()).clamp(ROUNDS.1, ROUNDS.2) {
        if left == 0 || mover.mines.is_empty() || mover.free.is_empty() {
            break;
        }
        let mut made = memory::with_capacity(batch)?;
        made.extend((0..batch).filter_map(|_| mover.make(trial, left, batch == 1, random)));
        let now = gap(&trial.to_layout(shape)?, range)?;
        if now.abs() <= left.abs() && is_sound(trial)? {
            (left, batch) = (now, (2 * batch).min(now.unsigned_abs() / 8 + 1));
        } else {
            made.into_iter().rev().for_each(|made| _ = mover.swap(trial, made));
            batch = batch.div_ceil(2);
        }
    }
    if left != 0 {
        return Err(PlacementError::ThreeBv { least: range.0, most: range.1 });
    }
    Ok(trial.to_layout(shape)?)
}

/// The cells whose mines may move, and those that they may move to.
struct Mover {
    mines: Vec<usize>,
    free: Vec<usize>,
    is_cell: Vec<bool>,
}

impl Mover {
    fn new(trial: &Trial, shape: &Shape) -> Result<Self, OutOfMemory> {
        let cells = shape.positions().map(|pos| trial.lattice.index(pos));
        let mut is_cell = memory::filled(trial.lattice.len() as u64, false)?;
        cells.clone().for_each(|cell| is_cell[cell] = true);
        let list = |is_mine| {
            memory::collect(
                cells.clone().filter(|&it| !trial.is_pinned(it) && trial.is_mine(it) == is_mine),
            )
        };
        Ok(Self { mines: list(true)?, free: list(false)?, is_cell })
    }

    /// Makes a move that leaves fewer blanks if the 3BV must `rise`, and more if it must
    /// fall. If none turns up, it makes any, or none.
    fn make(
        &mut self,
        trial: &mut Trial,
        rise: i64,
        takes_any: bool,
        random: &mut Stream,
    ) -> Option<[usize; 2]> {
        (1..=LOOKS).find_map(|look| {
            let made =
                [self.mines.len(), self.free.len()].map(|len| random.below(len as u64) as usize);
            if self.swap(trial, made) * rise < 0 || (takes_any && look == LOOKS) {
                return Some(made);
            }
            self.swap(trial, made);
            None
        })
    }

    /// Moves a mine to a free cell, or back. Gives the blanks that this adds.
    fn swap(&mut self, trial: &mut Trial, [mine, free]: [usize; 2]) -> i64 {
        core::mem::swap(&mut self.mines[mine], &mut self.free[free]);
        let blanks = |trial: &Trial, cell: usize| {
            let near = trial.lattice.around(cell).into_iter().chain([cell]);
            near.filter(|&it| self.is_cell[it] && !trial.is_mine(it) && trial.number(it) == 0)
                .count() as i64
        };
        let flip = |cell: usize| {
            let before = blanks(trial, cell);
            trial.flip(cell);
            blanks(trial, cell) - before
        };
        [self.mines[mine], self.free[free]].map(flip).iter().sum()
    }
}
