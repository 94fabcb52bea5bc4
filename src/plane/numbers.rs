//! How many neighbours of a cell are set. Numbers are worked out, never stored.

use super::{Frame, Plane, Spot};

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

/// Adds three one-bit numbers in each of 64 places, and gives the sums and then the carries.
#[inline]
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

/// The bit of [`Plane::mask_around`] that stands for the cell in its centre.
pub(crate) const CENTRE: u32 = 9;
/// The bit of [`Plane::mask_around`] that stands for the neighbour in each direction.
pub(crate) const DIRECTION_BITS: [u32; 8] = [0, 1, 2, 8, 10, 16, 17, 18];

impl Plane {
    /// How many neighbours of `spot` are set.
    #[inline]
    pub fn count_around(&self, spot: Spot) -> u8 {
        (self.mask_around(spot) & !(1 << CENTRE)).count_ones() as u8
    }

    /// Whether neither `spot` nor any neighbour is set.
    #[inline]
    pub fn is_clear_around(&self, spot: Spot) -> bool {
        self.mask_around(spot) == 0
    }

    /// A mask of `spot` and its neighbours, whose bits are [`CENTRE`] and [`DIRECTION_BITS`].
    ///
    /// On the classic board it holds the 3×3 cells as they are stored, turned or not, with cell `i`
    /// of line `j` as bit `8 * j + i`.
    #[inline(always)]
    pub fn mask_around(&self, spot: Spot) -> u32 {
        let Spot { strip, line, bit } = spot;
        // The shift below makes room for a column on the left, and loses bit 63.
        if bit >= 62 || bit == 0 && strip > 0 || !self.frame.topology.is_classic() {
            return self.mask_around_anywhere(spot);
        }
        let words = self.padded_lines(strip, line, 1);
        let three = |i: usize| (words[i] << 1 >> bit & 0b111) << (8 * i);
        (three(0) | three(1) | three(2)) as u32
    }

    #[cold]
    fn mask_around_anywhere(&self, spot: Spot) -> u32 {
        let own = u32::from(self.get(spot)) << CENTRE;
        if self.frame.topology.is_classic() {
            let words = self.classic_neighbours(spot.strip, spot.line).into_iter();
            let bits = words.zip(DIRECTION_BITS).map(|(word, to)| (word >> spot.bit & 1) << to);
            return own | bits.sum::<u64>() as u32;
        }
        let around = self.frame.neighbours(self.frame.pos(spot)).directed();
        around.fold(own, |mask_around, (to, pos)| {
            mask_around | u32::from(self.contains(pos)) << DIRECTION_BITS[to]
        })
    }

    /// The cells of a word that are set or have a neighbour that is. Bits that stand
    /// for no cell mean nothing.
    #[inline]
    pub fn near_word(&self, strip: usize, line: usize) -> u64 {
        self.neighbours(strip, line).iter().fold(self.word(strip, line), |near, word| near | word)
    }

    /// For each direction, the cells of a word whose neighbour that way is set.
    #[inline]
    fn neighbours(&self, strip: usize, line: usize) -> [u64; 8] {
        if self.frame.topology.is_classic() {
            self.classic_neighbours(strip, line)
        } else {
            self.neighbours_by_topology(strip, line)
        }
    }

    #[inline]
    fn classic_neighbours(&self, strip: usize, line: usize) -> [u64; 8] {
        let [before, own, after] = self.three_strips(strip, line, 1);
        let left = |i: usize| own[i] << 1 | before[i] >> 63;
        let right = |i: usize| own[i] >> 1 | after[i] << 63;
        [left(0), own[0], right(0), left(1), right(1), left(2), own[2], right(2)]
    }

    #[inline(never)]
    fn neighbours_by_topology(&self, strip: usize, line: usize) -> [u64; 8] {
        let Frame { topology, turned, .. } = self.frame;
        core::array::from_fn(|direction| {
            let (lines, along) = self.frame.step(direction);
            let span = self.span(strip, line, lines.into());
            let seen = match along {
                0 => span,
                1.. => span >> along.unsigned_abs().into(),
                _ => span << along.unsigned_abs().into(),
            };
            let goes = |row| u64::from(topology.directions(row) >> direction & 1);
            let (even, odd) = if turned { (goes(0), goes(1)) } else { (goes(line), goes(line)) };
            seen.middle() & ((even | odd << 1) * 0x5555_5555_5555_5555)
        })
    }

    /// [`count_around`](Self::count_around) for all 64 cells of a word.
    ///
    /// The eight neighbour words are added place by place, which gives the four
    /// binary digits of every count as four words.
    #[inline]
    pub fn counts_around_word(&self, strip: usize, line: usize) -> [u8; 64] {
        let [a, b, c, d, e, f, g, h] = self.neighbours(strip, line);
        let (ones_above, twos_above) = add(a, b, c);
        let (ones_level, twos_level) = add(d, e, 0);
        let (ones_below, twos_below) = add(f, g, h);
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
