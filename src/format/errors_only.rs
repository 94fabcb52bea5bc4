//! The errors of reading text and saved games. The feature `formats` adds board files.

pub use crate::file::{Meaning, Place, ReadError, ReadErrorKind};
pub use crate::parse::ParseError;
pub use crate::saved::LoadError;

use crate::file::plain::Rows;
use crate::file::text::is_space;
use crate::file::{Limits, Lines};
use crate::geometry::Topology;
use crate::layout::MineLayout;

/// Reads what `Display` writes, with any line endings and any space around the rows. The feature
/// `formats` also allows titles, comments and separators.
impl core::str::FromStr for MineLayout {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let lines = Lines::new(text.trim_matches(is_space));
        let rows = Rows::of(lines.map(|line| line.trim_matches(is_space)));
        let quota = Limits::NONE.quota(Topology::KING);
        rows.and_then(|rows| rows.to_layout(text, quota)).map_err(|fault| fault.locate(text))
    }
}
