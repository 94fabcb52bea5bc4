//! The numbers that stand for options and moves in a file. They never change.
//!
//! Each is an exhaustive match, so a new variant does not compile without one.

use crate::flood::RevealStrategy;
use crate::geometry::{Kind, Pos, Topology, Wrap};
use crate::minefield::{Action, Entry, Mark, Minefield, Move};
use crate::rules::{Difficulty, FirstReveal, Guesses};

/// The code of the reveal that placed the mines is this plus that of its strategy.
pub(super) const PLACING: u8 = 9;
/// This stands in place of a move's code, before a move that first moves mines.
pub(super) const MINES_MOVE: u8 = 15;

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

/// The code of a move. One code sets a mark and takes it off, since the board tells which.
pub(super) fn of_move(entry: &Entry) -> u8 {
    match (entry.action, entry.mark_before) {
        (Action::Reveal, _) if entry.has_placed_mines => PLACING + entry.strategy.code(),
        (Action::Reveal, _) => entry.strategy.code(),
        (Action::Chord, _) => 3 + entry.strategy.code(),
        (Action::Question, _) | (Action::Unmark, Some(Mark::Question)) => 7,
        (Action::Flag | Action::Unmark, _) => 6,
        (Action::FlagAround, _) => 8,
    }
}

/// The move at `pos` that `code` stands for, if it is the next in `game`.
pub(super) fn to_move(code: u8, pos: Pos, game: &Minefield) -> Option<Move> {
    let opening = |action| Move { action, pos, strategy: decode(RevealStrategy::ALL, code % 3) };
    Some(match code {
        0..3 | PLACING..12 => opening(Action::Reveal),
        3..6 => opening(Action::Chord),
        6 => game.marking(pos, Mark::Flag, |is_there| !is_there),
        7 => game.marking(pos, Mark::Question, |is_there| !is_there),
        8 => Move::new(Action::FlagAround, pos),
        _ => return None,
    })
}
