//! Reveal, chord, flag, and taking them back.

use super::history::{Action, Entry};
use super::{Minefield, Outcome, RevealError};
use crate::flood::{self, Obstacles, RevealStrategy};
use crate::geometry::Pos;
use crate::memory::OutOfMemory;
use crate::plane::Spot;

impl Minefield {
    /// Opens the cell at `pos` and, if it is a blank, what the game's
    /// [`RevealStrategy`] reaches from there. A mine loses the game.
    ///
    /// On an open blank it applies the strategy again. On an open number it does
    /// nothing. It costs what it opens, whatever the size of the board, except
    /// that the first reveal of a protected game also places the mines.
    ///
    /// # Errors
    ///
    /// [`RevealError`] if the game is over, `pos` is off the board, a hole or
    /// flagged, the mines cannot be placed around it, or memory runs out.
    #[inline]
    pub fn reveal(&mut self, pos: impl Into<Pos>) -> Result<Outcome, RevealError> {
        self.reveal_at(pos.into(), self.strategy)
    }

    /// [`reveal`](Self::reveal) with another strategy, for this move alone.
    ///
    /// # Errors
    ///
    /// As [`reveal`](Self::reveal).
    pub fn reveal_with(
        &mut self,
        pos: impl Into<Pos>,
        strategy: RevealStrategy,
    ) -> Result<Outcome, RevealError> {
        self.reveal_at(pos.into(), strategy)
    }

    /// Reveals all covered, unflagged neighbours of the open cell at `pos` as one
    /// move, if exactly its number of flags stand around it. With a wrong flag
    /// that loses the game.
    ///
    /// With any other count of flags, or on a cell that is not open, it does nothing.
    /// Like a reveal, it costs what it opens.
    ///
    /// ```
    /// let mut game = minegrid::Minefield::from_layout("*..\n...".parse()?);
    /// game.reveal((0, 1))?;
    /// assert!(!game.chord((0, 1))?.changed());
    /// game.set_flag((0, 0), true)?;
    /// assert_eq!(game.chord((0, 1))?.opened(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`RevealError`] if the game is over, `pos` is off the board or a hole, or
    /// memory runs out.
    pub fn chord(&mut self, pos: impl Into<Pos>) -> Result<Outcome, RevealError> {
        self.chord_at(pos.into(), self.strategy)
    }

    /// Puts a flag on the cell at `pos`, or takes it off. A flag protects its
    /// cell from reveals and floods. Asking for what is already so does nothing.
    ///
    /// # Errors
    ///
    /// [`RevealError`] if the game is over, `pos` is off the board, a hole or
    /// open, or memory runs out.
    pub fn set_flag(&mut self, pos: impl Into<Pos>, flagged: bool) -> Result<Outcome, RevealError> {
        let pos = pos.into();
        let spot = self.playable(pos)?;
        if self.marks.open.get(spot) {
            return Err(RevealError::AlreadyOpen { pos });
        }
        if self.marks.flags.get(spot) == flagged {
            return Ok(self.do_nothing());
        }
        self.history.make_room()?;
        let made = Entry { pos, action: Action::ToggleFlag, mines_hit: 0, patch: None };
        self.marks.apply(&made);
        Ok(self.record(made))
    }

    /// Flags the cell at `pos` if it has no flag, and unflags it otherwise.
    ///
    /// # Errors
    ///
    /// As [`set_flag`](Self::set_flag).
    pub fn toggle_flag(&mut self, pos: impl Into<Pos>) -> Result<Outcome, RevealError> {
        let pos = pos.into();
        self.set_flag(pos, !self.marks.flags.contains(pos))
    }

    /// Takes back the last reveal, chord or flag, even one that ended the game,
    /// and says whether there was one. It costs what that move changed.
    ///
    /// The mines stay where they are.
    pub fn undo(&mut self) -> bool {
        let Some(made) = self.history.undo() else { return false };
        self.marks.undo(made);
        self.lineage.renew();
        true
    }

    /// Makes the last undone move again, and says whether there was one. Any new
    /// move discards the undone ones. It costs what that move changes.
    pub fn redo(&mut self) -> bool {
        let Some(made) = self.history.redo() else { return false };
        self.marks.apply(made);
        true
    }

    /// Covers the same board again, and clears its flags and its history. It takes
    /// time linear in the cells.
    ///
    /// A restart is not a move: [`changes`](Self::changes) is empty after it, and
    /// whoever shows the board starts afresh.
    pub fn restart(&mut self) {
        self.marks.clear();
        self.history.clear();
        self.lineage.renew();
    }

