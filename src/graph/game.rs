//! What a game on a graph holds, and what it shows.

use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use super::links::Graph;
use super::options::Options;
use crate::memory::{self, OutOfMemory};
use crate::rules::{Mines, Status};
use crate::solver::Constraints;
use crate::view::{Cell, Fact};

/// The classic game on a [`Graph`]: one life, full floods, flags, chords and undo.
///
/// It takes up to seven bytes a cell beside its graph, and a few for each move. A move costs the
/// links of the cells that it opens.
#[derive(Clone)]
pub struct Game {
    pub(super) graph: Graph,
    pub(super) options: Options,
    /// `None` until the mines are placed.
    pub(super) mine_count: Option<u64>,
    /// The cell from which logic clears a no-guess board, once that is made.
    pub(super) start: Option<usize>,
    pub(super) is_mine: Vec<bool>,
    pub(super) numbers: Vec<u8>,
    pub(super) states: Vec<State>,
    pub(super) counts: Counts,
    pub(super) history: Vec<Entry>,
    /// The cells that the moves of the history changed, and then those of a move that was undone.
    pub(super) log: Vec<u32>,
    /// The part of the log that the last call changed.
    pub(super) changes: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Covered,
    Flagged,
    Revealed,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub open: u64,
    pub hit: u64,
    pub flags: u64,
}

/// A saved game stores these numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Act {
    Reveal = 0,
    Chord = 1,
    ToggleFlag = 2,
}

/// A move that changed something.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Entry {
    pub act: Act,
    pub cell: u32,
    /// Where its cells end in the log.
    pub end: usize,
}

impl Game {
    pub(super) fn new(
        graph: Graph,
        options: Options,
        mines: Option<&[bool]>,
    ) -> Result<Self, OutOfMemory> {
        let cells = graph.cell_count() as u64;
        let mut game = Self {
            graph,
            options,
            mine_count: None,
            start: None,
            is_mine: memory::filled(cells, false)?,
            numbers: memory::filled(cells, 0)?,
            states: memory::filled(cells, State::Covered)?,
            counts: Counts::default(),
            history: Vec::new(),
            log: Vec::new(),
            changes: 0..0,
        };
        mines.into_iter().for_each(|mines| game.lay(mines));
        Ok(game)
    }

    pub(super) fn lay(&mut self, mines: &[bool]) {
        self.is_mine.copy_from_slice(mines);
        let mut count = 0;
        for mine in (0..mines.len()).filter(|&cell| mines[cell]) {
            self.graph.lists.of(mine).for_each(|cell| self.numbers[cell] += 1);
            count += 1;
        }
        self.mine_count = Some(count);
    }

    /// A copy, for a caller that must outlive a lack of memory.
    ///
    /// # Errors
    ///
    /// [`OutOfMemory`] if the cells and the moves do not fit twice.
    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self {
            graph: self.graph.clone(),
            is_mine: memory::copied(&self.is_mine)?,
            numbers: memory::copied(&self.numbers)?,
            states: memory::copied(&self.states)?,
            history: memory::copied(&self.history)?,
            log: memory::copied(&self.log)?,
            changes: self.changes.clone(),
            ..*self
        })
    }

    /// The board.
    #[must_use]
    pub const fn graph(&self) -> &Graph {
        &self.graph
    }

    /// What the player sees in `cell`, or `None` if it is out of range.
    #[must_use]
    pub fn cell(&self, cell: usize) -> Option<Cell> {
        (cell < self.states.len()).then(|| self.shown(cell))
    }

    pub(super) fn shown(&self, cell: usize) -> Cell {
        let holds = |fact| match fact {
            Fact::Revealed => self.states[cell] == State::Revealed,
            Fact::Mine => self.is_mine[cell],
            Fact::Flag => self.states[cell] == State::Flagged,
            Fact::Question => false,
        };
        Cell::shown(holds, || self.numbers[cell])
    }

    /// Whether `cell` holds a mine, which the player must not see before the end. It is `None` if the
    /// cell is out of range, or the mines are not yet placed.
    #[must_use]
    pub fn is_mine(&self, cell: usize) -> Option<bool> {
        self.mine_count.and(self.is_mine.get(cell).copied())
    }

    /// Whether the game goes on, and how it ended.
    #[must_use]
    pub fn status(&self) -> Status {
        let Counts { open, hit, .. } = self.counts;
        Status::of(1, hit, open, self.mine_count == Some(self.states.len() as u64 - open))
    }

    /// How many safe cells are open.
    #[must_use]
    pub const fn open_count(&self) -> u64 {
        self.counts.open
    }

    /// The total less the flags and the mines hit, or `None` if the player knows only a probability.
    #[must_use]
    pub const fn mines_left(&self) -> Option<i64> {
        let Mines::Count(total) = self.options.mines else { return None };
        Some(total as i64 - (self.counts.flags + self.counts.hit) as i64)
    }

    /// The seed of random mines. It gives them away, so keep it from the player.
    #[must_use]
    pub const fn seed(&self) -> Option<u64> {
        self.options.seed
    }

    /// Each cell that the last move or undo changed, with what it shows now. It is empty after a
    /// restart, and a call that fails leaves it as it was.
    #[must_use]
    pub fn changes(&self) -> impl ExactSizeIterator<Item = (usize, Cell)> + Clone + '_ {
        let cells = self.log[self.changes.clone()].iter();
        cells.map(|&cell| (cell as usize, self.shown(cell as usize)))
    }

    /// What the player knows, for [`Solver::odds`](crate::solver::Solver::odds). It holds no hidden
    /// mine, and no flag. The start of a no-guess board is safe, also once a restart has covered it.
    /// Until a protected first reveal has placed the mines, that reveal is safe whatever the odds.
    ///
    /// # Errors
    ///
    /// [`OutOfMemory`] if it does not fit.
    pub fn constraints(&self) -> Result<Constraints, OutOfMemory> {
        let (cells, open) = (self.states.len(), self.counts.open);
        let is_won = self.status() == Status::Won;
        let mines = if is_won { Mines::Count(cells as u64 - open) } else { self.options.mines };
        let (mut known, mut set) = (Constraints::unchecked(cells, mines), Vec::new());
        known.fewest_safe = open + u64::from(open > 0 && !is_won);
        if let Some(start) = self.start.filter(|&cell| self.states[cell] != State::Revealed) {
            known.push(&[start as u32], 0)?;
        }
        for cell in (0..cells).filter(|&cell| self.states[cell] == State::Revealed) {
            known.push(&[cell as u32], self.is_mine[cell].into())?;
            let is_open = |cell: u32| matches!(self.shown(cell as usize), Cell::Open(_));
            set.clear();
            set.extend(self.graph.lists.get(cell).iter().filter(|&&other| !is_open(other)));
            if !self.is_mine[cell] && !set.is_empty() {
                known.push(&set, self.numbers[cell])?;
            }
        }
        Ok(known)
    }
}

/// Games are equal if they have the same graph, options, mines and moves.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (&self.graph, self.options, self.mine_count, &self.is_mine, &self.history)
            == (&other.graph, other.options, other.mine_count, &other.is_mine, &other.history)
            && self.start == other.start
    }
}

/// Shows neither the seed nor a mine.
impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("graph", &self.graph)
            .field("status", &self.status())
            .field("open_count", &self.open_count())
            .finish_non_exhaustive()
    }
}
