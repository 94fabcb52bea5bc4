//! How a solver tells that what it has proved still holds.

use alloc::sync::Arc;

/// Identifies a stretch of one game in which cells have only been opened.
///
/// Of two views with the same lineage, the later shows all that the earlier did. So whatever was
/// proved from the earlier still holds, and a solver can keep its work.
#[derive(Debug, Default)]
pub(crate) struct Lineage {
    /// The address of this allocation names the game. It cannot be reused while it is remembered.
    game: Arc<()>,
    /// How often cells have been covered again.
    stretch: u64,
    /// This grows whenever a flag leaves a cell, which tells a solver that follows the flags.
    pub flags_removed: u64,
}

/// A handle on a [`Lineage`], for whoever has learnt from it.
#[derive(Clone)]
pub(crate) struct Remembered {
    game: Arc<()>,
    stretch: u64,
}

impl Remembered {
    pub fn is(&self, lineage: &Lineage) -> bool {
        Arc::ptr_eq(&self.game, &lineage.game) && self.stretch == lineage.stretch
    }
}

impl Lineage {
    pub fn remember(&self) -> Remembered {
        Remembered { game: Arc::clone(&self.game), stretch: self.stretch }
    }

    /// Starts a new lineage, because cells have been covered again.
    #[inline]
    pub const fn renew(&mut self) {
        self.stretch += 1;
    }
}

/// A copy of a game goes its own way, so it starts a lineage of its own.
impl Clone for Lineage {
    fn clone(&self) -> Self {
        Self::default()
    }
}
