//! The record of a move, and all that knows where its masks are kept.
//!
//! A tile that had no open cell is *fresh*. While the move that flooded it is the
//! last one done, the plane of open cells holds exactly its masks, so the patch
//! keeps none: touching new memory for them would double the time of a large flood.
//! It only reserves their room, and copies them there when it is first taken back.
//! Moves are taken back in reverse order, so by then it is the last one again.

use alloc::vec::Vec;
use core::ops::Range;

use super::tile::Tile;
use crate::memory::{self, OutOfMemory};
use crate::plane::{Plane, Spot};

/// The cells that one move opened, as masks over the words that hold them.
///
/// It is the change record and the undo record at once.
#[derive(Clone, Default)]
pub(crate) struct Patch {
    /// Pieces of tiles that had open cells before the move.
    mixed: Masks,
    fresh: Masks,
    cell_count: u64,
    /// What other threads opened. Joining the parts would copy them.
    other_parts: Vec<Patch>,
}

#[derive(Default)]
struct Masks {
    pieces: Vec<Piece>,
    /// The masks of all pieces, one after the other; or none, if the plane has them.
    words: Vec<u64>,
}

/// A copy gets the reserved room too, so that taking it back allocates nothing either.
impl Clone for Masks {
    fn clone(&self) -> Self {
        let mut words = Vec::with_capacity(self.words.capacity());
        words.extend_from_slice(&self.words);
        Self { pieces: self.pieces.clone(), words }
    }
}

/// Up to 64 adjacent words of one strip.
///
/// The size limit keeps strips and lines below 2³², and the narrow fields keep
/// a board of one line, which has a piece for each word, small.
#[derive(Clone, Copy)]
struct Piece {
    strip: u32,
    first_line: u32,
    len: u8,
}

impl Piece {
    fn lines(self) -> Range<usize> {
        self.first_line as usize..self.first_line as usize + usize::from(self.len)
    }

    fn words(self, open: &Plane) -> &[u64] {
        &open.strip(self.strip as usize)[self.lines()]
    }
}

impl Masks {
    /// Each piece, with its masks if they have been copied.
    fn iter(&self) -> impl Iterator<Item = (Piece, Option<&[u64]>)> + Clone {
        self.pieces.iter().scan(self.words.as_slice(), |rest, &piece| {
            Some((piece, rest.split_off(..usize::from(piece.len))))
        })
    }
}

/// Writing a patch.
impl Patch {
    /// An empty patch with room for so many tiles, so that nothing can fail later.
    pub(super) fn with_room(
        mixed_tiles: usize,
        fresh_tiles: usize,
        fresh_lines: usize,
    ) -> Result<Self, OutOfMemory> {
        let mut patch = Self::default();
        patch.mixed.pieces = memory::with_capacity(mixed_tiles as u64)?;
        patch.fresh.pieces = memory::with_capacity(fresh_tiles as u64)?;
        patch.fresh.words = memory::with_capacity(fresh_lines as u64)?;
        Ok(patch)
    }

    /// Notes that `masks` open in `tile`, and gives the lines from the first to the
    /// last that has any. Unless the tile is fresh, the caller keeps those masks.
    #[inline(always)]
    pub(super) fn note(&mut self, tile: Tile, masks: &[u64], is_fresh: bool) -> Range<usize> {
        self.cell_count += masks.iter().map(|mask| u64::from(mask.count_ones())).sum::<u64>();
        let Some(first) = masks.iter().position(|&mask| mask != 0) else { return 0..0 };
        let end = masks.len() - masks.iter().rev().take_while(|&&mask| mask == 0).count();
        let first_line = (tile.first_line() + first) as u32;
        let piece = Piece { strip: tile.strip, first_line, len: (end - first) as u8 };
        if is_fresh { &mut self.fresh } else { &mut self.mixed }.pieces.push(piece);
        first..end
    }

    /// Takes over the masks that the caller of [`note`](Self::note) kept, in order.
    pub(super) fn keep(&mut self, mut masks: Vec<u64>) {
        // Trimming a few words costs more than they do.
        if masks.capacity() > masks.len() + 32 {
            masks.shrink_to_fit();
        }
        self.mixed.words = masks;
    }

    #[cfg(feature = "rayon")]
    pub(super) fn of_parts(other_parts: Vec<Self>) -> Self {
        Self { other_parts, ..Self::default() }
    }
}

/// Using a patch.
impl Patch {
    #[inline]
    pub fn cell_count(&self) -> u64 {
        self.cell_count + self.other_parts.iter().map(|part| part.cell_count).sum::<u64>()
    }

    /// Opens its cells again, once it has been [detached](Self::detach) and erased.
    pub fn redo(&self, open: &mut Plane) {
        self.flip(open);
    }

    /// Covers its cells. It must be the last that was applied to `open`.
    pub fn erase(&self, open: &mut Plane) {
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

    /// Takes its masks out of the plane, to which it must be the last that was applied, so
    /// that it can be erased and made again. It allocates nothing.
    pub fn detach(&mut self, open: &Plane) {
        let Masks { pieces, words } = &mut self.fresh;
        if words.is_empty() {
            pieces.iter().for_each(|piece| words.extend_from_slice(piece.words(open)));
        }
        self.other_parts.iter_mut().for_each(|part| part.detach(open));
    }

    fn flip(&self, open: &mut Plane) {
        self.pieces().for_each(|(piece, masks)| {
            let words = &mut open.strip_mut(piece.strip as usize)[piece.lines()];
            match masks {
                Some(masks) => words.iter_mut().zip(masks).for_each(|(word, mask)| *word ^= mask),
                None => words.fill(0),
            }
        });
    }

    fn pieces(&self) -> impl Iterator<Item = (Piece, Option<&[u64]>)> + Clone {
        let parts = core::iter::once(self).chain(&self.other_parts);
        parts.flat_map(|part| part.mixed.iter().chain(part.fresh.iter()))
    }
}
