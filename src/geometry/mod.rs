//! Positions, sizes and neighbourhoods: the only place that checks a bound.

mod neighbours;
mod pad;
mod pos;
mod size;

pub use neighbours::Neighbours;
pub(crate) use pad::pad;
pub use pos::{Coordinate, Pos};
pub use size::{OutOfBounds, Size, SizeError};
