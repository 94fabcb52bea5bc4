//! The tiles that moves have touched.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::array;

use super::tile::{RowFlip, StoredTile};
use super::world::{Bits, World};
use crate::geometry::Pos;
use crate::memory::{self, OutOfMemory};

#[derive(Clone)]
pub(super) struct Tiles {
    pub world: World,
    pub counts: Counts,
    /// Each tile is a boxed slice of one item, because `Box::new` cannot report a lack of memory.
    tiles: Vec<Box<[StoredTile]>>,
    /// The index of each tile by its corner. Unlike a hash table, a tree stays fast whatever
    /// positions a player picks.
    indices: BTreeMap<Pos, usize>,
    /// The tile that was touched last, where the next move is likely to be.
    recent: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub open: u64,
    pub hit: u64,
    pub flagged: u64,
}

impl Tiles {
    pub fn new(world: World) -> Self {
        let (tiles, indices) = (Vec::new(), BTreeMap::new());
        Self { world, counts: Counts::default(), tiles, indices, recent: 0 }
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        // A tree cannot report a lack of memory, so this small one is copied before the tiles.
        let (indices, mut tiles) = (self.indices.clone(), Vec::new());
        for tile in &self.tiles {
            memory::push(&mut tiles, memory::copied(tile)?.into_boxed_slice())?;
        }
        Ok(Self { tiles, indices, ..*self })
    }

    #[inline]
    fn is_recent(&self, corner: Pos) -> bool {
        self.tiles.get(self.recent).is_some_and(|tile| tile[0].corner == corner)
    }

    #[inline]
    pub fn get(&self, corner: Pos) -> Option<&StoredTile> {
        let index =
            if self.is_recent(corner) { &self.recent } else { self.indices.get(&corner)? };
        Some(&self.tiles[*index][0])
    }

    /// The mines of any tile, touched or not.
    pub fn mines(&self, corner: Pos) -> Bits {
        let kept = |tile: &StoredTile| array::from_fn(|row| tile.mines(row));
        self.get(corner).map_or_else(|| self.world.mines(corner), kept)
    }

    /// The tile at `corner`, which is made if it is not there.
    #[inline(always)]
    pub fn get_or_insert(&mut self, corner: Pos) -> Result<&mut StoredTile, OutOfMemory> {
        if !self.is_recent(corner) {
            self.recent = self.find_or_add(corner)?;
        }
        Ok(&mut self.tiles[self.recent][0])
    }

    fn find_or_add(&mut self, corner: Pos) -> Result<usize, OutOfMemory> {
        if let Some(&index) = self.indices.get(&corner) {
            return Ok(index);
        }
        let tile = memory::collect([StoredTile::new(corner, |corner| self.mines(corner))])?;
        memory::push(&mut self.tiles, tile.into_boxed_slice())?;
        self.indices.insert(corner, self.tiles.len() - 1);
        Ok(self.tiles.len() - 1)
    }

    /// Applies `flip` and updates the counts. Its cells must all be covered, or all be played.
    #[inline(always)]
    pub fn flip(&mut self, flip: RowFlip) -> Result<(), OutOfMemory> {
        let RowFlip { corner, row, revealed, flags } = flip;
        let tile = self.get_or_insert(corner)?;
        let sign = if tile.played[row] & (revealed | flags) == 0 { 1 } else { -1 };
        tile.flip(flip)?;
        let mines = tile.mines(row);
        let Counts { open, hit, flagged } = &mut self.counts;
        for (count, cells) in [(open, revealed & !mines), (hit, revealed & mines), (flagged, flags)]
        {
            if cells != 0 {
                *count = count.wrapping_add_signed(sign * i64::from(cells.count_ones()));
            }
        }
        Ok(())
    }

    /// The tiles that show more than covered cells, in reading order.
    pub fn played(&self) -> impl Iterator<Item = &StoredTile> {
        self.indices.values().map(|&i| &self.tiles[i][0]).filter(|tile| tile.played != [0; 64])
    }
}
