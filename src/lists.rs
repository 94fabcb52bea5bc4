//! Many short lists of numbers in one piece of memory.

use alloc::vec::Vec;

use crate::memory::{self, OutOfMemory};

/// Calls its argument with each item, after the index of the list that the item belongs to.
pub(crate) type Items<'a> = &'a dyn Fn(&mut dyn FnMut(usize, usize));

/// It holds fewer than 2³² lists and items, and each item is below 2³².
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Lists {
    /// Where each list ends among the items.
    ends: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    /// The lengths that so many `lists` would have.
    pub fn lengths(lists: usize, items: Items<'_>) -> Result<Vec<u32>, OutOfMemory> {
        let mut lengths = memory::filled(lists as u64, 0)?;
        items(&mut |list, _| lengths[list] += 1);
        Ok(lengths)
    }

    /// The lists of `items`, given their [`lengths`](Self::lengths). Each keeps its order.
    pub fn new(lengths: Vec<u32>, items: Items<'_>) -> Result<Self, OutOfMemory> {
        // Each list is empty at first, so it ends where it starts.
        let (mut ends, mut count) = (lengths, 0);
        ends.iter_mut().for_each(|end| (*end, count) = (count, count + *end));
        let mut all = memory::filled(count.into(), 0)?;
        items(&mut |list, item| {
            all[ends[list] as usize] = item as u32;
            ends[list] += 1;
        });
        Ok(Self { ends, items: all })
    }

    /// For each number below `bound`, the indices of the lists that hold it.
    pub fn inverse(&self, bound: usize) -> Result<Self, OutOfMemory> {
        let items: Items<'_> = &|put| {
            (0..self.len()).for_each(|list| self.of(list).for_each(|item| put(item, list)));
        };
        Self::new(Self::lengths(bound, items)?, items)
    }

    pub fn push(&mut self, list: &[u32]) -> Result<(), OutOfMemory> {
        let end = self.items.len() as u64 + list.len() as u64;
        if end.max(self.len() as u64) >= u32::MAX.into() {
            return Err(OutOfMemory::for_items::<u32>(end));
        }
        memory::reserve(&mut self.items, list.len())?;
        memory::push(&mut self.ends, end as u32)?;
        self.items.extend_from_slice(list);
        Ok(())
    }

    pub const fn len(&self) -> usize {
        self.ends.len()
    }

    pub const fn item_count(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub fn get(&self, list: usize) -> &[u32] {
        let start = if list == 0 { 0 } else { self.ends[list - 1] };
        &self.items[start as usize..self.ends[list] as usize]
    }

    /// The items of a list, as indices.
    #[inline]
    pub fn of(&self, list: usize) -> impl ExactSizeIterator<Item = usize> + Clone + '_ {
        self.get(list).iter().map(|&item| item as usize)
    }
}
