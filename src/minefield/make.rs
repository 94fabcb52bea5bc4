//! The path of a move: check, place, judge, open, assist and record.

use super::board_state::Recorder;
use super::entry::Entry;
use super::flip::Flip;
use super::mine_state::MineState;
use super::pending::PendingMove;
use super::targets::Targets;
use super::{Action, Minefield, Move, Outcome, RevealError};
use crate::flood::RevealStrategy;
use crate::geometry::Pos;
use crate::plane::{CENTRE, Spot};
use crate::view::Cell;

impl Minefield {
    /// Makes a move, or else changes nothing.
    ///
    /// A game that is being loaded gives the mines that `moved`, and then no guess is judged,
    /// since a later solver may draw other layouts than the one that made the file.
    #[inline(never)]
    pub(crate) fn make(
        &mut self,
        made: Move,
        moved: Option<&[Flip]>,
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
        entry.places_mines = action.opens() && self.mines.layout().is_none();
        let (open_before, hit_before) = (self.state.open_count, self.state.mines_hit);
        let Self { shape, mines, state, tiles, judge, rules, .. } = self;
        let (recorder, judge) = (Recorder::new(state), moved.is_none().then(|| judge.begin_move()));
        let mut pending = PendingMove { recorder, rules, tiles, judge, is_unjudged: false };
        let mut steps = || {
            if let (Some(moved), MineState::Placed(placed)) = (moved, &mut *mines) {
                moved.iter().try_for_each(|&flip| pending.move_mines(placed, flip))?;
            }
            if entry.places_mines {
                // A protected reveal is no guess, so it is not judged.
                let layout = &mines.place(shape, pos)?.layout;
                pending.recorder.open(layout, &targets, strategy, pending.tiles)?;
            } else if let (true, MineState::Placed(placed)) = (action.opens(), &mut *mines) {
                pending.reveal(placed, &targets, strategy)?;
            } else {
                pending.mark(&targets, action.mark())?;
            }
            if let MineState::Placed(placed) = mines {
                pending.assist(placed)?;
            }
            Ok(entry.keep(&mut pending.recorder, spot)?)
        };
        if let Err(error) = steps() {
            pending.recorder.roll_back(mines.layout_mut());
            if entry.places_mines {
                mines.unplace();
            }
            return Err(error);
        }

        let PendingMove { is_unjudged, .. } = pending;
        let (opened, mines_hit) =
            (self.state.open_count - open_before, self.state.mines_hit - hit_before);
        self.record(entry);
        Ok(Outcome { opened, mines_hit, is_unjudged, changed: true, status: self.status() })
    }

    /// Refuses a move that the rules do not allow, on either path. Otherwise it gives its spot.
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
            Action::Flag | Action::Question | Action::Unmark if self.state.revealed().get(spot) => {
                Err(RevealError::AlreadyOpen { pos })
            }
            _ => Ok(spot),
        }
    }

    /// The cells that an allowed move acts on. There are none if it does nothing.
    #[inline]
    fn targets(&self, action: Action, pos: Pos, strategy: RevealStrategy) -> Targets {
        match (action, self.cell(pos)) {
            (Action::Reveal, Some(Cell::Open(0))) => match self.view().openable_around(pos) {
                // A flood starts from the covered neighbours, and one ring from the blank itself.
                cells if strategy == RevealStrategy::OneRing && cells.len() > 0 => Targets::only(pos),
                cells => cells.into(),
            },
            (Action::Chord, _) => self.view().to_chord(pos).into(),
            (Action::FlagAround, _) => self.view().to_flag(pos).into(),
            (Action::Reveal, Some(Cell::Open(_) | Cell::Exploded))
            | (Action::Flag, Some(Cell::Flagged))
            | (Action::Question, Some(Cell::Questioned))
            | (Action::Unmark, Some(Cell::Covered)) => Targets::default(),
            _ => Targets::only(pos),
        }
    }

    #[inline(always)]
    fn record(&mut self, entry: Entry) {
        self.history.record(entry);
        self.updates.note_change();
    }

    /// Most reveals are of a safe number, with nothing to judge or assist. Those take a short path
    /// here, on which nothing can fail, and all others go on to [`make`](Self::make). Inlined, it
    /// shares its search for the cell with the caller's own look at it.
    #[inline(always)]
    pub(super) fn reveal_at(
        &mut self,
        pos: Pos,
        strategy: RevealStrategy,
    ) -> Result<Outcome, RevealError> {
        if self.rules.leave_a_safe_number_alone()
            && let (Ok(spot), Some(layout)) = (self.check(Action::Reveal, pos), self.mines.layout())
        {
            let mines = layout.plane().mask_around(spot);
            let is_safe_number = mines != 0 && mines >> CENTRE & 1 == 0;
            if is_safe_number && self.history.has_room() {
                if !self.state.open_safe_cell(spot) {
                    self.history.record_nothing();
                    return Ok(Outcome::NOTHING);
                }
                let status = self.state.status(Some(layout), &self.rules);
                self.record(Entry::new(Action::Reveal, pos, strategy, None));
                return Ok(Outcome { opened: 1, changed: true, status, ..Outcome::NOTHING });
            }
        }
        self.make(Move { action: Action::Reveal, pos, strategy: Some(strategy) }, None)
    }
}
