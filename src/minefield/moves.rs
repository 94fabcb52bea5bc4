//! Reveal, chord and the marks, and taking them back.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::entry::{Deed, Effect, Entry, Mark};
use super::news::Last;
use super::referee::flip_mines;
use super::{Minefield, Outcome, RevealError};
use crate::flood::{self, Obstacles, Patch, RevealStrategy};
use crate::geometry::{Neighbours, Pos};
use crate::layout::MineLayout;
use crate::memory::OutOfMemory;
use crate::plane::{CENTRE, Spot};
use crate::rules::Guesses;

impl Minefield {
    /// Opens the cell at `pos` and, if it is a blank, what the game's
    /// [`RevealStrategy`] reaches from there. A mine costs a life.
    ///
    /// On an open blank it applies the strategy again. On an open number, or a mine
    /// that was hit, it does nothing. It costs what it opens, whatever the size of the board, except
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
    /// move, if exactly its number of flags stand around it. A mine that was hit
    /// counts as a flag. With a wrong flag, each mine that it sets off costs a life.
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

    /// Puts a flag on the cell at `pos`, or takes it off. A flag protects its cell from
    /// reveals and floods, and replaces a question mark. Asking for what is already so does
    /// nothing.
    ///
    /// # Errors
    ///
    /// [`RevealError`] if the game is over, `pos` is off the board, a hole or
    /// open, or memory runs out.
    pub fn set_flag(&mut self, pos: impl Into<Pos>, flagged: bool) -> Result<Outcome, RevealError> {
        self.set_mark(pos.into(), Mark::Flag, Some(flagged))
    }

    /// Flags the cell at `pos` if it has no flag, and unflags it otherwise.
    ///
    /// # Errors
    ///
    /// As [`set_flag`](Self::set_flag).
    pub fn toggle_flag(&mut self, pos: impl Into<Pos>) -> Result<Outcome, RevealError> {
        self.set_mark(pos.into(), Mark::Flag, None)
    }

    /// Puts a question mark on the cell at `pos`, or takes it off. It replaces a flag, and
    /// is only a note: it stops nothing, and goes when the cell opens.
    ///
    /// # Errors
    ///
    /// As [`set_flag`](Self::set_flag).
    pub fn set_question(
        &mut self,
        pos: impl Into<Pos>,
        questioned: bool,
    ) -> Result<Outcome, RevealError> {
        self.set_mark(pos.into(), Mark::Question, Some(questioned))
    }

    /// Takes back the last move with all that followed from it, even if that ended the
    /// game, and says whether there was one. It costs what that move changed.
    ///
    /// The mines stay where they are, unless a [fair guess](Guesses) moved them.
    pub fn undo(&mut self) -> bool {
        self.news.note(Last::Nothing);
        let Some(made) = self.history.undo() else { return false };
        self.marks.undo(made, self.layout.as_ref().map(MineLayout::plane));
        flip_mines(&mut self.layout, made.moved());
        self.lineage.renew();
        self.news.note(Last::Move);
        true
    }

    /// Makes the last undone move again, and says whether there was one. Any new
    /// move discards the undone ones. It costs what that move changes.
    pub fn redo(&mut self) -> bool {
        self.news.note(Last::Nothing);
        let Some(made) = self.history.redo() else { return false };
        flip_mines(&mut self.layout, made.moved());
        self.marks.apply(made, self.layout.as_ref().map(MineLayout::plane));
        self.news.note(Last::Move);
        true
    }

    /// Covers the same board again, gives back its lives, and clears its marks and its
    /// history. It takes time linear in the cells.
    ///
    /// A restart is not a move: [`changes`](Self::changes) is empty after it, though
    /// [`update`](Self::update) tells of it.
    pub fn restart(&mut self) {
        if let Some(first) = self.referee.take().and_then(|referee| referee.first) {
            self.layout = Some(first);
        }
        self.marks.clear();
        self.history.clear();
        self.lineage.renew();
        self.news.note(Last::Restart);
    }

