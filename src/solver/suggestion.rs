use crate::geometry::Pos;
use crate::view::{Cell, View};

/// A cell to reveal. It converts into its position, so a game takes it as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Suggestion {
    pos: Pos,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::rules::probability"))]
    risk: f64,
    is_exact: bool,
    is_flagged: bool,
}

impl Suggestion {
    pub(super) fn new(view: View<'_>, pos: Pos, risk: f64, is_exact: bool) -> Self {
        Self { pos, risk, is_exact, is_flagged: view.cell(pos) == Some(Cell::Flagged) }
    }

    /// The cell.
    #[must_use]
    pub const fn pos(self) -> Pos {
        self.pos
    }

    /// Whether revealing it is proved to be safe.
    #[must_use]
    pub fn is_certain(self) -> bool {
        self.risk == 0.0
    }

    /// The chance that it holds a mine, whether or not that would end the game.
    /// It is 0 only if it is certain.
    #[must_use]
    pub const fn risk(self) -> f64 {
        self.risk
    }

    /// Whether [`risk`](Self::risk) is exact. If not, the budget ran out: the risk
    /// is an estimate, and a safe cell may have been missed.
    #[must_use]
    pub const fn is_exact(self) -> bool {
        self.is_exact
    }

    /// Whether the cell has a flag, which must come off before it can be revealed.
    #[must_use]
    pub const fn is_flagged(self) -> bool {
        self.is_flagged
    }
}

impl From<Suggestion> for Pos {
    fn from(suggestion: Suggestion) -> Self {
        suggestion.pos
    }
}
