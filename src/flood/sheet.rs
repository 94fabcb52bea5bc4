//! The board as the recursion sees it: one cell at a time, each a bit at a known place.
//!
//! When the flood first reaches a tile, its blanks and covered cells are worked out for all of
//! it at once. After that, a step inside the tile checks no bound and counts no mine.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::draft::Slot;
use super::tile::{Openable, Tile};
use super::{Draft, Obstacles, Patch, Zone};
use crate::geometry::stencil::Stencil;
use crate::memory::{self, OutOfMemory};
use crate::plane::{Spot, around_word};

/// A word of a [`Sheet`], times 64, plus a bit.
#[derive(Clone, Copy)]
pub(super) struct CellId(u64);

impl CellId {
    #[inline(always)]
    const fn parts(self) -> (usize, u32) {
        ((self.0 / 64) as usize, (self.0 % 64) as u32)
    }
}

/// One line of a tile.
#[derive(Clone, Copy)]
struct Line {
    /// The cells that may still be opened.
    covered: u64,
    blanks: u64,
    slot: u32,
    /// Its place in the tile.
    index: u8,
    /// The cells from the reach up to this one have all their neighbours in the tile.
    inner_end: u8,
}

pub(super) struct Sheet<'a, 'd, S> {
    obstacles: Obstacles<'a>,
    draft: Draft<'d>,
    lines: Vec<Line>,
    /// Where the lines of each slot of the draft start.
    starts: Vec<usize>,
    stencil: PhantomData<S>,
}

impl<'a, 'd, S: Stencil> Sheet<'a, 'd, S> {
    pub fn new(obstacles: Obstacles<'a>, zone: Zone<'d>) -> Self {
        let draft = Draft::new(zone, obstacles.is_untouched);
        Self { obstacles, draft, lines: Vec::new(), starts: Vec::new(), stencil: PhantomData }
    }

    #[inline]
    pub fn cell_at(&mut self, spot: Spot) -> Result<CellId, OutOfMemory> {
        let tile = Tile::holding(spot);
        let slot = self.draft.find(tile).map_or_else(|| self.add(tile), Ok)?;
        Ok(CellId((self.starts[slot] + spot.line % 64) as u64 * 64 + u64::from(spot.bit)))
    }

    #[inline(always)]
    pub fn uncover(&mut self, cell: CellId) {
        let (line, bit) = cell.parts();
        self.lines[line].covered &= !(1 << bit);
    }

    #[inline(always)]
    pub fn is_blank(&self, cell: CellId) -> bool {
        let (line, bit) = cell.parts();
        self.lines[line].blanks >> bit & 1 == 1
    }

    /// One of the neighbours of an open cell that are covered and have no flag.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn covered_neighbour(&mut self, cell: CellId) -> Result<Option<CellId>, OutOfMemory> {
        let ((line, bit), reach) = (cell.parts(), S::REACH);
        let Line { index, inner_end, .. } = self.lines[line];
        if !(reach as u32..inner_end.into()).contains(&bit) {
            return self.covered_neighbour_at_edge(cell);
        }
        // A picture of what lies around, with eight bits for each line.
        let (left, mut around) = (bit - reach as u32, 0);
        for (i, other) in self.lines[line - reach..][..2 * reach + 1].iter().enumerate() {
            let (by, to) = (i as isize - reach as isize, usize::from(index) + i - reach);
            around |= (other.covered & S::reached(1 << bit, by, to)) >> left << (8 * i);
        }
        let (first, corner) = (u64::from(around.trailing_zeros()), cell.0 - 65 * reach as u64);
        Ok((around != 0).then_some(CellId(corner + first / 8 * 64 + first % 8)))
    }

    #[inline(never)]
    fn covered_neighbour_at_edge(&mut self, cell: CellId) -> Result<Option<CellId>, OutOfMemory> {
        let ((line, bit), mut found) = (cell.parts(), None);
        let Line { slot, index, .. } = self.lines[line];
        let tile = self.draft.tile(slot as usize);
        let word = (tile.strip(), tile.first_line() + usize::from(index), 1 << bit);
        around_word::<S, _>(self.draft.frame(), word, true, |strip, line, cells| {
            if found.is_none() && cells != 0 {
                let first = self.cell_at(Spot { strip, line, bit: 0 })?;
                let covered = self.lines[first.parts().0].covered & cells;
                found =
                    (covered != 0).then(|| CellId(first.0 + u64::from(covered.trailing_zeros())));
            }
            Ok(())
        })?;
        Ok(found)
    }

    #[cold]
    fn add(&mut self, tile: Tile) -> Result<usize, OutOfMemory> {
        let (slot, width) = (self.draft.add(tile)?, self.draft.frame().strip_width(tile.strip()));
        let Slot { words: blanks, open, .. } = self.draft.slot(slot);
        let openable = Openable::new(tile, self.obstacles, open);
        openable.write_passable::<S>(blanks);
        memory::push(&mut self.starts, self.lines.len())?;
        memory::reserve(&mut self.lines, open.len())?;
        self.lines.extend(blanks.iter().enumerate().map(|(index, &blanks)| {
            let is_inner = index >= S::REACH && index + S::REACH < open.len();
            let inner_end = if is_inner { width.saturating_sub(S::REACH) as u8 } else { 0 };
            Line {
                covered: openable.word(index),
                blanks,
                slot: slot as u32,
                index: index as u8,
                inner_end,
            }
        }));
        Ok(slot)
    }

    /// Opens the cells that were uncovered.
    pub fn commit(self) -> Result<Patch, OutOfMemory> {
        Ok(self.draft.make_ready()?.commit(|slot, Slot { tile, words, open }| {
            let openable = Openable::new(tile, self.obstacles, open);
            for (index, (word, line)) in
                words.iter_mut().zip(&self.lines[self.starts[slot]..]).enumerate()
            {
                *word = openable.word(index) ^ line.covered;
            }
        }))
    }
}
