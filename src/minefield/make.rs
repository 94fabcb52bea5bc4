//! The path of a move: check, place, judge, open, assist and record.

use super::board_state::Recorder;
use super::entry::Entry;
use super::flip::Flip;
use super::pending::{BeforeReveal, PendingMove, RevealObserver};
use super::targets::Targets;
use super::{Action, Minefield, Move, Outcome, RevealError};
use crate::flood::RevealStrategy;
use crate::geometry::Pos;
use crate::plane::{CENTRE, Spot};
use crate::rules::{FirstReveal, Guesses};
use crate::view::{Cell, Promises};

impl Minefield {
    /// Makes a move, or else changes nothing.
    pub(super) fn make(&mut self, made: Move) -> Result<Outcome, RevealError> {
        self.make_with(made, None)
    }

    /// Makes a move from a history again, after moving the mines that `moved` with it. No guess is
    /// judged, since a later solver may draw other layouts than the one that first made the move.
    pub(crate) fn remake(
        &mut self,
        made: Move,
        moved: &[Flip],
        observer: &mut RevealObserver<'_>,
    ) -> Result<Outcome, RevealError> {
        self.make_with(made, Some((moved, observer)))
    }

    #[inline(never)]
    fn make_with(
        &mut self,
        made: Move,
        again: Option<(&[Flip], &mut RevealObserver<'_>)>,
    ) -> Result<Outcome, RevealError> {
        let Move { action, pos, .. } = made;
        let strategy = made.strategy.unwrap_or(self.strategy);
        self.history.begin_call();

        let spot = self.check(action, pos)?;
        let targets = self.targets(action, pos, strategy);
        if targets.is_empty() {
            self.history.record_nothing();
            return Ok(Outcome::NOTHING);
        }
        self.history.make_room()?;

        let mut entry = Entry::new(action, pos, strategy, self.state.mark(spot));
        entry.places_mines = action.opens() && self.layout().is_none();
        let (open_before, hit_before) = (self.state.open_count, self.state.mines_hit);
        let told_before = action.is_edit().then(|| self.total_and_status());
        let Self { shape, mines, state, tiles, judge, rules, .. } = self;
        let (moved, before_reveal) = match again {
            Some((moved, observer)) => (moved, BeforeReveal::Notify(observer)),
            None if rules.guesses == Guesses::Classic => (&[][..], BeforeReveal::Nothing),
            None => (&[][..], BeforeReveal::Judge(judge.begin_move())),
        };
        let recorder = Recorder::new(state);
        let mut pending =
            PendingMove { recorder, shape, mines, rules, tiles, before_reveal, is_unjudged: false };
        let mut steps = || {
            moved.iter().try_for_each(|&flip| pending.move_mines(flip))?;
            if entry.places_mines {
                // A protected reveal is no guess, so it is not judged.
                pending.mines.place(shape, pos)?;
                pending.open(&targets, strategy)?;
            } else if action.opens() {
                pending.reveal(&targets, strategy)?;
            } else if !action.is_edit() {
                pending.mark(&targets, action.mark())?;
            } else if let Some(layout) = pending.mines.layout_to_change(spot) {
                pending.recorder.edit(spot, layout)?;
            }
            if !action.is_edit() {
                pending.assist()?;
            }
            Ok(entry.keep(&mut pending.recorder, spot)?)
        };
        if let Err(error) = steps() {
            pending.recorder.roll_back(pending.mines.layout.as_mut());
            if entry.places_mines {
                pending.mines.unplace();
            }
            return Err(error);
        }

        let PendingMove { is_unjudged, .. } = pending;
        let (opened, mines_hit) =
            (self.state.open_count - open_before, self.state.mines_hit - hit_before);
        self.history.record(entry);
        self.updates.has_edits |= action.is_edit();
        self.count_change(told_before);
        Ok(Outcome { opened, mines_hit, is_unjudged, changed: true, status: self.status() })
    }

    /// Refuses a move that the rules do not allow, and otherwise gives the spot of its cell.
    #[inline(always)]
    fn check(&self, action: Action, pos: Pos) -> Result<Spot, RevealError> {
        let (spot, status) = (self.shape.frame().spot(pos)?, self.status());
        if self.shape.is_hole(spot) {
            return Err(RevealError::Hole { pos });
        }
        if status.is_over() {
            return Err(RevealError::GameOver { status });
        }
        match action {
            Action::Reveal if self.state.is_flagged(spot) => Err(RevealError::Flagged { pos }),
            Action::Reveal | Action::Chord | Action::FlagAround => Ok(spot),
            _ if self.state.revealed().get(spot) => Err(RevealError::AlreadyOpen { pos }),
            Action::LayMine | Action::ClearMine => self.check_edit(action, pos).map(|()| spot),
            Action::Flag | Action::Question | Action::Unmark => Ok(spot),
        }
    }

    fn check_edit(&self, action: Action, pos: Pos) -> Result<(), RevealError> {
        if self.rules.guesses != Guesses::Classic {
            return Err(RevealError::FairGuesses);
        }
        let layout = self.layout().ok_or(RevealError::NoMines)?;
        let Promises { start, is_opening, .. } =
            self.mines.origin.promises(&self.rules, Some(layout));
        let protection = if is_opening { FirstReveal::Opening } else { FirstReveal::Safe };
        let is_promised = self.mines.origin.clear_cells().binary_search(&pos).is_ok()
            || start
                .is_some_and(|&start| protection.protected(&self.shape, start).any(|it| it == pos));
        if action == Action::LayMine && is_promised {
            Err(RevealError::PromisedSafe { pos })
        } else {
            Ok(())
        }
    }

    /// The cells that an allowed move acts on. There are none if it does nothing.
    #[inline]
    fn targets(&self, action: Action, pos: Pos, strategy: RevealStrategy) -> Targets {
        match (action, self.cell(pos)) {
            (Action::Reveal, Some(Cell::Open(0))) => match self.view().openable_around(pos) {
                // A flood starts from the covered neighbours, and one ring from the blank itself.
                cells if strategy == RevealStrategy::OneRing && cells.len() > 0 => {
                    Targets::only(pos)
                }
                cells => cells.into(),
            },
            (Action::Chord, _) => self.view().to_chord(pos).into(),
            (Action::FlagAround, _) => self.view().to_flag(pos).into(),
            (Action::Reveal, Some(Cell::Open(_) | Cell::Exploded))
            | (Action::Flag, Some(Cell::Flagged))
            | (Action::Question, Some(Cell::Questioned))
            | (Action::Unmark, Some(Cell::Covered)) => Targets::default(),
            (Action::LayMine | Action::ClearMine, _)
                if self.layout().and_then(|it| it.is_mine(pos))
                    == Some(action == Action::LayMine) =>
            {
                Targets::default()
            }
            _ => Targets::only(pos),
        }
    }

    /// Most reveals are of a safe number, with nothing to judge or assist. Those take a fast path
    /// here, on which nothing can fail, and all others go on to [`make`](Self::make). It is inlined
    /// so that a caller that has just read the cell need not locate it twice.
    #[inline(always)]
    pub(super) fn reveal_at(
        &mut self,
        pos: Pos,
        strategy: RevealStrategy,
    ) -> Result<Outcome, RevealError> {
        if self.rules.allow_fast_reveal()
            && let (Ok(spot), Some(layout)) = (self.check(Action::Reveal, pos), &self.mines.layout)
        {
            let mines = layout.plane().mask_around(spot);
            let is_safe_number = mines != 0 && mines >> CENTRE & 1 == 0;
            if is_safe_number && self.history.has_room() {
                if !self.state.open_safe_cell(spot) {
                    self.history.record_nothing();
                    return Ok(Outcome::NOTHING);
                }
                let status = self.state.status(Some(layout), &self.rules);
                self.history.record(Entry::new(Action::Reveal, pos, strategy, None));
                self.updates.note_change(true);
                return Ok(Outcome { opened: 1, changed: true, status, ..Outcome::NOTHING });
            }
        }
        self.make(Move { action: Action::Reveal, pos, strategy: Some(strategy) })
    }
}
