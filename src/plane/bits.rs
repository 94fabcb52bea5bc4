//! Tricks on single words. Bit 0 is a word's leftmost cell, and a *run* is a longest row of set
//! bits.

/// A word with its lowest `count` bits set. A count of 64 or more sets them all.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// The set bits and the bits on either side of them.
#[inline(always)]
pub(crate) fn widen(word: u64) -> u64 {
    word | word << 1 | word >> 1
}

/// The runs of `mask` that hold a bit of `seeds`, which must lie within `mask`.
///
/// Adding a seed to the mask sends a carry through the higher bits of its run, and clears them.
/// Carries go only that way, so the lower bits are filled by jumps of 1, 2, 4 and so on, each
/// allowed only where the mask is set all the way. Most runs are full after three jumps.
#[inline(always)]
pub(crate) fn fill_runs(seeds: u64, mask: u64) -> u64 {
    let upward = mask & !mask.wrapping_add(seeds);
    let (mut filled, mut clear_path) = (seeds, mask);
    for reach in [1, 2, 4, 8, 16, 32] {
        if reach == 8 && clear_path & filled >> 8 == 0 {
            break;
        }
        filled |= clear_path & filled >> reach;
        clear_path &= clear_path >> reach;
    }
    filled | upward
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = u32> + Clone {
    core::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}

/// The runs of set bits, lowest first: the index and the length of each.
#[inline]
pub(crate) fn runs(mut word: u64) -> impl Iterator<Item = (u32, u32)> + Clone {
    core::iter::from_fn(move || {
        let start = (word != 0).then(|| word.trailing_zeros())?;
        let len = (word >> start).trailing_ones();
        word &= !low_bits((start + len) as usize);
        Some((start, len))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::vec::Vec;

    /// Words of every density, from a fixed sequence.
    fn words() -> impl Iterator<Item = u64> + Clone {
        let mix =
            |n: u64| n.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_mul(n | 1);
        let varied = (1..60).flat_map(move |n| {
            let (a, b, c) = (mix(n), mix(n + 1000), mix(n + 2000));
            [a, a & b & c, a | b | c, 1 << n, !(1 << n)]
        });
        [0, 1, 1 << 63, u64::MAX].into_iter().chain(varied)
    }

    #[test]
    fn filling_runs_equals_widening_until_nothing_changes() {
        for mask in words() {
            for seeds in words().map(|word| word & mask) {
                let expected = (0..64).fold(seeds, |filled, _| widen(filled) & mask);
                assert_eq!(fill_runs(seeds, mask), expected, "{seeds:x} in {mask:x}");
            }
        }
    }

    #[test]
    fn ones_and_runs_list_exactly_the_set_bits() {
        for word in words() {
            let expected: Vec<u32> = (0..64).filter(|bit| word >> bit & 1 == 1).collect();
            assert_eq!(ones(word).collect::<Vec<_>>(), expected);
            assert!(runs(word).flat_map(|(at, len)| at..at + len).eq(expected));
            assert_eq!(runs(word).count() as u32, (word & !(word << 1)).count_ones());
        }
    }
}
