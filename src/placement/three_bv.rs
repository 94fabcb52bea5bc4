//! Boards within a range of 3BV. A seed must keep giving the same board, so the method is fixed.
//!
//! Drawing boards until one fits keeps them uniform, but only works near the usual 3BV. For other
//! ranges, the nearest board drawn is steered: its mines are moved at random, and a move is kept
//! unless it takes the 3BV further from the range.

use super::trial::{Effort, MAX_ATTEMPTS, Mover, TrialBoard};
use super::uniform::Room;
use super::{Placement, PlacementError};
use crate::layout::{MineLayout, Shape};
use crate::memory::{self, OutOfMemory};
use crate::random::Stream;

/// The number of the seed's stream that is used here. Uniform placement numbers its own from zero.
pub(super) const STREAM: u64 = u64::MAX - 1;
/// Fresh boards are drawn until they total this many cells, but at most `MOST_DRAWS` times.
const DRAWN_CELLS: u64 = 1 << 18;
const MOST_DRAWS: u64 = 512;
/// Steering measures the 3BV of this many cells in all, within the limits on rounds below.
const MEASURED_CELLS: u64 = 1 << 25;
const FEWEST_ROUNDS: u64 = 64;
const MOST_ROUNDS: u64 = 20_000;
/// From this many moves on, the gain in 3BV varies little from one batch to the next.
const LARGE_BATCH: u64 = 1024;

/// A board within `range`. `layout` is the one that the placement gives without a range.
pub(super) fn place(
    placement: &Placement,
    room: &Room<'_>,
    layout: MineLayout,
    range: (u64, u64),
) -> Result<MineLayout, PlacementError> {
    let (shape, mut random) = (room.shape, Stream::new(placement.seed, STREAM));
    let mut nearest = (distance_to_range(&layout, range)?, layout);
    for _ in 0..(DRAWN_CELLS / shape.cell_count()).min(MOST_DRAWS) {
        if nearest.0 == 0 {
            break;
        }
        let layout = room.place(placement.mines, random.below(u64::MAX))?;
        let distance = distance_to_range(&layout, range)?;
        if distance.abs() < nearest.0.abs() {
            nearest = (distance, layout);
        }
    }
    if nearest.0 == 0 {
        return Ok(nearest.1);
    }
    let mut board = TrialBoard::new(&nearest.1, room)?;
    steer(&mut board, shape, range, &mut random, &Effort::new(u64::MAX), &mut |_| Ok(true))
}

/// How far the 3BV must rise to be in range. It is negative if the 3BV must fall.
fn distance_to_range(layout: &MineLayout, (least, most): (u64, u64)) -> Result<i64, OutOfMemory> {
    let three_bv = layout.try_three_bv()?;
    Ok(three_bv.clamp(least, most) as i64 - three_bv as i64)
}

/// Moves the mines of `board` until its 3BV is in range. Only moves that `accepts` allows are kept.
///
/// A round makes a batch of moves and then measures. Batches grow while they help, so a
/// large board needs no more rounds than a small one.
pub(super) fn steer(
    board: &mut TrialBoard,
    shape: &Shape,
    range: (u64, u64),
    random: &mut Stream,
    effort: &Effort,
    accepts: &mut dyn FnMut(&mut TrialBoard) -> Result<bool, OutOfMemory>,
) -> Result<MineLayout, PlacementError> {
    let mut mover = Mover::new(board, shape)?;
    let (mut left, mut batch) = (distance_to_range(&board.to_layout(shape)?, range)?, 1);
    let rounds = (MEASURED_CELLS / shape.cell_count()).clamp(FEWEST_ROUNDS, MOST_ROUNDS);
    for rounds_left in (0..rounds).rev() {
        if left == 0 || !mover.can_move() || effort.is_spent() {
            break;
        }
        effort.spend(shape.cell_count() / 2 + batch * 4 * MAX_ATTEMPTS as u64);
        let mut made = memory::with_capacity(batch)?;
        made.extend((0..batch).filter_map(|_| mover.make(board, left, batch == 1, random)));
        let now = distance_to_range(&board.to_layout(shape)?, range)?;
        if now.abs() <= left.abs() && accepts(board)? {
            // Once a large batch has stopped growing, no later round gains much more than this one.
            // So the search ends if such a gain in every remaining round would not reach the range.
            let gain = left.unsigned_abs() - now.unsigned_abs();
            let is_full = batch >= LARGE_BATCH
                && batch > left.unsigned_abs() / 8
                && now.signum() == left.signum();
            if is_full && (gain + LARGE_BATCH / 16) * rounds_left < now.unsigned_abs() {
                break;
            }
            (left, batch) = (now, (2 * batch).min(now.unsigned_abs() / 8 + 1));
        } else {
            made.into_iter().rev().for_each(|made| mover.take_back(board, made));
            batch = batch.div_ceil(2);
        }
    }
    if left != 0 {
        return Err(PlacementError::ThreeBv { least: range.0, most: range.1 });
    }
    Ok(board.to_layout(shape)?)
}
