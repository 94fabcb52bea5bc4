//! The mines of a game: still to be placed, or placed.

use super::board_state::BoardState;
use crate::geometry::Pos;
use crate::layout::{MineLayout, Shape};
use crate::placement::{Placement, PlacementError};
use crate::rules::{Mines, Rules};
use crate::view::View;

#[derive(Clone, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "every game comes to hold the larger")]
pub(crate) enum MineState {
    /// A protected game waits for its first reveal.
    ToPlace(Placement),
    Placed(Placed),
}

#[derive(Clone)]
pub(crate) struct Placed {
    pub layout: MineLayout,
    /// The layout that the game began with. It is copied when a fair guess first moves a mine.
    pub first: Option<MineLayout>,
    pub origin: Origin,
}

/// Where a game's layout came from.
#[derive(Clone, PartialEq)]
pub(crate) enum Origin {
    /// It was drawn at random. A no-guess board also names the cell that it was made for.
    Drawn { placement: Placement, no_guess_start: Option<Pos> },
    /// The caller gave it.
    Given,
    /// The caller gave it with a position: the `given` marks, and what is `known` of the mines.
    Puzzle { given: BoardState, known: Mines },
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
                    *self = Self::Placed(Placed { layout, first: None, origin });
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

    /// Brings back the layout that the game began with.
    pub fn restart(&mut self) {
        if let Self::Placed(placed) = self
            && let Some(first) = placed.first.take()
        {
            placed.layout = first;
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

    /// The marks that a puzzle begins with.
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

impl Placed {
    pub const fn placement(&self) -> Option<&Placement> {
        match &self.origin {
            Origin::Drawn { placement, .. } => Some(placement),
            Origin::Given | Origin::Puzzle { .. } => None,
        }
    }

    pub const fn no_guess_start(&self) -> Option<&Pos> {
        match &self.origin {
            Origin::Drawn { no_guess_start, .. } => no_guess_start.as_ref(),
            Origin::Given | Origin::Puzzle { .. } => None,
        }
    }

    /// The layout that a restart brings back.
    pub fn first_layout(&self) -> &MineLayout {
        self.first.as_ref().unwrap_or(&self.layout)
    }

    /// What the player knows of the mines.
    #[inline]
    pub const fn known(&self) -> Mines {
        match &self.origin {
            Origin::Drawn { placement, .. } => placement.mines,
            Origin::Given => Mines::Count(self.layout.mine_count()),
            Origin::Puzzle { known, .. } => *known,
        }
    }

    /// What the player sees of these mines through `state`.
    #[inline]
    pub fn view<'a>(&'a self, state: &'a BoardState, rules: &'a Rules) -> View<'a> {
        let view = state.view(self.layout.shape(), Some(&self.layout), self.known(), rules);
        View { start: view.start.or(self.no_guess_start()), ..view }
    }
}

impl PartialEq for Placed {
    fn eq(&self, other: &Self) -> bool {
        (&self.origin, &self.layout, self.first_layout())
            == (&other.origin, &other.layout, other.first_layout())
    }
}
