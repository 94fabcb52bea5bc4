//! Reveals, chords and flags, and the flood from tile to tile.

use alloc::vec::Vec;
use core::{array, mem};

use super::Endless;
use super::tile::RowFlip;
use super::world::{is_on_board, locate};
use crate::flood::flood_tile;
use crate::geometry::Pos;
use crate::geometry::stencil::{King, Stencil};
use crate::memory::{self, OutOfMemory};
use crate::minefield::{Outcome, RevealError};
use crate::plane::bits;
use crate::rules::Status;
use crate::view::Cell;

/// The neighbours of `pos` that are on the board.
fn around(pos: Pos) -> impl Iterator<Item = Pos> {
    let block = (0..9).map(move |i| pos.offset(i / 3 - 1, i % 3 - 1));
    block.filter(move |&near| near != pos && is_on_board(near))
}

impl Endless {
    /// Opens the cell at `pos` and floods from a blank, as
    /// [`Minefield::reveal`](crate::Minefield::reveal) does by default. Its time is linear in the
    /// cells that it opens.
    ///
    /// # Errors
    ///
    /// [`RevealError`] if `pos` is beyond the limit or flagged, or memory runs out.
    pub fn reveal(&mut self, pos: impl Into<Pos>) -> Result<Outcome, RevealError> {
        let pos = pos.into();
        if !is_on_board(pos) {
            return Err(RevealError::BeyondLimit { pos });
        }
        let (corner, row, col) = locate(pos);
        let (tile, cell) = (self.tiles.get_or_insert(corner)?, 1 << col);
        if tile.flags(row) & cell != 0 {
            return Err(RevealError::Flagged { pos });
        }
        match (tile.blanks(row) & cell != 0, cell & !tile.played[row]) {
            (false, revealed) => {
                self.make(|it| it.flip(RowFlip { corner, row, revealed, flags: 0 }))
            }
            (true, 0) => self.make(|board| board.open_around(pos)),
            (true, _) => self.make(|board| board.open(pos)),
        }
    }

    /// Reveals the covered neighbours of the open cell at `pos` if its flags are complete, as
    /// [`Minefield::chord`](crate::Minefield::chord) does. Otherwise it does nothing.
    ///
    /// # Errors
    ///
    /// [`RevealError`] if `pos` is beyond the limit, or memory runs out.
    pub fn chord(&mut self, pos: impl Into<Pos>) -> Result<Outcome, RevealError> {
        let pos = pos.into();
        let cell = self.cell(pos).ok_or(RevealError::BeyondLimit { pos })?;
        let neighbours = around(pos).filter_map(|near| self.cell(near));
        let acts = cell.allows_chord(|| neighbours.filter(Cell::counts_as_mine).count());
        self.make(|board| if acts { board.open_around(pos) } else { Ok(()) })
    }

    /// Puts a flag on the cell at `pos`, or takes it off. If the cell is already as asked, nothing
    /// changes.
    ///
    /// # Errors
    ///
    /// [`RevealError`] if `pos` is beyond the limit or open, or memory runs out.
    pub fn set_flag(&mut self, pos: impl Into<Pos>, flagged: bool) -> Result<Outcome, RevealError> {
        let pos = pos.into();
        let (corner, row, col) = locate(pos);
        match self.cell(pos).ok_or(RevealError::BeyondLimit { pos })? {
            cell if cell.is_revealed() => Err(RevealError::AlreadyOpen { pos }),
            cell if (cell == Cell::Flagged) == flagged => self.make(|_| Ok(())),
            _ => {
                self.make(|board| board.flip(RowFlip { corner, row, revealed: 0, flags: 1 << col }))
            }
        }
    }

    /// Flags the cell at `pos` if it has no flag, and unflags it otherwise.
    ///
    /// # Errors
    ///
    /// As [`set_flag`](Self::set_flag).
    pub fn toggle_flag(&mut self, pos: impl Into<Pos>) -> Result<Outcome, RevealError> {
        let pos = pos.into();
        self.set_flag(pos, self.cell(pos) != Some(Cell::Flagged))
    }

    /// Makes the flips of one move, or takes them all back if it fails.
    #[inline]
    fn make(
        &mut self,
        flip: impl FnOnce(&mut Self) -> Result<(), OutOfMemory>,
    ) -> Result<Outcome, RevealError> {
        let before = self.tiles.counts;
        self.pending.clear();
        if let Err(error) = flip(self) {
            self.pending.iter().try_for_each(|&flip| self.tiles.flip(flip))?;
            return Err(error.into());
        }
        mem::swap(&mut self.flips, &mut self.pending);
        let (opened, mines_hit) = (self.open_count() - before.open, self.mines_hit() - before.hit);
        let changed = !self.flips.is_empty();
        Ok(Outcome { opened, mines_hit, changed, status: Status::Playing, is_unjudged: false })
    }

    #[inline(always)]
    fn flip(&mut self, flip: RowFlip) -> Result<(), OutOfMemory> {
        if flip.revealed | flip.flags != 0 {
            memory::reserve(&mut self.pending, 1)?;
            self.tiles.flip(flip)?;
            self.pending.push(flip);
        }
        Ok(())
    }

    fn open_around(&mut self, pos: Pos) -> Result<(), OutOfMemory> {
        // Most open blanks have nothing covered around them, and inside a tile three rows of bits
        // show that.
        if let (corner, row @ 1..63, col @ 1..63) = locate(pos) {
            let rows = &self.tiles.get_or_insert(corner)?.played[row - 1..=row + 1];
            if rows.iter().all(|played| !played >> (col - 1) & 0b111 == 0) {
                return Ok(());
            }
        }
        around(pos).try_for_each(|near| self.open(near))
    }

    /// Reveals `first` if it is covered, and floods from it if it is a blank too. The flood takes
    /// one tile at a time, and queues the neighbours of the blanks on that tile's edge.
    fn open(&mut self, first: Pos) -> Result<(), OutOfMemory> {
        let (mut first, mut waiting) = (Some(first), Vec::new());
        while let Some((corner, row, col)) = first.take().or_else(|| waiting.pop()).map(locate) {
            let tile = self.tiles.get_or_insert(corner)?;
            let revealed = 1 << col & !tile.played[row];
            if revealed & tile.blanks(row) == 0 {
                self.flip(RowFlip { corner, row, revealed, flags: 0 })?;
                continue;
            }
            let (played, mut seeds) = (tile.played, [0; 64]);
            seeds[row] = revealed;
            let blanks = flood_tile(&array::from_fn(|row| tile.blanks(row) & !played[row]), &seeds);
            // The flooded blanks lie in consecutive rows, and one more row opens at each end.
            let top = (0..row).rfind(|&row| blanks[row] == 0).unwrap_or(0);
            let bottom = (row..64).find(|&row| blanks[row] == 0).unwrap_or(63);
            for row in top..bottom + 1 {
                let line = |by| *blanks.get(row.wrapping_add_signed(by)).unwrap_or(&0);
                let revealed = King::near(line, 0) & !played[row];
                self.flip(RowFlip { corner, row, revealed, flags: 0 })?;
                let rim = blanks[row] & if row == 0 || row == 63 { u64::MAX } else { 1 | 1 << 63 };
                let mut beyond = bits::ones(rim).flat_map(|col| around(corner + (row, col)));
                beyond.try_for_each(|pos| memory::push(&mut waiting, pos))?;
            }
        }
        Ok(())
    }
}
