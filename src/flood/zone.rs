//! The part of the board that one thread may change.

use alloc::vec::Vec;
use core::ops::Range;

use super::tile::Tile;
use crate::memory::{self, OutOfMemory};
use crate::plane::{Frame, Plane};

/// For each tile of the board, its slot in the current [`Transaction`](super::transaction::Transaction).
///
/// An entry counts only if that slot holds this very tile, so entries left by
/// earlier moves do no harm and the index is never cleared. That keeps the cost
/// of a move independent of the size of the board.
#[derive(Clone)]
pub(crate) struct TileIndex(Vec<u32>);

impl TileIndex {
    pub fn new(frame: Frame) -> Result<Self, OutOfMemory> {
        let tiles = frame.strips() as u64 * frame.lines.div_ceil(64) as u64;
        memory::filled(tiles, 0).map(Self)
    }
}

/// Some whole bands of tiles: their open cells, and their entries in the index.
pub(super) struct Zone<'a> {
    pub frame: Frame,
    pub lines: Range<usize>,
    open: OpenWords<'a>,
    index: &'a mut [u32],
    /// Every touch looks up a tile, so this is worked out once.
    strips: usize,
}

enum OpenWords<'a> {
    Whole(&'a mut Plane),
    /// The zone's lines of each strip.
    #[cfg(feature = "rayon")]
    Parts(Vec<&'a mut [u64]>),
}

impl<'a> Zone<'a> {
    pub fn whole(open: &'a mut Plane, index: &'a mut TileIndex) -> Self {
        let frame = open.frame();
        let (lines, strips) = (0..frame.lines, frame.strips());
        Self { frame, lines, open: OpenWords::Whole(open), index: &mut index.0, strips }
    }

    /// The board, cut into zones of `bands` bands each.
    #[cfg(feature = "rayon")]
    pub fn split(
        open: &'a mut Plane,
        index: &'a mut TileIndex,
        bands: usize,
    ) -> Result<Vec<Self>, OutOfMemory> {
        let frame = open.frame();
        let (lines, tiles) = (bands * 64, bands * frame.strips());
        let mut strips = memory::with_capacity(frame.strips() as u64)?;
        strips.extend(open.strips_mut().map(|strip| strip.chunks_mut(lines)));
        let mut zones = Vec::new();
        for (part, index) in index.0.chunks_mut(tiles).enumerate() {
            let mut parts = memory::with_capacity(strips.len() as u64)?;
            parts.extend(strips.iter_mut().filter_map(Iterator::next));
            let lines = part * lines..frame.lines.min((part + 1) * lines);
            let open = OpenWords::Parts(parts);
            memory::push(&mut zones, Self { frame, lines, open, index, strips: frame.strips() })?;
        }
        Ok(zones)
    }

    /// The tile's entry in the index, which goes band by band, or `None` outside the zone.
    #[inline(always)]
    pub fn entry(&mut self, tile: Tile) -> Option<&mut u32> {
        let band = (tile.band as usize).wrapping_sub(self.lines.start / 64);
        self.index.get_mut(band.wrapping_mul(self.strips).wrapping_add(tile.strip()))
    }

    /// The words of the plane of open cells for a tile of the zone.
    #[inline(always)]
    pub fn open_words(&self, tile: Tile) -> &[u64] {
        let words = match &self.open {
            OpenWords::Whole(plane) => plane.strip(tile.strip()),
            #[cfg(feature = "rayon")]
            OpenWords::Parts(parts) => &*parts[tile.strip()],
        };
        &words[tile.first_line() - self.lines.start..][..tile.len(self.frame)]
    }

    #[inline(always)]
    pub fn open_words_mut(&mut self, tile: Tile) -> &mut [u64] {
        let words = match &mut self.open {
            OpenWords::Whole(plane) => plane.strip_mut(tile.strip()),
            #[cfg(feature = "rayon")]
            OpenWords::Parts(parts) => &mut *parts[tile.strip()],
        };
        &mut words[tile.first_line() - self.lines.start..][..tile.len(self.frame)]
    }
}
