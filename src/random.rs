//! From a seed to random choices. Frozen: a seed must keep giving the same board.

use alloc::collections::BTreeSet;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::plane::bits::ones;

/// One of a seed's independent sequences of random words.
///
/// `rand` does not promise the same values across versions, so only the raw
/// words of ChaCha8 are used, and what they mean is defined here.
pub(crate) struct Stream(ChaCha8Rng);

impl Stream {
    /// The key is the seed, least significant byte first, and then zeros.
    pub fn new(seed: u64, number: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(number);
        Self(generator)
    }

    /// 64 independent bits, each set with probability `chance`.
    ///
    /// Each bit stands for a random fraction, and is set if that is less than the
    /// chance. Eight words are the first eight binary digits of all 64 fractions.
    /// They decide all but one in 256, and each of those gets a word of its own.
    #[inline]
    pub fn bits(&mut self, chance: Chance) -> u64 {
        let (mut less, mut tied) = (0, u64::MAX);
        for digit in (0..8).rev() {
            let ours = 0_u64.wrapping_sub((chance.0 >> (64 + digit)) as u64 & 1);
            let theirs = self.0.next_u64();
            less |= tied & ours & !theirs;
            tied &= !(ours ^ theirs);
        }
        for bit in ones(tied) {
            less |= u64::from(self.0.next_u64() < chance.0 as u64) << bit;
        }
        less
    }

    /// A uniform number below `bound`, which must not be zero.
    ///
    /// It is the high half of a word times the bound. The few products that would
    /// favour some results over others are drawn again.
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            if product as u64 >= bound || product as u64 >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// A uniform fraction from 0 to just under 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// A uniform set of `count` numbers below `bound`, by Floyd's algorithm: one
    /// draw for each, however full the set becomes.
    pub fn distinct_below(&mut self, count: u64, bound: u64) -> BTreeSet<u64> {
        let mut chosen = BTreeSet::new();
        for top in bound - count..bound {
            if !chosen.insert(self.below(top + 1)) {
                chosen.insert(top);
            }
        }
        chosen
    }
}

/// A probability as a binary fraction of 72 digits, rounded down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Chance(u128);

impl Chance {
    pub const NEVER: Self = Self(0);
    /// Has a 73rd digit, so [`Stream::bits`] must not be asked about it.
    pub const ALWAYS: Self = Self(1 << 72);

    /// Scaling by a power of two is exact, so this is the same on every platform.
    pub fn from_probability(probability: f64) -> Self {
        Self((probability * Self::ALWAYS.0 as f64) as u128)
    }

    pub fn from_ratio(part: u64, whole: u64) -> Self {
        Self((u128::from(part) << 72) / u128::from(whole.max(1)))
    }
}

/// Cases too rare for any pinned board to meet.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_that_would_favour_a_result_are_drawn_again() {
        for bound in [1, 3, 1 << 63, (1 << 63) + 1, 3 << 62, u64::MAX / 3 + 9, u64::MAX] {
            let (mut stream, mut words) = (Stream::new(1, 0), Stream::new(1, 0).0);
            let wide = u128::from(bound);
            let products = core::iter::repeat_with(|| u128::from(words.next_u64()) * wide);
            let fair = products.filter(|product| product % (1 << 64) >= (1 << 64) % wide);
            for product in fair.take(50) {
                assert_eq!(u128::from(stream.below(bound)), product >> 64, "below {bound}");
            }
        }
    }

    #[test]
    fn a_fraction_equal_to_the_chance_is_not_less() {
        let mut words = Stream::new(1, 0).0;
        let head = (0..8).fold(0, |head, _| head << 1 | u128::from(words.next_u64() & 1));
        let fraction = head << 64 | u128::from(words.next_u64());
        let first_bit = |chance| Stream::new(1, 0).bits(Chance(chance)) & 1;
        assert_eq!((first_bit(fraction), first_bit(fraction + 1)), (0, 1));
    }
}
