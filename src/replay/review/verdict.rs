//! What a review says of one guess, and of a whole game.

use core::fmt;
use core::time::Duration;

use crate::minefield::Move;
use crate::solver::Suggestion;

/// What kind of move it was, by what the player could know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Judgement {
    /// It could not hit a mine.
    Certain,
    /// It could, and waiting would not have helped: no cell was certainly safe, or it was a coin
    /// toss that no reveal elsewhere could decide.
    ForcedGuess,
    /// It could, though a certainly safe cell might have told more; or it was bound to.
    NeedlessGuess,
}

/// `certain`, `forced guess` or `needless guess`.
impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Certain => "certain",
            Self::ForcedGuess => "forced guess",
            Self::NeedlessGuess => "needless guess",
        })
    }
}

/// The review of some cells that were revealed at once: by a reveal, a chord or a round of
/// auto-open.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The move that revealed them, or that set off the assist which did.
    pub made: Move,
    /// Its place among the game's [moves](crate::Minefield::moves), from 0.
    pub index: usize,
    /// In a replay, the time of its event.
    pub time: Option<Duration>,
    /// Whether it was a guess.
    pub judgement: Judgement,
    /// The exact chance that a mine lay there, before any fair guess moved one. Flags count for
    /// nothing in this.
    pub risk: f64,
    /// What the solver would have played.
    pub best: Suggestion,
    /// The chance of surviving it, for a player who has survived the guesses before it. It is
    /// `1 − risk` in a classic game, and otherwise follows the game's lives and fair guesses.
    pub survival: f64,
}

/// The guesses of a reviewed game, and the luck that they took.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Summary {
    /// How many guesses were [forced](Judgement::ForcedGuess).
    pub forced_guesses: usize,
    /// How many were [needless](Judgement::NeedlessGuess).
    pub needless_guesses: usize,
    /// The chance of surviving all the guesses under the game's own rules, whether or not the
    /// player did. It is 1 with no guess, and a win with a low chance took much luck.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::rules::probability"))]
    pub luck: f64,
}

impl Summary {
    /// Sums up a [`review`](super::review), or a part of one.
    #[must_use]
    pub fn of(verdicts: &[Verdict]) -> Self {
        let count = |judgement| verdicts.iter().filter(|it| it.judgement == judgement).count();
        Self {
            forced_guesses: count(Judgement::ForcedGuess),
            needless_guesses: count(Judgement::NeedlessGuess),
            luck: verdicts.iter().map(|verdict| verdict.survival).product(),
        }
    }
}

/// `2 forced guesses, 1 needless guess, 33.3% chance to survive them`, or `no guesses`.
impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.forced_guesses == 0 && self.needless_guesses == 0 {
            return f.write_str("no guesses");
        }
        for (count, kind) in [(self.forced_guesses, "forced"), (self.needless_guesses, "needless")]
        {
            write!(f, "{count} {kind} guess{}, ", if count == 1 { "" } else { "es" })?;
        }
        // Rounding must not make a guess look certain either way.
        match 100.0 * self.luck {
            percent if percent > 0.0 && percent < 0.1 => f.write_str("under 0.1"),
            100.0 => f.write_str("100"),
            percent => write!(f, "{:.1}", percent.min(99.9)),
        }?;
        f.write_str("% chance to survive them")
    }
}
