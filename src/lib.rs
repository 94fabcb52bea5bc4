#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

// The layers, from the bottom. Each uses only those before it.
mod memory;

mod geometry;

mod grid;

mod plane;

mod layout;

mod flood;

mod view;

pub mod solver;

mod placement;

mod minefield;

pub mod format;

pub use flood::RevealStrategy;
pub use geometry::{Coordinate, Neighbours, OutOfBounds, Pos, Size, SizeError};
pub use grid::Grid;
pub use layout::{LayoutError, MineLayout, Shape};
pub use memory::OutOfMemory;
pub use minefield::{
    BuildError, Changes, Minefield, MinefieldBuilder, Outcome, Preset, RevealError, Run,
};
pub use placement::PlacementError;
pub use view::{Cell, FirstReveal, Mines, Snapshot, SnapshotError, Status, View};
