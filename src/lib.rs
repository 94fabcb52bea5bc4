//! A Minesweeper engine for games, bots, servers and teaching.
//!
//! ```
//! use minegrid::{Cell, FirstReveal, Minefield, Mines};
//!
//! let mut game = Minefield::builder(16, 30)
//!     .mines(Mines::Count(99))
//!     .first_reveal(FirstReveal::Opening)
//!     .seed(7)
//!     .build()?;
//! assert!(game.reveal((8, 15))?.opened() >= 9);
//! assert_eq!(game.cell((8, 15)), Some(Cell::Open(0)));
//! assert!(game.reveal((-1, 0)).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | start at |
//! |---|---|
//! | play | [`Minefield`], made by a [`MinefieldBuilder`] or a [`Preset`] |
//! | show a game, or hand it to a bot | [`View`], and [`Changes`] for what a move did |
//! | follow a game from afar | [`Snapshot`], kept up to date by each [`Update`] |
//! | store or send moves | [`Move`] |
//! | give a board its own cells or mines | [`Shape`], [`MineLayout`] |
//! | play on hexagons or a torus | [`Topology`] |
//! | play on a board with no edge | [`Endless`] |
//! | play in three dimensions, or on any links | [`graph`] |
//! | save a game, or read a board from a file | [`Minefield::to_bytes`], [`mod@format`] |
//! | take a size or a preset from a command line | `str::parse`, see [`format::ParseError`] |
//! | get hints, probabilities or the best move | [`solver`] |
//! | read, record or review a replay | the `replay` module |
//! | keep anything in a rectangle | [`Grid`] |
//!
//! The [`manual`] has the rules, the formats, the methods and the figures.
//!
//! Positions are `(row, col)` from zero, and sizes are rows, then columns. Bad input
//! gets a typed error and changes nothing. Nothing panics, except indexing a
//! [`Grid`] out of range.
//!
//! A call that makes, copies, compares, prints or walks a whole grid or board takes
//! time linear in its cells. Any other takes constant time, unless it says otherwise.
//!
//! # Error codes
//!
//! An error's `code()` names its kind in a word or two, such as `out-of-bounds`. Unlike its
//! message, that is the same in every release, so a server can send it.
//!
//! # Features
//!
//! With none of them the crate is its *core*: grids, boards, placement, the three strategies,
//! history, views, updates and saved games. The core is `no_std`, and needs `alloc`. A game or a
//! save that needs a feature which is off gets an error that names it.
//!
//! | feature | default | adds |
//! |---|---|---|
//! | `std` | yes | streams for saved games |
//! | `entropy` | yes | a seed from the system for a game that is given none |
//! | `solver` | yes | the [`solver`], no-guess boards, levels and fair guesses |
//! | `formats` | yes | board files and pasted boards, in [`mod@format`] |
//! | `endless` | yes | [`Endless`] |
//! | `graph` | yes | the game on any [`graph`]; implies `solver` |
//! | `simd` | yes | large floods with vector instructions; implies `std` |
//! | `replay` | yes | recorded games; implies `std`, `solver` and `formats` |
//! | `tatham` | yes | masked game IDs of Simon Tatham's Mines; implies `formats` |
//! | `encoding` | yes | text files in UTF-16; implies `formats` |
//! | `serde` | no | `Serialize` and `Deserialize` |
//! | `rayon` | no | placement and floods on all cores, with identical results; implies `std` |
#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![cfg_attr(
    not(all(feature = "endless", feature = "graph", feature = "replay", feature = "simd")),
    allow(
        unused,
        rustdoc::broken_intra_doc_links,
        reason = "the core serves features that are off"
    )
)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

// The layers, from the bottom. Each uses only those before it.
mod memory;

#[cfg(feature = "solver")]
mod lists;

mod parse;

#[cfg(feature = "solver")]
mod sort;

mod geometry;

mod grid;

mod plane;

mod random;

mod region;

mod layout;

mod flood;

mod rules;

mod view;

#[cfg(feature = "solver")]
pub mod solver;

mod placement;

mod minefield;

mod file;

mod saved;

#[cfg(feature = "endless")]
mod endless;

#[cfg(feature = "graph")]
pub mod graph;

#[cfg(feature = "replay")]
pub mod replay;

#[cfg_attr(not(feature = "formats"), path = "format/errors_only.rs")]
pub mod format;

#[cfg(any(doc, doctest))]
pub mod manual;

#[cfg(feature = "endless")]
pub use endless::Endless;
pub use flood::RevealStrategy;
pub use geometry::{
    Coordinate, Neighbours, NoSuchCell, OutOfBounds, Pos, Size, SizeError, Topology, TopologyError,
    Wrap,
};
pub use grid::{Grid, GridError};
pub use layout::{LayoutError, MineLayout, Shape};
pub use memory::OutOfMemory;
pub use minefield::{
    Action, BuildError, Changes, Minefield, MinefieldBuilder, Move, Outcome, Preset, RevealError,
    Run,
};
pub use placement::PlacementError;
pub use region::Region;
pub use rules::{Difficulty, FirstReveal, Guesses, Mines, Status};
pub use view::{Cell, Snapshot, SnapshotError, Update, UpdateError, View};

/// Runs the README's code as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
