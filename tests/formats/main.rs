//! Boards in and out, and their measures.

#[path = "../support/mod.rs"]
mod support;

mod analyse;
mod as_people_save;
mod cases;
mod causes;
mod community;
mod damaged_games;
mod from_str;
#[path = "../golden/check.rs"]
mod golden;
mod measures;
mod mutations;
mod notations;
mod pasted;
mod positions;
mod printed;
mod saved_games;
#[cfg(feature = "serde")]
mod serde;
#[cfg(feature = "serde")]
mod serde_formats;
mod written;

use minegrid::format;
use minegrid::{FirstReveal, MineLayout, Minefield, MinefieldBuilder, Mines, RevealStrategy};
use support::Dice;

/// Sides on both sides of a byte, a word and the turn of a narrow board.
const SIDES: [usize; 10] = [1, 2, 3, 4, 7, 8, 9, 33, 64, 65];

/// The rows that a file holds, with `/` between them, or the error's message.
fn read(file: impl AsRef<[u8]>) -> String {
    match format::read_layout(file.as_ref()) {
        Ok(layout) => layout.to_string().replace('\n', "/"),
        Err(error) => error.to_string(),
    }
}

fn any_layout(dice: &mut Dice, holes: usize) -> MineLayout {
    let rows = SIDES[dice.below(SIDES.len())];
    let cols = SIDES[dice.below(if rows > 9 { 7 } else { SIDES.len() })];
    let mines = [0, 5, 12, 20, 60, 100][dice.below(6)];
    support::layout(&dice.board(rows, cols, mines, holes))
}

/// A game before its first move, with any options.
fn any_game(dice: &mut Dice) -> Minefield {
    let holes = 15 * dice.below(2);
    let layout = any_layout(dice, holes);
    let mines = [Mines::Count(layout.mine_count()), Mines::Probability(0.15)][dice.below(2)];
    let protections = [FirstReveal::Unprotected, FirstReveal::Safe, FirstReveal::Opening];
    let mut random = MinefieldBuilder::from_shape(layout.shape().clone())
        .mines(mines)
        .first_reveal(protections[dice.below(3)])
        .no_guess(layout.size().area() < 50 && dice.percent(30))
        .keep_clear(layout.shape().positions().filter(|_| dice.percent(2)))
        .seed(dice.word());
    if dice.percent(40) {
        random = random
            .lives(1 + dice.below(3) as u32)
            .auto_flag(dice.percent(50))
            .auto_open(dice.percent(50));
        random = random.topology(minegrid::Topology::ALL[dice.below(16)]);
        random = if dice.percent(50) { random.start((0, 0)) } else { random };
    }
    random.build().ok().filter(|_| dice.percent(70)).unwrap_or(Minefield::from_layout(layout))
}

/// Any call that changes a game. Many are refused, which does no harm.
fn any_move(game: &mut Minefield, dice: &mut Dice) {
    use RevealStrategy::{Iterative, OneRing, Recursive};

    let pos = (dice.below(game.size().rows), dice.below(game.size().cols));
    let strategy = [OneRing, Recursive, Iterative][dice.below(3)];
    match dice.below(24) {
        0..8 => drop(game.reveal_with(pos, strategy)),
        8..12 => drop(game.chord(pos)),
        12..17 => drop(game.toggle_flag(pos)),
        17..20 => drop(game.undo()),
        20 => drop(game.redo()),
        21 => game.set_strategy(strategy),
        22 => game.set_history_limit([0, 1, 3, usize::MAX][dice.below(4)]),
        _ => game.restart(),
    }
}
