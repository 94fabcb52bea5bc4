//! The working state of a tile for the scanline fill.

use core::mem;

use super::scanline::Seeds;
use super::tile::{hull, within_reach};
use super::transaction::{LinesAndColumns, Transaction};
use super::vectors::vectorised;
use crate::geometry::stencil::{Stencil, with_stencil};
use crate::plane::Span;
use crate::plane::bits::{low_bits, ones};

/// So many empty lines lie before and after those of a tile, which is twice the longest reach.
const MARGIN: usize = 4;

/// The seeds and the unvisited cells of a tile. What it floods stays covered until it is opened.
pub(super) struct TileState {
    pub slot: usize,
    pub seeds: Seeds,
    len: usize,
    unvisited: [u64; 64 + 2 * MARGIN],
    /// The cells that were unvisited when it was loaded.
    loaded: [u64; 64 + 2 * MARGIN],
}

/// Where a fill has flooded cells that have neighbours outside their tile.
pub(super) struct Spill {
    /// A bit for each line within reach above the tile, and then below it, if it may touch that.
    pub ends: u64,
    /// The lines in which it touches cells to the left or right of the tile.
    pub sides: u64,
}

impl TileState {
    pub const EMPTY: Self =
        Self { slot: 0, seeds: Seeds::NONE, len: 0, unvisited: [0; _], loaded: [0; _] };

    /// Becomes the state of a slot. An open blank has been flooded, unless it was only `touched`.
    #[inline(never)]
    pub fn load(
        &mut self,
        transaction: &Transaction<'_, impl Default>,
        slot: usize,
        touched: LinesAndColumns,
    ) {
        let (tile, mines) = (transaction.slots[slot].tile, transaction.obstacles.layout.plane());
        let (closed, vectors) = (transaction.closed(slot), transaction.vectors);
        tile.write_passable(mines, closed, vectors, &mut self.loaded[MARGIN..]);
        let open = transaction.zone.open_words(tile);
        let (unvisited, passable) = (&mut self.unvisited[MARGIN..], &mut self.loaded[MARGIN..]);
        // A short tile would not overwrite all the lines of the one that was loaded before it.
        for line in open.len()..mem::replace(&mut self.len, open.len()) {
            (unvisited[line], passable[line]) = (0, 0);
        }
        for (unvisited, (passable, open)) in unvisited.iter_mut().zip(passable.iter().zip(open)) {
            *unvisited = passable & !open;
        }
        self.seeds.reached[..open.len()].fill(0);
        (self.slot, self.seeds.lines) = (slot, 0);
        for line in ones(touched.lines).map(|line| line as usize) {
            let cells = passable[line] & open[line] & touched.columns;
            unvisited[line] |= cells;
            self.seeds.add(line, cells);
        }
        passable[..open.len()].copy_from_slice(&unvisited[..open.len()]);
    }

    /// Notes touched cells from line `first` on. Tells whether they are its first seeds.
    #[inline(always)]
    pub fn touch(&mut self, first: usize, cells: &[u64]) -> bool {
        let had_seeds = self.seeds.lines != 0;
        for (line, &cells) in (first..).map(|line| line % 64).zip(cells) {
            self.seeds.reached[line] |= cells;
            if self.unvisited[MARGIN + line] & cells != 0 {
                self.seeds.lines |= 1 << line;
            }
        }
        !had_seeds && self.seeds.lines != 0
    }

    /// Floods from the seeds, in a tile that has the columns `on_board`.
    #[inline(always)]
    pub fn fill<S: Stencil>(&mut self, on_board: u64) -> Spill {
        let len = self.len.min(64);
        let end = |words: &[u64; _], at: usize| (words[at], words[at + S::REACH - 1]);
        let ends = |words: &[u64; _]| (end(words, MARGIN), end(words, MARGIN + len - S::REACH));
        let (before, edges) = (ends(&self.unvisited), low_bits(S::REACH) | !(on_board >> S::REACH));
        let unvisited = self.unvisited[MARGIN..].first_chunk_mut();
        let at_edges = unvisited.map_or(0, |unvisited| self.seeds.fill::<S>(unvisited, edges));
        let after = ends(&self.unvisited);
        let ends = u64::from(before.0 != after.0) | u64::from(before.1 != after.1) << S::REACH;
        let sides = within_reach::<S>(at_edges) & low_bits(len);
        Spill { ends: ends * low_bits(S::REACH), sides }
    }

    /// The flooded cells of a line and their neighbours. The line may lie just outside the tile.
    #[inline(always)]
    pub fn near<S: Stencil>(&self, line: isize) -> Span {
        let at = MARGIN.wrapping_add_signed(line);
        let flooded = |at: usize| Span::of(self.loaded[at] ^ self.unvisited[at]);
        S::near(|by| flooded(at.wrapping_add_signed(by)), Span([S::odd(at); 3]))
    }

    /// Opens all that the flood has reached in this tile.
    #[inline(never)]
    pub fn open(&self, transaction: &mut Transaction<'_, impl Default>) {
        let mut words = [0; 64];
        let lines = with_stencil!(transaction.zone.frame, S => vectorised!(transaction.vectors, _ => {
            self.write_reached::<S>(&mut words)
        }));
        if lines != 0 {
            transaction.open_all(self.slot, hull(lines).start, &words[hull(lines)]);
        }
    }

    /// Writes the cells that open, and gives the lines that have any.
    #[inline(always)]
    fn write_reached<S: Stencil>(&self, words: &mut [u64; 64]) -> u64 {
        let mut lines = 0;
        for (line, word) in words[..self.len].iter_mut().enumerate() {
            *word = self.near::<S>(line as isize).middle() | self.seeds.reached[line];
            lines |= u64::from(*word != 0) << line;
        }
        lines
    }
}
