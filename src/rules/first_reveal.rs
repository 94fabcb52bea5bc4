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

parse::names!(FirstReveal: Unprotected "unprotected", Safe "safe"; Opening "opening");
