//! One ring and recursion: the strategies that go cell by cell.

use alloc::collections::VecDeque;

use super::tile::Tile;
use super::{Draft, Obstacles, Patch, Zone};
use crate::geometry::{Neighbours, Pos};
use crate::memory::{self, OutOfMemory};

/// How deep the recursion goes before it parks a cell. At this depth a debug
/// build needs about 30 KiB of stack.
const MAX_DEPTH: u32 = 100;

pub(super) fn one_ring(
    starts: &[Pos],
    obstacles: Obstacles<'_>,
    zone: Zone<'_>,
) -> Result<Patch, OutOfMemory> {
    let mut walk = Walk {
        obstacles,
        draft: Draft::new(zone, obstacles.is_untouched),
        parked: VecDeque::new(),
    };
    for &start in starts {
        walk.uncover(start)?;
        if walk.is_blank(start) {
            for neighbour in walk.neighbours(start) {
                walk.uncover(neighbour)?;
            }
        }
    }
    Ok(walk.draft.make_ready()?.commit(|_, _| ()))
}

pub(super) fn recursive(
    starts: &[Pos],
    obstacles: Obstacles<'_>,
    zone: Zone<'_>,
) -> Result<Patch, OutOfMemory> {
    let mut walk = Walk {
        obstacles,
        draft: Draft::new(zone, obstacles.is_untouched),
        parked: VecDeque::new(),
    };
    for &start in starts {
        walk.reveal(start, 0)?;
    }
    while let Some(blank) = walk.parked.pop_front() {
        walk.reveal_around(blank, 0)?;
    }
    Ok(walk.draft.make_ready()?.commit(|_, _| ()))
}

struct Walk<'a, 'd> {
    obstacles: Obstacles<'a>,
    draft: Draft<'d>,
    /// Open blanks whose neighbours are still to be revealed. Taking the oldest
    /// first keeps this about as long as the edge of the flood, not its area.
    parked: VecDeque<Pos>,
}

impl Walk<'_, '_> {
    fn reveal(&mut self, pos: Pos, depth: u32) -> Result<(), OutOfMemory> {
        if self.uncover(pos)? && self.is_blank(pos) {
            self.reveal_around(pos, depth)?;
        }
        Ok(())
    }

    fn reveal_around(&mut self, blank: Pos, depth: u32) -> Result<(), OutOfMemory> {
        if depth == MAX_DEPTH {
            memory::reserve_queue(&mut self.parked, 1)?;
            self.parked.push_back(blank);
            return Ok(());
        }
        for neighbour in self.neighbours(blank) {
            self.reveal(neighbour, depth + 1)?;
        }
        Ok(())
    }

    /// Adds `pos` to the move if it is a covered, unflagged cell, and says so.
    #[inline]
    fn uncover(&mut self, pos: Pos) -> Result<bool, OutOfMemory> {
        let Some(spot) = self.obstacles.layout.shape().spot(pos) else { return Ok(false) };
        if self.obstacles.flags.is_some_and(|flags| flags.get(spot)) {
            return Ok(false);
        }
        let tile = Tile::holding(spot);
        let slot = match self.draft.find(tile) {
            Some(slot) => slot,
            None => self.draft.add(tile)?,
        };
        let (slot, line) = (self.draft.slot(slot), spot.line % 64);
        let covered = 1 << spot.bit & !(slot.open[line] | slot.words[line]);
        slot.words[line] |= covered;
        Ok(covered != 0)
    }

    #[inline]
    fn is_blank(&self, pos: Pos) -> bool {
        let mines = self.obstacles.layout.plane();
        mines.frame().spot(pos).is_ok_and(|spot| mines.is_clear_around(spot))
    }

    #[inline]
    fn neighbours(&self, pos: Pos) -> Neighbours {
        self.obstacles.layout.shape().frame().neighbours(pos)
    }
}
