//! The moves that can be undone and redone, and what the last call did.

use alloc::vec::Vec;
use core::ops::Range;

use super::entry::Entry;
use crate::memory::{self, OutOfMemory};

/// What the last successful call did.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LastCall {
    Nothing,
    /// It made or redid the move before the cursor.
    Forward,
    /// It undid the move at the cursor.
    Backward,
    Restart,
}

/// One list of moves, with a cursor between those done and those undone. Undo and redo only move
/// the cursor, so they cannot run out of memory.
#[derive(Clone)]
pub(crate) struct History {
    entries: Vec<Entry>,
    /// The entries within the limit. The others wait to be dropped in a batch, and their effects
    /// are already freed, unless the last call made or undid them.
    kept: Range<usize>,
    /// The first entry that is undone.
    cursor: usize,
    limit: usize,
    pub(super) last: LastCall,
    /// Whether a call has failed since the one that `last` describes.
    pub(super) is_refused: bool,
}

impl History {
    pub const fn new() -> Self {
        let (kept, last) = (0..0, LastCall::Nothing);
        Self { entries: Vec::new(), kept, cursor: 0, limit: usize::MAX, last, is_refused: false }
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let mut entries = memory::with_capacity(self.entries.len() as u64)?;
        for entry in &self.entries {
            entries.push(entry.try_clone()?);
        }
        Ok(Self { entries, kept: self.kept.clone(), ..*self })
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
        // `changes` and `update` read the move of the last call, so its effect is not freed yet. An
        // effect that an earlier call left for that reason lies just before the kept entries, and
        // is freed here.
        let dropped =
            (self.kept.start.saturating_sub(1)..kept.start).chain(kept.end..self.kept.end);
        let spared = self.last_index();
        dropped
            .filter(|&index| Some(index) != spared)
            .for_each(|index| self.entries[index].forget());
        self.kept = kept;

        // Dropped entries are removed once they are half the list, so a move takes constant time on
        // average. The latest of them stays, since the last call may have made it.
        let unused = self.kept.start.saturating_sub(1);
        if unused > self.entries.len() / 2 {
            self.entries.drain(..unused);
            self.kept = self.kept.start - unused..self.kept.end - unused;
            self.cursor -= unused;
        }
    }

    /// A call counts as refused until it is recorded.
    pub const fn begin_call(&mut self) {
        self.is_refused = true;
    }

    #[inline]
    const fn end_call(&mut self, last: LastCall) {
        (self.last, self.is_refused) = (last, false);
    }

    /// Whether the next [`record`](Self::record) needs no memory.
    #[inline]
    pub const fn has_room(&self) -> bool {
        self.entries.len() < self.entries.capacity()
    }

    #[inline]
    pub fn make_room(&mut self) -> Result<(), OutOfMemory> {
        if self.has_room() {
            Ok(())
        } else {
            memory::reserve(&mut self.entries, self.limit.clamp(1, 64))
        }
    }

    /// Adds a move in place of those that were undone.
    #[inline(always)]
    pub fn record(&mut self, entry: Entry) {
        if self.cursor < self.entries.len() {
            self.entries.truncate(self.cursor);
        }
        self.entries.push(entry);
        self.cursor += 1;
        self.kept.end = self.cursor;
        self.end_call(LastCall::Forward);
        if self.done_count() > self.limit {
            // Setting the limit again drops the oldest move.
            self.set_limit(self.limit);
        }
    }

    /// Notes that the last move of a game that is being loaded placed the mines.
    pub fn note_placing(&mut self) {
        self.entries.last_mut().into_iter().for_each(|entry| entry.places_mines = true);
    }

    /// Notes a call that changed nothing.
    #[inline]
    pub const fn record_nothing(&mut self) {
        self.end_call(LastCall::Nothing);
    }

    /// Moves the cursor back, and gives the move to take back.
    pub fn undo(&mut self) -> Option<&mut Entry> {
        self.record_nothing();
        self.cursor = (self.kept.start..self.cursor).next_back()?;
        self.end_call(LastCall::Backward);
        self.entries.get_mut(self.cursor)
    }

    /// Moves the cursor forward, and gives the move to make again.
    pub fn redo(&mut self) -> Option<&Entry> {
        self.record_nothing();
        self.cursor = (self.cursor..self.kept.end).next()? + 1;
        self.end_call(LastCall::Forward);
        self.last_entry()
    }

    pub fn restart(&mut self) {
        *self = Self { limit: self.limit, last: LastCall::Restart, ..Self::new() };
    }

    /// All moves, oldest first: those done, and then those undone.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> + ExactSizeIterator + Clone {
        self.entries[self.kept.clone()].iter()
    }

    pub const fn done_count(&self) -> usize {
        self.cursor - self.kept.start
    }

    pub const fn undone_count(&self) -> usize {
        self.kept.end - self.cursor
    }

    /// The move that the last call made, undid or redid.
    pub fn last_entry(&self) -> Option<&Entry> {
        self.entries.get(self.last_index()?)
    }

    const fn last_index(&self) -> Option<usize> {
        match self.last {
            LastCall::Forward => Some(self.cursor - 1),
            LastCall::Backward => Some(self.cursor),
            LastCall::Nothing | LastCall::Restart => None,
        }
    }
}

impl PartialEq for History {
    fn eq(&self, other: &Self) -> bool {
        (self.done_count(), self.limit) == (other.done_count(), other.limit)
            && self.entries().eq(other.entries())
    }
}
