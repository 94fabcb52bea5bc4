//! Boards as text, one character a cell.

use core::fmt::{self, Write};

use super::Shape;
use crate::geometry::{Pos, Size, Topology};

/// The line below the rows that names a topology.
pub(crate) struct Tag(Topology);

impl Tag {
    pub const KEY: &str = "topology";

    /// The classic board has no such line.
    pub fn of(shape: &Shape) -> Option<Self> {
        (!shape.topology().is_classic()).then_some(Self(shape.topology()))
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", Self::KEY, self.0)
    }
}

/// Writes a character for each position, with `between_rows` between the rows.
pub(crate) fn draw(
    f: &mut fmt::Formatter<'_>,
    size: Size,
    between_rows: char,
    symbol: impl Fn(Pos) -> char,
) -> fmt::Result {
    size.positions().try_for_each(|pos| {
        if pos.col == 0 && pos.row > 0 {
            f.write_char(between_rows)?;
        }
        f.write_char(symbol(pos))
    })
}

/// A `Debug` field that shows a small board on one line, and elides a large one.
pub(crate) struct Sketch<F>(pub Size, pub F);

impl<F: Fn(Pos) -> char> fmt::Debug for Sketch<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.rows > 64 || self.0.cols > 64 {
            return f.write_str("..");
        }
        f.write_char('"')?;
        draw(f, self.0, '/', &self.1)?;
        f.write_char('"')
    }
}

/// A `Debug` field with a board's size and, unless it is classic, its topology.
pub(crate) struct Extent<'a>(pub &'a Shape);

impl fmt::Debug for Extent<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.size())?;
        Tag::of(self.0).map_or(Ok(()), |Tag(topology)| write!(f, " {topology}"))
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shape")
            .field("size", &Extent(self))
            .field("cell_count", &self.cell_count())
            .finish_non_exhaustive()
    }
}
