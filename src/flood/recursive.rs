//! The textbook flood: open a cell, and if it is a blank, do the same for its neighbours.
//!
//! When the flood first reaches a tile, its blanks and covered cells are worked out for all of
//! it at once. After that, a step inside the tile checks no bound and counts no mine.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::Patch;
use super::tile::Tile;
use super::transaction::Transaction;
use crate::geometry::Pos;
use crate::geometry::stencil::{Stencil, with_stencil};
use crate::memory::{self, OutOfMemory};
use crate::plane::{Spot, around_word};

/// How deep the recursion goes before it parks a cell. At this depth a debug
/// build needs about 30 KiB of stack.
const MAX_DEPTH: u32 = 100;

/// The index of a [`TileLine`], times 64, plus a bit.
#[derive(Clone, Copy)]
struct CellId(u64);

impl CellId {
    const fn parts(self) -> (usize, u32) {
        ((self.0 / 64) as usize, (self.0 % 64) as u32)
    }
}

/// One line of a tile.
#[derive(Clone, Copy)]
struct TileLine {
    /// The cells that may still be opened.
    covered: u64,
    blanks: u64,
    slot: u32,
    /// Its place in the tile.
    index: u8,
    /// The cells from the reach up to this one have all their neighbours in the tile.
    inner_end: u8,
}

struct Recursion<'a> {
    /// It notes where the lines of each tile start, once they are there.
    transaction: Transaction<'a, Option<usize>>,
    lines: Vec<TileLine>,
    /// Open blanks whose neighbours are still to be revealed. Taking the oldest
    /// first keeps this about as long as the edge of the flood, not its area.
    parked: VecDeque<CellId>,
}

pub(super) fn flood(
    starts: &[Pos],
    transaction: Transaction<'_, Option<usize>>,
) -> Result<Patch, OutOfMemory> {
    let frame = transaction.zone.frame;
    let mut flood = Recursion { transaction, lines: Vec::new(), parked: VecDeque::new() };
    let reveal: fn(&mut _, _, _) -> _ = with_stencil!(frame, S => Recursion::reveal::<S>);
    for spot in starts.iter().filter_map(|&pos| frame.spot(pos).ok()) {
        let start = flood.cell_at(spot)?;
        reveal(&mut flood, start, 0)?;
    }
    while let Some(blank) = flood.parked.pop_front() {
        reveal(&mut flood, blank, 0)?;
    }
    for tile in flood.lines.chunk_by(|a, b| a.slot == b.slot) {
        let mut cells = [0; 64];
        cells.iter_mut().zip(tile).for_each(|(cells, line)| *cells = !line.covered);
        flood.transaction.open_all(tile[0].slot as usize, 0, &cells[..tile.len()]);
    }
    flood.transaction.finish()
}

impl Recursion<'_> {
    fn reveal<S: Stencil>(&mut self, cell: CellId, depth: u32) -> Result<(), OutOfMemory> {
        let (line, bit) = cell.parts();
        self.lines[line].covered &= !(1 << bit);
        if self.lines[line].blanks >> bit & 1 == 0 {
            return Ok(());
        }
        if depth == MAX_DEPTH {
            return memory::reserve_queue(&mut self.parked, 1)
                .map(|()| self.parked.push_back(cell));
        }
        while let Some(neighbour) = self.next_around::<S>(cell)? {
            self.reveal::<S>(neighbour, depth + 1)?;
        }
        Ok(())
    }

    /// One of the neighbours of an open cell that are covered and have no flag.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_around<S: Stencil>(&mut self, cell: CellId) -> Result<Option<CellId>, OutOfMemory> {
        let ((line, bit), reach) = (cell.parts(), S::REACH);
        let TileLine { index, inner_end, .. } = self.lines[line];
        if !(reach as u32..inner_end.into()).contains(&bit) {
            return self.next_at_edge::<S>(cell);
        }
        // A mask of the covered neighbours, with eight bits for each line.
        let (left, mut around) = (bit - reach as u32, 0);
        for (i, other) in self.lines[line - reach..][..2 * reach + 1].iter().enumerate() {
            let (by, to) = (i as isize - reach as isize, usize::from(index) + i - reach);
            around |= (other.covered & S::reached(1 << bit, by, to)) >> left << (8 * i);
        }
        let (first, corner) = (u64::from(around.trailing_zeros()), cell.0 - 65 * reach as u64);
        Ok((around != 0).then_some(CellId(corner + first / 8 * 64 + first % 8)))
    }

    #[inline(never)]
    fn next_at_edge<S: Stencil>(&mut self, cell: CellId) -> Result<Option<CellId>, OutOfMemory> {
        let ((line, bit), mut found) = (cell.parts(), None);
        let TileLine { slot, index, .. } = self.lines[line];
        let tile = self.transaction.slots[slot as usize].tile;
        let word = (tile.strip(), tile.first_line() + usize::from(index), 1 << bit);
        around_word::<S, _>(self.transaction.zone.frame, word, true, |strip, line, cells| {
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

    #[inline]
    fn cell_at(&mut self, spot: Spot) -> Result<CellId, OutOfMemory> {
        let slot = self.transaction.slot(Tile::holding(spot.strip, spot.line))?;
        let first = self.transaction.slots[slot].notes.map_or_else(|| self.add_lines(slot), Ok)?;
        Ok(CellId((first + spot.line % 64) as u64 * 64 + u64::from(spot.bit)))
    }

    /// Appends the lines of a slot's tile, and gives the index of the first.
    #[cold]
    fn add_lines(&mut self, slot: usize) -> Result<usize, OutOfMemory> {
        let Self { transaction, lines, .. } = self;
        let (first, frame, tile) =
            (lines.len(), transaction.zone.frame, transaction.slots[slot].tile);
        let (closed, mut blanks) = (transaction.closed(slot), [0; 64]);
        let mines = transaction.obstacles.layout.plane();
        tile.write_passable(mines, closed, transaction.vectors, &mut blanks);
        let (on_board, reach) = (frame.strip_mask(tile.strip()), frame.topology.reach());
        let inner_end = (on_board.count_ones() as u8).saturating_sub(reach as u8);
        memory::reserve(lines, closed.len())?;
        lines.extend((0..closed.len()).map(|index| TileLine {
            covered: on_board & !closed[index],
            blanks: blanks[index],
            slot: slot as u32,
            index: index as u8,
            inner_end: if index >= reach && index + reach < closed.len() { inner_end } else { 0 },
        }));
        transaction.slots[slot].notes = Some(first);
        Ok(first)
    }
}
