//! From a seed to random choices. None of this may change, since a seed must keep giving the same
//! board.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use crate::plane::bits::ones;

/// One of a seed's independent sequences of random words.
///
/// `rand` does not promise the same values across versions, so only the raw
/// words of ChaCha8 are used, and what they mean is defined here.
pub(crate) struct Stream {
    generator: ChaCha8Rng,
    /// Words are taken from the generator by the block, which is several times as fast as one
    /// by one. Those from `next` on are unused.
    words: [[u8; 8]; 8 + BLOCK],
    next: usize,
}

/// The words that the generator makes at once.
const BLOCK: usize = 32;

impl Stream {
    /// The key is the seed, least significant byte first, and then zeros.
    pub fn new(seed: u64, number: u64) -> Self {
        Self::with_key([seed, 0, 0, 0], number)
    }

    /// The key is four words, each with its least significant byte first.
    pub fn with_key(key: [u64; 4], number: u64) -> Self {
        let key = core::array::from_fn(|i| key[i / 8].to_le_bytes()[i % 8]);
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(number);
        Self { generator, words: [[0; 8]; _], next: 8 + BLOCK }
    }

    /// The next `N` words, which are at most nine.
    #[inline(always)]
    fn peek<const N: usize>(&mut self) -> [u64; N] {
        if self.next > 8 + BLOCK - N {
            self.refill();
        }
        let words = &self.words[self.next..][..N];
        core::array::from_fn(|i| u64::from_le_bytes(words[i]))
    }

    #[inline(never)]
    fn refill(&mut self) {
        self.words.copy_within(BLOCK.., 0);
        self.generator.fill_bytes(self.words[8..].as_flattened_mut());
        self.next -= BLOCK;
    }

    #[inline(always)]
    fn word(&mut self) -> u64 {
        let [word] = self.peek();
        self.next += 1;
        word
    }

    /// Fills `words` with independent bits, each set with probability `chance`.
    ///
    /// Each bit stands for a random fraction, and is set if that is less than the
    /// chance. Eight words are the first eight binary digits of 64 fractions.
    /// They decide all but one in 256, and each of those gets a word of its own.
    pub fn fill(&mut self, chance: Chance, words: &mut [u64]) {
        let ours: [u64; 8] =
            core::array::from_fn(|i| ((chance.0 >> (71 - i)) as u64 & 1).wrapping_neg());
        let tail = chance.0 as u64;
        for word in words {
            let [theirs @ .., ninth] = self.peek::<9>();
            let (mut less, mut tied) = (0, u64::MAX);
            for (ours, theirs) in ours.into_iter().zip(theirs) {
                less |= tied & ours & !theirs;
                tied &= !(ours ^ theirs);
            }
            // One word in five has a tie, so a branch on the first would often be mispredicted.
            less |= tied & tied.wrapping_neg() & u64::from(ninth < tail).wrapping_neg();
            self.next += 8 + usize::from(tied != 0);
            for bit in ones(tied & tied.wrapping_sub(1)) {
                less |= u64::from(self.word() < tail) << bit;
            }
            *word = less;
        }
    }

    /// A uniform number below `bound`, which must not be zero.
    ///
    /// It is the high half of a word times the bound. The few products that would
    /// favour some results over others are drawn again.
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.word()) * u128::from(bound);
            if product as u64 >= bound || product as u64 >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// Chooses `count` of `len` items, each such set as likely as any other. Each call of the
    /// result says whether the next item is chosen.
    pub fn chooser(&mut self, mut count: u64, mut len: u64) -> impl FnMut() -> bool {
        move || {
            let is_chosen = count > 0 && len > 0 && self.below(len) < count;
            (count, len) = (count - u64::from(is_chosen), len.saturating_sub(1));
            is_chosen
        }
    }

    /// A uniform fraction from 0 to just under 1.
    pub fn fraction(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1_u64 << 53) as f64
    }
}

/// A probability as a binary fraction of 72 digits, rounded down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Chance(u128);

impl Chance {
    pub const NEVER: Self = Self(0);
    /// This needs a 73rd digit, so it must not be passed to [`Stream::fill`].
    pub const ALWAYS: Self = Self(1 << 72);

    /// Scaling by a power of two is exact, so this is the same on every platform.
    pub fn from_probability(probability: f64) -> Self {
        Self((probability * Self::ALWAYS.0 as f64) as u128)
    }

    pub fn from_ratio(part: u64, whole: u64) -> Self {
        Self((u128::from(part) << 72) / u128::from(whole.max(1)))
    }
}

/// These cases are too rare for the tests of seeded boards to reach.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_that_would_favour_a_result_are_drawn_again() {
        for bound in [1, 3, 1 << 63, (1 << 63) + 1, 3 << 62, u64::MAX / 3 + 9, u64::MAX] {
            let (mut stream, mut words) = (Stream::new(1, 0), Stream::new(1, 0).generator);
            let wide = u128::from(bound);
            let products = core::iter::repeat_with(|| u128::from(words.next_u64()) * wide);
            let fair = products.filter(|product| product % (1 << 64) >= (1 << 64) % wide);
            for product in fair.take(50) {
                assert_eq!(u128::from(stream.below(bound)), product >> 64, "below {bound}");
            }
        }
    }

    #[test]
    fn filled_words_are_those_of_comparing_one_fraction_at_a_time() {
        let (chance, mut filled) = (Chance::from_probability(0.3), [0; 500]);
        Stream::new(1, 2).fill(chance, &mut filled);
        let mut words = Stream::new(1, 2).generator;
        for word in filled {
            let digits = [(); 8].map(|()| words.next_u64());
            for bit in 0..64 {
                let head =
                    digits.iter().fold(0, |head, digit| head << 1 | u128::from(digit >> bit & 1));
                let tail = if head == chance.0 >> 64 { words.next_u64() } else { 0 };
                assert_eq!(word >> bit & 1 == 1, (head << 64 | u128::from(tail)) < chance.0);
            }
        }
    }

    #[test]
    fn a_fraction_equal_to_the_chance_is_not_less() {
        let mut words = Stream::new(1, 0).generator;
        let head = (0..8).fold(0, |head, _| head << 1 | u128::from(words.next_u64() & 1));
        let fraction = head << 64 | u128::from(words.next_u64());
        let first_bit = |chance| {
            let mut word = [0];
            Stream::new(1, 0).fill(Chance(chance), &mut word);
            word[0] & 1
        };
        assert_eq!((first_bit(fraction), first_bit(fraction + 1)), (0, 1));
    }
}
