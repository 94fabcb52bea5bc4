//! A game from a position keeps its given cells, and its secret.

use minegrid::{Cell, Grid, Guesses, Minefield, MinefieldBuilder, Mines, Snapshot};

use crate::support::{Dice, layout};
use crate::{any_call, any_game};

/// A position with every kind of mark, and a mine that was hit.
fn position(mines: Mines) -> Snapshot {
    let row = [
        Cell::Flagged,
        Cell::Open(1),
        Cell::Questioned,
        Cell::Covered,
        Cell::Covered,
        Cell::Exploded,
    ];
    let mut position =
        Snapshot::new(Grid::from_rows([row.map(Some), [Some(Cell::Covered); 6]]).unwrap(), mines)
            .unwrap();
    position.set_lives(3).unwrap();
    position
}

#[test]
fn restart_undo_a_rematch_and_a_save_keep_the_given_cells_and_hide_the_total() {
    for (seed, mines) in (0..40).zip([Mines::Count(3), Mines::Probability(0.2)].into_iter().cycle())
    {
        let (given, dice) = (position(mines), &mut Dice(seed));
        let options = MinefieldBuilder::from_position(given.clone(), layout("*....*/...*.."));
        let first = options.guesses(Guesses::ALL[dice.below(3)]).build().unwrap();
        let mut game = first.clone();
        game.set_history_limit([1, usize::MAX][dice.below(2)]);
        // The only flag and the only question mark go, so that a restart must bring them back.
        game.set_flag((0, 0), false).unwrap();
        game.set_question((0, 2), false).unwrap();
        (0..dice.below(20)).for_each(|_| any_call(&mut game, dice));
        assert_eq!((game.mines(), game.view().mines()), (mines, mines));

        let loaded = Minefield::from_bytes(&game.to_bytes()).unwrap();
        assert_eq!(loaded, game);
        for mut game in [game, loaded] {
            for rematch in [game.to_builder(), game.to_builder().seed(7)] {
                assert_eq!(rematch.build().unwrap().view(), given.view());
            }
            let mut undone = game.clone();
            while undone.undo() {}
            assert!(game.history_limit() == 1 || undone.view() == given.view());
            game.restart();
            game.set_history_limit(usize::MAX);
            assert_eq!((game.view(), &game), (given.view(), &first));
        }
    }
}

#[test]
fn a_position_that_rules_out_mines_fits_no_layout_with_one() {
    let cells = Grid::new(1, 2, Some(Cell::Covered)).unwrap();
    let position = Snapshot::new(cells, Mines::Probability(0.0)).unwrap();
    let error = MinefieldBuilder::from_position(position, layout("*.")).build().unwrap_err();
    assert_eq!(error.code(), "misfit");
}

#[test]
fn a_game_under_any_rules_loads_equal_with_its_number() {
    for seed in 0..150 {
        let dice = &mut Dice(seed);
        let mut game = any_game(dice);
        for _ in 0..15 {
            any_call(&mut game, dice);
            let (bytes, number) = (game.to_bytes(), game.view().update_number());
            let loaded = Minefield::from_bytes(&bytes).unwrap();
            assert!(loaded == game && loaded.to_bytes() == bytes, "{seed}");
            assert_eq!(loaded.view().update_number(), number);
        }
    }
}
