//! The options of a game, as people type them. Each is the inverse of a `Display`.

use alloc::format;
use alloc::string::ToString;
use core::fmt::Display;
use core::str::FromStr;

use super::kind::Format;
use super::options::Meaning;
use crate::flood::RevealStrategy;
use crate::geometry::{Size, Topology, Wrap};
use crate::minefield::Preset;
use crate::rules::{Difficulty, FirstReveal, Guesses, Mines, is_probability};

/// A text is not the size, number of mines or name that was asked for.
///
/// The message says what is expected and does not quote the text, so it is safe to print.
///
/// ```
/// use minegrid::{FirstReveal, Mines, Size};
///
/// assert_eq!("16x30".parse(), Ok(Size::new(16, 30)));
/// assert_eq!("12.5%".parse(), Ok(Mines::Probability(0.125)));
///
/// let error = "lucky".parse::<FirstReveal>().unwrap_err();
/// assert_eq!(error.to_string(), "expected unprotected, safe or opening");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}")]
pub struct ParseError {
    expected: &'static str,
}

/// Longer than any value needs to be, even the 326 digits of the least probability.
const LONGEST: usize = 400;

fn parse<T>(
    text: &str,
    expected: &'static str,
    read: impl FnOnce(&str) -> Option<T>,
) -> Result<T, ParseError> {
    let text = text.trim_start_matches('\u{feff}').trim();
    Some(text).filter(|text| text.len() <= LONGEST).and_then(read).ok_or(ParseError { expected })
}

/// The one of `all` whose `Display` has the same letters as `name`.
fn named<T: Copy + Display>(all: &[T], name: &str) -> Option<T> {
    let letters = |name: &str| name.replace(['-', '_', ' '], "").to_ascii_lowercase();
    let wanted = letters(name);
    all.iter().copied().find(|value| letters(&value.to_string()) == wanted)
}

/// Reads rows, then columns: `16x30` or `16×30`.
impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse(text, "rows and columns, such as 16x30", |text| {
            let (rows, cols) = text.split_once(['x', 'X', '×'])?;
            Some(Self::new(rows.trim().parse().ok()?, cols.trim().parse().ok()?))
        })
    }
}

/// Reads a count such as `40`, or a chance from `0%` to `100%`.
impl FromStr for Mines {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse(text, "a count such as 40, or a chance from 0% to 100%", |text| {
            let Some(percent) = text.strip_suffix('%') else {
                return text.parse().ok().map(Self::Count);
            };
            // Dividing by 100 would round twice, and `7.3%` would not be 0.073.
            let chance: f64 = format!("{}e-2", percent.trim()).parse().ok()?;
            is_probability(chance).then_some(Self::Probability(chance.abs()))
        })
    }
}

/// Reads what `Display` writes, whatever its letter case, hyphens, underscores and spaces.
/// `cylinder` stands for `left-right`, and `king` may be left out before a wrap.
impl FromStr for Topology {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let expected = "king, orthogonal, hex or knight, \
            perhaps with -left-right, -top-bottom or -torus";
        parse(text, expected, |name| {
            let name = name.to_ascii_lowercase().replace("cylinder", "left-right");
            let wrapped = || named(Self::ALL, &format!("king{name}"));
            named(Self::ALL, &name).or_else(|| wrapped().filter(|king| king.wrap() != Wrap::None))
        })
    }
}

macro_rules! parse_by_name {
    ($($type:ty: $expected:literal,)*) => {$(
        /// Reads what `Display` writes, whatever its letter case, hyphens, underscores and spaces.
        impl FromStr for $type {
            type Err = ParseError;

            fn from_str(text: &str) -> Result<Self, ParseError> {
                parse(text, $expected, |name| named(Self::ALL, name))
            }
        }
    )*};
}

parse_by_name! {
    Preset: "beginner, intermediate or expert",
    FirstReveal: "unprotected, safe or opening",
    Difficulty: "easy, medium or hard",
    Guesses: "classic, forgiven or strict",
    RevealStrategy: "one-ring, recursive or iterative",
    Format: "plain, contest, exercism, mbf, mbf-hex, rawvf, mine, tatham, tatham-masked, \
        link or pasted",
    Meaning: "mine, safe, covered, flag or hole",
}

#[cfg(feature = "replay")]
parse_by_name! {
    crate::replay::ReplayFormat: "avf, evf, mvf, rmv or rawvf",
}
