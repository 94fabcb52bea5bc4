//! What a call may still take, in time and in memory.

use super::error::Stop;

/// The memory that any budget allows, so that a small one only limits time.
const FREE_BYTES: u64 = 1 << 20;

pub(super) struct Budget {
    /// A step is about one multiplication.
    pub steps: u64,
    bytes: u64,
}

impl Budget {
    /// So many steps, and a byte for each.
    pub const fn new(steps: u64) -> Self {
        Self { steps, bytes: steps.saturating_add(FREE_BYTES) }
    }

    /// Pays for work before it is done.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Stop> {
        self.steps = self.steps.checked_sub(steps).ok_or(Stop::OverBudget)?;
        Ok(())
    }

    /// Pays for `count` items before they are allocated, until the [`scope`](Self::scope) ends.
    #[inline]
    pub fn hold<T>(&mut self, count: u64) -> Result<(), Stop> {
        let bytes = count.saturating_mul(size_of::<T>() as u64);
        self.bytes = self.bytes.checked_sub(bytes).ok_or(Stop::OverBudget)?;
        Ok(())
    }

    /// Runs `work`, which frees all that it holds.
    #[inline]
    pub fn scope<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let bytes = self.bytes;
        let result = work(self);
        self.bytes = bytes;
        result
    }

    /// Runs `work` in a scope, on at most `steps` of these. `None` if they were too few.
    pub fn attempt<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let mut share = Self { steps: steps.min(self.steps), ..*self };
        self.steps -= share.steps;
        let result = work(&mut share);
        self.steps += share.steps;
        Stop::unless_over_budget(result)
    }
}
