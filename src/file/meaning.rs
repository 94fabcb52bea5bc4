//! What a symbol in a row of cells can stand for.

use core::fmt;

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

impl Meaning {
    /// Every meaning. A later release may add more.
    pub const ALL: &'static [Self] = &[
        Self::Mine,
        Self::Safe,
        Self::Covered,
        Self::Flag,
        Self::Hole,
        Self::Hit,
        Self::QuestionMark,
        Self::WrongFlag,
        Self::Gap,
    ];
}

/// The variant's name, in lower case with hyphens.
impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Mine => "mine",
            Self::Safe => "safe",
            Self::Covered => "covered",
            Self::Flag => "flag",
            Self::Hole => "hole",
            Self::Hit => "hit",
            Self::QuestionMark => "question-mark",
            Self::WrongFlag => "wrong-flag",
            Self::Gap => "gap",
        })
    }
}

parse::by_name!(Meaning, "mine, safe, covered, flag, hole, hit, question-mark, wrong-flag or gap");
