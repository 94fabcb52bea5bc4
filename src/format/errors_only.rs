//! The errors of reading text and saved games. The feature `formats` adds board files.

pub use crate::file::{Meaning, Place, ReadError, ReadErrorKind};
pub use crate::parse::ParseError;
pub use crate::saved::LoadError;

/// Reads what `Display` writes, with any line endings and any space around the rows. The feature
/// `formats` also allows titles, comments and separators.
impl core::str::FromStr for crate::layout::MineLayout {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        crate::file::plain::read_trimmed(text)
    }
}
