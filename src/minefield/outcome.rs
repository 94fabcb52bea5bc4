use crate::rules::Status;

/// The result of a move, with all that its assists did, in brief.
///
/// [`Minefield::changes`](crate::Minefield::changes) has the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outcome {
    pub(crate) opened: u64,
    pub(crate) mines_hit: u64,
    pub(crate) changed: bool,
    pub(crate) status: Status,
    pub(crate) is_unjudged: bool,
}

impl Outcome {
    /// The outcome of a move that is allowed and does nothing.
    pub(crate) const NOTHING: Self = Self {
        opened: 0,
        mines_hit: 0,
        changed: false,
        status: Status::Playing,
        is_unjudged: false,
    };

    /// How many safe cells the move opened.
    #[must_use]
    pub const fn opened(self) -> u64 {
        self.opened
    }

    /// How many mines it set off. Only a chord or auto-open can set off more than one.
    #[must_use]
    pub const fn mines_hit(self) -> u64 {
        self.mines_hit
    }

    /// Whether it changed anything, and so entered the history.
    #[must_use]
    pub const fn changed(self) -> bool {
        self.changed
    }

    /// Whether the solver ran past its budget, so that a [fair guess](crate::Guesses) was not fully
    /// judged. The game then did not punish the guess, and moved any mine that it hit if a short
    /// search found a way.
    #[must_use]
    pub const fn is_unjudged(self) -> bool {
        self.is_unjudged
    }

    /// The game's status after it.
    #[must_use]
    pub const fn status(self) -> Status {
        self.status
    }
}
