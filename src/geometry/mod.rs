//! Positions, sizes and neighbourhoods: the only place that checks a bound.

mod neighbours;
mod pos;
mod size;

pub use neighbours::Neighbours;
pub use pos::{Coordinate, Pos};
pub use size::{OutOfBounds, Size, SizeError};

use alloc::string::ToString;
use core::fmt;

/// Writes `text` in the width that `f` asks for. Without one it allocates nothing.
fn pad(f: &mut fmt::Formatter<'_>, text: fmt::Arguments<'_>) -> fmt::Result {
    if f.width().is_some() { f.pad(&text.to_string()) } else { f.write_fmt(text) }
}
