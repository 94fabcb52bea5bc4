//! The numbers that stand for options and moves in a file. They never change.
//!
//! An option's number is its index in the `ALL` of its type, so a new value must go last there.

use crate::flood::RevealStrategy;
use crate::geometry::Pos;
use crate::minefield::{Action, Entry, Mark, Minefield, Move};

/// The code of the reveal that placed the mines is this plus that of its strategy.
pub(super) const PLACING: u8 = 9;
/// The code of an edit. One code serves to lay a mine and to clear one, since the board tells
/// which.
pub(super) const EDIT: u8 = 12;
/// The code of a list of mines that a fair guess moved. It comes before the move that moved them.
pub(super) const MINES_MOVE: u8 = 15;

/// The code of `value`, which is one of `all`.
pub(crate) fn encode<T: PartialEq>(all: &[T], value: T) -> u8 {
    all.iter().take_while(|&other| *other != value).count() as u8
}

/// The one of `all` that has `code`.
pub(super) fn decode<T: Copy>(all: &[T], code: u8) -> Option<T> {
    all.get(usize::from(code)).copied()
}

/// The code of a move. One code sets a mark and takes it off, since the board tells which.
pub(super) fn of_move(entry: &Entry) -> u8 {
    let strategy = encode(RevealStrategy::ALL, entry.strategy);
    match (entry.action, entry.mark_before) {
        (Action::Reveal, _) if entry.places_mines => PLACING + strategy,
        (Action::Reveal, _) => strategy,
        (Action::Chord, _) => 3 + strategy,
        (Action::Question, _) | (Action::Unmark, Some(Mark::Question)) => 7,
        (Action::Flag | Action::Unmark, _) => 6,
        (Action::FlagAround, _) => 8,
        (Action::LayMine | Action::ClearMine, _) => EDIT,
    }
}

/// The move at `pos` that `code` stands for, if it is the next in `game`.
pub(super) fn to_move(code: u8, pos: Pos, game: &Minefield) -> Option<Move> {
    let opening = |action| Move { action, pos, strategy: decode(RevealStrategy::ALL, code % 3) };
    Some(match code {
        0..3 | PLACING..EDIT => opening(Action::Reveal),
        3..6 => opening(Action::Chord),
        6 => game.marking(pos, Mark::Flag, |is_there| !is_there),
        7 => game.marking(pos, Mark::Question, |is_there| !is_there),
        8 => Move::new(Action::FlagAround, pos),
        EDIT if game.layout()?.is_mine(pos)? => Move::new(Action::ClearMine, pos),
        EDIT => Move::new(Action::LayMine, pos),
        _ => return None,
    })
}
