use core::fmt;

/// Whether a game goes on, and how it ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Status {
    /// Moves can be made.
    #[default]
    Playing,
    /// A move has opened the last safe cell, and a life is left. Flags play no part in that,
    /// and a board of nothing but mines is never won.
    Won,
    /// Mines have cost the last life, which in the classic game is the only one.
    Lost,
}

impl Status {
    /// The one rule for the end of a game. A board `is_cleared` if no safe cell is covered.
    #[inline]
    pub(crate) const fn of(lives: u32, mines_hit: u64, open_count: u64, is_cleared: bool) -> Self {
        if mines_hit >= lives as u64 {
            Self::Lost
        } else if is_cleared && open_count > 0 {
            Self::Won
        } else {
            Self::Playing
        }
    }

    /// Whether the game is won or lost.
    #[must_use]
    pub const fn is_over(self) -> bool {
        !matches!(self, Self::Playing)
    }
}

/// `playing`, `won` or `lost`.
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        })
    }
}
