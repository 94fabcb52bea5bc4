//! What play has done to a board.

use super::history::{Action, Entry};
use crate::memory::OutOfMemory;
use crate::plane::{Frame, Plane};

/// The revealed and the flagged cells, with counters that spare counting them.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Marks {
    /// Open cells, and the mines that were hit.
    pub open: Plane,
    pub flags: Plane,
    /// Safe cells only.
    pub open_count: u64,
    pub flag_count: u64,
    pub mines_hit: u8,
}

impl Marks {
    pub fn new(frame: Frame) -> Result<Self, OutOfMemory> {
        let (open, flags) = (Plane::new(frame)?, Plane::new(frame)?);
        Ok(Self { open, flags, open_count: 0, flag_count: 0, mines_hit: 0 })
    }

    pub fn clear(&mut self) {
        self.open.clear();
        self.flags.clear();
        (self.open_count, self.flag_count, self.mines_hit) = (0, 0, 0);
    }

    /// Makes a flag move, or any move that was undone.
    pub fn apply(&mut self, made: &Entry) {
        match &made.patch {
            Some(patch) => patch.redo(&mut self.open),
            None => self.flip(made),
        }
        self.count(made);
    }

    /// Takes back the last move that is in effect, so that it can be made again.
    pub fn undo(&mut self, made: &mut Entry) {
        match &mut made.patch {
            Some(patch) => patch.undo(&mut self.open),
            None => self.flip(made),
        }
        self.discount(made);
    }

    /// [`undo`](Self::undo) on a copy of the marks, which leaves the move as it is.
    pub fn erase(&mut self, made: &Entry) {
        match &made.patch {
            Some(patch) => patch.erase(&mut self.open),
            None => self.flip(made),
        }
        self.discount(made);
    }

    fn discount(&mut self, made: &Entry) {
        self.open_count -= made.opened();
        self.mines_hit -= made.mines_hit;
    }

    /// Brings the counters up to a move whose cells are already open.
    #[inline]
    pub fn count(&mut self, made: &Entry) {
        self.open_count += made.opened();
        self.mines_hit += made.mines_hit;
    }

    fn flip(&mut self, made: &Entry) {
        let Ok(spot) = self.open.frame().spot(made.pos) else { return };
        if made.action == Action::ToggleFlag {
            self.flags.flip(spot);
            self.flag_count =
                if self.flags.get(spot) { self.flag_count + 1 } else { self.flag_count - 1 };
        } else {
            self.open.flip(spot);
        }
    }
}
