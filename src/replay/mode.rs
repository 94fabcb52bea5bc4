//! The modes in which programs offer the game.

use core::fmt;

/// How the board of a [`Replay`](super::Replay) was made, and what help its player had.
///
/// Some modes move mines to spare or punish a guess. The replay then has their final places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Mode {
    /// The board was random and new to the player.
    Standard,
    /// The player had seen the board before. Players call this UPK.
    KnownBoard,
    /// The player had hints or other help.
    Cheat,
    /// The board had more mines than its level has.
    Density,
    /// The first click was sure to be an opening, as in Windows 7.
    Windows7,
    /// The board needed no guess.
    NoGuess,
    /// The board needed no guess, and any guess lost.
    StrictNoGuess,
    /// A forced guess never lost, and a needless one always did.
    StrictGuesses,
    /// A forced guess never lost.
    ForgivenGuesses,
    /// The board needed no guess, and only a certain mine lost.
    LenientNoGuess,
    /// Only a certain mine lost.
    LenientGuesses,
    /// The board was picked because few clicks clear it.
    Efficiency,
}

impl Mode {
    /// Every mode. A later release may add more.
    // The variants and this list are in the order of their numbers in EVF and RMV.
    pub const ALL: &'static [Self] = &[
        Self::Standard,
        Self::KnownBoard,
        Self::Cheat,
        Self::Density,
        Self::Windows7,
        Self::NoGuess,
        Self::StrictNoGuess,
        Self::StrictGuesses,
        Self::ForgivenGuesses,
        Self::LenientNoGuess,
        Self::LenientGuesses,
        Self::Efficiency,
    ];
}

/// Writes its name in lower case, such as `standard` or `known-board`.
impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Standard => "standard",
            Self::KnownBoard => "known-board",
            Self::Cheat => "cheat",
            Self::Density => "density",
            Self::Windows7 => "windows-7",
            Self::NoGuess => "no-guess",
            Self::StrictNoGuess => "strict-no-guess",
            Self::StrictGuesses => "strict-guesses",
            Self::ForgivenGuesses => "forgiven-guesses",
            Self::LenientNoGuess => "lenient-no-guess",
            Self::LenientGuesses => "lenient-guesses",
            Self::Efficiency => "efficiency",
        })
    }
}
