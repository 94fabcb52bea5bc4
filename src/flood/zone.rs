//! The part of the board that one thread may change.

use alloc::vec::Vec;

use super::tile::Tile;
use crate::memory::{self, OutOfMemory};
use crate::plane::{Frame, Plane};

/// For each tile of the board, its slot in the current [`Draft`](super::Draft).
///
/// An entry counts only if that slot holds this very tile, so entries left by
/// earlier moves do no harm and the index is never cleared. That keeps the cost
/// of a move independent of the size of the board.
#[derive(Clone)]
pub(crate) struct TileIndex(Vec<u32>);

impl TileIndex {
    pub fn new(frame: Frame) -> Result<Self, OutOfMemory> {
        let tiles = frame.strips() as u64 * Tile::per_strip(frame) as u64;
        memory::filled(tiles, 0).map(Self)
    }
}

/// Some whole bands of tiles: their open cells, and their entries in the index.
pub(super) struct Zone<'a> {
    pub frame: Frame,
    open: OpenWords<'a>,
    index: &'a mut [u32],
    first_tile: usize,
}

enum OpenWords<'a> {
    Whole(&'a mut Plane),
    /// A stretch of each strip, from the given line on.
    #[cfg(feature = "rayon")]
    Bands(Vec<&'a mut [u64]>, usize),
}

impl<'a> Zone<'a> {
    pub fn whole(open: &'a mut Plane, index: &'a mut TileIndex) -> Self {
        Self {
            frame: open.frame(),
            open: OpenWords::Whole(open),
            index: &mut index.0,
            first_tile: 0,
        }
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
        let zone = |(part, index)| {
            let mut stretches = memory::with_capacity(strips.len() as u64)?;
            stretches.extend(strips.iter_mut().filter_map(Iterator::next));
            Ok(Self {
                frame,
                open: OpenWords::Bands(stretches, part * lines),
                index,
                first_tile: part * tiles,
            })
        };
        index.0.chunks_mut(tiles).enumerate().map(zone).collect()
    }

    /// The tile's entry in the index, or `None` outside the zone.
    #[inline(always)]
    pub fn entry(&mut self, tile: Tile) -> Option<&mut u32> {
        self.index.get_mut(tile.number(self.frame).wrapping_sub(self.first_tile))
    }

    /// The words of the plane of open cells for a tile of the zone.
    #[inline(always)]
    pub fn open_words(&mut self, tile: Tile) -> &mut [u64] {
        let (words, first_line) = match &mut self.open {
            OpenWords::Whole(plane) => (plane.strip_mut(tile.strip()), 0),
            #[cfg(feature = "rayon")]
            OpenWords::Bands(strips, first_line) => (&mut *strips[tile.strip()], *first_line),
        };
        &mut words[tile.first_line() - first_line..][..tile.len(self.frame)]
    }
}
