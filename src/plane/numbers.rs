//! How many neighbours of a cell are set. Numbers are worked out, never stored.

use super::{Plane, Spot};

/// `BYTES[b]` has bit `i` of `b` as its byte `i`.
const BYTES: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = table[byte >> 1] << 8 | (byte & 1) as u64;
        byte += 1;
    }
    table
};

/// Adds three one-bit numbers in each of 64 places: the sums and the carries.
#[inline]
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

impl Plane {
    /// How many of the eight cells around `spot` are set.
    #[inline]
    pub fn count_around(&self, spot: Spot) -> u8 {
        let [above, level, below] = self.three_by_three(spot);
        (above | (level & 0b101) << 3 | below << 6).count_ones() as u8
    }

    /// Whether neither `spot` nor any cell around it is set.
    #[inline]
    pub fn is_clear_around(&self, spot: Spot) -> bool {
        let [above, level, below] = self.three_by_three(spot);
        above | level | below == 0
    }

    /// The 3×3 block around `spot`, with cell `i` of line `j` as bit `8 * j + i`.
    #[inline]
    pub fn block(&self, spot: Spot) -> u32 {
        let [above, level, below] = self.three_by_three(spot);
        (above | level << 8 | below << 16) as u32
    }

    /// The cells of a word that are set or have a neighbour that is.
    #[inline]
    pub fn near_word(&self, strip: usize, line: usize) -> u64 {
        self.aligned_neighbours(strip, line).as_flattened().iter().fold(0, |near, word| near | word)
    }

    /// The cells around `spot` and itself, three bits for each line.
    #[inline(always)]
    fn three_by_three(&self, spot: Spot) -> [u64; 3] {
        let Spot { strip, line, bit } = spot;
        // The shift below makes room for a column on the left, and loses bit 63.
        if bit >= 62 || bit == 0 && strip > 0 {
            return self.three_by_three_across_strips(spot);
        }
        let words = self.with_halo(strip, line, 1);
        let three = |i: usize| words[i] << 1 >> bit & 0b111;
        [three(0), three(1), three(2)]
    }

    #[cold]
    fn three_by_three_across_strips(&self, Spot { strip, line, bit }: Spot) -> [u64; 3] {
        self.aligned_neighbours(strip, line).map(|[left, own, right]| {
            (left >> bit & 1) | (own >> bit & 1) << 1 | (right >> bit & 1) << 2
        })
    }

    /// For the lines above, at and below a word: what each of its cells sees to
    /// the left, straight on and to the right.
    #[inline]
    fn aligned_neighbours(&self, strip: usize, line: usize) -> [[u64; 3]; 3] {
        let [left, own, right] = self.three_strips(strip, line, 1);
        [0, 1, 2].map(|i| [own[i] << 1 | left[i] >> 63, own[i], own[i] >> 1 | right[i] << 63])
    }

    /// [`count_around`](Self::count_around) for all 64 cells of a word.
    ///
    /// The eight neighbour words are added place by place, which gives the four
    /// binary digits of every count as four words.
    #[inline]
    pub fn counts_around_word(&self, strip: usize, line: usize) -> [u8; 64] {
        let [above, level, below] = self.aligned_neighbours(strip, line);
        let (ones_above, twos_above) = add(above[0], above[1], above[2]);
        let (ones_level, twos_level) = add(level[0], 0, level[2]);
        let (ones_below, twos_below) = add(below[0], below[1], below[2]);
        let (ones, carried_twos) = add(ones_above, ones_level, ones_below);
        let (twos, fours) = add(twos_above, twos_level, twos_below);
        let (twos, carried_fours) = add(twos, carried_twos, 0);
        let (fours, eights) = add(fours, carried_fours, 0);

        let mut counts = [0; 64];
        for (i, eight) in counts.chunks_exact_mut(8).enumerate() {
            let digit = |word: u64| BYTES[usize::from((word >> (8 * i)) as u8)];
            let bytes = digit(ones) | digit(twos) << 1 | digit(fours) << 2 | digit(eights) << 3;
            eight.copy_from_slice(&bytes.to_le_bytes());
        }
        counts
    }
}
