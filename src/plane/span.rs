//! A word with the words before and after it, so that a shift loses no cell.

use core::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use super::bits::low_bits;
use crate::geometry::stencil::Word;

/// Three words that lie side by side in a line. A shift must be by 1 to 63 cells.
#[derive(Clone, Copy)]
pub(crate) struct Span<W = u64>(pub [W; 3]);

impl<W: Word> Word for Span<W> {}

impl<W: Word> Span<W> {
    #[inline(always)]
    pub const fn middle(self) -> W {
        self.0[1]
    }
}

impl Span {
    /// A word between two empty ones.
    #[inline(always)]
    pub const fn of(word: u64) -> Self {
        Self([0, word, 0])
    }

    /// Gives the first `width` cells of the middle word, and the 64 before and after them.
    #[inline(always)]
    pub fn split(self, width: usize) -> (u64, [u64; 2]) {
        let [before, middle, after] = self.0;
        let after = ((u128::from(after) << 64 | u128::from(middle)) >> width) as u64;
        (middle & low_bits(width), [before, after])
    }
}

macro_rules! word_by_word {
    ($($trait:ident $method:ident),*) => {$(
        impl<W: Word> $trait for Span<W> {
            type Output = Self;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $method(self, other: Self) -> Self {
                let ([a, b, c], [x, y, z]) = (self.0, other.0);
                Self([a.$method(x), b.$method(y), c.$method(z)])
            }
        }
    )*};
}

word_by_word!(BitOr bitor, BitAnd bitand, BitXor bitxor);

impl<W: Word> Shl<u32> for Span<W> {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shl(self, by: u32) -> Self {
        let [a, b, c] = self.0;
        Self([a << by, b << by | a >> (64 - by), c << by | b >> (64 - by)])
    }
}

impl<W: Word> Shr<u32> for Span<W> {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shr(self, by: u32) -> Self {
        let [a, b, c] = self.0;
        Self([a >> by | b << (64 - by), b >> by | c << (64 - by), c >> by])
    }
}
