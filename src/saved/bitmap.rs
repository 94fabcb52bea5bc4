//! A plane in a file: one bit a cell, row by row, the lowest bit of a byte first.

use super::error::{LoadError, require};
use crate::geometry::Pos;
use crate::plane::{Frame, Plane, Spot, bits};

/// One value for each bitmap that a file may have.
#[derive(Clone, Copy)]
pub(super) struct Bitmaps<T> {
    pub holes: T,
    /// The mines before the oldest move of the history.
    pub mines: T,
    /// The open cells, flags and question marks before that move.
    pub state: [T; 3],
    /// The mines that the game began with, if they had moved by then.
    pub first_mines: T,
    /// The open cells, flags and question marks that a puzzle begins with.
    pub given: [T; 3],
}

impl<T> Bitmaps<T> {
    /// All of them, in the order of the file.
    pub fn in_order(self) -> [T; 9] {
        let Self { holes, mines, state: [a, b, c], first_mines, given: [d, e, f] } = self;
        [holes, mines, a, b, c, first_mines, d, e, f]
    }

    pub fn from_order([holes, mines, a, b, c, first_mines, given @ ..]: [T; 9]) -> Self {
        Self { holes, mines, state: [a, b, c], first_mines, given }
    }
}

/// The whole board in reading order, cut into parts of one word each.
fn segments(frame: Frame) -> impl Iterator<Item = (Spot, usize)> {
    let size = frame.size();
    (0..size.rows).flat_map(move |row| frame.segments(Pos::from((row, 0)), size.cols))
}

/// Writes the cells of `plane`, `less` those of another.
pub(super) fn write(plane: &Plane, less: Option<&Plane>, mut put: impl FnMut(&[u8])) {
    let (mut pending, mut count) = (0_u128, 0);
    for (spot, len) in segments(plane.frame()) {
        let cells = plane.segment(spot, len) & !less.map_or(0, |less| less.segment(spot, len));
        pending |= u128::from(cells) << count;
        count += len;
        if count >= 64 {
            put(&(pending as u64).to_le_bytes());
            (pending, count) = (pending >> 64, count - 64);
        }
    }
    put(&pending.to_le_bytes()[..count.div_ceil(8)]);
}

/// `bytes` must have the length of a bitmap of `frame`.
pub(super) fn read(frame: Frame, bytes: &[u8]) -> Result<Plane, LoadError> {
    let mut plane = Plane::new(frame)?;
    let mut words = bytes.chunks(8).map(little_endian);
    let (mut pending, mut count) = (0_u128, 0);
    for (spot, len) in segments(frame) {
        if count < len {
            pending |= u128::from(words.next().unwrap_or(0)) << count;
            count += 64;
        }
        plane.strip_mut(spot.strip)[spot.line] |=
            (pending as u64 & bits::low_bits(len)) << spot.bit;
        (pending, count) = (pending >> len, count - len);
    }
    require(pending == 0, "a bit past the last cell is set")?;
    Ok(plane)
}

/// The value of up to eight bytes.
pub(super) fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
}
