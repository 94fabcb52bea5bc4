//! What a game tells a client that follows it.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Minefield;
use super::entry::{Entry, Flip};
use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};
use crate::plane::Plane;
use crate::plane::bits::ones;
use crate::view::{Cell, Digest, Update};

/// What the last call did.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Last {
    Nothing,
    /// The latest of the history, forward or backward.
    Move,
    Restart,
}

/// The digests of the view are worked out only when an update is asked for, each from the
/// one before. So a game that nobody follows pays nothing for them. Zero is "not known".
pub(super) struct News {
    last: Last,
    /// Before the last change.
    before: u32,
    /// Whoever works it out gets the same value, so no order is needed.
    now: AtomicU32,
}

impl News {
    pub const fn new() -> Self {
        Self { last: Last::Nothing, before: 0, now: AtomicU32::new(0) }
    }

    #[inline(always)]
    pub fn note(&mut self, last: Last) {
        self.last = last;
        if last != Last::Nothing {
            let now = if last == Last::Restart { Digest::COVERED.0 } else { 0 };
            self.before = core::mem::replace(self.now.get_mut(), now);
        }
    }
}

impl Clone for News {
    fn clone(&self) -> Self {
        Self { now: AtomicU32::new(self.now.load(Relaxed)), ..*self }
    }
}

impl Minefield {
    /// What the last move, undo, redo or restart did to the [view](Self::view), for
    /// [`Snapshot::apply`](crate::Snapshot::apply). After a call that failed or did nothing,
    /// it changes nothing.
    ///
    /// If one is taken after every change, it costs what changed. The first, and one
    /// that follows a change for which none was taken, read the whole board.
    ///
    /// # Errors
    ///
    /// [`OutOfMemory`] if some bytes for each changed cell cannot be had.
    pub fn update(&self) -> Result<Update, OutOfMemory> {
        let (view, News { last, before, now }) = (self.view(), &self.news);
        let known = |digest: u32| (digest != 0).then_some(Digest(digest));
        let made = self.history.latest().filter(|_| *last == Last::Move);
        let flips = made.into_iter().flat_map(|made| made.flips(&self.marks.open));
        let mines = self.layout.as_ref().map(MineLayout::plane);
        let mut other = None;
        if let Some((mines, moved)) = mines.zip(made.and_then(Entry::moved)) {
            other.insert(mines.try_clone()?).flip_all(moved);
        }
        let mines = [other.as_ref().or(mines), mines];
        let change = flips.fold(Digest(0), |sum, flip| sum + self.digest_of(flip, mines));

        let derived = known(*before).filter(|_| made.is_some()).map(|before| before + change);
        let after =
            known(now.load(Relaxed)).or(derived).unwrap_or_else(|| Digest::of_cells(view.cells()));
        now.store(after.0, Relaxed);
        if *last == Last::Restart {
            return Ok(Update::new(view, known(*before), after, true));
        }
        let mut runs = memory::collect(made.into_iter().flat_map(|_| self.changes().runs()))?;
        runs.sort_unstable();
        let runs = runs.into_iter().map(|run| (run.start, run.len));
        Update::new(view, Some(after - change), after, false).with_cells(view, runs)
    }

    /// What a part of the last change added to the digest, given the mines before and after it.
    fn digest_of(&self, flip: Flip, [before, after]: [Option<&Plane>; 2]) -> Digest {
        let now = self.marks.word(flip.spot(0));
        let (open, flags, questions) =
            (now.open ^ flip.open, now.flags ^ flip.flags, now.questions ^ flip.questions);
        let was = Flip { open, flags, questions, ..now };
        let term = |word: Flip, mines: Option<&Plane>, bit: u32| {
            let (spot, is_set) = (word.spot(bit), |cells: u64| cells >> bit & 1 == 1);
            let cell = match mines.filter(|_| is_set(word.open)) {
                Some(mines) if mines.get(spot) => Cell::Exploded,
                Some(mines) => Cell::Open(mines.count_around(spot)),
                None if is_set(word.flags) => Cell::Flagged,
                None if is_set(word.questions) => Cell::Questioned,
                None => Cell::Covered,
            };
            Digest::of_cell(self.shape.frame().pos(spot), cell)
        };
        ones(flip.cells())
            .fold(Digest(0), |sum, bit| sum + term(now, after, bit) - term(was, before, bit))
    }
}
