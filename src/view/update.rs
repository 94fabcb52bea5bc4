//! What a server sends after a change.

use alloc::string::{String, ToString};
use core::iter;

use super::{Cell, Digest, View};
use crate::geometry::Pos;
use crate::memory::OutOfMemory;
use crate::rules::{FirstReveal, Mines, Status};

/// What one call did to a player's view: a move, an undo, a redo, a restart or nothing.
///
/// It comes from [`Minefield::update`](crate::Minefield::update), holds no hidden mine, and
/// takes about a byte for each cell that changed. It has a number and knows which position it
/// follows, so a client cannot get out of step without noticing.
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
pub struct Update {
    pub(super) number: Option<u64>,
    /// The digest of the shape, the lives and the total.
    pub(super) board: Digest,
    /// The digest of the cells that it follows. Only a restart of release 1.1 or 1.2 may lack one.
    pub(super) before: Option<Digest>,
    /// The digest of the cells that it leads to, and of its [facts](Self::facts).
    pub(super) after: Digest,
    /// Whether every cell that it does not list is covered.
    pub(super) restart: bool,
    pub(super) status: Status,
    pub(super) protection: FirstReveal,
    pub(super) safe_start: Option<Pos>,
    /// The board in reading order: the symbol of a cell that changed, `_` for one that did
    /// not, and `(12)` for twelve that did not. So it is never longer than the whole view.
    /// Once the game has had an edit, `=` and the total follow.
    pub(super) cells: String,
}

impl Update {
    /// How many changes the game has been through, counting this one: moves, undos, redos and
    /// restarts. An update that changes nothing repeats the number before it.
    ///
    /// A client may drop an update whose number is no higher than [that of its
    /// snapshot](View::update_number). One that release 1.1 stored has no number.
    #[must_use]
    pub const fn number(&self) -> Option<u64> {
        self.number
    }

    /// An update to `view`, with no cell yet. `after` is the digest of its cells.
    pub(crate) fn new(
        view: View<'_>,
        before: Option<Digest>,
        after: Digest,
        restart: bool,
    ) -> Self {
        let (status, protection, safe_start) =
            (view.status(), view.protection(), view.safe_start());
        let board = Digest::of_counts(view.shape(), view.mines()) + Digest::of_rules(view, true);
        let (number, cells) = (view.update_number, String::new());
        let mut update =
            Self { number, board, before, after, restart, status, protection, safe_start, cells };
        update.after = after + update.facts();
        update
    }

    /// Lists what `view` shows in some runs of cells, which are in reading order.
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

    /// Adds what the player now knows of the `mines`.
    pub(crate) fn with_total(mut self, mines: Mines) -> Self {
        self.cells.extend(["=", &mines.to_string()]);
        self
    }

    /// The list of cells, and the total if there is one.
    pub(super) fn parts(&self) -> (&str, Option<&str>) {
        self.cells
            .rsplit_once('=')
            .map_or((&self.cells, None), |(cells, total)| (cells, Some(total)))
    }

    /// The digest of the update's status, protection, safe start and number.
    pub(super) fn facts(&self) -> Digest {
        let Pos { row, col } = self.safe_start.unwrap_or(Pos::new(-1, -1));
        let number =
            self.number.map_or(Digest(0), |number| Digest::of_text(format_args!("#{number}")));
        Digest::of_text(format_args!("{} {} {row} {col}", self.status, self.protection)) + number
    }

    /// Each listed cell with its index in reading order. Where the text is damaged the item is
    /// `None`, and the caller must stop.
    pub(super) fn listed(&self) -> impl Iterator<Item = Option<(usize, Cell)>> {
        let (mut rest, mut index) = (self.parts().0, 0_usize);
        let mut step = move |rest: &mut &str| {
            while let Some(after) = rest.strip_prefix('_') {
                (*rest, index) = (after, index.checked_add(1)?);
            }
            if let Some(gap) = rest.strip_prefix('(') {
                let (digits, after) = gap.split_once(')')?;
                (*rest, index) = (after, index.checked_add(digits.parse().ok()?)?);
            }
            let cell = Cell::from_symbol(rest.chars().next()?)?;
            (*rest, index) = (&rest[1..], index.checked_add(1)?);
            Some((index - 1, cell))
        };
        iter::from_fn(move || (!rest.is_empty()).then(|| step(&mut rest)))
    }
}
