use super::clue::Key;
use crate::geometry::Pos;
use crate::view::View;

/// A cell to reveal. It converts into its position, so a game takes it as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Suggestion {
    pos: Pos,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::rules::probability"))]
    risk: f64,
    pub(super) is_exact: bool,
    is_flagged: bool,
    #[cfg_attr(feature = "serde", serde(default, deserialize_with = "known_probability"))]
    pub(super) win_chance: Option<f64>,
}

/// Reads a probability, or nothing.
#[cfg(feature = "serde")]
fn known_probability<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    use serde::{Deserialize, de::IntoDeserializer};
    let value = Option::<f64>::deserialize(from)?;
    value.map(|value| crate::rules::probability(value.into_deserializer())).transpose()
}

impl Suggestion {
    /// The move to `cell`, with its exact `risk`.
    pub(super) fn new(view: View<'_>, cell: Key, risk: f64) -> Self {
        let pos = cell.pos(view.shape().frame());
        Self { pos, risk, is_exact: true, is_flagged: view.has_flag(pos), win_chance: None }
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

    /// The exact chance to win the game with this move and perfect play after it. `None`
    /// unless the whole game tree was searched, and only one life is left.
    #[must_use]
    pub const fn win_chance(self) -> Option<f64> {
        self.win_chance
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
