//! Numbers for counting layouts.
//!
//! Counts are only ever added and multiplied, and none is negative. So as long as
//! nothing underflows, a result is zero exactly if no layout contributes to it,
//! and certainty never depends on rounding.

use core::ops::{AddAssign, Mul};

use crate::random::Stream;

/// A number that is not negative.
pub(super) trait Weight: Copy + AddAssign + Mul<Output = Self> {
    const ZERO: Self;

    fn from_float(count: f64) -> Self;
    fn from_wide(value: Wide) -> Self;
    fn into_wide(self) -> Wide;
}

/// A float is fast, and serves where the counts are known to stay in its range.
impl Weight for f64 {
    const ZERO: Self = 0.0;

    fn from_float(count: f64) -> Self {
        count
    }

    fn from_wide(value: Wide) -> Self {
        value.to_f64()
    }

    fn into_wide(self) -> Wide {
        Wide::new(self)
    }
}

/// A float with a 64-bit exponent, which no board can overflow or underflow.
#[derive(Clone, Copy, Debug)]
pub struct Wide {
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

    /// `value` must be finite and not negative.
    pub fn new(value: f64) -> Self {
        if value < f64::MIN_POSITIVE {
            Self::scaled(value * two_to_the(64), -64)
        } else {
            Self::scaled(value, 0)
        }
    }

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

    /// Saturates at both ends, so only zero becomes zero.
    pub fn to_f64(self) -> f64 {
        self.fraction * two_to_the(self.exponent.clamp(-1022, 1022))
    }
}

impl Weight for Wide {
    /// Zero's exponent is below any other, yet adding two exponents cannot overflow.
    const ZERO: Self = Self { fraction: 0.0, exponent: i64::MIN / 4 };

    fn from_float(count: f64) -> Self {
        Self::new(count)
    }

    fn from_wide(value: Wide) -> Self {
        value
    }

    fn into_wide(self) -> Wide {
        self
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

/// One of some items, each as likely as its weight. `None` if all weigh nothing.
pub fn pick<T>(items: impl Iterator<Item = (T, Wide)> + Clone, random: &mut Stream) -> Option<T> {
    let (items, mut all) = (items.filter(|(_, weight)| !weight.is_zero()), Wide::ZERO);
    items.clone().for_each(|(_, weight)| all += weight);
    let (mut left, mut picked) = (random.fraction(), None);
    for (item, weight) in items {
        (left, picked) = (left - weight.over(all).to_f64(), Some(item));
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
            let mut sum = Wide::new(a);
            sum += Wide::new(b);
            assert_eq!((sum.to_f64(), (Wide::new(a) * Wide::new(b)).to_f64()), (a + b, a * b));
        }
        let tiny = Wide::new(5e-324) * Wide::new(5e-324);
        assert_eq!(tiny.exponent(), -2148);
        assert!(tiny.to_f64() > 0.0);
        assert_eq!((tiny * Wide::new(6.0)).over(tiny).to_f64(), 6.0);
    }
}
