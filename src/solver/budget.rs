//! What a call may still take, in time and in memory.

use super::error::Stop;

/// The memory that any budget allows, so that a small one only limits time.
const FREE_BYTES: u64 = 1 << 20;

pub(super) struct Budget {
    /// A unit is about one multiplication.
    pub units: u64,
    bytes: u64,
}

impl Budget {
    /// The budget allows a byte of memory for each unit.
    pub const fn new(units: u64) -> Self {
        Self { units, bytes: units.saturating_add(FREE_BYTES) }
    }

    /// Pays for work before it is done.
    #[inline]
    pub fn spend(&mut self, units: u64) -> Result<(), Stop> {
        self.units = self.units.checked_sub(units).ok_or(Stop::OverBudget)?;
        Ok(())
    }

    /// Pays for `count` items before they are allocated, until the [`scope`](Self::scope) ends.
    #[inline]
    pub fn hold<T>(&mut self, count: u64) -> Result<(), Stop> {
        let bytes = count.saturating_mul(size_of::<T>() as u64);
        self.bytes = self.bytes.checked_sub(bytes).ok_or(Stop::OverBudget)?;
        Ok(())
    }

    /// Runs `work`, and gives the memory that it paid for back to the budget afterwards.
    #[inline]
    pub fn scope<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let bytes = self.bytes;
        let result = work(self);
        self.bytes = bytes;
        result
    }

    /// Runs `work` in a scope, and lets it spend at most `units`. `None` if they were too few.
    pub fn attempt<T>(
        &mut self,
        units: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let mut share = Self { units: units.min(self.units), ..*self };
        self.units -= share.units;
        let result = work(&mut share);
        self.units += share.units;
        Stop::unless_over_budget(result)
    }
}
