//! Where the mines of an endless board are. A seed must keep giving the same board, so the method
//! in `docs/endless.md` never changes.

use crate::geometry::Pos;
use crate::random::{Chance, Stream};

/// A set of the cells of a tile, which is a square of 64×64 whose corner is at multiples of 64.
/// Word `i` is row `i`, and bit 0 is the leftmost cell.
pub(super) type Bits = [u64; 64];

/// The limit is a multiple of 64, so a tile lies wholly on the board or wholly beyond it.
pub(super) const LIMIT: i64 = 1 << 61;

pub(super) fn is_on_board(pos: Pos) -> bool {
    (-LIMIT..LIMIT).contains(&pos.row) && (-LIMIT..LIMIT).contains(&pos.col)
}

/// The top left corner of the tile that holds `pos`, and the row and column of `pos` in it.
#[inline]
pub(super) const fn locate(pos: Pos) -> (Pos, usize, usize) {
    (Pos::new(pos.row & !63, pos.col & !63), (pos.row & 63) as usize, (pos.col & 63) as usize)
}

/// All that the mines depend on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct World {
    pub seed: u64,
    pub probability: f64,
}

impl World {
    /// The mines of the tile at `corner`. There are none beyond the limit.
    pub fn mines(self, corner: Pos) -> Bits {
        if !is_on_board(corner) {
            return [0; 64];
        }
        let (chance, mut mines) = (Chance::from_probability(self.probability), [u64::MAX; 64]);
        if chance != Chance::ALWAYS {
            // A finite board's key ends in 0, so it never shares a random stream with a tile.
            let key = [self.seed, corner.row.cast_unsigned(), corner.col.cast_unsigned(), 1];
            Stream::with_key(key, 0).fill(chance, &mut mines);
        }
        let clear = (-1..=1).flat_map(|row| (-1..=1).map(move |col| locate(Pos::new(row, col))));
        for (_, row, col) in clear.filter(|&(tile, ..)| tile == corner) {
            mines[row] &= !(1 << col);
        }
        mines
    }
}
