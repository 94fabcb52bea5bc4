//! What a game tells a client that follows it.

use super::Minefield;
use super::changes::runs;
use super::entry::Entry;
use super::flip::Flip;
use super::history::LastCall;
use crate::memory::{self, OutOfMemory};
use crate::plane::bits::ones;
use crate::plane::Spot;
use crate::view::{Cell, Digest, Fact, Update};

impl Minefield {
    /// What the last move, undo, redo or restart did to the [view](Self::view), for
    /// [`Snapshot::apply`](crate::Snapshot::apply). After a call that failed or did nothing,
    /// it changes nothing.
    ///
    /// A client needs the update of every change. Then each costs what changed, except that the
    /// first, and that of a restart, also scan the board at 64 cells a step.
    ///
    /// # Errors
    ///
    /// [`OutOfMemory`] if some bytes for each changed cell cannot be had.
    pub fn update(&self) -> Result<Update, OutOfMemory> {
        let (view, frame) = (self.view(), self.shape.frame());
        let last = if self.history.is_refused { LastCall::Nothing } else { self.history.last };
        // All that is on show, as one change from a covered board.
        let shown = frame.every_word().map(|spot| self.state.word(spot));
        let of_board = || Digest::COVERED + self.digest_of(&mut shown.clone(), &[]);

        let (update, changed) = match last {
            LastCall::Nothing => {
                let now = self.updates.now(of_board);
                return Ok(Update::new(view, Some(now), now, false));
            }
            LastCall::Restart => {
                let update =
                    Update::new(view, self.updates.before(), self.updates.now(of_board), true);
                (update, memory::collect(runs(shown, frame)))
            }
            LastCall::Forward | LastCall::Backward => {
                let change = self.last_change();
                let flips = change.unpacked(&self.state.open);
                let moved = change.effect.filter(|_| change.moved().next().is_some());
                let added =
                    self.digest_of(flips.clone(), moved.map_or(&[], |effect| &effect.flips));
                let now = self
                    .updates
                    .now(|| self.updates.before().map_or_else(of_board, |it| it + added));
                (
                    Update::new(view, Some(now - added), now, false),
                    memory::collect(runs(self.last_flips(), frame)),
                )
            }
        };
        let mut changed = changed?;
        changed.sort_unstable();
        update.with_cells(view, changed.into_iter().map(|run| (run.start, run.len)))
    }

    /// What some flips, which have been made, added to the digest. Mines `moved` with them.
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
