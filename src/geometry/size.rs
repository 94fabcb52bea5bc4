use core::fmt;
use core::hash::{Hash, Hasher};
use core::iter::FusedIterator;
use core::str::FromStr;

use super::Pos;
use crate::memory::OutOfMemory;
use crate::parse::{self, ParseError};

/// The extent of a rectangle: rows first, then columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
}

impl Size {
    /// The most cells that a grid or a board may have, holes included:
    /// 131072×131072, or about 17 billion. No side may be longer either.
    ///
    /// A later release may raise the limit.
    pub const MAX_CELLS: u64 = 1 << 34;

    /// A size of `rows` by `cols`.
    #[must_use]
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    /// Rows times columns, saturating.
    #[must_use]
    pub const fn area(self) -> u64 {
        (self.rows as u64).saturating_mul(self.cols as u64)
    }

    /// Whether `pos` lies inside the rectangle.
    #[must_use]
    #[inline]
    pub fn contains(self, pos: impl Into<Pos>) -> bool {
        self.locate(pos.into()).is_ok()
    }

    /// Every position inside the rectangle, in reading order.
    #[must_use]
    pub fn positions(self) -> impl FusedIterator<Item = Pos> + Clone {
        let first = (self.area() > 0).then(Pos::default);
        core::iter::successors(first, move |&Pos { row, col }| {
            let is_before_last = |at: i64, len: usize| at as u64 + 1 < len as u64;
            if is_before_last(col, self.cols) {
                Some(Pos::new(row, col + 1))
            } else if is_before_last(row, self.rows) {
                Some(Pos::new(row + 1, 0))
            } else {
                None
            }
        })
    }

    /// The row and column of `pos` as indices.
    #[inline]
    pub(crate) fn locate(self, pos: Pos) -> Result<(usize, usize), OutOfBounds> {
        let within = |at: i64, len: usize| (at as u64) < len as u64;
        if pos.row | pos.col >= 0 && within(pos.row, self.rows) && within(pos.col, self.cols) {
            Ok((pos.row as usize, pos.col as usize))
        } else {
            Err(OutOfBounds::new(pos, self))
        }
    }

    /// The top left corner and the size of what a window shares with this
    /// rectangle, if anything.
    pub(crate) fn clip(self, corner: Pos, window: Self) -> Option<(Pos, Self)> {
        let side = |start: i64, len: usize, limit: usize| {
            let end = (i128::from(start) + len as i128).min(limit as i128);
            let start = start.max(0);
            (i128::from(start) < end).then(|| (start, (end - i128::from(start)) as usize))
        };
        let (row, rows) = side(corner.row, window.rows, self.rows)?;
        let (col, cols) = side(corner.col, window.cols, self.cols)?;
        Some((Pos::new(row, col), Self::new(rows, cols)))
    }

    /// This size, if it has `len` positions.
    pub(crate) fn check_length(self, len: usize) -> Result<Self, SizeError> {
        if len as u64 == self.area() {
            Ok(self)
        } else {
            Err(SizeError::WrongLength { size: self, len })
        }
    }

    /// This size, if it is within [`Self::MAX_CELLS`].
    pub(crate) fn within_limit(self) -> Result<Self, SizeError> {
        let longest = self.rows.max(self.cols) as u64;
        if self.area().max(longest) > Self::MAX_CELLS {
            return Err(SizeError::TooLarge { size: self });
        }
        Ok(self)
    }
}

/// Writes rows, then columns: `16×30`.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::pad(f, format_args!("{}×{}", self.rows, self.cols))
    }
}

/// Reads rows, then columns: `16x30` or `16×30`.
impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse::value(text, "rows and columns, such as 16x30", |text| {
            let (rows, cols) = text.split_once(['x', 'X', '×'])?;
            Some(Self::new(rows.trim().parse().ok()?, cols.trim().parse().ok()?))
        })
    }
}

/// A position lies outside a grid or a board.
///
/// ```
/// let error = minegrid::Size::new(8, 8).neighbours((8, 0)).unwrap_err();
/// assert_eq!(error.to_string(), "row 8 is outside the board (rows 0 to 7)");
/// ```
#[derive(Clone, Copy, Debug, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct OutOfBounds {
    /// The position that was asked for.
    pub pos: Pos,
    /// The size that it missed.
    pub size: Size,
    /// Whether the message says "grid" in place of "board". It takes no part in equality.
    is_of_grid: bool,
}

impl OutOfBounds {
    pub(crate) const fn new(pos: Pos, size: Size) -> Self {
        Self { pos, size, is_of_grid: false }
    }

    pub(crate) const fn of_grid(self) -> Self {
        Self { is_of_grid: true, ..self }
    }
}

impl PartialEq for OutOfBounds {
    fn eq(&self, other: &Self) -> bool {
        (self.pos, self.size) == (other.pos, other.size)
    }
}

impl Hash for OutOfBounds {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.pos, self.size).hash(state);
    }
}

impl fmt::Display for OutOfBounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pos, size, is_of_grid } = *self;
        if size.area() == 0 {
            return write!(f, "{pos} is outside the {size} grid, which has no cells");
        }
        let (axis, value, len) = if size.contains((pos.row, 0)) {
            ("column", pos.col, size.cols)
        } else {
            ("row", pos.row, size.rows)
        };
        let (last, whole) = (len - 1, if is_of_grid { "grid" } else { "board" });
        write!(f, "{axis} {value} is outside the {whole} ({axis}s 0 to {last})")
    }
}

/// A grid or a board cannot be made in the size asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// The area or a side is past [`Size::MAX_CELLS`].
    #[error("{size} is too large (at most {} cells)", Size::MAX_CELLS)]
    #[non_exhaustive]
    TooLarge {
        /// The size asked for.
        size: Size,
    },
    /// A board has no row, no column, or nothing but holes.
    #[error("the {size} board has no cells (it needs at least 1)")]
    #[non_exhaustive]
    Empty {
        /// The size asked for.
        size: Size,
    },
    /// A vector does not hold one value for each cell.
    #[error("{size} needs {}, not {len}", Values(size.area()))]
    #[non_exhaustive]
    WrongLength {
        /// The size asked for.
        size: Size,
        /// How many values were given.
        len: usize,
    },
    /// A row is not as long as the first.
    #[error("row {row} has {}, but row 0 has {expected}", Values(*len as u64))]
    #[non_exhaustive]
    RaggedRow {
        /// The row that differs.
        row: usize,
        /// Its length.
        len: usize,
        /// The length of the first row.
        expected: usize,
    },
    /// The size is legal, but its memory cannot be had.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

impl SizeError {
    /// The stable [code](crate#error-codes) of this kind of error.
    #[must_use]
    pub const fn code(&self) -> &'static str {
        match self {
            Self::TooLarge { .. } => "too-large",
            Self::Empty { .. } => "empty",
            Self::WrongLength { .. } => "wrong-length",
            Self::RaggedRow { .. } => "ragged-row",
            Self::OutOfMemory(_) => "out-of-memory",
        }
    }
}

struct Values(u64);

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} value{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}
