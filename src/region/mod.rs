//! Connected parts of a [`Grid`](crate::Grid).

mod flood;
mod partition;

use alloc::vec::Vec;
use core::fmt;

use crate::geometry::{Pos, Size};
use crate::memory::{self, OutOfMemory};
use crate::plane::bits::ones;

/// Some connected cells of a grid, from [`Grid::flood`](crate::Grid::flood) or
/// [`Grid::regions`](crate::Grid::regions).
///
/// It borrows nothing, so the grid can be changed during a walk over it. It holds its
/// cells 64 to a word.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Region {
    size: Size,
    len: usize,
    /// Each row is cut into words of 64 cells. This lists the words that are not empty, each with
    /// its index in reading order.
    words: Vec<(usize, u64)>,
}

impl Region {
    const fn new(size: Size) -> Self {
        Self { size, len: 0, words: Vec::new() }
    }

    /// The number of cells.
    #[must_use]
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no cell, as when a flood's predicate rejects its starting cell.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether `pos` is one of the cells. It takes logarithmic time.
    #[must_use]
    pub fn contains(&self, pos: impl Into<Pos>) -> bool {
        let Ok((row, col)) = self.size.locate(pos.into()) else { return false };
        let index = row * words_in_row(self.size) + col / 64;
        let found = self.words.binary_search_by_key(&index, |&(index, _)| index);
        found.is_ok_and(|at| self.words[at].1 >> (col % 64) & 1 == 1)
    }

    /// The cells, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + Clone + '_ {
        let in_row = words_in_row(self.size);
        self.words.iter().flat_map(move |&(index, word)| {
            let first = Pos::from((index / in_row, index % in_row * 64));
            ones(word).map(move |bit| first + (0, bit))
        })
    }

    /// Adds new cells, which must lie in the last word or after it.
    #[inline]
    fn add(&mut self, index: usize, cells: u64) -> Result<(), OutOfMemory> {
        match self.words.last_mut() {
            Some((last, word)) if *last == index => *word |= cells,
            _ => memory::push(&mut self.words, (index, cells))?,
        }
        self.len += cells.count_ones() as usize;
        Ok(())
    }
}

impl fmt::Debug for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = self.positions().next();
        f.debug_struct("Region")
            .field("len", &self.len)
            .field("first", &first)
            .finish_non_exhaustive()
    }
}

const fn words_in_row(size: Size) -> usize {
    size.cols.div_ceil(64)
}

/// Packs up to 64 booleans into a word. They are stored as bytes first, which the compiler can
/// vectorise. A multiplication then gathers the low bits of eight bytes in the top byte.
#[inline(always)]
fn pack(values: impl Iterator<Item = bool>) -> u64 {
    let mut bytes = [0; 64];
    bytes.iter_mut().zip(values).for_each(|(byte, value)| *byte = value.into());
    let eights = bytes.as_chunks::<8>().0.iter().rev();
    eights.fold(0, |word, &eight| {
        word << 8 | u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}