    /// Most reveals open one number, so that case is kept short.
    #[inline]
    pub(super) fn reveal_at(
        &mut self,
        pos: Pos,
        strategy: RevealStrategy,
    ) -> Result<Outcome, RevealError> {
        let spot = self.playable(pos)?;
        if self.marks.is_flagged(spot) {
            return Err(RevealError::Flagged { pos });
        }
        if self.layout.is_none() {
            return self.place_and_reveal(pos, strategy);
        }
        if self.terms.guesses != Guesses::Classic {
            return self.fairly(pos, &[pos], |game| game.open_cell(pos, spot, strategy));
        }
        self.open_cell(pos, spot, strategy)
    }

    #[inline(always)]
    fn open_cell(
        &mut self,
        pos: Pos,
        spot: Spot,
        strategy: RevealStrategy,
    ) -> Result<Outcome, RevealError> {
        let Some(layout) = &self.layout else { return Ok(self.do_nothing()) };
        let (is_open, mines) = (self.marks.open.get(spot), layout.plane().block(spot));
        if mines == 0 {
            return self.reveal_blank(pos, is_open, strategy);
        }
        if is_open {
            return Ok(self.do_nothing());
        }
        let hit = (mines >> CENTRE & 1) as u8;
        self.history.make_room()?;
        self.marks.open.flip(spot);
        self.finish(Entry::new(pos, Deed::Reveal(strategy)), 1, hit)
    }

