//! The numbers that stand for options and moves in a file. They never change.
//!
//! Each is an exhaustive match, so a new variant does not compile without one.

use crate::flood::RevealStrategy;
use crate::geometry::{Kind, Topology, Wrap};
use crate::minefield::{Deed, Mark};
use crate::rules::{Difficulty, FirstReveal, Guesses};

/// In place of a move: the next one moves mines first.
pub(super) const MINES_MOVE: u64 = 15;

pub(super) trait Coded: Copy {
    fn code(self) -> u8;
}

/// The one of `all` that has `code`.
pub(super) fn decode<T: Coded>(all: &[T], code: u8) -> Option<T> {
    all.iter().copied().find(|value| value.code() == code)
}

impl Coded for RevealStrategy {
    fn code(self) -> u8 {
        match self {
            Self::OneRing => 0,
            Self::Recursive => 1,
            Self::Iterative => 2,
        }
    }
}

impl Coded for FirstReveal {
    fn code(self) -> u8 {
        match self {
            Self::Unprotected => 0,
            Self::Safe => 1,
            Self::Opening => 2,
        }
    }
}

impl Coded for Guesses {
    fn code(self) -> u8 {
        match self {
            Self::Classic => 0,
            Self::Forgiven => 1,
            Self::Strict => 2,
        }
    }
}

impl Coded for Difficulty {
    fn code(self) -> u8 {
        match self {
            Self::Easy => 1,
            Self::Medium => 2,
            Self::Hard => 3,
        }
    }
}

impl Coded for Topology {
    fn code(self) -> u8 {
        let kind = match self.kind {
            Kind::King => 0,
            Kind::Orthogonal => 1,
            Kind::Hex => 2,
            Kind::Knight => 3,
        };
        let wrap = match self.wrap() {
            Wrap::None => 0,
            Wrap::LeftRight => 1,
            Wrap::TopBottom => 2,
            Wrap::Both => 3,
        };
        kind << 2 | wrap
    }
}

impl Coded for Deed {
    fn code(self) -> u8 {
        match self {
            Self::Reveal(strategy) => strategy.code(),
            Self::Chord(strategy) => 3 + strategy.code(),
            Self::Toggle(Mark::Flag) => 6,
            Self::Toggle(Mark::Question) => 7,
            Self::FlagAround => 8,
        }
    }
}
