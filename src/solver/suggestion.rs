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
    is_exact: bool,
    is_flagged: bool,
    #[cfg_attr(feature = "serde", serde(default, deserialize_with = "known_probability"))]
    win_chance: Option<f64>,
}

/// Reads a probability, or nothing.
#[cfg(feature = "serde")]
fn known_probability<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    use serde::{Deserialize, de::IntoDeserializer};
    let value = Option::<f64>::deserialize(from)?;
    value.map(|value| crate::rules::probability(value.into_deserializer())).transpose()
}

/// A cell as the solver picks it.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub cell: Key,
    pub risk: f64,
    pub is_exact: bool,
    pub win_chance: Option<f64>,
}

impl Choice {
    pub const fn exact(cell: Key, risk: f64) -> Self {
        Self { cell, risk, is_exact: true, win_chance: None }
    }
}

impl Suggestion {
    pub(super) fn new(view: View<'_>, choice: Choice) -> Self {
        let Choice { cell, risk, is_exact, win_chance } = choice;
        let pos = cell.pos(view.shape().frame());
        let is_flagged = view.has_flag(pos);
        // The search knows one life.
        let win_chance = win_chance.filter(|_| view.lives_left() == 1);
        Self { pos, risk, is_exact, is_flagged, win_chance }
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
