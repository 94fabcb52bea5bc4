use super::{Cell, Generation};
use crate::plane::{Plane, Spot};

/// A game's planes. The fields are private, so that the solver cannot cheat.
#[derive(Clone, Copy)]
pub(crate) struct GamePlanes<'a> {
    mines: Option<&'a Plane>,
    open: &'a Plane,
    flags: Option<&'a Plane>,
    questions: Option<&'a Plane>,
    generation: &'a Generation,
    shows_mines: bool,
}

impl<'a> GamePlanes<'a> {
    #[inline]
    pub fn new(
        open: &'a Plane,
        [mines, flags, questions]: [Option<&'a Plane>; 3],
        generation: &'a Generation,
        shows_mines: bool,
    ) -> Self {
        Self { mines, open, flags, questions, generation, shows_mines }
    }

    /// The same planes as a final view reads them.
    pub(super) const fn showing_mines(self) -> Self {
        Self { shows_mines: true, ..self }
    }

    pub const fn generation(self) -> &'a Generation {
        self.generation
    }

    /// The cells that are open or exploded.
    pub const fn revealed(self) -> &'a Plane {
        self.open
    }

    /// The exploded cells of a word.
    pub fn exploded(self, strip: usize, line: usize) -> u64 {
        self.mines.map_or(0, |mines| mines.word(strip, line) & self.open.word(strip, line))
    }

    /// What `spot` shows. Only for a safe, open cell is `number` asked to count the mines around it.
    #[inline(always)]
    pub fn cell(self, spot: Spot, number: impl FnOnce(&Plane) -> u8) -> Cell {
        let is_set = |plane: Option<&Plane>| plane.is_some_and(|plane| plane.get(spot));
        match (self.open.get(spot), is_set(self.flags)) {
            (true, _) if is_set(self.mines) => Cell::Exploded,
            (true, _) => Cell::Open(self.mines.map_or(0, number)),
            (false, true) if self.shows_mines && !is_set(self.mines) => Cell::WrongFlag,
            (false, true) => Cell::Flagged,
            (false, false) if self.shows_mines && is_set(self.mines) => Cell::Mine,
            (false, false) if is_set(self.questions) => Cell::Questioned,
            (false, false) => Cell::Covered,
        }
    }
}
