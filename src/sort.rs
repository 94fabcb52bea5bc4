//! A sort for lists whose speed hardly matters. The standard library's is faster, but is compiled
//! anew for each type and each key, at some kilobytes each.

use core::cmp::Ordering;

/// A heap sort, which needs no memory. Equal items may change places.
pub(crate) fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    // The first steps build the heap, and each later one moves its top behind it.
    for step in (0..items.len() + items.len() / 2).rev() {
        let (mut parent, end) = (step.saturating_sub(items.len()), step.min(items.len()));
        if step < items.len() {
            items.swap(0, step);
        }
        loop {
            let left = 2 * parent + 1;
            let is_less = |a: usize, b: usize| b < end && compare(&items[a], &items[b]).is_lt();
            let child = left + usize::from(is_less(left, left + 1));
            if !is_less(parent, child) {
                break;
            }
            items.swap(parent, child);
            parent = child;
        }
    }
}

pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    #[test]
    fn it_agrees_with_the_standard_sort() {
        for len in 0..70_u32 {
            let mut ours: Vec<u32> = (0..len).map(|i| (i + len).pow(3) % 37).collect();
            let mut expected = ours.clone();
            super::by_key(&mut ours, |&item| item);
            expected.sort_unstable();
            assert_eq!(ours, expected);
        }
    }
}
