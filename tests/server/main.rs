//! Games that a server can trust and a client can draw.

#[path = "../support/mod.rs"]
mod support;

#[cfg(feature = "serde")]
mod example;
mod in_step;
mod limits;
mod puzzles;
#[cfg(feature = "serde")]
mod stored;
mod updates;

use minegrid::{
    Action, FirstReveal, Guesses, Minefield, MinefieldBuilder, Mines, Move, RevealStrategy,
};
use support::Dice;

/// A small game under any rules: random, given or a puzzle.
fn any_game(dice: &mut Dice) -> Minefield {
    let topology = dice.topology();
    let holes = 10 * dice.below(2);
    let layout = support::layout(&dice.board_in(&topology, (6, 5), 18, holes));
    let mines = [Mines::Count(layout.mine_count()), Mines::Probability(1.0 / 11.0)][dice.below(2)];
    let first = layout.shape().positions().next().unwrap();
    let random =
        MinefieldBuilder::from_shape(layout.shape().clone()).mines(mines).seed(dice.word());
    let options = match dice.below(5) {
        0 => MinefieldBuilder::from_layout(layout.clone()),
        1 => {
            let mut game = random.lives(9).build().unwrap();
            let _ = game.reveal_with(first, RevealStrategy::OneRing);
            (0..3).for_each(|_| _ = game.play(any_move(dice)));
            let position = game.view().to_snapshot().unwrap();
            MinefieldBuilder::from_position(position, game.layout().unwrap().clone())
        }
        2 => random.start(first),
        3 => random.no_guess(true),
        _ => random.first_reveal(FirstReveal::ALL[dice.below(3)]),
    };
    let options = options
        .lives(1 + dice.below(4) as u32)
        .auto_flag(dice.percent(25))
        .auto_open(dice.percent(25))
        .guesses(Guesses::ALL[dice.below(3)])
        .strategy(RevealStrategy::ALL[dice.below(3)])
        .history_limit([0, 2, usize::MAX, usize::MAX][dice.below(4)]);
    options.build().unwrap()
}

fn any_move(dice: &mut Dice) -> Move {
    let action = Action::ALL.get(dice.below(9)).copied().unwrap_or(Action::Reveal);
    Move::new(action, (dice.below(6), dice.below(5)))
}

/// Any call that may change a game. Many are refused, or do nothing.
fn any_call(game: &mut Minefield, dice: &mut Dice) {
    match dice.below(if game.status().is_over() { 4 } else { 20 }) {
        0 => game.restart(),
        1 | 2 => _ = game.undo(),
        3 => _ = game.redo(),
        _ => _ = game.play(any_move(dice)),
    }
}
