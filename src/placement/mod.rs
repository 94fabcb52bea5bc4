//! Where the mines go: count, probability, protection, no-guess and 3BV.

mod error;
#[cfg(feature = "solver")]
mod no_guess;
mod options;
mod three_bv;
mod trial;
mod uniform;

pub use error::PlacementError;
pub(crate) use options::{Placement, fits};
pub(crate) use trial::Effort;
pub(crate) use uniform::Room;

use crate::geometry::Pos;
use crate::layout::{MineLayout, Shape};

impl Placement {
    /// The board for a first reveal at `first`, which must be a cell. An
    /// unprotected board does not depend on it.
    pub fn place(&self, shape: &Shape, first: Pos) -> Result<MineLayout, PlacementError> {
        let room = Room::new(shape, self.clear_cells(shape, first, self.first_reveal))?;
        fits(self.mines, room.count())?;
        // Without the solver, a no-guess game is refused before it gets here.
        #[cfg(feature = "solver")]
        if self.no_guess {
            return no_guess::place(self, &room, first);
        }
        let layout = room.place(self.mines, self.seed)?;
        match self.three_bv {
            Some(range) => three_bv::place(self, &room, layout, range),
            None => Ok(layout),
        }
    }
}
