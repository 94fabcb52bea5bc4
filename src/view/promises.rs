//! The cells that a player knows to be safe from the rules, and not from the numbers.

use super::View;
use crate::geometry::Pos;
use crate::rules::{FirstReveal, Status};

impl<'a> View<'a> {
    /// A covered cell that the player knows to be the safe place to begin: a
    /// [fixed start](crate::MinefieldBuilder::start), or the first reveal of a no-guess
    /// board once a restart or an undo has covered it again.
    #[must_use]
    pub fn safe_start(&self) -> Option<Pos> {
        self.promises.start.copied().filter(|&pos| !self.revealed().contains(pos))
    }

    /// The covered cells that the rules promise to be safe, each once: the
    /// [safe start](Self::safe_start), its neighbours if the game promises an
    /// [opening](FirstReveal::Opening), and under [fair guesses](crate::Guesses) the cells that are
    /// [kept clear](crate::MinefieldBuilder::keep_clear).
    ///
    /// ```
    /// use minegrid::{Guesses, Minefield, Pos};
    ///
    /// let options = Minefield::builder(9, 9).keep_clear([(0, 0)]).seed(1);
    /// assert_eq!(options.clone().build()?.view().promised_safe().count(), 0);
    /// let fair = options.guesses(Guesses::Forgiven).build()?;
    /// assert!(fair.view().promised_safe().eq([Pos::new(0, 0)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn promised_safe(&self) -> impl Iterator<Item = Pos> + Clone + use<'a> {
        let (cells, revealed) = (self.promises.cells, self.revealed());
        let at_start = self.promised_at_start().filter(|pos| cells.binary_search(pos).is_err());
        at_start.chain(cells.iter().copied()).filter(|&pos| !revealed.contains(pos))
    }

    /// Whether `pos` is among the cells of [`promised_safe`](Self::promised_safe).
    pub(crate) fn is_promised_safe(&self, pos: Pos) -> bool {
        let is_listed = self.promises.cells.binary_search(&pos).is_ok();
        (is_listed || self.promised_at_start().any(|it| it == pos))
            && !self.revealed().contains(pos)
    }

    fn promised_at_start(&self) -> impl Iterator<Item = Pos> + Clone + use<> {
        let (protection, start) = match (self.safe_start(), self.promises.is_opening) {
            (None, _) => (FirstReveal::Unprotected, Pos::default()),
            (Some(start), false) => (FirstReveal::Safe, start),
            (Some(start), true) => (FirstReveal::Opening, start),
        };
        protection.protected(self.shape, start)
    }

    /// Whether some covered cell must be safe, because the game would otherwise have been won.
    ///
    /// A part of an endless board is never won. Its snapshot is known by having [`u32::MAX`] lives
    /// and, unlike any view of a whole game, no update number.
    pub(crate) fn has_safe_cell_left(&self) -> bool {
        let is_endless =
            self.lives == u32::MAX && self.game().is_none() && self.update_number.is_none();
        self.status == Status::Playing && self.open_count > 0 && !is_endless
    }
}
