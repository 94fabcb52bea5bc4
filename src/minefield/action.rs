//! Moves as data.

use super::entry::{Deed, Entry, Mark};
use super::{Minefield, Outcome, RevealError};
use crate::flood::RevealStrategy;
use crate::geometry::Pos;

/// What a [`Move`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Action {
    /// As [`Minefield::reveal`].
    Reveal,
    /// As [`Minefield::chord`].
    Chord,
    /// Sets a flag.
    Flag,
    /// Sets a question mark.
    Question,
    /// Takes off a flag or a question mark.
    Unmark,
    /// As [`Minefield::flag_around`].
    FlagAround,
}

/// One move, to store, to send, or to [play](Minefield::play).
///
/// ```
/// use minegrid::{Action, Minefield, Move};
///
/// let mut game = Minefield::from_layout("*..".parse()?);
/// game.play(Move::new(Action::Flag, (0, 0)))?;
/// game.reveal((0, 1))?;
/// assert!(game.moves().map(|made| made.action).eq([Action::Flag, Action::Reveal]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Move {
    /// What is done.
    pub action: Action,
    /// Where.
    pub pos: Pos,
    /// For a reveal or a chord: how it opens, or `None` for the game's own strategy.
    pub strategy: Option<RevealStrategy>,
}

impl Move {
    /// The move that does `action` at `pos`, by the game's own strategy.
    #[must_use]
    pub fn new(action: Action, pos: impl Into<Pos>) -> Self {
        Self { action, pos: pos.into(), strategy: None }
    }

    fn of(made: &Entry) -> Self {
        let (action, strategy) = match made.deed {
            Deed::Reveal(strategy) => (Action::Reveal, Some(strategy)),
            Deed::Chord(strategy) => (Action::Chord, Some(strategy)),
            Deed::Toggle(mark) if made.mark_before == Some(mark) => (Action::Unmark, None),
            Deed::Toggle(Mark::Flag) => (Action::Flag, None),
            Deed::Toggle(Mark::Question) => (Action::Question, None),
            Deed::FlagAround => (Action::FlagAround, None),
        };
        Self { action, pos: made.pos, strategy }
    }
}

impl Minefield {
    /// The moves in effect, oldest first. Those that were undone or have left a
    /// [bounded history](Self::history_limit) are not among them, nor what an assist did.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + Clone {
        self.history.moves().take(self.undo_count()).map(Move::of)
    }

    /// Makes one move.
    ///
    /// # Errors
    ///
    /// Those of the call that it stands for.
    pub fn play(&mut self, made: Move) -> Result<Outcome, RevealError> {
        let (pos, strategy) = (made.pos, made.strategy.unwrap_or(self.strategy));
        match made.action {
            Action::Reveal => self.reveal_at(pos, strategy),
            Action::Chord => self.chord_at(pos, strategy),
            Action::Flag => self.set_flag(pos, true),
            Action::Question => self.set_question(pos, true),
            Action::Unmark => {
                let mark = self.shape.spot(pos).and_then(|spot| self.marks.mark(spot));
                self.set_mark(pos, mark.unwrap_or(Mark::Flag), Some(false))
            }
            Action::FlagAround => self.flag_around(pos),
        }
    }
}
