//! The record of a move.

use alloc::vec::Vec;

use crate::plane::{Plane, Spot};

/// The cells that one move opened, as masks over the words that hold them.
///
/// It is the change record and the undo record at once: flipping the same bits
/// again takes the move back.
#[derive(Clone, Default)]
pub(crate) struct Patch {
    pub(super) pieces: Vec<Piece>,
    /// The masks of all pieces, one after the other.
    pub(super) words: Vec<u64>,
    pub(super) cell_count: u64,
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

impl Patch {
    pub fn cell_count(&self) -> u64 {
        self.cell_count
    }

    /// Applies the patch, or takes it back.
    pub fn flip(&self, plane: &mut Plane) {
        for (piece, masks) in self.pieces() {
            let words = &mut plane.strip_mut(piece.strip as usize)[piece.first_line as usize..];
            for (word, mask) in words.iter_mut().zip(masks) {
                *word ^= mask;
            }
        }
    }

    /// Each mask, with the spot of its bit 0.
    pub fn masks(&self) -> impl Iterator<Item = (Spot, u64)> + Clone + '_ {
        self.pieces().flat_map(|(piece, masks)| {
            let strip = piece.strip as usize;
            let lines = piece.first_line as usize..;
            lines.zip(masks).map(move |(line, &mask)| (Spot { strip, line, bit: 0 }, mask))
        })
    }

    fn pieces(&self) -> impl Iterator<Item = (Piece, &[u64])> + Clone {
        self.pieces.iter().scan(self.words.as_slice(), |rest, &piece| {
            let masks;
            (masks, *rest) = rest.split_at(piece.len.into());
            Some((piece, masks))
        })
    }
}
