//! The three reveal strategies, as functions over planes.
//!
//! A strategy opens cells through a [`Transaction`], which covers them again if the move fails.

#[cfg(feature = "simd")]
mod block;
mod front;
mod iterative;
#[cfg(test)]
#[path = "../../private-tests/flood.rs"]
mod kernels;
mod one_ring;
#[cfg(feature = "rayon")]
mod parallel;
mod patch;
#[cfg(feature = "simd")]
mod quad;
mod recursive;
mod scanline;
mod small;
#[cfg(feature = "simd")]
mod sweep;
mod tile;
mod tile_state;
mod transaction;
mod vectors;
mod zone;

pub(crate) use patch::Patch;
pub(crate) use scanline::flood_tile;
pub(crate) use tile::Obstacles;
pub(crate) use zone::TileIndex;

use crate::geometry::Pos;
use crate::geometry::stencil::with_stencil;
use crate::memory::OutOfMemory;
use crate::parse;
use crate::plane::Plane;
use transaction::Transaction;
use vectors::Vectors;
use zone::Zone;

/// What else opens when a reveal finds a blank: a safe cell whose number is 0.
///
/// No strategy opens a flagged cell or passes through one.
///
/// ```
/// use minegrid::{Minefield, RevealStrategy};
///
/// let mut game = Minefield::from_layout("......*".parse()?);
/// assert_eq!(game.reveal_with((0, 0), RevealStrategy::OneRing)?.opened(), 2);
/// game.undo();
/// assert_eq!(game.reveal_with((0, 0), RevealStrategy::Recursive)?.opened(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum RevealStrategy {
    /// The blank's neighbours and nothing more, even where they are blank too.
    OneRing,
    /// The neighbours, and on through every blank that the move opens, by the
    /// textbook recursion. Its depth is capped, so no board overflows the stack.
    Recursive,
    /// The same cells as [`Recursive`](Self::Recursive), found 64 or more at a
    /// time. Much the faster on a large opening.
    #[default]
    Iterative,
}

parse::names!(RevealStrategy: OneRing "one-ring", Recursive "recursive"; Iterative "iterative");

/// Opens `starts`, and from the blanks among them whatever `strategy` reaches.
///
/// Each start must be a covered, unflagged cell, and may be a mine. One ring
/// takes an open blank too.
pub(crate) fn open(
    strategy: RevealStrategy,
    starts: &[Pos],
    obstacles: Obstacles<'_>,
    open: &mut Plane,
    index: &mut TileIndex,
) -> Result<Patch, OutOfMemory> {
    use RevealStrategy::{Iterative, OneRing, Recursive};

    let frame = open.frame();
    if strategy == Iterative && small::suits(frame) {
        return with_stencil!(frame, S => small::flood::<S>(starts, obstacles, open));
    }
    let vectors = Vectors::widest();
    #[cfg(feature = "rayon")]
    if strategy == Iterative && parallel::suits(frame) {
        return parallel::flood(starts, obstacles, open, index, vectors);
    }
    let zone = Zone::whole(open, index);
    match strategy {
        OneRing => one_ring::open(starts, Transaction::new(obstacles, zone, vectors)),
        Recursive => recursive::flood(starts, Transaction::new(obstacles, zone, vectors)),
        Iterative => {
            let mut flood = iterative::Flood::new(Transaction::new(obstacles, zone, vectors));
            flood.advance(starts, &[], usize::MAX).and_then(|()| flood.finish())
        }
    }
}
