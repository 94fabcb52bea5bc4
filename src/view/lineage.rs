use alloc::sync::Arc;

/// Identifies a stretch of one game in which cells have only been opened.
///
/// Of two views with the same lineage, the later shows all that the earlier did.
/// So whatever was proved from the earlier still holds, and a solver can keep
/// its work. The identity is the address of an allocation, which cannot be
/// reused while anyone remembers it.
#[derive(Debug, Default)]
pub(crate) struct Lineage(Arc<()>);

/// A handle on a [`Lineage`], for whoever has learnt from it.
#[derive(Clone)]
pub(crate) struct Remembered(Arc<()>);

impl Remembered {
    pub fn is(&self, lineage: &Lineage) -> bool {
        Arc::ptr_eq(&self.0, &lineage.0)
    }
}

impl Lineage {
    pub fn remember(&self) -> Remembered {
        Remembered(Arc::clone(&self.0))
    }

    /// Starts a new lineage, because cells have been covered again.
    #[inline]
    pub fn renew(&mut self) {
        if Arc::strong_count(&self.0) > 1 {
            *self = Self::default();
        }
    }
}

/// A lineage is no part of a position.
impl PartialEq for Lineage {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A copy of a game goes its own way, so it starts a lineage of its own.
impl Clone for Lineage {
    fn clone(&self) -> Self {
        Self::default()
    }
}
