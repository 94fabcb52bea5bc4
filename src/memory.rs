//! Allocation that reports failure instead of aborting.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::alloc::Layout;

/// The allocator refused a request.
///
/// An operating system that overcommits may grant memory and end the process
/// later, when the memory is touched. No library can report that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("not enough memory for {bytes} more bytes")]
#[non_exhaustive]
pub struct OutOfMemory {
    /// How much was needed.
    pub bytes: u64,
}

impl OutOfMemory {
    pub(crate) fn for_items<T>(count: u64) -> Self {
        let bytes = count.saturating_mul(size_of::<T>() as u64);
        Self { bytes }
    }

    /// Ends the program as the standard collections do, for calls with no `Result`.
    pub(crate) fn abort(self) -> ! {
        let bytes = usize::try_from(self.bytes).unwrap_or(usize::MAX);
        alloc::alloc::handle_alloc_error(Layout::array::<u8>(bytes).unwrap_or(Layout::new::<u8>()))
    }
}

/// An empty vector with room for exactly `count` items.
pub(crate) fn with_capacity<T>(count: u64) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    if count > usize::MAX as u64 || items.try_reserve_exact(count as usize).is_err() {
        return Err(OutOfMemory::for_items::<T>(count));
    }
    Ok(items)
}

/// `count` copies of `value`.
pub(crate) fn filled<T: Clone>(count: u64, value: T) -> Result<Vec<T>, OutOfMemory> {
    let mut items = with_capacity(count)?;
    items.resize(count as usize, value);
    Ok(items)
}

/// `to_vec` that can fail.
pub(crate) fn copied<T: Clone>(items: &[T]) -> Result<Vec<T>, OutOfMemory> {
    let mut copy = with_capacity(items.len() as u64)?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// Makes room for `more` items, growing by doubling.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
    items.try_reserve(more).map_err(|_| OutOfMemory::for_items::<T>(items.len().max(more) as u64))
}

/// `Vec::push` that can fail.
#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), OutOfMemory> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

/// Makes room for `more` items in a queue.
#[inline]
pub(crate) fn reserve_queue<T>(queue: &mut VecDeque<T>, more: usize) -> Result<(), OutOfMemory> {
    queue.try_reserve(more).map_err(|_| OutOfMemory::for_items::<T>(queue.len().max(more) as u64))
}

/// Collects `items` into a vector.
pub(crate) fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>, OutOfMemory> {
    let mut items = items.into_iter();
    let mut collected = with_capacity(items.size_hint().0 as u64)?;
    items.try_for_each(|item| push(&mut collected, item))?;
    Ok(collected)
}

/// `Box::new` that can fail. Only a vector can be allocated with a check, hence the array.
#[inline]
pub(crate) fn boxed<T>(make: impl FnOnce() -> T) -> Result<Box<[T; 1]>, OutOfMemory> {
    let mut one = with_capacity(1)?;
    one.push(make());
    one.try_into().map_err(|_| OutOfMemory::for_items::<T>(1))
}

/// Implements `From<$inner>` for an error that wraps it as `$variant`. A lack of memory is taken out
/// of the inner error, so that a caller has only one variant to match for it.
macro_rules! wraps {
    ($outer:ident::$variant:ident($inner:ident)) => {
        /// A lack of memory always becomes [`Self::OutOfMemory`].
        impl From<$inner> for $outer {
            fn from(error: $inner) -> Self {
                match error {
                    $inner::OutOfMemory(error) => Self::OutOfMemory(error),
                    error => Self::$variant(error),
                }
            }
        }
    };
}
pub(crate) use wraps;
