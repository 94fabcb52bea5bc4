//! Writes game IDs, for the boards that Tatham's program accepts.

#[cfg(feature = "tatham")]
use super::mask;
use crate::file::{Output, bitmap, hex};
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
    let bytes = memory::collect(bitmap::digits(layout, 8))?;
    let (mark, bytes) = match format {
        #[cfg(feature = "tatham")]
        Format::TathamMasked => (b"m", mask::apply(bytes, size.area())),
        #[cfg(not(feature = "tatham"))]
        Format::TathamMasked => return Err(WriteError::Masked),
        _ => (b"u", bytes),
    };
    file.push(mark)?;
    let mut digits = hex::digits(&bytes).zip(0..size.area().div_ceil(4));
    digits.try_for_each(|(digit, _)| file.push(&[digit]))?;
    Ok(file.push(b"\n")?)
}
