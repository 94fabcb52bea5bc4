//! Numbers for counting layouts.
//!
//! Counts are only ever added and multiplied, and none is negative. So as long as
//! nothing underflows, a result is zero exactly if no layout contributes to it,
//! and certainty never depends on rounding.

use core::ops::{AddAssign, Mul};

use crate::random::Stream;

/// A number that is not negative.
pub(super) trait Weight:
    Copy + AddAssign + Mul<Output = Self> + From<f64> + From<Wide> + Into<Wide>
{
    const ZERO: Self;
}

/// A float is fast, and serves where the counts are known to stay in its range.
impl Weight for f64 {
    const ZERO: Self = 0.0;
}

/// A float with a 64-bit exponent, which no board can overflow or underflow.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wide {
    /// It is zero, or from 1 to just under 2.
    fraction: f64,
    exponent: i64,
}

const FRACTION_BITS: u64 = (1 << 52) - 1;

/// `exponent` must be from -1022 to 1023.
fn two_to_the(exponent: i64) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

impl Wide {
    pub const ONE: Self = Self { fraction: 1.0, exponent: 0 };

    #[inline]
    fn scaled(value: f64, exponent: i64) -> Self {
        if value == 0.0 {
            return Self::ZERO;
        }
        let fraction = f64::from_bits(value.to_bits() & FRACTION_BITS | 1_f64.to_bits());
        Self { fraction, exponent: exponent + (value.to_bits() >> 52) as i64 - 1023 }
    }

    pub fn is_zero(self) -> bool {
        self.fraction == 0.0
    }

    /// The base-2 logarithm, rounded down. The value must not be zero.
    pub const fn exponent(self) -> i64 {
        self.exponent
    }

    /// `divisor` must not be zero.
    pub fn over(self, divisor: Self) -> Self {
        Self::scaled(self.fraction / divisor.fraction, self.exponent - divisor.exponent)
    }
}

impl Weight for Wide {
    /// Zero's exponent is below any other, yet adding two exponents cannot overflow.
    const ZERO: Self = Self { fraction: 0.0, exponent: i64::MIN / 4 };
}

/// The value must be finite and not negative.
impl From<f64> for Wide {
    fn from(value: f64) -> Self {
        if value < f64::MIN_POSITIVE {
            Self::scaled(value * two_to_the(64), -64)
        } else {
            Self::scaled(value, 0)
        }
    }
}

/// It saturates at both ends, so only zero becomes zero.
impl From<Wide> for f64 {
    fn from(value: Wide) -> Self {
        value.fraction * two_to_the(value.exponent.clamp(-1022, 1022))
    }
}

impl Mul for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::scaled(self.fraction * other.fraction, self.exponent + other.exponent)
    }
}

impl AddAssign for Wide {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        let (large, small) =
            if self.exponent >= other.exponent { (*self, other) } else { (other, *self) };
        let aligned = small.fraction * two_to_the((small.exponent - large.exponent).max(-100));
        *self = Self::scaled(large.fraction + aligned, large.exponent);
    }
}

/// An index below `len`, each as likely as its `weight`. `None` if all weigh nothing.
pub fn pick(len: usize, weight: &dyn Fn(usize) -> Wide, random: &mut Stream) -> Option<usize> {
    let mut all = Wide::ZERO;
    (0..len).for_each(|index| all += weight(index));
    let (mut left, mut picked) = (random.fraction(), None);
    for index in (0..len).filter(|&index| !weight(index).is_zero()) {
        (left, picked) = (left - f64::from(weight(index).over(all)), Some(index));
        if left < 0.0 {
            break;
        }
    }
    picked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_numbers_agree_with_floats_and_go_beyond_them() {
        for (a, b) in [(0.0, 3.0), (3.0, 0.0), (1.5, 1.5), (1e-9, 7e12), (1e200, 1e-200)] {
            let mut sum = Wide::from(a);
            sum += Wide::from(b);
            assert_eq!((sum.into(), (Wide::from(a) * Wide::from(b)).into()), (a + b, a * b));
        }
        let tiny = Wide::from(5e-324) * Wide::from(5e-324);
        assert_eq!(tiny.exponent(), -2148);
        assert!(f64::from(tiny) > 0.0);
        assert_eq!(f64::from((tiny * Wide::from(6.0)).over(tiny)), 6.0);
    }
}
