//! How a solver tells that what it has proved still holds.

use alloc::sync::Arc;

/// Identifies a stretch of one game in which cells have only been opened.
///
/// Of two views with the same generation, the later shows all that the earlier did. So whatever was
/// proved from the earlier still holds, and a solver can keep its work.
#[derive(Debug, Default)]
pub(crate) struct Generation {
    /// The address of this allocation names the game. It cannot be reused while it is remembered.
    game: Arc<()>,
    /// How often cells have been covered again.
    count: u64,
    /// This grows whenever a flag leaves a cell, which tells a solver that follows the flags.
    pub flags_removed: u64,
}

/// A handle on a [`Generation`], for whoever has learnt from it.
#[derive(Clone)]
pub(crate) struct GenerationId {
    game: Arc<()>,
    count: u64,
}

impl GenerationId {
    pub fn is(&self, generation: &Generation) -> bool {
        Arc::ptr_eq(&self.game, &generation.game) && self.count == generation.count
    }
}

impl Generation {
    pub fn id(&self) -> GenerationId {
        GenerationId { game: Arc::clone(&self.game), count: self.count }
    }

    /// Starts a new generation, because cells have been covered again.
    #[inline]
    pub const fn renew(&mut self) {
        self.count += 1;
    }
}

/// A copy of a game goes its own way, so it starts a generation of its own.
impl Clone for Generation {
    fn clone(&self) -> Self {
        Self::default()
    }
}
