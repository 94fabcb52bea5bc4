use super::{Cell, Fact, Generation};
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
    ) -> Self {
        Self { mines, open, flags, questions, generation, shows_mines: false }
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

    pub const fn flags(self) -> Option<&'a Plane> {
        self.flags
    }

    /// The exploded cells of a word.
    pub fn exploded(self, strip: usize, line: usize) -> u64 {
        self.mines.map_or(0, |mines| mines.word(strip, line) & self.open.word(strip, line))
    }

    /// The flags and exploded mines around a safe, open cell.
    #[inline]
    pub fn counted_around(self, spot: Spot) -> usize {
        let around = |plane: Option<&Plane>| plane.map_or(0, |plane| plane.mask_around(spot));
        (around(self.flags) | around(self.mines) & self.open.mask_around(spot)).count_ones()
            as usize
    }

    /// What `spot` shows. Only for a safe, open cell is `number` asked to count the mines around
    /// it.
    #[inline(always)]
    pub fn cell(self, spot: Spot, number: impl FnOnce(&Plane) -> u8) -> Cell {
        let is_set = |plane: Option<&Plane>| plane.is_some_and(|plane| plane.get(spot));
        let holds = |fact| match fact {
            Fact::Revealed => self.open.get(spot),
            Fact::Mine => is_set(self.mines),
            Fact::Flag => is_set(self.flags),
            Fact::Question => is_set(self.questions),
        };
        match Cell::shown(holds, || self.mines.map_or(0, number)) {
            Cell::Flagged if self.shows_mines && !holds(Fact::Mine) => Cell::WrongFlag,
            cell if self.shows_mines && cell.is_openable() && holds(Fact::Mine) => Cell::Mine,
            cell => cell,
        }
    }
}
