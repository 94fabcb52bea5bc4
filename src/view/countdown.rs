//! Numbers that count down as flags are set around them.

use super::{Cell, View};
use crate::geometry::{Pos, SizeError};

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
        let Cell::Open(number) = self.cell(pos)? else { return None };
        let found = self.shape.around(pos).filter(|&pos| self.cell(pos).is_some_and(counts_down));
        Some(number as i8 - found.count() as i8)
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
}

/// A wrong flag still counts, so that no number jumps when the game ends.
const fn counts_down(cell: Cell) -> bool {
    matches!(cell, Cell::Flagged | Cell::WrongFlag | Cell::Exploded)
}
