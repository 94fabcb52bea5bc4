//! The flood for a tile that lies in no plane: 64 rows of 64 cells, with eight neighbours.
//!
//! Word `i` is row `i`, and bit 0 is the leftmost cell.

use core::array;

use super::scanline::Seeds;
use crate::geometry::stencil::King;

/// The cells of `passable` that are among `seeds`, or joined to one that is by passable cells.
pub(crate) fn flood_tile(passable: &[u64; 64], seeds: &[u64; 64]) -> [u64; 64] {
    let (mut unvisited, mut front) = (*passable, Seeds::NONE);
    (0..64).for_each(|line| front.add(line, seeds[line]));
    front.fill::<King>(&mut unvisited, 0);
    array::from_fn(|line| passable[line] ^ unvisited[line])
}
