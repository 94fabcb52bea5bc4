//! The moves that can be undone and redone.

use alloc::vec::Vec;
use core::ops::Range;

use super::entry::Entry;
use crate::memory::{self, OutOfMemory};

/// One list of moves, with a mark between those done and those undone, so that
/// undo and redo only move the mark and cannot run out of memory.
#[derive(Clone)]
pub(crate) struct History {
    moves: Vec<Entry>,
    /// The moves that count. Those outside are past the limit: they have lost
    /// their effects, unless they are the latest, and go in batches.
    kept: Range<usize>,
    /// The first move that is undone.
    mark: usize,
    limit: usize,
    /// The move that last changed the board, forward or backward.
    latest: Option<usize>,
}

impl History {
    pub const fn new() -> Self {
        Self { moves: Vec::new(), kept: 0..0, mark: 0, limit: usize::MAX, latest: None }
    }

    pub const fn limit(&self) -> usize {
        self.limit
    }

    /// Drops the oldest moves that are done, and then the furthest undone.
    pub fn set_limit(&mut self, limit: usize) {
        self.limit = limit;
        let excess = self.kept.len().saturating_sub(limit);
        let oldest = excess.min(self.done_count());
        let kept = self.kept.start + oldest..self.kept.end - (excess - oldest);
        // The move before the kept ones may have been spared as the latest.
        let dropped =
            (self.kept.start.saturating_sub(1)..kept.start).chain(kept.end..self.kept.end);
        for index in dropped.filter(|&index| Some(index) != self.latest) {
            self.moves[index].effect = None;
        }
        self.kept = kept;

        let unused = self.kept.start.saturating_sub(1);
        if unused > self.moves.len() / 2 {
            self.moves.drain(..unused);
            self.kept = self.kept.start - unused..self.kept.end - unused;
            self.mark -= unused;
            self.latest = self.latest.map(|index| index - unused);
        }
    }

    /// Makes sure that the next [`record`](Self::record) needs no memory.
    #[inline]
    pub fn make_room(&mut self) -> Result<(), OutOfMemory> {
        if self.moves.len() < self.moves.capacity() {
            return Ok(());
        }
        memory::reserve(&mut self.moves, self.limit.clamp(1, 64))
    }

    #[inline(always)]
    pub fn record(&mut self, made: Entry) {
        if self.mark < self.moves.len() {
            self.moves.truncate(self.mark);
        }
        self.moves.push(made);
        self.latest = Some(self.mark);
        self.mark += 1;
        self.kept.end = self.mark;
        if self.done_count() > self.limit {
            self.set_limit(self.limit);
        }
    }

    /// Notes a move that changed nothing.
    #[inline]
    pub fn record_nothing(&mut self) {
        self.latest = None;
    }

    /// Moves the mark back, and gives the move to take back.
    pub fn undo(&mut self) -> Option<&mut Entry> {
        self.latest = (self.kept.start..self.mark).next_back();
        self.mark = self.latest?;
        self.moves.get_mut(self.mark)
    }

    /// Moves the mark forward, and gives the move to make again.
    pub fn redo(&mut self) -> Option<&Entry> {
        self.latest = (self.mark..self.kept.end).next();
        self.mark = self.latest? + 1;
        self.latest()
    }

    pub fn clear(&mut self) {
        *self = Self { limit: self.limit, ..Self::new() };
    }

    /// All moves, oldest first: those done, and then those undone.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = &Entry> + ExactSizeIterator + Clone {
        self.moves[self.kept.clone()].iter()
    }

    pub const fn done_count(&self) -> usize {
        self.mark - self.kept.start
    }

    pub const fn undone_count(&self) -> usize {
        self.kept.end - self.mark
    }

    pub fn latest(&self) -> Option<&Entry> {
        self.moves.get(self.latest?)
    }
}

/// On equal boards, equal deeds have equal effects, so those are not compared.
impl PartialEq for History {
    fn eq(&self, other: &Self) -> bool {
        fn key(made: &Entry) -> impl PartialEq {
            (made.pos, made.deed, made.moved())
        }
        (self.done_count(), self.limit) == (other.done_count(), other.limit)
            && self.moves().map(key).eq(other.moves().map(key))
    }
}
