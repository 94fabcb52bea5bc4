//! Boards as text, one character a cell.

use core::fmt::{self, Write};

use crate::geometry::{Pos, Size};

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
        if !self.0.fits_debug() {
            return f.write_str("..");
        }
        f.write_char('"')?;
        draw(f, self.0, '/', &self.1)?;
        f.write_char('"')
    }
}
