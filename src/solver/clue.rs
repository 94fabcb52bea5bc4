//! Cells and numbers as the solver handles them.

use alloc::vec::Vec;

use crate::geometry::{Axis, Pos};
use crate::layout::Shape;
use crate::memory::{self, OutOfMemory};
use crate::plane::bits::ones;
use crate::plane::{CENTRE, DIRECTION_BITS, Frame, Spot};

/// A cell as one number: its line in a [`Frame`], then its place along that line.
///
/// The size limit leaves 29 bits for the first and 35 for the second. A step off
/// the board gives a key that [`is_within`](Self::is_within) refuses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(u64);

const LINE: u32 = 35;

impl Key {
    pub fn new(line: usize, along: usize) -> Self {
        Self((line as u64) << LINE | along as u64)
    }

    pub fn at(spot: Spot) -> Self {
        Self::new(spot.line, spot.strip * 64 + spot.bit as usize)
    }

    /// The cell at `pos`, or `None` for a hole or off the board.
    pub fn of(shape: &Shape, pos: Pos) -> Option<Self> {
        shape.spot(pos).map(Self::at)
    }

    /// The cells among `positions`.
    pub fn all(shape: &Shape, positions: &[Pos]) -> Result<Vec<Self>, OutOfMemory> {
        memory::collect(positions.iter().filter_map(|&pos| Self::of(shape, pos)))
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
        Spot::new(self.line() as usize, self.along() as usize)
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

    /// The most lines, or cells along one, that lie between it and `other`, the short
    /// way round.
    pub fn distance(self, other: Self, frame: &Frame) -> u64 {
        let ((lines, cells), [across, along]) = (self.way_to(other), frame.axes());
        let short = |way: i64, axis: Axis| {
            let way = way.unsigned_abs();
            if axis.wraps { way.min(axis.len as u64 - way) } else { way }
        };
        short(lines, across).max(short(cells, along))
    }

    /// The cell that a bit of a [`NearbyCells`] around this one stands for. There must be one.
    #[inline]
    fn at_bit(self, bit: u32, frame: &Frame) -> Self {
        if frame.topology.is_classic() {
            self.step((i64::from(bit / 8) - 1, i64::from(bit % 8) - 1))
        } else {
            self.at_bit_by_topology(bit, frame)
        }
    }

    #[inline(never)]
    fn at_bit_by_topology(self, bit: u32, frame: &Frame) -> Self {
        let Some(direction) = DIRECTION_BITS.iter().position(|&other| other == bit) else {
            return self;
        };
        let ((lines, cells), [across, along]) = (frame.step(direction), frame.axes());
        let go = |axis: Axis, at: u64, by: i8| axis.step(at as usize, by.into()).unwrap_or(0);
        Self::new(go(across, self.line(), lines), go(along, self.along(), cells))
    }
}

/// A set of cells from among one cell, the centre, and its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NearbyCells<C = Key> {
    pub centre: C,
    /// Each cell has a bit. Around a [`Key`], they are those of
    /// [`Plane::mask_around`](crate::plane::Plane::mask_around).
    pub mask: u32,
}

impl<C: Copy> NearbyCells<C> {
    pub fn len(self) -> u8 {
        self.mask.count_ones() as u8
    }

    pub fn is_empty(self) -> bool {
        self.mask == 0
    }
}

impl NearbyCells {
    pub fn only(cell: Key) -> Self {
        Self { centre: cell, mask: 1 << CENTRE }
    }

    #[inline]
    pub fn cells(self, frame: &Frame) -> impl Iterator<Item = Key> + Clone {
        ones(self.mask.into()).map(move |bit| self.centre.at_bit(bit, frame))
    }

    /// The cells that `other` has too.
    ///
    /// On the classic board a mask is a 3×3 bitmap. Its lines are eight bits apart and at most
    /// three are in use, so a shift by up to two cells never carries one line into the next.
    #[inline]
    pub fn shared_with(self, other: Self, frame: &Frame) -> Self {
        let moved = match self.centre.way_to(other.centre) {
            _ if !frame.topology.is_classic() => self.shared_by_topology(other, frame),
            (lines @ -2..=2, along @ -2..=2) => {
                (u64::from(other.mask) << (18 + 8 * lines + along) >> 18) as u32
            }
            _ => 0,
        };
        Self { mask: self.mask & moved, ..self }
    }

    #[inline(never)]
    fn shared_by_topology(self, other: Self, frame: &Frame) -> u32 {
        if self.centre.distance(other.centre, frame) > 2 * frame.topology.reach() as u64 {
            return 0;
        }
        let mut theirs = [None; 9];
        theirs.iter_mut().zip(other.cells(frame)).for_each(|(slot, cell)| *slot = Some(cell));
        let is_shared = |&bit: &u32| theirs.contains(&Some(self.centre.at_bit(bit, frame)));
        ones(self.mask.into()).filter(is_shared).map(|bit| 1 << bit).sum()
    }

    /// The cells that `other` lacks.
    #[inline]
    pub fn without(self, other: Self, frame: &Frame) -> Self {
        Self { mask: self.mask ^ self.shared_with(other, frame).mask, ..self }
    }

    /// The cells other than the centre.
    pub const fn without_centre(self) -> Self {
        Self { mask: self.mask & !(1 << CENTRE), ..self }
    }
}

/// Exactly `mines` of `cells` hold a mine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clue<C = Key> {
    pub cells: NearbyCells<C>,
    pub mines: u8,
}

impl Clue {
    /// The assumption that `cell` is a mine, or is not.
    pub fn assume(cell: Key, is_mine: bool) -> Self {
        Self { cells: NearbyCells::only(cell), mines: is_mine.into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_cells_are_those_listed_by_both_sets() {
        let frame = &Frame::new(crate::geometry::Size::new(20, 100));
        let masks = [0x07_07_07, 0x05_02_05, 0x01_04_03, 0x04_01_06];
        for way in (0..81).map(|i| (i / 9 - 4, i % 9 - 4)) {
            for (ours, theirs) in (0..16).map(|i| (masks[i / 4], masks[i % 4])) {
                let ours = NearbyCells { centre: Key::new(9, 64), mask: ours };
                let theirs = NearbyCells { centre: ours.centre.step(way), mask: theirs };
                let expected = ours
                    .cells(frame)
                    .filter(|&cell| theirs.cells(frame).any(|other| other == cell));
                assert!(
                    ours.shared_with(theirs, frame).cells(frame).eq(expected),
                    "{ours:?} and {theirs:?}"
                );
            }
        }
    }
}
