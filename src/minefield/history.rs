//! The moves that can be undone and redone.

use alloc::boxed::Box;
use alloc::collections::VecDeque;

use crate::flood::{Patch, RevealStrategy};
use crate::geometry::Pos;
use crate::memory::{self, OutOfMemory};

/// What the player did. With the position before it, this decides the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Reveal(RevealStrategy),
    Chord(RevealStrategy),
    ToggleFlag,
}

/// A move that changed something.
#[derive(Clone)]
pub(crate) struct Move {
    pub pos: Pos,
    pub action: Action,
    pub mines_hit: u8,
    /// `None` if only `pos` changed, so that most moves allocate nothing.
    pub patch: Option<Box<Patch>>,
}

impl Move {
    /// How many safe cells it opened.
    #[inline]
    pub fn opened(&self) -> u64 {
        if self.action == Action::ToggleFlag {
            return 0;
        }
        self.cell_count() - u64::from(self.mines_hit)
    }

    #[inline]
    pub fn cell_count(&self) -> u64 {
        self.patch.as_ref().map_or(1, |patch| patch.cell_count())
    }
}

/// One list of moves, with a mark between those done and those undone, so that
/// undo and redo only move the mark and cannot run out of memory.
#[derive(Clone)]
pub(crate) struct History {
    moves: VecDeque<Move>,
    done: usize,
    limit: usize,
    latest: Latest,
}

/// The move that last changed the board, forward or backward.
#[derive(Clone)]
enum Latest {
    Nothing,
    At(usize),
    /// It is past the limit, and kept only until the next move.
    Dropped(Move),
}

impl History {
    pub const fn new() -> Self {
        Self { moves: VecDeque::new(), done: 0, limit: usize::MAX, latest: Latest::Nothing }
    }

    pub const fn limit(&self) -> usize {
        self.limit
    }

    /// Drops the oldest moves that are done, and then the furthest undone.
    pub fn set_limit(&mut self, limit: usize) {
        self.limit = limit;
        while self.moves.len() > limit {
            let (index, dropped) = if self.done > 0 {
                (0, self.moves.pop_front())
            } else {
                (self.moves.len() - 1, self.moves.pop_back())
            };
            self.done = self.done.saturating_sub(1);
            match (&self.latest, dropped) {
                (&Latest::At(at), Some(dropped)) if at == index => {
                    self.latest = Latest::Dropped(dropped)
                }
                (&Latest::At(at), _) if at > index => self.latest = Latest::At(at - 1),
                _ => {}
            }
        }
    }

    /// Makes sure that the next [`record`](Self::record) needs no memory.
    #[inline]
    pub fn make_room(&mut self) -> Result<(), OutOfMemory> {
        if self.moves.len() < self.moves.capacity() {
            return Ok(());
        }
        memory::reserve_queue(&mut self.moves, self.limit.saturating_add(1).min(64))
    }

    #[inline]
    pub fn record(&mut self, made: Move) {
        if self.done < self.moves.len() {
            self.moves.truncate(self.done);
        }
        self.moves.push_back(made);
        self.latest = Latest::At(self.done);
        self.done += 1;
        if self.done > self.limit {
            self.set_limit(self.limit);
        }
    }

    /// Notes a move that changed nothing.
    #[inline]
    pub fn record_nothing(&mut self) {
        self.latest = Latest::Nothing;
    }

    /// Moves the mark back, and gives the move to take back.
    pub fn undo(&mut self) -> Option<&mut Move> {
        self.done = self.done.checked_sub(1)?;
        self.latest = Latest::At(self.done);
        self.moves.get_mut(self.done)
    }

    /// Moves the mark forward, and gives the move to make again.
    pub fn redo(&mut self) -> Option<&Move> {
        let again = self.moves.get(self.done)?;
        self.latest = Latest::At(self.done);
        self.done += 1;
        Some(again)
    }

    pub fn clear(&mut self) {
        *self = Self { limit: self.limit, ..Self::new() };
    }

    /// All moves, oldest first: those done, and then those undone.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = &Move> + ExactSizeIterator {
        self.moves.iter()
    }

    pub const fn done_count(&self) -> usize {
        self.done
    }

    pub fn undone_count(&self) -> usize {
        self.moves.len() - self.done
    }

    pub fn latest(&self) -> Option<&Move> {
        match &self.latest {
            Latest::Nothing => None,
            Latest::At(index) => self.moves.get(*index),
            Latest::Dropped(dropped) => Some(dropped),
        }
    }
}

/// On equal boards, equal actions have equal patches, so those are not compared.
impl PartialEq for History {
    fn eq(&self, other: &Self) -> bool {
        let key = |made: &Move| (made.pos, made.action);
        (self.done, self.limit) == (other.done, other.limit)
            && self.moves().map(key).eq(other.moves().map(key))
    }
}
