//! Where each cell's bit lives.

use super::bits::low_bits;
use crate::geometry::{Axis, Neighbours, OutOfBounds, Pos, Size, Topology};

/// The mapping from a board's positions to the bits of its planes.
///
/// A *line* is a row of the board. It is cut into words of 64 cells, and the
/// words that lie above one another form a *strip*. A tall, narrow board is
/// turned on its side, so that its lines are its columns; otherwise a single
/// column would take a whole word for each cell. Turning exchanges the two wraps, and
/// changes which bits are a hexagon's neighbours.
///
/// Seeded boards are drawn strip by strip, so this mapping must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Frame {
    /// The number of lines.
    pub lines: usize,
    /// The cells in a line.
    pub width: usize,
    /// Whether lines are columns.
    pub turned: bool,
    /// Which cells are neighbours. The topology has been checked against the size.
    pub topology: Topology,
}

/// The place of one cell in a [`Frame`]. Spots sort in the order of storage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot {
    pub strip: usize,
    pub line: usize,
    pub bit: u32,
}

impl Spot {
    #[inline]
    pub const fn new(line: usize, along: usize) -> Self {
        Self { strip: along / 64, line, bit: (along % 64) as u32 }
    }
}

impl Frame {
    pub fn new(Size { rows, cols }: Size) -> Self {
        let turned = cols <= 32 && rows > 64;
        let (lines, width) = if turned { (cols, rows) } else { (rows, cols) };
        Self { lines, width, turned, topology: Topology::KING }
    }

    /// The axis that crosses the lines, and then the axis that runs along one.
    #[inline]
    pub const fn axes(self) -> [Axis; 2] {
        let [down, right] = self.topology.axes(self.size());
        if self.turned { [right, down] } else { [down, right] }
    }

    /// How far a step in a direction goes: first in lines, and then in cells along a line.
    #[inline]
    pub const fn step(self, direction: usize) -> (i8, i8) {
        let (rows, cols) = self.topology.steps()[direction];
        if self.turned { (cols, rows) } else { (rows, cols) }
    }

    /// The neighbours of a position in the rectangle, holes included.
    #[inline]
    pub fn neighbours(self, pos: Pos) -> Neighbours {
        Neighbours::new(self.size(), self.topology, pos)
    }

    #[inline]
    pub const fn size(self) -> Size {
        if self.turned {
            Size::new(self.width, self.lines)
        } else {
            Size::new(self.lines, self.width)
        }
    }

    #[inline]
    pub fn strips(self) -> usize {
        self.width.div_ceil(64)
    }

    /// The first spot of each word, in the order of storage.
    pub fn every_word(self) -> impl Iterator<Item = Spot> + Clone {
        let words = Size::new(self.strips(), self.lines).positions();
        words.map(|word| Spot { strip: word.row as usize, line: word.col as usize, bit: 0 })
    }

    /// How many cells a word of a strip holds. Only the last strip may have fewer than 64.
    #[inline]
    pub fn strip_width(self, strip: usize) -> usize {
        (self.width - strip * 64).min(64)
    }

    /// The bits of a strip's words that stand for cells. Only the last strip may lack some.
    #[inline]
    pub fn strip_mask(self, strip: usize) -> u64 {
        low_bits(self.width - strip * 64)
    }

    #[inline]
    pub fn spot(self, pos: Pos) -> Result<Spot, OutOfBounds> {
        let stored = if self.turned { Pos::new(pos.col, pos.row) } else { pos };
        let located = Size::new(self.lines, self.width).locate(stored);
        let (line, along) = located.map_err(|_| OutOfBounds::new(pos, self.size()))?;
        Ok(Spot::new(line, along))
    }

    #[inline]
    pub fn pos(self, Spot { strip, line, bit }: Spot) -> Pos {
        let along = strip * 64 + bit as usize;
        Pos::from(if self.turned { (along, line) } else { (line, along) })
    }

    /// Cuts `len` cells of a row, from `start`, into segments that each lie in
    /// one word, and gives the first spot and the length of each. The segments end at the
    /// edge of the board.
    pub fn segments(self, start: Pos, len: usize) -> impl Iterator<Item = (Spot, usize)> + Clone {
        let mut done = 0;
        core::iter::from_fn(move || {
            let spot = self.spot(start.offset(0, done as i64)).ok()?;
            let in_word = self.strip_width(spot.strip) - spot.bit as usize;
            let segment = if self.turned { 1 } else { in_word }.min(len - done);
            done += segment;
            (segment > 0).then_some((spot, segment))
        })
    }
}