    /// Most reveals open one number, so that case is kept short.
    #[inline]
    fn reveal_at(&mut self, pos: Pos, strategy: RevealStrategy) -> Result<Outcome, RevealError> {
        let spot = self.playable(pos)?;
        if self.marks.flag_count > 0 && self.marks.flags.get(spot) {
            return Err(RevealError::Flagged { pos });
        }
        let Some(layout) = &self.layout else { return self.place_and_reveal(pos, strategy) };
        let is_open = self.marks.open.get(spot);
        if layout.plane().is_clear_around(spot) {
            return Ok(self.reveal_blank(pos, is_open, strategy)?);
        }
        if is_open {
            return Ok(self.do_nothing());
        }
        let mines_hit = layout.plane().get(spot).into();
        self.history.make_room()?;
        self.marks.open.flip(spot);
        let made = Entry { pos, action: Action::Reveal(strategy), mines_hit, patch: None };
        self.marks.count(&made);
        Ok(self.record(made))
    }

    fn reveal_blank(
        &mut self,
        pos: Pos,
        is_open: bool,
        strategy: RevealStrategy,
    ) -> Result<Outcome, OutOfMemory> {
        // A flood starts from covered cells; an open blank hands over to its neighbours.
        if is_open && strategy != RevealStrategy::OneRing {
            self.open_around(pos, Action::Reveal(strategy), strategy)
        } else {
            self.open_from(&[pos], pos, Action::Reveal(strategy), strategy)
        }
    }

    #[cold]
    fn place_and_reveal(
        &mut self,
        pos: Pos,
        strategy: RevealStrategy,
    ) -> Result<Outcome, RevealError> {
        // Only a game with a recipe is ever without a layout.
        let Some(recipe) = &self.recipe else { return Ok(self.do_nothing()) };
        self.layout = Some(recipe.place(&self.shape, pos)?);
        self.no_guess_start = recipe.no_guess.then_some(pos);
        self.reveal_at(pos, strategy)
            .inspect_err(|_| (self.layout, self.no_guess_start) = (None, None))
    }

    pub(super) fn chord_at(
        &mut self,
        pos: Pos,
        strategy: RevealStrategy,
    ) -> Result<Outcome, RevealError> {
        let spot = self.playable(pos)?;
        let number = self.layout.as_ref().map(|layout| layout.plane().count_around(spot));
        if !self.marks.open.get(spot) || number != Some(self.marks.flags.count_around(spot)) {
            return Ok(self.do_nothing());
        }
        Ok(self.open_around(pos, Action::Chord(strategy), strategy)?)
    }

    /// Opens from the covered, unflagged neighbours of `pos`.
    fn open_around(
        &mut self,
        pos: Pos,
        action: Action,
        strategy: RevealStrategy,
    ) -> Result<Outcome, OutOfMemory> {
        let covered = self
            .shape
            .around(pos)
            .retain(|pos| !self.marks.open.contains(pos) && !self.marks.flags.contains(pos));
        let (mut starts, count) = ([pos; 8], covered.len());
        starts.iter_mut().zip(covered).for_each(|(start, pos)| *start = pos);
        self.open_from(&starts[..count], pos, action, strategy)
    }

    /// Runs `strategy` from `starts`, and records that as `action` at `pos`.
    fn open_from(
        &mut self,
        starts: &[Pos],
        pos: Pos,
        action: Action,
        strategy: RevealStrategy,
    ) -> Result<Outcome, OutOfMemory> {
        let (Some(layout), [_, ..]) = (&self.layout, starts) else { return Ok(self.do_nothing()) };
        self.history.make_room()?;
        let flags = (self.marks.flag_count > 0).then_some(&self.marks.flags);
        let is_untouched = self.marks.open_count == 0 && self.marks.mines_hit == 0;
        let obstacles = Obstacles { layout, flags, is_untouched };
        let patch =
            flood::open(strategy, starts, obstacles, &mut self.marks.open, &mut self.tiles)?;
        if patch.cell_count() == 0 {
            return Ok(self.do_nothing());
        }
        let mines_hit = starts.iter().filter(|&&pos| layout.plane().contains(pos)).count() as u8;
        let made = Entry { pos, action, mines_hit, patch: Some(patch) };
        self.marks.count(&made);
        Ok(self.record(made))
    }

    /// The spot of `pos`, if a move may be made there.
    #[inline(always)]
    fn playable(&self, pos: Pos) -> Result<Spot, RevealError> {
        let spot = self.shape.frame().spot(pos)?;
        let status = self.status();
        if self.shape.is_hole(spot) {
            Err(RevealError::Hole { pos })
        } else if status.is_over() {
            Err(RevealError::GameOver { status })
        } else {
            Ok(spot)
        }
    }

    #[inline(always)]
    fn record(&mut self, made: Entry) -> Outcome {
        let (opened, mines_hit) = (made.opened(), made.mines_hit);
        self.history.record(made);
        Outcome { opened, mines_hit, changed: true, status: self.status() }
    }

    #[inline]
    fn do_nothing(&mut self) -> Outcome {
        self.history.record_nothing();
        Outcome { opened: 0, mines_hit: 0, changed: false, status: self.status() }
    }
}
