use core::fmt;

use crate::geometry::{Neighbours, Pos};
use crate::layout::Shape;
use crate::parse;

/// How a game protects its very first reveal.
///
/// The protected cells are left out of the draw, so a protected game places its mines at that
/// reveal. They are placed only once, so a reveal that follows an undo or a restart is not
/// protected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum FirstReveal {
    /// It may hit a mine.
    Unprotected,
    /// The cell holds no mine.
    #[default]
    Safe,
    /// Neither the cell nor its neighbours hold a mine.
    Opening,
}

impl FirstReveal {
    /// Every protection, from the weakest. A later release may add more.
    // A saved game stores an index into this list, so a new item goes last.
    pub const ALL: &'static [Self] = &[Self::Unprotected, Self::Safe, Self::Opening];

    /// The cells that it keeps free of mines for a first reveal at `first`.
    pub(crate) fn protected(
        self,
        shape: &Shape,
        first: Pos,
    ) -> impl Iterator<Item = Pos> + Clone + use<> {
        let around =
            if self == Self::Opening { shape.around(first) } else { Neighbours::default() };
        (self != Self::Unprotected).then_some(first).into_iter().chain(around)
    }
}

/// `unprotected`, `safe` or `opening`.
impl fmt::Display for FirstReveal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Unprotected => "unprotected",
            Self::Safe => "safe",
            Self::Opening => "opening",
        })
    }
}

parse::by_name!(FirstReveal, "unprotected, safe or opening");
