//! What an open cell says of its neighbours, and what it lets a player do to them.

use super::{Cell, Source, View};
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
        Some(self.cell(pos)?.countdown(|| self.counted_around(pos))? as i8)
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
        let cell = |pos| match self.source {
            // The number of an open cell does not matter here, and is slow to count.
            Source::Game(planes) => Some(planes.cell(self.shape.spot(pos)?, |_| 0)),
            Source::Cells { .. } => self.cell(pos),
        };
        self.shape.around(pos).retain(|pos| cell(pos).is_some_and(Cell::is_openable))
    }

    /// The cells that a chord at `pos` reveals.
    pub(crate) fn to_chord(self, pos: Pos) -> Neighbours {
        let acts =
            self.cell(pos).is_some_and(|cell| cell.allows_chord(|| self.counted_around(pos)));
        if acts { self.openable_around(pos) } else { Neighbours::default() }
    }

    /// The cells that the number at `pos` alone shows to be mines, and that have no flag yet.
    pub(crate) fn to_flag(self, pos: Pos) -> Neighbours {
        let Some(lacking @ 1..) = self.countdown(pos) else { return Neighbours::default() };
        Some(self.openable_around(pos))
            .filter(|it| it.len() == lacking as usize)
            .unwrap_or_default()
    }

    /// How many neighbours of `pos` [count as mines](Cell::counts_as_mine).
    fn counted_around(&self, pos: Pos) -> usize {
        if let (Source::Game(planes), Some(spot)) = (self.source, self.shape.spot(pos)) {
            return planes.counted_around(spot);
        }
        self.shape.around(pos).filter_map(|pos| self.cell(pos)).filter(Cell::counts_as_mine).count()
    }
}
