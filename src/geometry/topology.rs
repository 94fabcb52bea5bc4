//! Which cells are neighbours. Other code asks this module about one cell, or the
//! [stencils](super::stencil) about 64 cells at once.

use alloc::format;
use core::fmt;
use core::str::FromStr;

use super::Size;
use crate::parse::{self, ParseError};

/// Which cells are neighbours, and which edges of the board are joined.
///
/// A cell has at most eight neighbours, is a neighbour of each of them, and is never
/// its own or the same one twice. Only neighbours wrap: a position out of range is
/// an error on every board.
///
/// ```
/// use minegrid::{Minefield, Topology, Wrap};
///
/// let torus = Topology::HEX.wrapped(Wrap::Both);
/// let game = Minefield::builder(10, 10).topology(torus).seed(1).build()?;
/// assert_eq!(game.shape().neighbours((0, 0))?.len(), 6);
/// assert_eq!("hex-torus".parse(), Ok(torus));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Topology {
    pub(crate) kind: Kind,
    wrap: Wrap,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    #[default]
    King,
    Orthogonal,
    Hex,
    Knight,
}

/// The edges of a board that are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// No edge: a plain board.
    #[default]
    None,
    /// The left and the right: an upright cylinder.
    LeftRight,
    /// The top and the bottom: a cylinder on its side.
    TopBottom,
    /// Both pairs: a torus.
    Both,
}

/// The offsets to a cell's neighbours as rows and columns, in reading order. An index into the list
/// is a *direction*, and the way back from direction `d` is `7 - d`.
pub(crate) type Steps = [(i8, i8); 8];

pub(super) const TOUCHING: Steps =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
const JUMPS: Steps = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

/// The name and the neighbours of one [`Kind`].
struct Rule {
    name: &'static str,
    steps: &'static Steps,
    /// The directions in use from an even row, and from an odd one, a bit for each.
    directions: [u8; 2],
}

impl Topology {
    /// The eight cells that touch: the classic game, and the default.
    pub const KING: Self = Self { kind: Kind::King, wrap: Wrap::None };
    /// The four cells that share a side.
    pub const ORTHOGONAL: Self = Self { kind: Kind::Orthogonal, wrap: Wrap::None };
    /// Six neighbours. Odd rows lie half a cell to the right.
    pub const HEX: Self = Self { kind: Kind::Hex, wrap: Wrap::None };
    /// The eight cells that are a knight's move away.
    pub const KNIGHT: Self = Self { kind: Kind::Knight, wrap: Wrap::None };

    /// Every topology, with every wrap. A later release may add more.
    // A saved game stores an index into this list, so a new item goes last.
    pub const ALL: &'static [Self] = &{
        let kinds = [Self::KING, Self::ORTHOGONAL, Self::HEX, Self::KNIGHT];
        let wraps = [Wrap::None, Wrap::LeftRight, Wrap::TopBottom, Wrap::Both];
        let (mut all, mut i) = ([Self::KING; 16], 0);
        while i < all.len() {
            all[i] = kinds[i / wraps.len()].wrapped(wraps[i % wraps.len()]);
            i += 1;
        }
        all
    };

    #[inline]
    const fn rule(self) -> Rule {
        let (name, steps, directions) = match self.kind {
            Kind::King => ("king", &TOUCHING, [0xff; 2]),
            Kind::Orthogonal => ("orthogonal", &TOUCHING, [0b0101_1010; 2]),
            Kind::Hex => ("hex", &TOUCHING, [0b0111_1011, 0b1101_1110]),
            Kind::Knight => ("knight", &JUMPS, [0xff; 2]),
        };
        Rule { name, steps, directions }
    }

    /// The same neighbours with these edges joined, and no others.
    ///
    /// A side that wraps needs 3 cells, or 5 for the knight. A hex board that wraps
    /// top to bottom needs an even number of rows.
    #[must_use]
    pub const fn wrapped(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// The same neighbours with no edge joined: one of the four constants, which a `match` can
    /// tell apart.
    ///
    /// ```
    /// use minegrid::{Topology, Wrap};
    ///
    /// assert_eq!(Topology::HEX.wrapped(Wrap::Both).kind(), Topology::HEX);
    /// ```
    #[must_use]
    pub const fn kind(self) -> Self {
        self.wrapped(Wrap::None)
    }

    /// The edges that are joined.
    #[must_use]
    pub const fn wrap(self) -> Wrap {
        self.wrap
    }

    /// Whether this is the game of eight neighbours on a plain board.
    #[inline]
    pub(crate) const fn is_classic(self) -> bool {
        matches!(self, Self::KING)
    }

    #[inline]
    pub(crate) const fn steps(self) -> &'static Steps {
        self.rule().steps
    }

    /// The directions in which a cell of `row` has neighbours, edges aside.
    #[inline]
    pub(crate) const fn directions(self, row: usize) -> u8 {
        self.rule().directions[row % 2]
    }

    /// The most rows or columns that a step goes. No step goes further than the first.
    #[inline]
    pub(crate) const fn reach(self) -> usize {
        self.steps()[0].0.unsigned_abs() as usize
    }

    /// The vertical axis, and then the horizontal one.
    #[inline]
    pub(crate) const fn axes(self, size: Size) -> [Axis; 2] {
        [
            Axis { len: size.rows, wraps: matches!(self.wrap, Wrap::TopBottom | Wrap::Both) },
            Axis { len: size.cols, wraps: matches!(self.wrap, Wrap::LeftRight | Wrap::Both) },
        ]
    }

    /// This topology, if its wraps are possible at `size`.
    pub(crate) fn fit(self, size: Size) -> Result<Self, TopologyError> {
        let ([down, along], min) = (self.axes(size), 2 * self.reach() + 1);
        if down.wraps && down.len < min {
            Err(TopologyError::TooFewRows { topology: self, rows: size.rows, min })
        } else if along.wraps && along.len < min {
            Err(TopologyError::TooFewCols { topology: self, cols: size.cols, min })
        } else if down.wraps && self.directions(0) != self.directions(size.rows) {
            Err(TopologyError::OddRows { topology: self, rows: size.rows })
        } else {
            Ok(self)
        }
    }
}

