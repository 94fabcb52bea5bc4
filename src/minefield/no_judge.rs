//! This stands in for `judge.rs` without the feature `solver`. No game with fair guesses can then
//! be built or loaded, so it is never asked.

use alloc::vec::Vec;

use super::mine_state::MineState;
use crate::geometry::Pos;
use crate::memory::OutOfMemory;
use crate::plane::Spot;
use crate::rules::Rules;
use crate::view::View;

#[derive(Clone, Default)]
pub(super) struct Judge {}

impl Judge {
    pub const fn begin_move(&mut self) -> &mut Self {
        self
    }

    pub fn mines_to_move(
        &mut self,
        _: View<'_>,
        _: &MineState,
        _: &Rules,
        _: &[Pos],
    ) -> Result<(Vec<Spot>, bool), OutOfMemory> {
        Ok((Vec::new(), false))
    }
}
