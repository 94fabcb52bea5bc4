//! Floods through the public API, against the naive model. `private-tests/flood.rs` tests each path
//! by itself, and runs with `cargo test --lib flood`.

mod support;

use minegrid::RevealStrategy;
use support::model::Model;
use support::{Dice, game, seen};

/// A second flood meets the open cells of the first, and blanks that a flag had kept covered.
#[test]
fn floods_in_turn_are_undone_and_redone_in_turn() {
    let (rows, cols, wall) = (70, 270, 200);
    let board = Dice(3).board(rows, cols, 4, 0);
    let (mut game, mut model) = (game(&board), Model::new(&board));
    let is_blank = |model: &Model, at| !model.is_mine(at) && model.number(at) == 0;
    for row in 0..rows as i64 {
        game.set_flag((row, wall), true).unwrap();
        model.place_flag((row, wall));
    }
    let mut positions = vec![seen(&game)];
    for first in [0, wall + 1] {
        let start = (first..).map(|col| (35, col)).find(|&at| is_blank(&model, at)).unwrap();
        assert!(game.reveal_with(start, RevealStrategy::Iterative).unwrap().opened() > 4000);
        model.reveal(start, true).unwrap();
        assert!(seen(&game) == model.seen());
        positions.push(model.seen());
    }
    for position in positions[..2].iter().rev() {
        assert!(game.undo() && seen(&game) == *position);
    }
    for position in &positions[1..] {
        assert!(game.redo() && seen(&game) == *position);
    }
}

/// The corridor passes four times through more tiles than the flood caches.
#[test]
fn a_long_serpentine_opens_whole() {
    let cols = 34_000;
    let turn = |row: i64| if row % 4 == 1 { cols as i64 - 1 } else { 0 };
    let shape =
        minegrid::Shape::from_fn(7, cols, |pos| pos.row % 2 == 0 || pos.col == turn(pos.row));
    let layout = minegrid::MineLayout::from_positions(shape.unwrap(), [(6, 0)]).unwrap();
    let mut game = minegrid::Minefield::from_layout(layout);
    assert_eq!(game.reveal((0, 0)).unwrap().opened(), 4 * cols as u64 + 3 - 1);
}
