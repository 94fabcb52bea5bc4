use super::Mines;
use crate::parse;

/// How a game treats a guess. Under the two fair rules, `Forgiven` and `Strict`, a guess may move
/// mines.
///
/// The new layout fits all that was shown, and on a random board every such layout is equally
/// likely. The same game with the same moves draws the same layouts, and an undo or a restart
/// brings the earlier one back. Past the solver's budget no guess is punished, a hit is forgiven if
/// a short search finds a way, and [`Outcome::is_unjudged`](crate::Outcome::is_unjudged) says so.
///
/// ```
/// use minegrid::{Guesses, MinefieldBuilder, Status};
///
/// let options = MinefieldBuilder::from_layout("*.\n..".parse()?).guesses(Guesses::Forgiven);
/// let mut game = options.build()?;
/// game.reveal((1, 1))?;
/// assert_eq!(game.reveal((0, 0))?.status(), Status::Playing);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Guesses {
    /// It hits a mine if one lies there.
    #[default]
    Classic,
    /// A forced guess never hits a mine. A guess is forced while no cell is certainly safe, and at
    /// any time if it is a coin toss that no later reveal can decide.
    Forgiven,
    /// A forced guess never hits a mine, and any other guess always does.
    Strict,
}

impl Guesses {
    /// The rule that applies with these `mines`. At a probability of one, no mine can move.
    pub(crate) fn given(self, mines: Mines) -> Self {
        if mines == Mines::Probability(1.0) { Self::Classic } else { self }
    }
}

parse::names!(Guesses: Classic "classic", Forgiven "forgiven"; Strict "strict");
