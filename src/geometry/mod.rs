//! Positions, sizes, and who a cell's neighbours are.

mod lattice;
mod neighbours;
mod numbered;
mod pad;
mod pos;
mod size;
pub(crate) mod stencil;
mod topology;

pub(crate) use lattice::Lattice;
pub use neighbours::Neighbours;
pub use numbered::NoSuchCell;
pub(crate) use pad::pad;
pub use pos::{Coordinate, Pos};
pub use size::{OutOfBounds, Size, SizeError};
pub(crate) use topology::{Axis, Kind};
pub use topology::{Topology, TopologyError, Wrap};
