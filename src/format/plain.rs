//! The text form of a layout.

use alloc::vec::Vec;
use core::str::FromStr;

use crate::geometry::SizeError;
use crate::grid::Grid;
use crate::layout::{MineLayout, Shape};

/// Text does not describe a board.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// A character is not a cell.
    #[error("line {line}, column {column}: {found:?} is not a cell (`*`, `.` or `~`)")]
    Character {
        /// The line, from 1.
        line: usize,
        /// The column, from 1.
        column: usize,
        /// The character.
        found: char,
    },
    /// The rows are ragged, or there are none.
    #[error(transparent)]
    Size(#[from] SizeError),
}

impl FromStr for MineLayout {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut rows = Vec::new();
        for (line, row) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            let row = row.trim_end();
            if let Some((column, found)) = (1..).zip(row.chars()).find(|&(_, c)| !"*.~".contains(c))
            {
                return Err(ReadError::Character { line, column, found });
            }
            rows.extend((!row.is_empty()).then(|| row.bytes()));
        }
        let cells = Grid::from_rows(rows)?;
        let shape = Shape::from_grid(&cells.map(|&cell| cell != b'~'))?;
        Ok(Self::from_fn(shape, |pos| cells[pos] == b'*').map_err(SizeError::from)?)
    }
}
