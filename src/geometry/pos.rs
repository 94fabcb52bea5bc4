use core::fmt;

/// A row and a column, counted from zero at the top left.
///
/// Coordinates are signed, so that a step off any edge is an ordinary value
/// which a board refuses with a typed error. Positions sort in reading order.
///
/// Calls that want a position take a pair of any integer types too. A number
/// that does not fit saturates, which keeps it off every board.
///
/// ```
/// use minegrid::Pos;
///
/// assert_eq!(Pos::from((2_usize, -1)), Pos::new(2, -1));
/// assert_eq!(Pos::from((u128::MAX, 0)).row, i64::MAX);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pos {
    /// Rows below the top one.
    pub row: i64,
    /// Columns to the right of the leftmost one.
    pub col: i64,
}

impl Pos {
    /// The position at `row` and `col`.
    #[must_use]
    pub const fn new(row: i64, col: i64) -> Self {
        Self { row, col }
    }

    /// The position `rows` further down and `cols` further right, saturating.
    #[must_use]
    pub const fn offset(self, rows: i64, cols: i64) -> Self {
        Self::new(self.row.saturating_add(rows), self.col.saturating_add(cols))
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::pad(f, format_args!("({}, {})", self.row, self.col))
    }
}

impl<R: Coordinate, C: Coordinate> From<(R, C)> for Pos {
    #[inline]
    fn from((row, col): (R, C)) -> Self {
        Self::new(row.saturate(sealed::Inside), col.saturate(sealed::Inside))
    }
}

/// Lets a call that takes many positions take `&[Pos]` too.
impl From<&Self> for Pos {
    #[inline]
    fn from(pos: &Self) -> Self {
        *pos
    }
}

impl From<Pos> for (i64, i64) {
    fn from(pos: Pos) -> Self {
        (pos.row, pos.col)
    }
}

/// An integer type that can be a row or a column: every primitive one.
///
/// The trait is sealed.
pub trait Coordinate: sealed::Saturate {}

mod sealed {
    /// Only this crate can make one, so only it can call `saturate`.
    #[derive(Debug)]
    pub struct Inside;

    pub trait Saturate {
        fn saturate(self, _: Inside) -> i64;
    }
}

macro_rules! coordinates {
    ($($integer:ty)*) => {$(
        impl Coordinate for $integer {}

        impl sealed::Saturate for $integer {
            #[inline]
            fn saturate(self, _: sealed::Inside) -> i64 {
                i64::try_from(self).unwrap_or(if self > 0 { i64::MAX } else { i64::MIN })
            }
        }
    )*};
}

coordinates!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
