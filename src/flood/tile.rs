//! A tile is 64×64 cells: 64 lines of one strip, which lie side by side in memory.

use core::ops::Range;

use super::vectors::{Vectors, vectorised};
use crate::geometry::stencil::{Stencil, with_stencil};
use crate::layout::MineLayout;
use crate::plane::bits::widen;
use crate::plane::{Frame, Halo, NO_BITS, Plane};

/// What stops a flood, apart from the cells that are open already.
#[derive(Clone, Copy)]
pub(crate) struct Obstacles<'a> {
    pub layout: &'a MineLayout,
    /// `None` while no flag is set, which saves reading a plane.
    pub flags: Option<&'a Plane>,
    /// Whether no cell is open yet, which saves reading another.
    pub is_untouched: bool,
}

/// The width of a block.
pub(super) const BLOCK_STRIPS: u32 = 8;

/// The place of a tile. The last one of a strip may have fewer lines.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Tile {
    pub strip: u32,
    /// The tiles that hold the same lines form a *band*.
    pub band: u32,
}

impl Tile {
    pub const CELLS: u16 = 64 * 64;

    pub fn holding(strip: usize, line: usize) -> Self {
        Self { strip: strip as u32, band: (line / 64) as u32 }
    }

    pub fn strip(self) -> usize {
        self.strip as usize
    }

    pub fn first_line(self) -> usize {
        self.band as usize * 64
    }

    #[inline(always)]
    pub fn len(self, frame: Frame) -> usize {
        (frame.lines - self.first_line()).min(64)
    }

    /// The first `len` words of this tile in a plane, or zeros if there is no plane.
    #[inline(always)]
    pub fn words(self, plane: Option<&Plane>, len: usize) -> &[u64] {
        &plane.map_or(&NO_BITS[..], |plane| &plane.strip(self.strip())[self.first_line()..])[..len]
    }

    /// Writes the *passable* cells, through which a flood goes on: the blanks that are not `closed`.
    #[inline(never)]
    pub fn write_passable(
        self,
        mines: &Plane,
        closed: &[u64],
        vectors: Vectors,
        words: &mut [u64],
    ) {
        let (frame, len, spare) = (mines.frame(), closed.len(), &mut None);
        let on_board = frame.strip_mask(self.strip());
        let mines =
            mines.window(self.strip(), self.first_line(), len, frame.topology.reach(), spare);
        with_stencil!(frame, S => vectorised!(vectors, _ => {
            let (words, closed, mines) = (&mut words[..len], &closed[..len], Halo::<S>::new(mines, len));
            for line in 0..len {
                words[line] = on_board & !(mines.near(line) | closed[line]);
            }
        }));
    }
}

/// The smallest range that holds the set bits, of which there must be one.
#[inline(always)]
pub(super) fn hull(bits: u64) -> Range<usize> {
    bits.trailing_zeros() as usize..64 - bits.leading_zeros() as usize
}

/// Some lines of a tile, and those in which their cells have neighbours.
#[inline(always)]
pub(super) fn within_reach<S: Stencil>(lines: u64) -> u64 {
    (0..S::REACH).fold(lines, |lines, _| widen(lines))
}
