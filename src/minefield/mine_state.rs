//! The mines of a game: still to be placed, or placed.

use super::board_state::BoardState;
use super::placed::{Origin, Placed, public_clear_cells};
use crate::geometry::Pos;
use crate::layout::{MineLayout, Shape};
use crate::memory::OutOfMemory;
use crate::placement::{Placement, PlacementError};
use crate::rules::{FirstReveal, Mines, Rules};
use crate::view::{Promises, View};

#[derive(Clone, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "every game comes to hold the larger")]
pub(crate) enum MineState {
    /// A protected game waits for its first reveal.
    ToPlace(Placement),
    Placed(Placed),
}

impl MineState {
    /// The mines, which are placed for a first reveal at `first` if they are not yet.
    #[inline]
    pub fn place(&mut self, shape: &Shape, first: Pos) -> Result<&mut Placed, PlacementError> {
        loop {
            match self {
                Self::Placed(placed) => return Ok(placed),
                Self::ToPlace(placement) => {
                    let layout = placement.place(shape, first)?;
                    let no_guess_start = placement.no_guess.then_some(first);
                    let origin = Origin::Drawn { placement: take(placement), no_guess_start };
                    *self = Self::Placed(Placed::new(layout, origin));
                }
            }
        }
    }

    /// Takes back what [`place`](Self::place) drew.
    pub fn unplace(&mut self) {
        if let Self::Placed(Placed { origin: Origin::Drawn { placement, .. }, .. }) = self {
            *self = Self::ToPlace(take(placement));
        }
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let placed = match self {
            Self::ToPlace(placement) => return placement.try_clone().map(Self::ToPlace),
            Self::Placed(placed) => placed,
        };
        placed.with_layout(placed.layout.try_clone()?).map(Self::Placed)
    }

    /// The cells that hold no mine by the game's options, other than its start: those kept clear,
    /// or those that a puzzle's position promised.
    pub fn clear_cells(&self) -> &[Pos] {
        match (self, self.placement()) {
            (Self::Placed(Placed { origin: Origin::Puzzle { promised, .. }, .. }), _) => promised,
            (_, placement) => placement.map_or(&[], |placement| &placement.keep_clear),
        }
    }

    /// What the player sees of these mines through `state`.
    #[inline]
    pub fn view<'a>(
        &'a self,
        shape: &'a Shape,
        state: &'a BoardState,
        rules: &'a Rules,
    ) -> View<'a> {
        match self {
            Self::Placed(placed) => placed.view(state, rules),
            Self::ToPlace(placement) => {
                // After an undo, the first reveal of a no-guess game becomes its safe start.
                // Updates do not carry `is_opening`, so a client's snapshot must have it from the
                // beginning.
                let is_opening =
                    placement.no_guess && placement.first_reveal == FirstReveal::Opening;
                let promises = Promises {
                    start: None,
                    is_opening,
                    cells: public_clear_cells(placement, rules),
                };
                let view = state.view(shape, None, placement.mines, rules, promises);
                View { protection: placement.first_reveal, ..view }
            }
        }
    }

    /// Brings back the layout that the game began with.
    pub fn restart(&mut self) {
        if let Self::Placed(placed) = self {
            placed.restart();
        }
    }

    pub const fn placed(&self) -> Option<&Placed> {
        match self {
            Self::ToPlace(_) => None,
            Self::Placed(placed) => Some(placed),
        }
    }

    /// The mines that the game was built with, before any edit.
    pub fn requested(&self) -> Mines {
        match self {
            Self::ToPlace(placement) => placement.mines,
            Self::Placed(placed) => placed.requested(),
        }
    }

    #[inline]
    pub const fn layout(&self) -> Option<&MineLayout> {
        match self {
            Self::ToPlace(_) => None,
            Self::Placed(placed) => Some(&placed.layout),
        }
    }

    pub const fn layout_mut(&mut self) -> Option<&mut MineLayout> {
        match self {
            Self::ToPlace(_) => None,
            Self::Placed(placed) => Some(&mut placed.layout),
        }
    }

    /// The state that a puzzle begins with.
    pub const fn given(&self) -> Option<&BoardState> {
        match self {
            Self::Placed(Placed { origin: Origin::Puzzle { given, .. }, .. }) => Some(given),
            _ => None,
        }
    }

    /// How the mines are drawn, unless they were given.
    pub const fn placement(&self) -> Option<&Placement> {
        match self {
            Self::ToPlace(placement) => Some(placement),
            Self::Placed(placed) => placed.placement(),
        }
    }
}

/// Moves a placement out of a state that is about to be replaced. A clone would need memory.
fn take(placement: &mut Placement) -> Placement {
    Placement { keep_clear: core::mem::take(&mut placement.keep_clear), ..*placement }
}
