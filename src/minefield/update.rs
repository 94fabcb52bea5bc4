//! What a game tells a client that follows it.

use alloc::vec::Vec;

use super::Minefield;
use super::changes::runs;
use super::entry::Entry;
use super::flip::Flip;
use super::history::LastCall;
use crate::memory::{self, OutOfMemory};
use crate::plane::Spot;
use crate::plane::bits::ones;
use crate::rules::{Mines, Status};
use crate::view::{Cell, Digest, Fact, Update};

impl Minefield {
    /// What the last move, undo, redo or restart did to the [view](Self::view), for
    /// [`Snapshot::apply`](crate::Snapshot::apply). After a call that failed or did nothing,
    /// it changes nothing.
    ///
    /// A client needs the update of every change. Each update then takes time linear in the changed
    /// cells, except that the first, and that of a restart, also scan the board at 64 cells a step.
    ///
    /// # Errors
    ///
    /// [`OutOfMemory`] if some bytes for each changed cell cannot be had.
    pub fn update(&self) -> Result<Update, OutOfMemory> {
        let (view, frame) = (self.view(), self.shape.frame());
        let last = if self.history.is_refused { LastCall::Nothing } else { self.history.last };
        let (before, now) = match last {
            LastCall::Nothing => (Some(self.digest()), self.digest()),
            LastCall::Restart => (self.updates.before(), self.digest()),
            LastCall::Forward | LastCall::Backward => {
                let moved = self.history.last_entry().map_or(&[][..], Entry::mine_flips);
                let added = self.digest_of(&mut self.last_flips(), moved);
                let now = match self.updates.before() {
                    Some(before) => self.updates.now(|| before + added),
                    None => self.digest(),
                };
                (Some(now - added), now)
            }
        };
        let update = Update::new(view, before, now, last == LastCall::Restart);
        let flips: &mut dyn Iterator<Item = Flip> = match last {
            LastCall::Nothing => &mut core::iter::empty(),
            LastCall::Restart => &mut self.shown(),
            LastCall::Forward | LastCall::Backward => &mut self.last_flips(),
        };
        let mut changed = Vec::new();
        for flip in flips {
            runs(flip, frame).try_for_each(|run| memory::push(&mut changed, run))?;
        }
        changed.sort_unstable();
        let update =
            update.with_cells(view, changed.into_iter().map(|run| (run.start, run.len)))?;
        Ok(if self.updates.has_edits { update.with_total(view.mines()) } else { update })
    }

    /// What an edit can change for the player without changing a cell.
    pub(super) fn total_and_status(&self) -> (Mines, Status) {
        (self.mines(), self.status())
    }

    /// Counts the move, undo or redo that has just been made. A change that the player cannot see
    /// is not counted, since a new update number would give it away. If the change may be an edit,
    /// `before` is the total and the status before it.
    #[inline]
    pub(super) fn count_change(&mut self, before: Option<(Mines, Status)>) {
        let is_hidden =
            before.is_some_and(|it| it == self.total_and_status() && self.changes().is_empty());
        self.updates.note_change(!is_hidden);
    }

    /// The digest of the view. Unless it is cached, this reads every cell that is not covered.
    pub(super) fn digest(&self) -> Digest {
        self.updates.now(|| Digest::COVERED + self.digest_of(&mut self.shown(), &[]))
    }

    /// All that is on show, as one change from a covered board.
    fn shown(&self) -> impl Iterator<Item = Flip> + Clone {
        self.shape.frame().every_word().map(|spot| self.state.word(spot))
    }

    /// How much the digest changed when `flips` were made, together with the `moved` mines.
    fn digest_of(&self, flips: &mut dyn Iterator<Item = Flip>, moved: &[Flip]) -> Digest {
        let (view, frame) = (self.view(), self.shape.frame());
        let mut sum = Digest(0);
        for flip in flips {
            for spot in ones(flip.cells()).map(|bit| flip.spot(bit)) {
                let (pos, was) = (frame.pos(spot), self.shown_before(spot, flip, moved));
                let is = view.cell(pos).unwrap_or_default();
                sum = sum + Digest::of_cell(pos, is) - Digest::of_cell(pos, was);
            }
        }
        sum
    }

    /// What `spot` showed before the `flip` of its word was made, and the `moved` mines moved.
    fn shown_before(&self, spot: Spot, flip: Flip, moved: &[Flip]) -> Cell {
        let (now, mines) = (self.state.word(spot), self.layout().map(|layout| layout.plane()));
        let had = |now: u64, flipped: u64| (now ^ flipped) >> spot.bit & 1 == 1;
        let was_mine = |spot| mines.is_some_and(|it| it.get(spot)) != Flip::moves_mine(moved, spot);
        let held = |fact| match fact {
            Fact::Revealed => had(now.open, flip.open),
            Fact::Mine => was_mine(spot),
            Fact::Flag => had(now.flags, flip.flags),
            Fact::Question => had(now.questions, flip.questions),
        };
        Cell::shown(held, || {
            if moved.is_empty() {
                return mines.map_or(0, |mines| mines.count_around(spot));
            }
            let around = self.shape.around(self.shape.frame().pos(spot));
            around.filter(|&pos| self.shape.spot(pos).is_some_and(was_mine)).count() as u8
        })
    }
}
