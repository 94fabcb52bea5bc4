//! What an open cell says of its neighbours, and what it lets a player do to them.

use super::{Cell, View};
use crate::geometry::{Neighbours, Pos, SizeError};

impl View<'_> {
    /// The number at `pos` less the flags and hit mines around it, or `None` unless the cell is
    /// open. It is negative where too many flags are set.
    ///
    /// ```
    /// let position: minegrid::Snapshot = "4x1x2\nF2HH".parse()?;
    /// assert_eq!(position.view().countdown((0, 1)), Some(1));
    /// assert_eq!(position.view().countdown((0, 2)), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn countdown(&self, pos: impl Into<Pos>) -> Option<i8> {
        let pos = pos.into();
        Some(self.cell(pos)?.countdown(self.cells_around(pos))? as i8)
    }

    /// Fills `numbers` with the [`countdown`](Self::countdown) of each position, in reading order.
    /// Where there is none it puts `i8::MIN`, and [`read_codes`](Self::read_codes) tells what is
    /// there. It allocates nothing.
    ///
    /// # Errors
    ///
    /// [`SizeError::WrongLength`] unless there is exactly one for each position.
    pub fn read_countdown(&self, numbers: &mut [i8]) -> Result<(), SizeError> {
        let size = self.size().check_length(numbers.len())?;
        for (number, pos) in numbers.iter_mut().zip(size.positions()) {
            *number = self.countdown(pos).unwrap_or(i8::MIN);
        }
        Ok(())
    }

    /// The neighbours of `pos` that are neither revealed nor flagged.
    pub(crate) fn openable_around(&self, pos: Pos) -> Neighbours {
        self.shape.around(pos).retain(|pos| self.cell(pos).is_some_and(Cell::is_openable))
    }

    /// The cells that a chord at `pos` reveals.
    pub(crate) fn to_chord(self, pos: Pos) -> Neighbours {
        let acts = self.cell(pos).is_some_and(|cell| cell.allows_chord(self.cells_around(pos)));
        if acts { self.openable_around(pos) } else { Neighbours::default() }
    }

    /// The cells that the number at `pos` alone shows to be mines, and that have no flag yet.
    pub(crate) fn to_flag(self, pos: Pos) -> Neighbours {
        let cells = self.openable_around(pos);
        let are_mines = cells.len() > 0 && self.countdown(pos) == Some(cells.len() as i8);
        if are_mines { cells } else { Neighbours::default() }
    }

    fn cells_around(&self, pos: Pos) -> impl Iterator<Item = Cell> {
        self.shape.around(pos).filter_map(|pos| self.cell(pos))
    }
}
