//! The two halves of a game ID: its parameters, and the description of its mines.

#[cfg(feature = "tatham")]
use super::mask;
use crate::file::text::{self, Fault, expected, split_digits};
use crate::file::{Quota, ReadErrorKind, bitmap, hex};
use crate::format::kind::Board;
use crate::geometry::Pos;
use crate::layout::{MineLayout, Shape};

/// The columns and rows of some parameters, and whether they give only one side. A count of
/// mines among them is a setting, which Tatham's program never compares with the board.
pub(super) fn size(parameters: &str) -> Option<(u64, u64, bool)> {
    let (cols, rest) = split_digits(parameters);
    let height = rest.strip_prefix(['x', 'X']).map(split_digits);
    let (rows, mut options) = height.unwrap_or((cols, rest));
    while !options.is_empty() {
        options = split_digits(options.strip_prefix(|c| "nNaAxXyY".contains(c))?).1;
    }
    Some((text::whole_number(cols)?, text::whole_number(rows)?, height.is_none()))
}

/// The board of a `description`. A fault in the size is reported at `header`, and a description
/// that is only a seed at `mark`.
pub(super) fn board(
    header: &str,
    [rows, cols]: [u64; 2],
    mark: &str,
    description: &str,
    quota: &mut Quota,
) -> Result<Board, Fault> {
    if description.starts_with(['r', 'R']) {
        return Err(Fault::new(mark, ReadErrorKind::SeedOnly));
    }
    let shape = quota.claim(rows, cols).map_err(|kind| Fault::new(header, kind))?;
    let Some((click, mines)) = description.rsplit_once(',') else {
        return Ok(layout(description, shape)?.into());
    };
    let layout = layout(mines.trim_start(), shape)?;
    let [col, row] = text::whole_numbers(click.split(','))
        .ok_or(expected(click, "the first click as `x,y,`"))?;
    let pos = Pos::from((row, col));
    layout.size().locate(pos).map_err(|it| Fault::new(click, ReadErrorKind::OutOfBounds(it)))?;
    if layout.is_mine(pos) == Some(true) {
        return Err(expected(click, "a first click on a safe cell, not on a mine"));
    }
    Ok(Board { layout, start: Some(pos) })
}

/// The mines of `[m|u]HEX`.
pub(super) fn layout(mines: &str, shape: Shape) -> Result<MineLayout, Fault> {
    let cells = shape.size().area();
    let digits = mines.strip_prefix(['m', 'M', 'u', 'U']).unwrap_or(mines);
    if let Some(stray) = digits.matches(|c: char| !c.is_ascii_hexdigit()).next() {
        return Err(expected(stray, "a hexadecimal digit"));
    }
    Fault::count(digits, "hexadecimal digits", cells.div_ceil(4), digits.len() as u64)?;
    let bytes = hex::bytes(digits.chars())?;
    if bytes.last().is_some_and(|last| last & bitmap::padding(cells, 8) != 0) {
        return Err(expected(&digits[digits.len() - 1..], "no bit past the last cell"));
    }
    let bytes = match mines.starts_with(['m', 'M']) {
        #[cfg(feature = "tatham")]
        true => mask::remove(bytes, cells),
        #[cfg(not(feature = "tatham"))]
        true => return Err(Fault::new(mines, ReadErrorKind::Masked)),
        false => bytes,
    };
    Ok(bitmap::layout(shape, bytes.into_iter(), 8)?)
}
