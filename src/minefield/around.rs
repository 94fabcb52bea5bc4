//! What an open cell lets the player, or an assist, do to its neighbours.

use super::board_state::BoardState;
use crate::geometry::{Neighbours, Pos};
use crate::layout::{MineLayout, Shape};
use crate::plane::{CENTRE, Spot};

/// The neighbours of `pos` that are neither revealed nor flagged.
pub(super) fn openable(state: &BoardState, shape: &Shape, pos: Pos) -> Neighbours {
    let is_flagged = |pos| state.any_flags().is_some_and(|flags| flags.contains(pos));
    shape.around(pos).retain(|pos| !state.open.contains(pos) && !is_flagged(pos))
}

/// The cells that a chord at `spot` reveals. There are none unless its flags are complete.
pub(super) fn to_chord(state: &BoardState, layout: &MineLayout, spot: Spot) -> Neighbours {
    let flags = state.any_flags().map_or(0, |flags| flags.count_around(spot));
    if hidden_mines(state, layout, spot) != Some(flags) {
        return Neighbours::default();
    }
    openable(state, layout.shape(), layout.shape().frame().pos(spot))
}

/// The cells that the number at `spot` alone shows to be mines, and that have no flag yet.
pub(super) fn to_flag(state: &BoardState, layout: &MineLayout, spot: Spot) -> Neighbours {
    let (shape, pos) = (layout.shape(), layout.shape().frame().pos(spot));
    let covered = shape.around(pos).len() as u8 - state.open.count_around(spot);
    if hidden_mines(state, layout, spot) != Some(covered) {
        return Neighbours::default();
    }
    openable(state, shape, pos)
}

/// The number of a safe, open cell, less the mines around it that were hit.
fn hidden_mines(state: &BoardState, layout: &MineLayout, spot: Spot) -> Option<u8> {
    let (mines, open) = (layout.plane().mask_around(spot), state.open.mask_around(spot));
    let is_safe_and_open = (open & !mines) >> CENTRE & 1 == 1;
    is_safe_and_open.then_some((mines & !open).count_ones() as u8)
}
