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
    pub has_edits: bool,
    before: u32,
    /// The cached digest of the view. Every thread computes the same value, so `Relaxed` is enough.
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

    /// The digest of the view. If it is not cached yet, `compute` gives it.
    pub fn now(&self, compute: impl FnOnce() -> Digest) -> Digest {
        if self.now.load(Relaxed) == 0 {
            self.now.store(compute().0, Relaxed);
        }
        Digest(self.now.load(Relaxed))
    }
}

impl Clone for UpdateCounter {
    fn clone(&self) -> Self {
        Self { now: AtomicU32::new(self.now.load(Relaxed)), ..*self }
    }
}
