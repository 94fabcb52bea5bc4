use core::fmt;
use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};
use core::str::FromStr;

use crate::parse::{self, ParseError};

/// A row and a column, counted from zero at the top left.
///
/// Coordinates are signed, so that a step off any edge is an ordinary value
/// which a board refuses with a typed error. Positions sort in reading order.
///
/// Calls that want a position take a pair of any integer types too. A number
/// that does not fit saturates, which keeps it off every board. So does arithmetic,
/// for which a position also serves as a step.
///
/// ```
/// use minegrid::Pos;
///
/// assert_eq!(Pos::from((2_usize, -1)), Pos::new(2, -1));
/// assert_eq!(Pos::from((u128::MAX, 0)).row, i64::MAX);
///
/// let up = Pos::new(-1, 0);
/// assert_eq!(Pos::new(2, 5) + up * 2, Pos::new(0, 5));
/// assert_eq!((Pos::new(0, 5) + (0, 1)).indices(), Some((0, 6)));
/// assert_eq!((Pos::new(0, 5) + up).indices(), None);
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

    /// The row and the column as indices, or `None` if either is no `usize`.
    #[must_use]
    #[inline]
    pub fn indices(self) -> Option<(usize, usize)> {
        Some((self.row.try_into().ok()?, self.col.try_into().ok()?))
    }
}

impl<P: Into<Self>> Add<P> for Pos {
    type Output = Self;

    #[inline]
    fn add(self, step: P) -> Self {
        let step = step.into();
        self.offset(step.row, step.col)
    }
}

impl<P: Into<Self>> Sub<P> for Pos {
    type Output = Self;

    #[inline]
    fn sub(self, step: P) -> Self {
        let step = step.into();
        Self::new(self.row.saturating_sub(step.row), self.col.saturating_sub(step.col))
    }
}

impl<P: Into<Self>> AddAssign<P> for Pos {
    #[inline]
    fn add_assign(&mut self, step: P) {
        *self = *self + step;
    }
}

impl<P: Into<Self>> SubAssign<P> for Pos {
    #[inline]
    fn sub_assign(&mut self, step: P) {
        *self = *self - step;
    }
}

impl Mul<i64> for Pos {
    type Output = Self;

    #[inline]
    fn mul(self, times: i64) -> Self {
        Self::new(self.row.saturating_mul(times), self.col.saturating_mul(times))
    }
}

impl Neg for Pos {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::default() - self
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::pad(f, format_args!("({}, {})", self.row, self.col))
    }
}

/// Reads the row and then the column, with a comma or spaces between them: `(3, 4)`, `3,4` or
/// `3 4`.
impl FromStr for Pos {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse::value(text, "a row and a column, such as 3,4", |text| {
            let pair = text.strip_prefix('(').map_or(Some(text), |it| it.strip_suffix(')'))?.trim();
            let (row, col) = pair.split_once(',').or(pair.split_once(char::is_whitespace))?;
            Some(Self::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
        })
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
