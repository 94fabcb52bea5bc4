//! `Debug` and `Display` for a grid.

use alloc::format;
use core::fmt::{self, Write};

use super::Grid;

/// The most cells that `Debug` shows. A large terminal holds about this many.
const MOST_SHOWN: usize = 8192;

/// Shows the rows, each on one line with `{:#?}`. Past about a screenful it shows only the size.
impl<T: fmt::Debug> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {} ", self.size)?;
        let (is_tall, mut list) = (f.alternate(), f.debug_list());
        // A row without cells takes room too.
        if self.len().max(self.size.rows) > MOST_SHOWN {
            return list.finish_non_exhaustive();
        }
        for row in self.rows() {
            if is_tall {
                list.entry(&format_args!("{row:?}"))
            } else {
                list.entry(&row)
            };
        }
        list.finish()
    }
}

/// One line a row, without a final newline. If each value is one character they touch, as on a
/// map. Otherwise they are aligned to the right, with a space between.
///
/// The width and the precision apply to each value.
///
/// ```
/// use minegrid::Grid;
///
/// assert_eq!(Grid::from_rows([['#', '.'], ['.', '#']])?.to_string(), "#.\n.#");
/// assert_eq!(format!("{:.1}", Grid::from_rows([[0.5, 10.0], [2.0, 3.0]])?), " 0.5 10.0\n 2.0  3.0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let precision = f.precision();
        let text = |value: &T| match precision {
            Some(digits) => format!("{value:.digits$}"),
            None => format!("{value}"),
        };
        let widths = self.iter().map(|value| text(value).chars().count());
        let width = widths.chain(f.width()).max().unwrap_or(0);
        for (pos, value) in self.indexed_iter() {
            match pos.col {
                0 if pos.row > 0 => f.write_char('\n')?,
                1.. if width > 1 => f.write_char(' ')?,
                _ => {}
            }
            // The padding is written in a loop, since a width past 65535 makes `write!` panic.
            let text = text(value);
            (text.chars().count()..width).try_for_each(|_| f.write_char(' '))?;
            f.write_str(&text)?;
        }
        Ok(())
    }
}
