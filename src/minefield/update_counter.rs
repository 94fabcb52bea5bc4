//! What a game's updates carry beside their cells: a number, and digests of the view.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::view::Digest;

/// A digest is worked out only when an update is asked for, so a game that nobody follows pays
/// nothing for them. Zero stands for one that is not known.
#[derive(Default)]
pub(crate) struct UpdateCounter {
    /// How many changes the game has been through.
    pub number: u64,
    /// Whether the game has had an edit, so that every update says what the total is now.
    pub tells_total: bool,
    before: u32,
    /// Whoever works this out gets the same value, so threads need no order among them.
    now: AtomicU32,
}

impl UpdateCounter {
    #[inline(always)]
    pub fn note_change(&mut self, is_visible: bool) {
        self.number = self.number.wrapping_add(is_visible.into());
        self.before = core::mem::take(self.now.get_mut());
    }

    /// The digest of the view before its last change, if that is known.
    pub fn before(&self) -> Option<Digest> {
        (self.before != 0).then_some(Digest(self.before))
    }

    /// The digest of the view. If it is not known yet, `work_out` gives it.
    pub fn now(&self, work_out: impl FnOnce() -> Digest) -> Digest {
        if self.now.load(Relaxed) == 0 {
            self.now.store(work_out().0, Relaxed);
        }
        Digest(self.now.load(Relaxed))
    }
}

impl Clone for UpdateCounter {
    fn clone(&self) -> Self {
        Self { now: AtomicU32::new(self.now.load(Relaxed)), ..*self }
    }
}
