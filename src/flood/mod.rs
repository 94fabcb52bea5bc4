//! The three reveal strategies, as functions over planes.
//!
//! A strategy only reads the board, and writes what it would open into a
//! [`Draft`]. The board changes once the draft is complete and nothing can fail
//! any more, so a move that runs out of memory leaves no trace.

mod cellwise;
mod draft;
mod iterative;
mod patch;
mod settle;
mod tile;

pub(crate) use draft::TileIndex;
pub(crate) use patch::Patch;

use crate::geometry::Pos;
use crate::layout::MineLayout;
use crate::memory::OutOfMemory;
use crate::plane::Plane;
use draft::Draft;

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

/// What stops a flood, apart from the cells that are open already.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub layout: &'a MineLayout,
    /// `None` while no flag is set, which saves reading a plane.
    pub flags: Option<&'a Plane>,
}

/// Opens `starts`, and from the blanks among them whatever `strategy` reaches.
///
/// Each start must be a covered, unflagged cell, and may be a mine. One ring
/// takes an open blank too.
pub(crate) fn open(
    strategy: RevealStrategy,
    starts: &[Pos],
    terrain: Terrain<'_>,
    open: &mut Plane,
    index: &mut TileIndex,
) -> Result<Patch, OutOfMemory> {
    let draft = Draft::new(open.frame(), index);
    match strategy {
        RevealStrategy::OneRing => cellwise::one_ring(starts, terrain, open, draft),
        RevealStrategy::Recursive => cellwise::recursive(starts, terrain, open, draft),
        RevealStrategy::Iterative => iterative::flood(starts, terrain, open, draft),
    }
}
