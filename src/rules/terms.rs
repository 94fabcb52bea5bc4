use super::Guesses;
use crate::geometry::Pos;

/// What a game adds to the classic rules of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    /// At least one.
    pub lives: u32,
    pub auto_flag: bool,
    pub auto_open: bool,
    pub guesses: Guesses,
    /// A safe cell, for which the mines were placed when the game was built.
    pub start: Option<Pos>,
}

impl Terms {
    pub const CLASSIC: Self = Self {
        lives: 1,
        auto_flag: false,
        auto_open: false,
        guesses: Guesses::Classic,
        start: None,
    };
}
