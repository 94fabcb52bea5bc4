//! The path of a move: check, place, judge, open, assist and record.

use super::effect::Flip;
use super::entry::Entry;
use super::mine_state::MineState;
use super::pending::{PendingMove, Targets};
use super::{Action, Minefield, Move, Outcome, RevealError, around};
use crate::flood::RevealStrategy;
use crate::geometry::Pos;
use crate::plane::{CENTRE, Spot, Words};
use crate::rules::Guesses;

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

        let (spot, targets) = self.check(made, strategy)?;
        if targets.is_empty() {
            self.history.record_nothing();
            return Ok(Outcome::NOTHING);
        }
        self.history.make_room()?;

        let mut entry = Entry::new(action, pos, strategy, self.state.mark(spot));
        entry.places_mines = action.opens() && self.mines.layout().is_none();
        let (open_before, hit_before) = (self.state.open_count, self.state.mines_hit);
        let Self { shape, mines, state, tiles, solver, rules, .. } = self;
        let mut pending = PendingMove::new(state, tiles, solver, rules);
        let mut steps = || {
            if let (Some(moved), MineState::Placed(placed)) = (moved, &mut *mines) {
                pending.guesses = Guesses::Classic;
                pending.move_mines(placed, moved.iter().copied())?;
            }
            if action.opens() {
                let placed = mines.place(shape, pos)?;
                pending.judge(placed, pos, &targets)?;
                pending.open(&placed.layout, &targets, strategy)?;
            } else {
                pending.mark(targets.iter().copied(), action.mark())?;
            }
            if let MineState::Placed(placed) = mines {
                pending.assist(placed)?;
            }
            Ok(entry.keep(&mut pending.effect, shape.frame())?)
        };
        if let Err(error) = steps() {
            pending.state.take_back(pending.effect.change(), mines.layout_mut());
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

    /// Refuses a move that the rules do not allow. Otherwise it gives the spot of the move and
    /// the cells that it acts on, which are none if it does nothing.
    #[inline(always)]
    fn check(&self, made: Move, strategy: RevealStrategy) -> Result<(Spot, Targets), RevealError> {
        let Move { action, pos, .. } = made;
        let (spot, status, state) = (self.shape.frame().spot(pos)?, self.status(), &self.state);
        if self.shape.is_hole(spot) {
            return Err(RevealError::Hole { pos });
        }
        if status.is_over() {
            return Err(RevealError::GameOver { status });
        }
        // This is `None` for a covered cell. A game with an open cell always has its layout.
        let layout_if_open = self.mines.layout().filter(|_| state.open.get(spot));
        let targets = match (action, layout_if_open) {
            (Action::Reveal, None) if state.is_flagged(spot) => {
                return Err(RevealError::Flagged { pos });
            }
            (Action::Reveal, None) => Targets::only(pos),
            (Action::Reveal, Some(layout)) if layout.plane().is_clear_around(spot) => {
                let covered = around::openable(state, &self.shape, pos);
                // A flood starts from the covered neighbours, and one ring from the blank itself.
                match strategy {
                    RevealStrategy::OneRing => covered.take(1).map(|_| pos).collect(),
                    _ => covered.collect(),
                }
            }
            (Action::Chord, Some(layout)) => around::to_chord(state, layout, spot).collect(),
            (Action::FlagAround, Some(layout)) => around::to_flag(state, layout, spot).collect(),
            (Action::Reveal, Some(_)) | (Action::Chord | Action::FlagAround, None) => {
                Targets::default()
            }
            // The other actions set or clear a mark.
            (_, Some(_)) => return Err(RevealError::AlreadyOpen { pos }),
            (_, None) if state.mark(spot) == action.mark() => Targets::default(),
            (_, None) => Targets::only(pos),
        };
        Ok((spot, targets))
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
        let is_plain = !self.rules.has_assists() & (self.rules.guesses == Guesses::Classic);
        if let (true, Some(spot), Some(layout)) =
            (is_plain, self.shape.spot(pos), self.mines.layout())
        {
            let (state, mines) = (&mut self.state, layout.plane().mask_around(spot));
            let is_safe_number = mines != 0 && mines >> CENTRE & 1 == 0;
            let is_allowed =
                !state.is_flagged(spot) && !state.status(Some(layout), &self.rules).is_over();
            if is_safe_number && is_allowed && self.history.has_room() {
                let (word, cell) = (state.open.word_mut(spot.strip, spot.line), 1 << spot.bit);
                if *word & cell != 0 {
                    self.history.record_nothing();
                    return Ok(Outcome::NOTHING);
                }
                *word |= cell;
                state.open_count += 1;
                let status = state.status(Some(layout), &self.rules);
                self.record(Entry::new(Action::Reveal, pos, strategy, None));
                return Ok(Outcome { opened: 1, changed: true, status, ..Outcome::NOTHING });
            }
        }
        self.make(Move { action: Action::Reveal, pos, strategy: Some(strategy) }, None)
    }
}
