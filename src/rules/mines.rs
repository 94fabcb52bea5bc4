use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;
use core::str::FromStr;

use crate::geometry::pad;
use crate::parse::{self, ParseError};

/// How many mines a board gets, which is also what its player knows of them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Mines {
    /// Exactly this many, with every allowed layout equally likely.
    Count(u64),
    /// Each cell holds one with this probability, from 0 to 1, independently of
    /// the others. The player does not know the total.
    Probability(f64),
}

impl Mines {
    /// The form in a saved game: whether it is a probability, and the count or the bits of that.
    pub(crate) const fn to_stored(self) -> (bool, u64) {
        match self {
            Self::Count(count) => (false, count),
            Self::Probability(probability) => (true, probability.to_bits()),
        }
    }

    pub(crate) const fn from_stored(is_probability: bool, word: u64) -> Self {
        if is_probability { Self::Probability(f64::from_bits(word)) } else { Self::Count(word) }
    }

    /// Whether a board of these mines may have `count` of them.
    pub(crate) fn allows(self, count: u64) -> bool {
        match self {
            Self::Count(total) => count == total,
            Self::Probability(probability) => probability > 0.0 || count == 0,
        }
    }
}

/// Whether `value` is from 0 to 1, which NaN is not.
pub(crate) fn is_probability(value: f64) -> bool {
    (0.0..=1.0).contains(&value)
}

/// Reads a number from 0 to 1.
#[cfg(feature = "serde")]
pub(crate) fn probability<'de, D: serde::Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    let value = serde::Deserialize::deserialize(from)?;
    is_probability(value)
        .then_some(value)
        .ok_or(serde::de::Error::custom("a probability is from 0 to 1"))
}

/// A probability of one in ten.
impl Default for Mines {
    fn default() -> Self {
        Self::Probability(0.1)
    }
}

/// A count such as `40`, or a chance such as `12.5%`.
impl fmt::Display for Mines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Count(count) => pad(f, format_args!("{count}")),
            Self::Probability(chance) => pad(f, format_args!("{}%", percent(chance))),
        }
    }
}

/// Reads a count such as `40`, or a chance from `0%` to `100%`.
impl FromStr for Mines {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse::value(text, "a count such as 40, or a chance from 0% to 100%", |text| {
            let Some(percent) = text.strip_suffix('%') else {
                return text.parse().ok().map(Self::Count);
            };
            // Dividing by 100 would round twice, and `7.3%` would not be 0.073.
            let chance: f64 = format!("{}e-2", percent.trim()).parse().ok()?;
            is_probability(chance).then_some(Self::Probability(chance.abs()))
        })
    }
}

/// Moves the decimal point. Multiplying by 100 would round, and 0.073 would not be `7.3`.
fn percent(chance: f64) -> String {
    if !chance.is_finite() {
        return chance.to_string();
    }
    let digits = chance.abs().to_string();
    let (units, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let (hundredths, rest) = fraction.split_at(fraction.len().min(2));
    let whole = format!("{units}{hundredths:0<2}");
    let sign = if chance < 0.0 { "-" } else { "" };
    let point = if rest.is_empty() { "" } else { "." };
    format!("{sign}{:0>1}{point}{rest}", whole.trim_start_matches('0'))
}
