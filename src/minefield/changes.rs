//! The cells that a move changed.

use core::fmt;

use super::Minefield;
use super::entry::Entry;
use super::flip::Flip;
use crate::geometry::Pos;
use crate::plane::{Frame, bits};
use crate::view::Cell;

/// The cells that the last move, undo or redo changed.
///
/// They are held as bit masks and unpacked lazily, in time linear in the cells that are read. Each
/// comes once, in no stated order.
///
/// ```
/// use minegrid::{Cell, Minefield, Pos};
///
/// let mut game = Minefield::from_layout("..*.".parse()?);
/// game.reveal((0, 0))?;
/// let mut cells: Vec<_> = game.changes().cells().collect();
/// cells.sort_by_key(|&(pos, _)| pos);
/// assert_eq!(cells, [(Pos::new(0, 0), Cell::Open(0)), (Pos::new(0, 1), Cell::Open(1))]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Changes<'a> {
    game: &'a Minefield,
}

impl Minefield {
    /// The cells that the last move, undo or redo changed.
    ///
    /// It is empty after a move, undo or redo that did nothing, and in a game that is new,
    /// restarted or just loaded. A call that fails leaves it as it was.
    #[must_use]
    pub fn changes(&self) -> Changes<'_> {
        Changes { game: self }
    }

    /// All that the last move, undo or redo changed.
    pub(super) fn last_flips(&self) -> impl Iterator<Item = Flip> + Clone + '_ {
        self.history.last_entry().into_iter().flat_map(|entry| entry.flips(&self.state))
    }
}

impl<'a> Changes<'a> {
    /// How many cells changed. It takes constant time.
    #[must_use]
    pub fn cell_count(&self) -> u64 {
        self.game.history.last_entry().map_or(0, Entry::cell_count)
    }

    /// Whether nothing changed.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.cell_count() == 0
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

    /// The changed cells, as runs along a row. Two runs may lie end to end.
    pub fn runs(&self) -> impl Iterator<Item = Run> + Clone + use<'a> {
        let frame = self.game.shape.frame();
        self.game.last_flips().flat_map(move |flip| runs(flip, frame))
    }
}

/// The cells of a flip, as runs along a row.
pub(super) fn runs(flip: Flip, frame: Frame) -> impl Iterator<Item = Run> + Clone {
    let mut cells = flip.cells();
    core::iter::from_fn(move || {
        let (bit, len) = bits::runs(cells).next()?;
        // On a board that is stored on its side, a run of bits goes down a column.
        let len = if frame.turned { 1 } else { len as usize };
        cells &= !bits::low_bits(bit as usize + len);
        Some(Run { start: frame.pos(flip.spot(bit)), len })
    })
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
