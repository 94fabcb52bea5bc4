//! A *patch* is the record of one flood: the cells that it opened, as bit masks.
//!
//! While a move is the last one done, a tile that had no open cell before it holds exactly the
//! move's cells. So the patch keeps no masks for such a tile: touching new memory for them would
//! double the time of a large flood. It only reserves their room, and copies them there when it
//! is first taken back. Moves are taken back in reverse order, so by then it is the last again.

use alloc::vec::Vec;
use core::iter;
use core::ops::Range;

use super::tile::Tile;
use crate::memory::{self, OutOfMemory};
use crate::plane::{Plane, Spot};

/// The cells that one flood opened, as masks over the words that hold them.
pub(crate) struct Patch {
    /// Most patches have one piece, so the first takes no allocation. It has no lines until then.
    first: Piece,
    more: Vec<Piece>,
    /// The masks of the first pieces, one after the other. The plane has those of the rest.
    words: Vec<u64>,
    pub cell_count: u64,
    /// What other threads opened. Joining the parts would copy them.
    other_parts: Vec<Patch>,
}

impl Clone for Patch {
    fn clone(&self) -> Self {
        self.try_clone().unwrap_or_else(|error| error.abort())
    }
}

/// Some adjacent lines of one tile.
///
/// The size limit keeps strips and lines below 2³², and the narrow fields keep
/// a board of one line, which has a piece for each word, small.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    strip: u32,
    first_line: u32,
    len: u8,
}

impl Piece {
    #[inline]
    pub fn new(tile: Tile, lines: Range<usize>) -> Self {
        let first_line = (tile.first_line() + lines.start) as u32;
        Self { strip: tile.strip, first_line, len: lines.len() as u8 }
    }

    fn lines(self) -> Range<usize> {
        self.first_line as usize..self.first_line as usize + usize::from(self.len)
    }

    fn words(self, open: &Plane) -> &[u64] {
        &open.strip(self.strip as usize)[self.lines()]
    }
}

impl Patch {
    pub const EMPTY: Self = Self {
        first: Piece { strip: 0, first_line: 0, len: 0 },
        more: Vec::new(),
        words: Vec::new(),
        cell_count: 0,
        other_parts: Vec::new(),
    };

    /// A patch of so many `cells`, with room for the pieces that are yet to be added.
    #[inline]
    pub(super) fn with_room(pieces: usize, lines: usize, cells: u64) -> Result<Self, OutOfMemory> {
        let more = memory::with_capacity(pieces.saturating_sub(1) as u64)?;
        let words = memory::with_capacity(lines as u64)?;
        Ok(Self { more, words, cell_count: cells, ..Self::EMPTY })
    }

    /// Adds a piece with its masks. Pieces whose masks stay in the plane get none, and go last.
    #[inline]
    pub(super) fn add(&mut self, piece: Piece, masks: impl IntoIterator<Item = u64>) {
        if self.first.len == 0 {
            self.first = piece
        } else {
            self.more.push(piece)
        }
        self.words.extend(masks);
    }

    #[cfg(feature = "rayon")]
    pub(super) fn of_parts(other_parts: Vec<Self>) -> Self {
        let cell_count = other_parts.iter().map(|part| part.cell_count).sum();
        Self { other_parts, cell_count, ..Self::EMPTY }
    }

    /// A copy gets the reserved room too, so that taking it back allocates nothing either.
    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let mut copy =
            Self::with_room(self.more.len() + 1, self.words.capacity(), self.cell_count)?;
        copy.first = self.first;
        copy.more.extend_from_slice(&self.more);
        copy.words.extend_from_slice(&self.words);
        for part in &self.other_parts {
            memory::push(&mut copy.other_parts, part.try_clone()?)?;
        }
        Ok(copy)
    }

    /// Covers its cells, and keeps their masks. It must be the last that was applied to `open`.
    pub fn undo(&mut self, open: &mut Plane) {
        self.copy_masks(open);
        self.flip(open);
    }

    /// Each mask, with the spot of its bit 0. The patch must be the last that was
    /// applied to `open` or taken back from it.
    pub fn masks<'a>(&'a self, open: &'a Plane) -> impl Iterator<Item = (Spot, u64)> + Clone + 'a {
        self.pieces().flat_map(|(piece, masks)| {
            let masks = masks.unwrap_or_else(|| piece.words(open));
            let spot = move |line| Spot { strip: piece.strip as usize, line, bit: 0 };
            piece.lines().map(spot).zip(masks.iter().copied())
        })
    }

    /// Copies the masks that were left in the plane. It allocates nothing.
    fn copy_masks(&mut self, open: &Plane) {
        let mut start = 0;
        for piece in iter::once(&self.first).chain(&self.more) {
            if start == self.words.len() {
                self.words.extend_from_slice(piece.words(open));
            }
            start += usize::from(piece.len);
        }
        self.other_parts.iter_mut().for_each(|part| part.copy_masks(open));
    }

    /// Opens its cells again after an [`undo`](Self::undo), or covers them in a copy of the plane.
    pub fn flip(&self, open: &mut Plane) {
        self.pieces().for_each(|(piece, masks)| {
            let words = &mut open.strip_mut(piece.strip as usize)[piece.lines()];
            match masks {
                Some(masks) => words.iter_mut().zip(masks).for_each(|(word, mask)| *word ^= mask),
                None => words.fill(0),
            }
        });
    }

    /// Each piece, with its masks unless the plane has them.
    fn pieces(&self) -> impl Iterator<Item = (Piece, Option<&[u64]>)> + Clone {
        iter::once(self).chain(&self.other_parts).flat_map(|part| {
            iter::once(&part.first).chain(&part.more).scan(part.words.as_slice(), |rest, &piece| {
                Some((piece, rest.split_off(..usize::from(piece.len))))
            })
        })
    }
}
