//! What comes from outside sets neither the rules nor the cost.

use minegrid::{Action, Minefield, MinefieldBuilder, Move, RevealError, RevealStrategy};

use crate::support::{game, layout};

#[test]
fn a_move_may_open_less_than_the_games_strategy_but_not_more() {
    let by = |action, strategy| {
        let mut made = Move::new(action, (0, 0));
        made.strategy = Some(strategy);
        made
    };
    let mut game = game("......*");
    assert_eq!(game.clone().play(by(Action::Reveal, RevealStrategy::OneRing)).unwrap().opened(), 2);
    assert_eq!(
        game.clone().play(by(Action::Reveal, RevealStrategy::Recursive)).unwrap().opened(),
        6
    );

    game.set_strategy(RevealStrategy::OneRing);
    game.play(by(Action::Reveal, RevealStrategy::OneRing)).unwrap();
    let (before, mut client) = (game.clone(), game.view().to_snapshot().unwrap());
    for action in [Action::Reveal, Action::Chord] {
        for strategy in [RevealStrategy::Recursive, RevealStrategy::Iterative] {
            let error = game.play(by(action, strategy)).unwrap_err();
            assert!(matches!(error, RevealError::Strategy { .. }) && error.code() == "strategy");
            assert!(game == before && client.apply(&game.update().unwrap()).is_ok());
        }
    }
}

#[test]
fn the_limit_on_cells_holds_for_every_kind_of_board() {
    let (board, position) = (layout("*.~/..."), game("*.~/...").view().to_snapshot().unwrap());
    for options in [
        Minefield::builder(2, 3).seed(1),
        MinefieldBuilder::from_shape(board.shape().clone()).seed(1),
        MinefieldBuilder::from_layout(board.clone()),
        MinefieldBuilder::from_position(position, board),
    ] {
        assert!(options.clone().max_cells(6).build().is_ok());
        assert_eq!(options.max_cells(5).build().unwrap_err().code(), "too-many-cells");
    }
}

#[cfg(feature = "serde")]
#[test]
fn options_from_outside_have_a_limit_that_only_their_receiver_can_raise() {
    let read = |text: &str| serde_json::from_str::<MinefieldBuilder>(text);
    for ground in ["size", "shape"] {
        let huge = read(&format!(r#"{{"{ground}": {{"rows": 100000, "cols": 100000}}}}"#));
        let message = huge.unwrap().build().unwrap_err().to_string();
        assert!(message.contains("at most 1048576") && message.contains("max_cells"), "{message}");
    }
    assert!(read(r#"{"size": {"rows": 2, "cols": 2}, "max_cells": 99999999}"#).is_err());
    let sent = serde_json::to_string(&Minefield::builder(1025, 1024).max_cells(u64::MAX)).unwrap();
    assert!(read(&sent).unwrap().build().is_err());
    assert!(read(&sent).unwrap().max_cells(1 << 21).seed(1).build().is_ok());
}

#[test]
fn a_builder_prints_no_secret() {
    let printed = |options: MinefieldBuilder| format!("{options:?}");
    let given = |rows| printed(MinefieldBuilder::from_layout(layout(rows)));
    assert_eq!(given("*../..."), given(".../.**"));
    let puzzle = |rows| {
        printed(MinefieldBuilder::from_position("4x1x1\nH1HH".parse().unwrap(), layout(rows)))
    };
    assert_eq!(puzzle("*..."), puzzle("..*."));
    let random = |seed| printed(Minefield::builder(9, 9).seed(seed).keep_clear([(seed, 0)]));
    assert_eq!(random(1), random(2));
}
