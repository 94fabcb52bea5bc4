//! What a symbol in a row of cells can stand for.

use crate::parse;

/// What a character or a word of a [legend](crate::format::Reader::legend) stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Meaning {
    /// A mine. In a position, one that the player has found.
    Mine,
    /// A safe cell. In a position, an open blank.
    Safe,
    /// A covered cell of a position.
    Covered,
    /// A flag in a position.
    Flag,
    /// No cell.
    Hole,
    /// A mine that the player has hit.
    Hit,
    /// A covered cell with a question mark.
    QuestionMark,
    /// A flag on a safe cell, which only a finished game shows.
    WrongFlag,
    /// Padding between or around the cells. Only a space can be given this meaning.
    Gap,
}

parse::names!(
    Meaning: Mine "mine", Safe "safe", Covered "covered", Flag "flag", Hole "hole", Hit "hit",
    QuestionMark "question-mark", WrongFlag "wrong-flag"; Gap "gap"
);