/// `king`, `orthogonal`, `hex` or `knight`, and for a wrap `-left-right`, `-top-bottom`
/// or `-torus`.
impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wrap = match self.wrap {
            Wrap::None => "",
            Wrap::LeftRight => "-left-right",
            Wrap::TopBottom => "-top-bottom",
            Wrap::Both => "-torus",
        };
        super::pad(f, format_args!("{}{wrap}", self.rule().name))
    }
}

/// Reads what `Display` writes, whatever its letter case, hyphens, underscores and spaces.
/// `cylinder` stands for `left-right`, and `king` may be left out before a wrap.
impl FromStr for Topology {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let expected = "king, orthogonal, hex or knight, \
            perhaps with -left-right, -top-bottom or -torus";
        parse::value(text, expected, |name| {
            let name = name.to_ascii_lowercase().replace("cylinder", "left-right");
            let wrapped = || parse::name(Self::ALL, &format!("king{name}"));
            parse::name(Self::ALL, &name)
                .or_else(|| wrapped().filter(|king| king.wrap() != Wrap::None))
        })
    }
}

/// Its name, as from `Display`.
#[cfg(feature = "serde")]
impl serde::Serialize for Topology {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Topology {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        alloc::string::String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl fmt::Debug for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Topology({self})")
    }
}

/// One dimension of a board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    pub len: usize,
    pub wraps: bool,
}

impl Axis {
    /// The index `at + by`, wrapped at most once, or `None` if it is off the board.
    #[inline]
    pub const fn step(self, at: usize, by: isize) -> Option<usize> {
        let to = at.wrapping_add_signed(by);
        match (to < self.len, self.wraps) {
            (true, _) => Some(to),
            (false, false) => None,
            (false, true) if by < 0 => Some(to.wrapping_add(self.len)),
            (false, true) => Some(to - self.len),
        }
    }
}

/// A rectangle cannot be wrapped as a [`Topology`] asks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TopologyError {
    /// With so few rows, a cell would be its own neighbour, or the same one twice.
    #[error("{topology} needs at least {min} rows to wrap, not {rows}")]
    #[non_exhaustive]
    TooFewRows {
        /// The topology asked for.
        topology: Topology,
        /// How many rows there are.
        rows: usize,
        /// The fewest that can wrap.
        min: usize,
    },
    /// With so few columns, a cell would be its own neighbour, or the same one twice.
    #[error("{topology} needs at least {min} columns to wrap, not {cols}")]
    #[non_exhaustive]
    TooFewCols {
        /// The topology asked for.
        topology: Topology,
        /// How many columns there are.
        cols: usize,
        /// The fewest that can wrap.
        min: usize,
    },
    /// The last row of hexagons would not fit against the first.
    #[error("{topology} needs an even number of rows to wrap, not {rows}")]
    #[non_exhaustive]
    OddRows {
        /// The topology asked for.
        topology: Topology,
        /// How many rows there are.
        rows: usize,
    },
}

impl TopologyError {
    /// The stable [code](crate#error-codes) of this kind of error.
    #[must_use]
    pub const fn code(&self) -> &'static str {
        match self {
            Self::TooFewRows { .. } => "too-few-rows",
            Self::TooFewCols { .. } => "too-few-cols",
            Self::OddRows { .. } => "odd-rows",
        }
    }
}
