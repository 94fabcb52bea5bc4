//! Tiles of 64×64 cells, and the masks that a flood needs for one.
//!
//! The loops here run down the words of a strip with no branch and no carried
//! state, so the compiler turns them into vector instructions. They are always
//! inlined, to be compiled for the instruction set that the caller has chosen.
#![expect(clippy::needless_range_loop, reason = "one index runs through a dozen slices")]

use core::ops::{BitAnd, Index, IndexMut};

use super::Obstacles;
use crate::plane::bits::widen;
use crate::plane::{Frame, NO_BITS, Plane, Spot};

/// 64 lines of one strip, or the fewer that are left at its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tile {
    pub strip: u32,
    pub band: u32,
}

impl Tile {
    #[inline(always)]
    pub fn holding(spot: Spot) -> Self {
        Self { strip: spot.strip as u32, band: (spot.line / 64) as u32 }
    }

    #[inline(always)]
    pub fn per_strip(frame: Frame) -> usize {
        frame.lines.div_ceil(64)
    }

    /// The tile so many strips to the right and bands down, if there is one.
    #[inline(always)]
    pub fn step(self, right: i32, down: i32, frame: Frame) -> Option<Self> {
        let strip = self.strip.wrapping_add_signed(right);
        let band = self.band.wrapping_add_signed(down);
        ((strip as usize) < frame.strips() && (band as usize) < Self::per_strip(frame))
            .then_some(Self { strip, band })
    }

    /// Tiles are numbered band by band.
    #[inline(always)]
    pub fn number(self, frame: Frame) -> usize {
        self.band as usize * frame.strips() + self.strip()
    }

    #[inline(always)]
    pub fn strip(self) -> usize {
        self.strip as usize
    }

    #[inline(always)]
    pub fn first_line(self) -> usize {
        self.band as usize * 64
    }

    #[inline(always)]
    pub fn len(self, frame: Frame) -> usize {
        (frame.lines - self.first_line()).min(64)
    }

    /// The words of a plane from this tile on; zeros if there is no plane.
    #[inline(always)]
    fn words(self, plane: Option<&Plane>) -> &[u64] {
        match plane {
            Some(plane) => &plane.strip(self.strip())[self.first_line()..],
            None => &NO_BITS,
        }
    }
}

/// Some cells on the rim of a tile: a word for each [`Side`].
#[derive(Clone, Copy, Default)]
pub(super) struct Rim([u64; 4]);

/// On the left and on the right, bit `i` stands for line `i`.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Rim {
    /// The cells of `words` that lie on the rim.
    #[inline(always)]
    pub fn of(words: &[u64]) -> Self {
        let (mut left, mut right) = (0, 0);
        for (line, word) in words.iter().enumerate() {
            left |= (word & 1) << (line % 64);
            right |= (word >> 63) << (line % 64);
        }
        Self([words[0], words[words.len() - 1], left, right])
    }

    /// The cells of the left and right sides that lie in `line`, as a word.
    #[inline(always)]
    pub fn sides_at(self, line: usize) -> u64 {
        (self[Side::Left] >> (line % 64) & 1) | self[Side::Right] >> (line % 64) << 63
    }
}

impl Index<Side> for Rim {
    type Output = u64;

    #[inline(always)]
    fn index(&self, side: Side) -> &u64 {
        &self.0[side as usize]
    }
}

impl IndexMut<Side> for Rim {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut u64 {
        &mut self.0[side as usize]
    }
}

impl BitAnd for Rim {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self([0, 1, 2, 3].map(|side| self.0[side] & other.0[side]))
    }
}

/// The words of all planes for one tile.
///
/// Every slice is cut to the tile's length. That lets the compiler drop the bounds
/// checks in the loops, which would otherwise leave their ends unvectorised.
pub(super) struct TileWords<'a> {
    /// For the strips on the left, here and on the right: the mines of the line
    /// above, of the line itself and of the line below.
    mines: [[&'a [u64]; 3]; 3],
    open: &'a [u64],
    flags: &'a [u64],
    holes: &'a [u64],
    on_board: u64,
}

/// From `len` words with one more at each end: for each, the one before, itself
/// and the one after.
#[inline(always)]
fn staggered(words: &[u64], len: usize) -> [&[u64]; 3] {
    [&words[..len], &words[1..][..len], &words[2..][..len]]
}

#[inline(always)]
fn any_of([above, level, below]: [&[u64]; 3], line: usize) -> u64 {
    above[line] | level[line] | below[line]
}

impl<'a> TileWords<'a> {
    #[inline(always)]
    pub fn new(tile: Tile, obstacles: Obstacles<'a>, open: &'a [u64]) -> Self {
        let (shape, len) = (obstacles.layout.shape(), open.len());
        let [left, own, right] =
            obstacles.layout.plane().three_strips(tile.strip(), tile.first_line(), len);
        Self {
            mines: [staggered(left, len), staggered(own, len), staggered(right, len)],
            open,
            flags: &tile.words(obstacles.flags)[..len],
            holes: &tile.words(shape.holes())[..len],
            on_board: shape.frame().strip_mask(tile.strip()),
        }
    }

    /// The cells that a flood may open: covered, unflagged and no hole.
    #[inline(always)]
    fn openable(&self, line: usize) -> u64 {
        self.on_board & !(self.open[line] | self.flags[line] | self.holes[line])
    }

    /// The cells that a flood passes through: openable, and with no mine near.
    #[inline(always)]
    fn passable(&self, line: usize) -> u64 {
        let [left, own, right] = self.mines;
        let near = widen(any_of(own, line)) | any_of(left, line) >> 63 | any_of(right, line) << 63;
        self.openable(line) & !near
    }

    /// Writes the tile's passable cells, all of which are dry at first.
    #[inline(always)]
    pub fn write_passable(&self, dry: &mut [u64]) {
        let len = self.open.len();
        let dry = &mut dry[..len];
        for line in 0..len {
            dry[line] = self.passable(line);
        }
    }

    /// Turns the passable cells that stayed dry into the cells to open: the
    /// flooded ones, those next to them, and those that other tiles touched.
    ///
    /// `scratch` is working space whose first word is zero.
    #[inline(always)]
    pub fn dry_to_opened(&self, words: &mut [u64], touched: Rim, scratch: &mut [u64; 66]) {
        let len = self.open.len();
        let (words, flooded) = (&mut words[..len], &mut scratch[1..][..len]);
        for line in 0..len {
            flooded[line] = self.passable(line) ^ words[line];
        }
        scratch[len + 1] = 0;
        let flooded = staggered(scratch, len);
        for line in 0..len {
            words[line] =
                (widen(any_of(flooded, line)) | touched.sides_at(line)) & self.openable(line);
        }
        words[0] |= touched[Side::Top] & self.openable(0);
        words[len - 1] |= touched[Side::Bottom] & self.openable(len - 1);
    }
}
