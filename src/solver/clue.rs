//! Cells and numbers as the solver handles them.

use crate::geometry::Pos;
use crate::plane::bits::ones;
use crate::plane::{Frame, Spot};

/// A cell as one number: its line, then its place along the line.
///
/// The size limit leaves 29 bits for the first and 35 for the second. A step off
/// the board gives a key that [`is_within`](Self::is_within) refuses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(u64);

const LINE: u32 = 35;

impl Key {
    pub fn new(line: usize, along: usize) -> Self {
        Self((line as u64) << LINE | along as u64)
    }

    pub fn at(spot: Spot) -> Self {
        Self::new(spot.line, spot.strip * 64 + spot.bit as usize)
    }

    fn line(self) -> u64 {
        self.0 >> LINE
    }

    fn along(self) -> u64 {
        self.0 & ((1 << LINE) - 1)
    }

    pub fn is_within(self, frame: Frame) -> bool {
        self.line() < frame.lines as u64 && self.along() < frame.width as u64
    }

    pub fn spot(self) -> Spot {
        Spot {
            strip: (self.along() / 64) as usize,
            line: self.line() as usize,
            bit: (self.along() % 64) as u32,
        }
    }

    pub fn pos(self, frame: Frame) -> Pos {
        frame.pos(self.spot())
    }

    pub fn step(self, (lines, along): (i64, i64)) -> Self {
        Self(self.0.wrapping_add_signed((lines << LINE) + along))
    }

    /// How many lines down and cells along `other` lies.
    fn way_to(self, other: Self) -> (i64, i64) {
        (other.line() as i64 - self.line() as i64, other.along() as i64 - self.along() as i64)
    }

    /// The number of king's moves to `other`.
    pub fn distance(self, other: Self) -> u64 {
        let (lines, along) = self.way_to(other);
        lines.unsigned_abs().max(along.unsigned_abs())
    }
}

/// Some cells of the 3×3 block around a centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Block {
    pub centre: Key,
    /// As from [`Plane::block`](crate::plane::Plane::block).
    pub mask: u32,
}

impl Block {
    const CENTRE: u32 = 1 << 9;

    pub fn only(cell: Key) -> Self {
        Self { centre: cell, mask: Self::CENTRE }
    }

    pub fn len(self) -> u8 {
        self.mask.count_ones() as u8
    }

    pub fn is_empty(self) -> bool {
        self.mask == 0
    }

    /// The cells, in ascending order.
    pub fn cells(self) -> impl Iterator<Item = Key> + Clone {
        ones(self.mask.into())
            .map(move |bit| self.centre.step((i64::from(bit / 8) - 1, i64::from(bit % 8) - 1)))
    }

    /// The cells that `other` has too.
    ///
    /// Lines are eight bits apart in a mask and at most three are in use, so a
    /// shift by up to two cells never carries one line into the next.
    pub fn shared_with(self, other: Self) -> Self {
        let moved = match self.centre.way_to(other.centre) {
            (lines @ -2..=2, along @ -2..=2) => {
                (u64::from(other.mask) << (18 + 8 * lines + along) >> 18) as u32
            }
            _ => 0,
        };
        Self { mask: self.mask & moved, ..self }
    }

    /// The cells that `other` lacks.
    pub fn without(self, other: Self) -> Self {
        Self { mask: self.mask ^ self.shared_with(other).mask, ..self }
    }
}

/// Exactly `mines` of `cells` hold a mine.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clue {
    pub cells: Block,
    pub mines: u8,
}

impl Clue {
    /// The assumption that `cell` is a mine, or is not.
    pub fn assume(cell: Key, is_mine: bool) -> Self {
        Self { cells: Block::only(cell), mines: is_mine.into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_cells_are_those_listed_by_both_blocks() {
        let masks = [0x07_07_07, 0x05_02_05, 0x01_04_03, 0x04_01_06];
        for way in (0..81).map(|i| (i / 9 - 4, i % 9 - 4)) {
            for (ours, theirs) in (0..16).map(|i| (masks[i / 4], masks[i % 4])) {
                let ours = Block { centre: Key::new(9, 64), mask: ours };
                let theirs = Block { centre: ours.centre.step(way), mask: theirs };
                let expected =
                    ours.cells().filter(|&cell| theirs.cells().any(|other| other == cell));
                assert!(ours.shared_with(theirs).cells().eq(expected), "{ours:?} and {theirs:?}");
            }
        }
    }
}
