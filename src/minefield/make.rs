//! The path of a move: check, place, judge, open, assist and record.

use super::effect::Flip;
use super::entry::Entry;
use super::mine_state::MineState;
use super::turn::{Targets, Turn};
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

        let mut entry = Entry::new(action, pos, strategy, self.marks.mark(spot));
        entry.places_mines = action.opens() && self.mines.layout().is_none();
        let (open_before, hit_before) = (self.marks.open_count, self.marks.mines_hit);
        let Self { shape, mines, marks, tiles, solver, terms, .. } = self;
        let mut turn = Turn::new(marks, tiles, solver, terms);
        let mut steps = || {
            if let (Some(moved), MineState::Placed(placed)) = (moved, &mut *mines) {
                turn.guesses = Guesses::Classic;
                turn.move_mines(placed, moved.iter().copied())?;
            }
            if action.opens() {
                let placed = mines.place(shape, pos)?;
                turn.judge(placed, pos, &targets)?;
                turn.open(&placed.layout, &targets, strategy)?;
            } else {
                turn.mark(targets.iter().copied(), action.mark())?;
            }
            if let MineState::Placed(placed) = mines {
                turn.assist(placed)?;
            }
            Ok(entry.keep(&mut turn.effect, shape.frame())?)
        };
        if let Err(error) = steps() {
            turn.marks.take_back(turn.effect.change(), mines.layout_mut());
            if entry.places_mines {
                mines.unplace();
            }
            return Err(error);
        }

        let Turn { is_unjudged, .. } = turn;
        let (opened, mines_hit) =
            (self.marks.open_count - open_before, self.marks.mines_hit - hit_before);
        self.record(entry);
        Ok(Outcome { opened, mines_hit, is_unjudged, changed: true, status: self.status() })
    }

    /// Refuses a move that the rules do not allow. Otherwise it gives the spot of the move and
    /// the cells that it acts on, which are none if it does nothing.
    #[inline(always)]
    fn check(&self, made: Move, strategy: RevealStrategy) -> Result<(Spot, Targets), RevealError> {
        let Move { action, pos, .. } = made;
        let (spot, status, marks) = (self.shape.frame().spot(pos)?, self.status(), &self.marks);
        if self.shape.is_hole(spot) {
            return Err(RevealError::Hole { pos });
        }
        if status.is_over() {
            return Err(RevealError::GameOver { status });
        }
        // This is `None` for a covered cell. A game with an open cell always has its layout.
        let layout_if_open = self.mines.layout().filter(|_| marks.open.get(spot));
        let targets = match (action, layout_if_open) {
            (Action::Reveal, None) if marks.is_flagged(spot) => {
                return Err(RevealError::Flagged { pos });
            }
            (Action::Reveal, None) => Targets::only(pos),
            (Action::Reveal, Some(layout)) if layout.plane().is_clear_around(spot) => {
                let covered = around::openable(marks, &self.shape, pos);
                // A flood starts from the covered neighbours, and one ring from the blank itself.
                match strategy {
                    RevealStrategy::OneRing => covered.take(1).map(|_| pos).collect(),
                    _ => covered.collect(),
                }
            }
            (Action::Chord, Some(layout)) => around::to_chord(marks, layout, spot).collect(),
            (Action::FlagAround, Some(layout)) => around::to_flag(marks, layout, spot).collect(),
            (Action::Reveal, Some(_)) | (Action::Chord | Action::FlagAround, None) => {
                Targets::default()
            }
            // The other actions set or clear a mark.
            (_, Some(_)) => return Err(RevealError::AlreadyOpen { pos }),
            (_, None) if marks.mark(spot) == action.mark() => Targets::default(),
            (_, None) => Targets::only(pos),
        };
        Ok((spot, targets))
    }

    #[inline(always)]
    fn record(&mut self, entry: Entry) {
        self.history.record(entry);
        self.stamps.note_change();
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
        let is_plain = !self.terms.has_assists() & (self.terms.guesses == Guesses::Classic);
        if let (true, Some(spot), Some(layout)) =
            (is_plain, self.shape.spot(pos), self.mines.layout())
        {
            let (marks, mines) = (&mut self.marks, layout.plane().picture(spot));
            let is_safe_number = mines != 0 && mines >> CENTRE & 1 == 0;
            let is_allowed =
                !marks.is_flagged(spot) && !marks.status(Some(layout), &self.terms).is_over();
            if is_safe_number && is_allowed && self.history.has_room() {
                let (word, cell) = (marks.open.word_mut(spot.strip, spot.line), 1 << spot.bit);
                if *word & cell != 0 {
                    self.history.record_nothing();
                    return Ok(Outcome::NOTHING);
                }
                *word |= cell;
                marks.open_count += 1;
                let status = marks.status(Some(layout), &self.terms);
                self.record(Entry::new(Action::Reveal, pos, strategy, None));
                return Ok(Outcome { opened: 1, changed: true, status, ..Outcome::NOTHING });
            }
        }
        self.make(Move { action: Action::Reveal, pos, strategy: Some(strategy) }, None)
    }
}