    fn reveal_blank(
        &mut self,
        pos: Pos,
        is_open: bool,
        strategy: RevealStrategy,
    ) -> Result<Outcome, RevealError> {
        // A flood starts from covered cells; an open blank hands over to its neighbours.
        if is_open && strategy != RevealStrategy::OneRing {
            self.open_around(pos, Deed::Reveal(strategy), strategy)
        } else {
            self.open_from(&[pos], pos, Deed::Reveal(strategy), strategy)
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
            .inspect_err(|_| (self.layout, self.no_guess_start, self.referee) = (None, None, None))
    }

    pub(super) fn chord_at(
        &mut self,
        pos: Pos,
        strategy: RevealStrategy,
    ) -> Result<Outcome, RevealError> {
        let spot = self.playable(pos)?;
        if !self.is_complete(spot) {
            return Ok(self.do_nothing());
        }
        let open = |game: &mut Self| game.open_around(pos, Deed::Chord(strategy), strategy);
        if self.terms.guesses != Guesses::Classic {
            return self.fairly(pos, &self.openable_around(pos).collect::<Vec<_>>(), open);
        }
        open(self)
    }

    /// `wanted` is `None` to toggle.
    pub(super) fn set_mark(
        &mut self,
        pos: Pos,
        mark: Mark,
        wanted: Option<bool>,
    ) -> Result<Outcome, RevealError> {
        let spot = self.playable(pos)?;
        if self.marks.open.get(spot) {
            return Err(RevealError::AlreadyOpen { pos });
        }
        let mark_before = self.marks.mark(spot);
        if wanted == Some(mark_before == Some(mark)) {
            return Ok(self.do_nothing());
        }
        self.history.make_room()?;
        self.marks.make_room(mark)?;
        let made = Entry { mark_before, ..Entry::new(pos, Deed::Toggle(mark)) };
        self.marks.apply(&made, None);
        self.finish(made, 0, 0)
    }

    /// For a safe, open cell: its number, less the mines around it that were hit.
    pub(super) fn hidden_mines_around(&self, spot: Spot) -> Option<u8> {
        let (mines, open) =
            (self.layout.as_ref()?.plane().block(spot), self.marks.open.block(spot));
        ((open & !mines) >> CENTRE & 1 == 1).then_some((mines & !open).count_ones() as u8)
    }

    /// Whether `spot` is safe and open, with exactly its number of flags and hit mines around it.
    pub(super) fn is_complete(&self, spot: Spot) -> bool {
        let flags = self.marks.any_flags().map_or(0, |flags| flags.count_around(spot));
        self.hidden_mines_around(spot) == Some(flags)
    }

    /// The neighbours of `pos` that are neither revealed nor flagged.
    pub(super) fn openable_around(&self, pos: Pos) -> Neighbours {
        let is_flagged = |pos| self.marks.any_flags().is_some_and(|flags| flags.contains(pos));
        self.shape.around(pos).retain(|pos| !self.marks.open.contains(pos) && !is_flagged(pos))
    }

    fn open_around(
        &mut self,
        pos: Pos,
        deed: Deed,
        strategy: RevealStrategy,
    ) -> Result<Outcome, RevealError> {
        let covered = self.openable_around(pos);
        let (mut starts, count) = ([pos; 8], covered.len());
        starts.iter_mut().zip(covered).for_each(|(start, pos)| *start = pos);
        self.open_from(&starts[..count], pos, deed, strategy)
    }

    /// Runs `strategy` from `starts`, and records that as `deed` at `pos`.
    fn open_from(
        &mut self,
        starts: &[Pos],
        pos: Pos,
        deed: Deed,
        strategy: RevealStrategy,
    ) -> Result<Outcome, RevealError> {
        self.history.make_room()?;
        let patch = self.flood(starts, strategy)?;
        let (Some(layout), cells @ 1..) = (&self.layout, patch.cell_count()) else {
            return Ok(self.do_nothing());
        };
        let hit = starts.iter().filter(|&&pos| layout.plane().contains(pos)).count() as u8;
        let effect = Some(Box::new(Effect::Opened(patch, hit)));
        self.finish(Entry { effect, ..Entry::new(pos, deed) }, cells, hit)
    }

    /// Opens cells in the plane, and leaves the counters to the caller.
    pub(super) fn flood(
        &mut self,
        starts: &[Pos],
        strategy: RevealStrategy,
    ) -> Result<Patch, OutOfMemory> {
        let (Some(layout), [_, ..]) = (&self.layout, starts) else { return Ok(Patch::default()) };
        let marks = &mut self.marks;
        let flags = marks.flags.as_ref().filter(|_| marks.flag_count > 0);
        let is_untouched = marks.open_count == 0 && marks.mines_hit == 0;
        let obstacles = Obstacles { layout, flags, is_untouched };
        flood::open(strategy, starts, obstacles, &mut marks.open, &mut self.tiles)
    }

    /// Begins a move: gives the spot of `pos`, if one may be made there.
    #[inline(always)]
    pub(super) fn playable(&mut self, pos: Pos) -> Result<Spot, RevealError> {
        self.news.note(Last::Nothing);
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

    /// Ends a move that is in the planes, and revealed so many `cells`, of which `hit` are
    /// mines. The history has room for it.
    #[inline(always)]
    pub(super) fn finish(
        &mut self,
        made: Entry,
        cells: u64,
        hit: u8,
    ) -> Result<Outcome, RevealError> {
        self.marks.count(cells, hit);
        let (opened, mines_hit) = (cells - u64::from(hit), hit.into());
        if self.terms.auto_flag | self.terms.auto_open | self.referee.is_some() {
            return self.assist_and_record(made, opened, mines_hit);
        }
        Ok(self.record(made, opened, mines_hit))
    }

    #[inline(always)]
    pub(super) fn record(&mut self, made: Entry, opened: u64, mines_hit: u64) -> Outcome {
        self.history.record(made);
        self.news.note(Last::Move);
        Outcome { opened, mines_hit, changed: true, status: self.status(), is_unjudged: false }
    }

    #[inline]
    pub(super) fn do_nothing(&mut self) -> Outcome {
        self.history.record_nothing();
        Outcome {
            opened: 0,
            mines_hit: 0,
            changed: false,
            status: self.status(),
            is_unjudged: false,
        }
    }
}
