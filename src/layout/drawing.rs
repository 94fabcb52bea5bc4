//! Boards as text, one character a cell.

use core::fmt::{self, Write};

use super::Shape;
use crate::geometry::{Pos, Size};

/// The key of the line below the rows that names a topology. The classic board has no such line.
pub(crate) const TOPOLOGY_KEY: &str = "topology";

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
pub(crate) struct DebugCells<F>(pub Size, pub F);

impl<F: Fn(Pos) -> char> fmt::Debug for DebugCells<F> {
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
pub(crate) struct DebugSize<'a>(pub &'a Shape);

impl fmt::Debug for DebugSize<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, topology) = (self.0.size(), self.0.topology());
        if topology.is_classic() { write!(f, "{size}") } else { write!(f, "{size} {topology}") }
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shape")
            .field("size", &DebugSize(self))
            .field("cell_count", &self.cell_count())
            .finish_non_exhaustive()
    }
}
