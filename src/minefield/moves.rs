//! The calls by which a player moves. Each leads to [`Minefield::make`], except that a reveal of
//! a plain number ends in [`Minefield::reveal_at`].

use super::flip::Mark;
use super::{Action, Minefield, Move, Outcome, RevealError};
use crate::flood::RevealStrategy;
use crate::geometry::Pos;

impl Minefield {
    /// Opens the cell at `pos` and, if it is a blank, what the game's
    /// [`RevealStrategy`] reaches from there. A mine costs a life.
    ///
    /// On an open blank it applies the strategy again. On an open number, or a mine that was hit,
    /// it does nothing. Its time is linear in the cells that it opens, whatever the size of the
    /// board, except that the first reveal of a protected game also places the mines.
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
    #[inline]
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
    /// With any other count of flags, or on a cell that is not open, it does nothing. Its time is
    /// linear in the cells that it opens.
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
        self.make(Move::new(Action::Chord, pos))
    }

    /// Flags the covered neighbours of the open cell at `pos` as one move, if its number
    /// alone shows that they are all mines. Otherwise it does nothing.
    ///
    /// ```
    /// let mut game = minegrid::Minefield::from_layout("*.*..".parse()?);
    /// game.reveal((0, 1))?;
    /// game.flag_around((0, 1))?;
    /// assert_eq!(game.view().to_string(), "F2F..");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`chord`](Self::chord).
    pub fn flag_around(&mut self, pos: impl Into<Pos>) -> Result<Outcome, RevealError> {
        self.make(Move::new(Action::FlagAround, pos))
    }

    /// Puts a flag on the cell at `pos`, or takes it off. A flag protects its cell from reveals and
    /// floods, and replaces a question mark. If the cell is already as asked, nothing changes.
    ///
    /// # Errors
    ///
    /// [`RevealError`] if the game is over, `pos` is off the board, a hole or
    /// open, or memory runs out.
    pub fn set_flag(&mut self, pos: impl Into<Pos>, flagged: bool) -> Result<Outcome, RevealError> {
        self.make(self.marking(pos.into(), Mark::Flag, |_| flagged))
    }

    /// Flags the cell at `pos` if it has no flag, and unflags it otherwise.
    ///
    /// # Errors
    ///
    /// As [`set_flag`](Self::set_flag).
    pub fn toggle_flag(&mut self, pos: impl Into<Pos>) -> Result<Outcome, RevealError> {
        self.make(self.marking(pos.into(), Mark::Flag, |is_there| !is_there))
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
        self.make(self.marking(pos.into(), Mark::Question, |_| questioned))
    }

    /// Lays a mine on the covered cell at `pos`, or clears it. The open numbers and the mine total
    /// change to match, nothing opens, and no assist runs. If the cell is already as asked, nothing
    /// changes.
    ///
    /// An edit is undone, saved and sent in an [update](Self::update) like any move, but it is for
    /// the game's owner: [`play`](Self::play) refuses it. Laying a mine on the last covered safe
    /// cell wins if any cell is open, and a [restart](Self::restart) brings the first mines back.
    /// It reads only the cell's neighbours, whatever the size of the board.
    ///
    /// ```
    /// use minegrid::{Cell, Minefield};
    ///
    /// let mut game = Minefield::from_layout("*..*".parse()?);
    /// game.reveal((0, 1))?;
    /// game.set_mine((0, 0), false)?;
    /// assert_eq!((game.cell((0, 1)), game.mines_left()), (Some(Cell::Open(0)), Some(1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`RevealError`] if the game is over, has fair guesses or has not placed its mines; if `pos`
    /// is off the board, a hole or open; if a mine is laid where the rules promise none; or if
    /// memory runs out.
    pub fn set_mine(&mut self, pos: impl Into<Pos>, is_mine: bool) -> Result<Outcome, RevealError> {
        self.make(Move::new(if is_mine { Action::LayMine } else { Action::ClearMine }, pos))
    }

    /// Makes one move, which may come from a client.
    ///
    /// # Errors
    ///
    /// Those of the call that it stands for, and [`RevealError::Strategy`] if its strategy opens
    /// more than the game's. The game's owner has [`reveal_with`](Self::reveal_with) for that.
    /// An edit is refused with [`RevealError::OwnerOnly`].
    pub fn play(&mut self, made: Move) -> Result<Outcome, RevealError> {
        self.history.begin_call();
        if made.action.is_edit() {
            return Err(RevealError::OwnerOnly);
        }
        let floods = |strategy| strategy != RevealStrategy::OneRing;
        if let Some(strategy) = made.strategy.filter(|&it| floods(it) && made.action.opens())
            && !floods(self.strategy)
        {
            return Err(RevealError::Strategy { strategy });
        }
        self.make(made)
    }

    /// The move that sets `mark` at `pos` or takes it off. `is_wanted` is given whether the mark is
    /// there now, and says whether it should be. Taking one kind of mark off leaves the other kind.
    pub(crate) fn marking(&self, pos: Pos, mark: Mark, is_wanted: impl Fn(bool) -> bool) -> Move {
        let now = self.shape.spot(pos).and_then(|spot| self.state.mark(spot));
        let wanted =
            if is_wanted(now == Some(mark)) { Some(mark) } else { now.filter(|&it| it != mark) };
        let action = match wanted {
            Some(Mark::Flag) => Action::Flag,
            Some(Mark::Question) => Action::Question,
            None => Action::Unmark,
        };
        Move::new(action, pos)
    }
}
