//! Options as people type them. Each `FromStr` stands beside the `Display` that it inverts.

use alloc::string::ToString;
use core::fmt::Display;

/// A text is not the position, size, number of mines or name that was asked for.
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
#[error("expected {}", expected.to_lowercase())]
pub struct ParseError {
    expected: &'static str,
}

/// Longer than any value needs to be, even the 326 digits of the least probability.
const LONGEST: usize = 400;

/// What `read` makes of `text` without the spaces around it, or else an error that says what
/// is `expected`.
pub(crate) fn value<T>(
    text: &str,
    expected: &'static str,
    read: impl FnOnce(&str) -> Option<T>,
) -> Result<T, ParseError> {
    let text = text.trim_start_matches('\u{feff}').trim();
    Some(text).filter(|text| text.len() <= LONGEST).and_then(read).ok_or(ParseError { expected })
}

/// The one of `all` whose `Display` has the same letters as `name`.
pub(crate) fn name<T: Copy + Display>(all: &[T], name: &str) -> Option<T> {
    let letters = |name: &str| name.replace(['-', '_', ' '], "").to_ascii_lowercase();
    let wanted = letters(name);
    all.iter().copied().find(|value| letters(&value.to_string()) == wanted)
}

/// Implements `FromStr` for a type that lists its values in `ALL`.
macro_rules! by_name {
    ($type:ty, $expected:expr) => {
        /// Reads what `Display` writes, whatever its letter case, hyphens, underscores and spaces.
        impl core::str::FromStr for $type {
            type Err = crate::parse::ParseError;

            fn from_str(text: &str) -> Result<Self, crate::parse::ParseError> {
                crate::parse::value(text, $expected, |name| crate::parse::name(Self::ALL, name))
            }
        }
    };
}
pub(crate) use by_name;

/// Gives an enum its `ALL`, `Display` and `FromStr`, from one list of its values and their names. A
/// semicolon comes before the last. A saved game stores an index into `ALL`, so a new value goes last.
macro_rules! names {
    ($type:ty: $first:ident $a:literal $(, $value:ident $b:literal)*; $last:ident $c:literal) => {
        impl $type {
            /// Every value, in the order above. A later release may add more.
            pub const ALL: &'static [Self] = &[Self::$first, $(Self::$value,)* Self::$last];
        }

        #[doc = concat!("Writes `", $a, $("`, `", $b,)* "` or `", $c, "`.")]
        impl core::fmt::Display for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(match self { Self::$first => $a, $(Self::$value => $b,)* Self::$last => $c })
            }
        }

        crate::parse::by_name!($type, concat!($a, $(", ", $b,)* " or ", $c));
    };
}
pub(crate) use names;
