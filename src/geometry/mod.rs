//! Positions, sizes and neighbourhoods: the only place that checks a bound.

mod neighbours;
mod pos;
mod size;

pub use neighbours::Neighbours;
pub use pos::{Coordinate, Pos};
pub use size::{OutOfBounds, Size, SizeError};
