use alloc::sync::Arc;

/// Identifies a stretch of one game in which cells have only been opened.
///
/// Of two views with the same lineage, the later shows all that the earlier did.
/// So whatever was proved from the earlier still holds, and a solver can keep
/// its work. The identity is the address of an allocation, which cannot be
/// reused while anyone remembers it.
#[derive(Debug, Default)]
pub(crate) struct Lineage(Arc<()>);

impl Lineage {
    /// A second handle on the same lineage.
    pub fn remember(&self) -> Self {
        Self(Arc::clone(&self.0))
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Starts a new lineage, because cells have been covered again.
    #[inline]
    pub fn renew(&mut self) {
        if Arc::strong_count(&self.0) > 1 {
            *self = Self::default();
        }
    }
}

/// A copy of a game goes its own way, so it starts a lineage of its own.
impl Clone for Lineage {
    fn clone(&self) -> Self {
        Self::default()
    }
}
