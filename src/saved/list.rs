//! The list that ends a saved game: the cells kept clear, the start, and the moves.
//!
//! Each entry names a cell by its step from the cell before, so most take a byte or two.

use alloc::vec::Vec;

use super::bitmap::{self, little_endian};
use super::codes::{self, MINES_MOVE};
use super::error::{LoadError, invalid};
use super::header::Header;
use super::numbers::{after_step, read_number, step};
use crate::geometry::Pos;
use crate::memory;
use crate::minefield::{Flip, Minefield};
use crate::plane::{Frame, Spot};

/// Gives `put` each number of the list.
pub(super) fn write(game: &Minefield, mut put: impl FnMut(u64)) {
    let (frame, mut last) = (game.shape().frame(), 0);
    let step_to = |pos: Pos, last: &mut u64| {
        let index = pos.row as u64 * game.size().cols as u64 + pos.col as u64;
        step(core::mem::replace(last, index), index)
    };
    let (clear, start) = (game.mines.origin.clear_cells(), game.start().or(game.no_guess_start()));
    for pos in clear.iter().copied().chain(start) {
        put(step_to(pos, &mut last));
    }
    for entry in game.history.entries() {
        let (moved, mut last_moved) = (entry.moved_mines(), last);
        if let count @ 1.. = moved.clone().count() as u64 {
            put(count << 4 | u64::from(MINES_MOVE));
        }
        moved.for_each(|spot| put(step_to(frame.pos(spot), &mut last_moved)));
        put(step_to(entry.pos, &mut last) << 4 | u64::from(codes::of_move(entry)));
    }
}

/// A move as a file holds it.
pub(super) struct StoredMove {
    pub code: u8,
    pub pos: Pos,
    /// The mines that move first, with one flip for each word and in order.
    pub moved: Vec<Flip>,
}

/// Reads the list of any version. Before version 3, an entry has a fixed length and holds the
/// index itself, and the mines that a move moves are a whole bitmap.
pub(super) struct ListReader<'a> {
    header: &'a Header,
    frame: Frame,
    redraws: &'a [u8],
    entries: &'a [u8],
    /// The index of the cell that was read last.
    last: u64,
}

impl<'a> ListReader<'a> {
    /// `rest` is all that lies between the bitmaps of the board and the checksum.
    pub fn new(header: &'a Header, frame: Frame, rest: &'a [u8]) -> Self {
        let (redraws, entries) = rest.split_at(rest.len() - header.list_len as usize);
        Self { header, frame, redraws, entries, last: 0 }
    }

    pub const fn is_finished(&self) -> bool {
        self.redraws.is_empty() && self.entries.is_empty()
    }

    /// The next entry, as a cell. It may be off the board.
    pub fn cell(&mut self) -> Result<Pos, LoadError> {
        let entry = self.entry()?;
        Ok(self.go(entry))
    }

    pub fn next_move(&mut self) -> Result<StoredMove, LoadError> {
        let (bits, mut entry, mut moved) = (self.header.code_bits(), self.entry()?, Vec::new());
        let code = |entry: u64| entry as u8 % (1 << bits);
        if code(entry) == MINES_MOVE {
            moved = self.moved_mines(entry >> bits)?;
            entry = self.entry()?;
        }
        Ok(StoredMove { code: code(entry), pos: self.go(entry >> bits), moved })
    }

    fn moved_mines(&mut self, count: u64) -> Result<Vec<Flip>, LoadError> {
        if let Some(bytes) = self.redraws.split_off(..self.header.bitmap_len() as usize) {
            let cells = bitmap::read(self.frame, bytes)?;
            let flip = |at: Spot| Flip { mines: cells.word(at.strip, at.line), ..Flip::at(at) };
            let flips = self.frame.every_word().map(flip);
            return Ok(memory::collect(flips.filter(|flip| flip.mines != 0))?);
        }
        let (last, mut moved) = (self.last, Vec::new());
        for _ in 0..count {
            let spot =
                self.frame.spot(self.cell()?).map_err(|_| invalid("a mine moves off the board"))?;
            memory::push(&mut moved, Flip::of_mine(spot))?;
        }
        self.last = last;
        Flip::merge(&mut moved, |a, b| a | b);
        Ok(moved)
    }

    fn entry(&mut self) -> Result<u64, LoadError> {
        let ended = || invalid("its list of moves ends too soon");
        match self.header.entry_len() {
            Some(len) => self.entries.split_off(..len).map(little_endian).ok_or_else(ended),
            None => read_number(&mut || self.entries.split_off_first().copied().ok_or_else(ended)),
        }
    }

    /// Decodes the cell that `entry` names, and remembers it. The move's code must be shifted out.
    fn go(&mut self, entry: u64) -> Pos {
        self.last = if self.header.version < 3 { entry } else { after_step(self.last, entry) };
        let cols = self.header.size.cols as u64;
        Pos::from((self.last / cols, self.last % cols))
    }
}
