//! The terms in which a game is set up and seen.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

use crate::geometry::pad;

/// What a player sees in one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Cell {
    /// Not open, and not flagged.
    #[default]
    Covered,
    /// Not open, and flagged. The flag may be wrong.
    Flagged,
    /// Safe and open, with the number of mines around it: 0 to 8.
    Open(u8),
    /// A mine that was revealed, which lost the game.
    Exploded,
    /// A mine that was neither flagged nor hit. Only a
    /// [final view](crate::Minefield::final_view) shows it.
    Mine,
    /// A flag on a safe cell. Only a [final view](crate::Minefield::final_view)
    /// shows it.
    WrongFlag,
}

impl Cell {
    /// Whether a reveal has reached it: it is open, or it exploded.
    #[must_use]
    pub const fn is_revealed(self) -> bool {
        matches!(self, Self::Open(_) | Self::Exploded)
    }

    pub(crate) fn symbol(self) -> char {
        match self {
            Self::Covered => '.',
            Self::Flagged => 'F',
            Self::Open(number) => char::from_digit(number.into(), 9).unwrap_or('?'),
            Self::Exploded => 'X',
            Self::Mine => '*',
            Self::WrongFlag => '!',
        }
    }
}

/// One character, in the order of the variants: `.`, `F`, the digit, `X`, `*`, `!`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}

/// Whether a game goes on, and how it ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Status {
    /// Moves can be made.
    #[default]
    Playing,
    /// Every safe cell is open. Flags play no part in that.
    Won,
    /// A mine was revealed.
    Lost,
}

impl Status {
    /// Whether the game is won or lost.
    #[must_use]
    pub const fn is_over(self) -> bool {
        !matches!(self, Self::Playing)
    }
}

/// `playing`, `won` or `lost`.
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        })
    }
}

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

/// Whether `value` is from 0 to 1, and so also a number.
pub(crate) fn is_probability(value: f64) -> bool {
    (0.0..=1.0).contains(&value)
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

/// How a game protects its very first reveal.
///
/// The protected cells are left out of the draw, so a protected game places its
/// mines at that reveal. They never move afterwards, so a reveal that follows
/// an undo or a restart is not protected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum FirstReveal {
    /// It may hit a mine.
    Unprotected,
    /// The cell holds no mine.
    #[default]
    Safe,
    /// Neither the cell nor its neighbours hold a mine.
    Opening,
}

impl FirstReveal {
    /// Every protection, from the weakest. A later release may add more.
    pub const ALL: &'static [Self] = &[Self::Unprotected, Self::Safe, Self::Opening];
}

/// `unprotected`, `safe` or `opening`.
impl fmt::Display for FirstReveal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Unprotected => "unprotected",
            Self::Safe => "safe",
            Self::Opening => "opening",
        })
    }
}
