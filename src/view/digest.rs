//! A *digest* is a checksum of what a board shows, by which a client and its server find out that
//! they differ. It catches accidents, and is no defence against forgery.
//!
//! Updates are stored and sent between releases, so these values never change.

use core::ops::{Add, Sub};

use super::{Cell, View};
use crate::geometry::Pos;
use crate::layout::Shape;
use crate::rules::Mines;

/// The digest of a position is a sum with a term for each cell, so a change costs only its own
/// cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub(crate) struct Digest(pub u32);

impl Digest {
    /// The digest of a board that is all covered.
    pub const COVERED: Self = Self(1);

    /// The term for one cell.
    #[inline]
    pub fn of_cell(pos: Pos, cell: Cell) -> Self {
        match cell {
            Cell::Covered => Self(0),
            _ => Self::of_words([pos.row as u64, (pos.col as u64) << 8 | cell.symbol() as u64]),
        }
    }

    /// The part of a board's digest that covers its size and its mines.
    pub fn of_counts(shape: &Shape, mines: Mines) -> Self {
        let mines = match mines {
            Mines::Count(count) => count,
            Mines::Probability(probability) => !probability.abs().to_bits(),
        };
        let size = shape.size();
        Self::of_words([size.rows as u64, size.cols as u64, shape.cell_count(), mines])
    }

    /// The other part, which covers the topology and the lives. For an update that has a number, it
    /// also covers where the holes are.
    pub fn of_rules(view: View<'_>, is_numbered: bool) -> Self {
        let holes = Self(if is_numbered { view.shape().holes_digest() } else { 0 });
        Self::of_text(format_args!("{} {}", view.shape().topology(), view.lives())) + holes
    }

    /// The digest of names and numbers as `Display` writes them.
    pub fn of_text(text: core::fmt::Arguments<'_>) -> Self {
        Self(crc32fast::hash(alloc::fmt::format(text).as_bytes()))
    }

    /// Each word goes through the finaliser of SplitMix64.
    #[inline]
    fn of_words<const N: usize>(words: [u64; N]) -> Self {
        let mix = |sum: u64, word: u64| {
            let word = (sum ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
            let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            word ^ word >> 31
        };
        Self(words.into_iter().fold(0, mix) as u32)
    }
}

impl Add for Digest {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Digest {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}
