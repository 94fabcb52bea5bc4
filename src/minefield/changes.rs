//! What a move did.

use core::fmt;

use super::Minefield;
use super::entry::Entry;
use crate::geometry::Pos;
use crate::plane::bits;
use crate::rules::Status;
use crate::view::Cell;

/// The result of a move, with all that its assists did, in brief.
///
/// [`Minefield::changes`](crate::Minefield::changes) has the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outcome {
    pub(super) opened: u64,
    pub(super) mines_hit: u64,
    pub(super) changed: bool,
    pub(super) status: Status,
    pub(super) is_unjudged: bool,
}

impl Outcome {
    /// How many safe cells the move opened.
    #[must_use]
    pub const fn opened(self) -> u64 {
        self.opened
    }

    /// How many mines it set off. Only a chord or auto-open can set off more than one.
    #[must_use]
    pub const fn mines_hit(self) -> u64 {
        self.mines_hit
    }

    /// Whether it changed anything, and so entered the history.
    #[must_use]
    pub const fn changed(self) -> bool {
        self.changed
    }

    /// Whether [fair guesses](crate::Guesses) could not be applied to it, since the solver
    /// ran past its budget. The mines then stayed where they were.
    #[must_use]
    pub const fn is_unjudged(self) -> bool {
        self.is_unjudged
    }

    /// The game's status after it.
    #[must_use]
    pub const fn status(self) -> Status {
        self.status
    }
}

/// The cells that the last move, undo or redo changed.
///
/// They are held as bit masks and unpacked only when asked for, at the cost of what is
/// read. Each comes once, in no stated order.
///
/// ```
/// use minegrid::{Cell, Minefield, Pos};
///
/// let mut game = Minefield::from_layout("..*.".parse()?);
/// game.reveal((0, 0))?;
/// let mut news: Vec<_> = game.changes().cells().collect();
/// news.sort_by_key(|&(pos, _)| pos);
/// assert_eq!(news, [(Pos::new(0, 0), Cell::Open(0)), (Pos::new(0, 1), Cell::Open(1))]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Changes<'a> {
    pub(super) game: &'a Minefield,
}

impl<'a> Changes<'a> {
    /// How many cells changed. It takes constant time.
    #[must_use]
    pub fn cell_count(&self) -> u64 {
        self.game.history.latest().map_or(0, Entry::cell_count)
    }

    /// Whether nothing changed.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.game.history.latest().is_none()
    }

    /// Each changed cell with what the player now sees there, which is never a hidden
    /// mine. For a client, [`Minefield::update`] has them ready to send.
    pub fn cells(&self) -> impl Iterator<Item = (Pos, Cell)> + Clone + use<'a> {
        let view = self.game.view();
        self.positions().filter_map(move |pos| Some((pos, view.cell(pos)?)))
    }

    /// Where the changed cells are, one by one.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + Clone + use<'a> {
        self.runs().flat_map(|run| run.positions())
    }

    /// The changed cells, as stretches of a row. Two runs may lie end to end.
    pub fn runs(&self) -> impl Iterator<Item = Run> + Clone + use<'a> {
        let (open, made) = (&self.game.marks.open, self.game.history.latest());
        let frame = open.frame();
        made.into_iter().flat_map(|made| made.flips(open)).flat_map(move |flip| {
            bits::runs(flip.cells()).flat_map(move |(bit, len)| {
                // On a turned board a run of bits goes down a column.
                let (count, len) = if frame.turned { (len, 1) } else { (1, len as usize) };
                (bit..bit + count).map(move |bit| Run { start: frame.pos(flip.spot(bit)), len })
            })
        })
    }
}

impl fmt::Debug for Changes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Changes").field("cell_count", &self.cell_count()).finish_non_exhaustive()
    }
}

/// Adjacent cells of one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Run {
    /// The leftmost cell.
    pub start: Pos,
    /// How many cells there are.
    pub len: usize,
}

impl Run {
    /// The cells, from the left.
    pub fn positions(self) -> impl Iterator<Item = Pos> + Clone {
        (0..).take(self.len).map(move |cols| self.start.offset(0, cols))
    }
}
