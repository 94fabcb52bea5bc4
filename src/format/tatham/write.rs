//! Writes game IDs, as far as his program takes them.

use super::bitmap::locate;
#[cfg(feature = "tatham")]
use super::mask;
use crate::file::{Output, hex};
use crate::format::error::WriteError;
use crate::format::kind::Format;
use crate::geometry::{Pos, Size};
use crate::layout::MineLayout;
use crate::memory;

/// His program wants room for a 3×3 opening, and for a mine beside it.
const FEWEST_SAFE_CELLS: u64 = 9;
const LONGEST_SIDE: usize = 32767;
const MOST_CELLS: u64 = (1 << 28) - 1;

pub(crate) fn write(
    layout: &MineLayout,
    start: Option<Pos>,
    format: Format,
    file: &mut Output,
) -> Result<(), WriteError> {
    let size = layout.size();
    if layout.safe_count() < FEWEST_SAFE_CELLS {
        return Err(WriteError::TooFewSafeCells { format, min: FEWEST_SAFE_CELLS });
    }
    if size.area() == FEWEST_SAFE_CELLS {
        return Err(WriteError::TooFewSafeCells { format, min: FEWEST_SAFE_CELLS + 1 });
    }
    if size.rows.max(size.cols) > LONGEST_SIDE || size.area() > MOST_CELLS {
        let cols = size.cols.min(LONGEST_SIDE);
        let max = Size::new(LONGEST_SIDE.min((MOST_CELLS / cols as u64) as usize), cols);
        return Err(WriteError::TooLarge { format, size, max });
    }
    write!(file, "{}x{}", size.cols, size.rows)?;
    match layout.mine_count() {
        // His program refuses `n0`, but takes an empty board without a count.
        0 => file.push(b":")?,
        count => write!(file, "n{count}:")?,
    }
    if let Some(pos) = start {
        write!(file, "{},{},", pos.col, pos.row)?;
    }
    let mut bitmap = memory::filled(size.area().div_ceil(8), 0)?;
    for pos in layout.mine_positions() {
        let (byte, bit) = locate(pos, size.cols);
        bitmap[byte] |= bit;
    }
    match format {
        #[cfg(feature = "tatham")]
        Format::TathamMasked => {
            mask::apply(&mut bitmap, size.area());
            file.push(b"m")?;
        }
        #[cfg(not(feature = "tatham"))]
        Format::TathamMasked => return Err(WriteError::Masked),
        _ => file.push(b"u")?,
    }
    let mut digits = hex::digits(&bitmap).zip(0..size.area().div_ceil(4));
    digits.try_for_each(|(digit, _)| file.push(&[digit]))?;
    Ok(file.push(b"\n")?)
}
