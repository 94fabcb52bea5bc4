//! The record of a move.

use alloc::vec::Vec;
use core::ops::Range;

use crate::plane::{Plane, Spot};

/// The cells that one move opened, as masks over the words that hold them.
///
/// It is the change record and the undo record at once.
#[derive(Clone, Default)]
pub(crate) struct Patch {
    /// Pieces of tiles that had open cells before the move.
    pub(super) mixed: Masks,
    /// Pieces of tiles that had none. Whenever this move is the last one done,
    /// the plane itself holds exactly their masks, so they are copied only for an
    /// undo. Touching fresh memory for them would double the time of a large flood.
    pub(super) fresh: Masks,
    pub(super) cell_count: u64,
    /// What other threads opened. Joining the parts would copy them.
    pub(super) other_parts: Vec<Patch>,
}

#[derive(Clone, Default)]
pub(super) struct Masks {
    pub pieces: Vec<Piece>,
    /// The masks of all pieces, one after the other; or none, if the plane has them.
    pub words: Vec<u64>,
}

/// Up to 64 adjacent words of one strip.
///
/// The size limit keeps strips and lines below 2³², and the narrow fields keep
/// a board of one line, which has a piece for each word, small.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub strip: u32,
    pub first_line: u32,
    pub len: u8,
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

impl Patch {
    #[inline]
    pub fn cell_count(&self) -> u64 {
        self.cell_count + self.other_parts.iter().map(|part| part.cell_count).sum::<u64>()
    }

    /// Copies the masks that `open` holds for it, into room that the move reserved.
    /// After this, the patch can be read and applied again once it is taken back.
    pub fn detach(&mut self, open: &Plane) {
        let Masks { pieces, words } = &mut self.fresh;
        if words.is_empty() {
            pieces.iter().for_each(|piece| words.extend_from_slice(piece.words(open)));
        }
        self.other_parts.iter_mut().for_each(|part| part.detach(open));
    }

    /// Takes the patch back, or applies a detached one again.
    pub fn flip(&self, open: &mut Plane) {
        self.pieces().for_each(|(piece, masks)| {
            let words = &mut open.strip_mut(piece.strip as usize)[piece.lines()];
            match masks {
                Some(masks) => words.iter_mut().zip(masks).for_each(|(word, mask)| *word ^= mask),
                None => words.fill(0),
            }
        });
    }

    /// Each mask, with the spot of its bit 0. The patch must be detached, or the
    /// last that was applied to `open`.
    pub fn masks<'a>(&'a self, open: &'a Plane) -> impl Iterator<Item = (Spot, u64)> + Clone + 'a {
        self.pieces().flat_map(|(piece, masks)| {
            let masks = masks.unwrap_or_else(|| piece.words(open));
            let spot = move |line| Spot { strip: piece.strip as usize, line, bit: 0 };
            piece.lines().map(spot).zip(masks.iter().copied())
        })
    }

    fn pieces(&self) -> impl Iterator<Item = (Piece, Option<&[u64]>)> + Clone {
        let parts = core::iter::once(self).chain(&self.other_parts);
        parts.flat_map(|part| part.mixed.iter().chain(part.fresh.iter()))
    }
}
