//! How a solver tells that what it has proved still holds.

use alloc::sync::Arc;

/// A *generation* is a run of moves in one game that only added to what the player knows.
///
/// Whatever was proved from one view therefore holds for any later view of the same generation,
/// and a solver can keep its work.
#[derive(Debug, Default)]
pub(crate) struct Generation {
    /// The address of this allocation identifies the game. It is not reused while an ID exists.
    game: Arc<()>,
    /// How many generations of this game came before.
    count: u64,
    /// How often a flag has left a cell. Teaching steps build on flags, and start afresh if this
    /// grows.
    pub flags_removed: u64,
}

/// What a solver keeps to recognise a [`Generation`].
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

    /// Starts a new generation, because something that the player knew may no longer hold.
    #[inline]
    pub const fn renew(&mut self) {
        self.count += 1;
    }
}

/// A copy of a game can be played differently, so it starts a generation of its own.
impl Clone for Generation {
    fn clone(&self) -> Self {
        Self::default()
    }
}
