//! What a server sends after a change, and how a client takes it in.

use alloc::string::{String, ToString};
use core::iter;

use super::tally::Tally;
use super::{Cell, Digest, Snapshot, UpdateError, View};
use crate::geometry::{Pos, Size};
use crate::memory::OutOfMemory;
use crate::rules::{FirstReveal, Status};

/// What one call did to a player's view: a move, an undo, a redo, a restart or nothing.
///
/// It comes from [`Minefield::update`](crate::Minefield::update), holds no hidden mine, and
/// takes about a byte for each cell that changed. It knows which position it follows, so a
/// client cannot get out of step without noticing.
///
/// ```
/// let mut game = minegrid::Preset::Beginner.builder().seed(1).build()?;
/// let mut seen = game.view().to_snapshot()?;
///
/// game.reveal((4, 4))?;
/// let update = game.update()?;
/// seen.apply(&update)?;
/// assert_eq!(seen.view(), game.view());
/// assert!(seen.apply(&update).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Update {
    board: Digest,
    /// Of the cells. `None` only for a restart, which then follows any position.
    before: Option<Digest>,
    /// Of the cells, and of the three facts below.
    after: Digest,
    /// Whether every cell is covered first.
    restart: bool,
    status: Status,
    protection: FirstReveal,
    safe_start: Option<Pos>,
    /// The board in reading order: the symbol of a cell that changed, `_` for one that did
    /// not, and `(12)` for twelve that did not. So it is never longer than the whole view.
    cells: String,
}

impl Update {
    /// An update to `view`, with no cell yet. `after` is the digest of its cells.
    pub(crate) fn new(
        view: View<'_>,
        before: Option<Digest>,
        after: Digest,
        restart: bool,
    ) -> Self {
        let (status, protection, safe_start) =
            (view.status(), view.protection(), view.safe_start());
        let (board, cells) = (Digest::of_board(view), String::new());
        let mut update =
            Self { board, before, after, restart, status, protection, safe_start, cells };
        update.after = after + update.facts();
        update
    }

    /// Lists what `view` shows in some stretches of its rows, which are in reading order.
    pub(crate) fn with_cells(
        mut self,
        view: View<'_>,
        runs: impl Iterator<Item = (Pos, usize)>,
    ) -> Result<Self, OutOfMemory> {
        let (mut next, mut cells) = (0, [None; 64]);
        for (start, len) in runs {
            let index = start.row as u64 * view.size().cols as u64 + start.col as u64;
            let wanted = OutOfMemory::for_items::<u8>((self.cells.len() + len) as u64);
            self.cells.try_reserve(len + 16).map_err(|_| wanted)?;
            match index - next {
                gap @ ..=3 => self.cells.extend(iter::repeat_n('_', gap as usize)),
                gap => self.cells.extend(["(", &gap.to_string(), ")"]),
            }
            for done in (0..len).step_by(cells.len()) {
                let cells = &mut cells[..(len - done).min(64)];
                view.read_row(start + (0, done), cells);
                self.cells.extend(cells.iter().flatten().map(|cell| cell.symbol()));
            }
            next = index + len as u64;
        }
        Ok(self)
    }

    fn facts(&self) -> Digest {
        let Pos { row, col } = self.safe_start.unwrap_or(Pos::new(-1, -1));
        Digest::of_text(format_args!("{} {} {row} {col}", self.status, self.protection))
    }

    /// Gives `visit` each changed cell, in reading order. `None` if it or the text fails.
    fn read(&self, size: Size, mut visit: impl FnMut(Pos, Cell) -> Option<()>) -> Option<()> {
        let (mut rest, mut index, cols) = (self.cells.chars(), 0_u64, size.cols as u64);
        while let Some(symbol) = rest.next() {
            let mut passed = 1;
            if symbol == '(' {
                let (digits, after) = rest.as_str().split_once(')')?;
                (passed, rest) = (digits.parse().ok()?, after.chars());
            } else if symbol != '_' {
                visit((index / cols, index % cols).into(), Cell::from_symbol(symbol)?)?;
            }
            index = index.checked_add(passed)?;
        }
        Some(())
    }
}

impl Snapshot {
    /// Brings the position level with the game that made `update`. It costs what changed;
    /// a restart takes linear time.
    ///
    /// # Errors
    ///
    /// [`UpdateError`] if the update is for another board, out of order or damaged.
    pub fn apply(&mut self, update: &Update) -> Result<(), UpdateError> {
        if update.board != Digest::of_board(self.view()) {
            return Err(UpdateError::OtherBoard);
        }
        if update.before.is_some_and(|before| before != self.tally.digest) {
            return Err(UpdateError::OutOfOrder);
        }
        self.tally = self.tally_after(update).ok_or(UpdateError::Damaged)?;
        if update.restart {
            self.cells.iter_mut().flatten().for_each(|cell| *cell = Cell::Covered);
            self.revealed.clear();
            self.lineage.renew();
        }
        update.read(self.shape.size(), |pos, cell| {
            self.show(pos, cell);
            Some(())
        });
        (self.status, self.protection, self.safe_start) =
            (update.status, update.protection, update.safe_start);
        Ok(())
    }

    /// The counters once `update` is applied, if it makes a position and the right one.
    fn tally_after(&self, update: &Update) -> Option<Tally> {
        let covered = Tally::new(self.tally.cells, self.tally.mines, self.tally.lives);
        let mut tally = if update.restart { covered } else { update.before.map(|_| self.tally)? };
        let old =
            |pos| self.cell(pos).ok().map(|cell| if update.restart { Cell::Covered } else { cell });
        let mut at_start = update.safe_start.map_or(Some(Cell::Covered), old)?;
        update.read(self.shape.size(), |pos, cell| {
            if update.safe_start == Some(pos) {
                at_start = cell;
            }
            old(pos).map(|old| tally.replace(pos, old, cell))
        })?;
        tally.allow_status(update.status).and(tally.allow_protection(update.protection)).ok()?;
        (tally.digest + update.facts() == update.after && !at_start.is_revealed()).then_some(tally)
    }
}
