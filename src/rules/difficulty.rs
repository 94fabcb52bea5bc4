use crate::parse;

/// The hardest step that it takes to clear a board, for a player who always takes the
/// easiest one. A board that needs a guess has no level.
///
/// [`Solver::rate`](crate::solver::Solver::rate) finds it, and
/// [`MinefieldBuilder::difficulty`](crate::MinefieldBuilder::difficulty) asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Difficulty {
    /// Every step follows from one number.
    Easy,
    /// Some step needs two numbers that share covered cells.
    Medium,
    /// Some step needs more numbers, or the mine total.
    Hard,
}

parse::names!(Difficulty: Easy "easy", Medium "medium"; Hard "hard");
