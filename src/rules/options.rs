use super::Guesses;
use crate::geometry::Pos;

/// What a game adds to the classic rules of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    /// A game has at least one life.
    pub lives: u32,
    pub auto_flag: bool,
    pub auto_open: bool,
    pub guesses: Guesses,
    /// A safe cell, for which the mines were placed when the game was built.
    pub start: Option<Pos>,
}

impl Rules {
    pub const CLASSIC: Self = Self {
        lives: 1,
        auto_flag: false,
        auto_open: false,
        guesses: Guesses::Classic,
        start: None,
    };

    /// Whether revealing a safe number opens that cell and does nothing else, as the fast path of a
    /// reveal assumes. The pattern names every field, so a new rule must be considered here.
    #[inline]
    pub const fn allow_fast_reveal(&self) -> bool {
        let Self { lives: _, auto_flag, auto_open, guesses, start: _ } = *self;
        !auto_flag & !auto_open & matches!(guesses, Guesses::Classic)
    }

    /// Whether a game under these rules can have hit `mines_hit` mines. A chord may hit eight with
    /// the last life, and auto-open any number.
    pub const fn allows_hits(&self, mines_hit: u64) -> bool {
        self.auto_open || mines_hit < self.lives as u64 + 8
    }
}
