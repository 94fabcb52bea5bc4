//! Lives, marks, assists, a fixed start, and games built from a position.

#[cfg(feature = "solver")]
use minegrid::solver::Solver;
use minegrid::{
    BuildError, Cell, FirstReveal, Minefield, MinefieldBuilder, Mines, Pos, Preset, Status,
    Topology,
};

use crate::support::{Dice, layout, seen};

fn on(rows: &str) -> MinefieldBuilder {
    MinefieldBuilder::from_layout(layout(rows))
}

#[test]
fn a_chord_that_hits_a_mine_still_wins_while_a_life_is_left() {
    let mut game = on("*.*/...").lives(3).build().unwrap();
    game.reveal((0, 0)).unwrap();
    game.reveal((1, 2)).unwrap();
    game.reveal((1, 0)).unwrap();
    assert_eq!((game.chord((1, 0)).unwrap().status(), game.lives_left()), (Status::Won, 2));

    let mut game = on("**").lives(5).build().unwrap();
    game.reveal((0, 0)).unwrap();
    assert_eq!(game.reveal((0, 1)).unwrap().status(), Status::Playing);
    #[cfg(feature = "solver")]
    assert_eq!(Solver::new().best_move(game.view()), Ok(None));
    assert_eq!(on("*.").lives(0).build(), Err(BuildError::NoLives));
}

#[test]
fn a_flag_that_auto_flag_set_can_be_taken_off() {
    let mut game = on(".*..").auto_flag(true).build().unwrap();
    game.reveal((0, 0)).unwrap();
    assert_eq!(seen(&game), "1F..");
    game.set_question((0, 1), true).unwrap();
    assert_eq!(seen(&game), "1?..");
}

#[cfg(feature = "solver")]
#[test]
fn the_solver_knows_a_mine_that_was_hit() {
    let (mut dice, mut hits) = (Dice(1), 0);
    for seed in 0..48 {
        let builder =
            Minefield::builder(6, 7).topology(Topology::ALL[seed % 16]).mines(Mines::Count(12));
        let mut game =
            builder.lives(20).auto_flag(seed % 3 == 0).seed(seed as u64).build().unwrap();
        // Enough to count, while the searches for the best guess are cut short.
        let mut solver = Solver::with_budget(100_000);
        while let Some(best) = solver.best_move(game.view()).unwrap() {
            assert!(!game.cell(best).unwrap().is_revealed(), "{game:?}");
            let outcome = game.reveal(best).unwrap();
            assert!(!best.is_certain() || outcome.mines_hit() == 0);
            // Now and then a mine that the solver may have proved, or never thought of.
            let mines: Vec<Pos> = game.layout().unwrap().mine_positions().collect();
            let _ = dice.percent(15).then(|| game.reveal(mines[dice.below(mines.len())]));

            let snapshot = game.view().to_snapshot().unwrap();
            let [kept, fresh] =
                [solver.analyse(game.view()), Solver::new().analyse(snapshot.view())]
                    .map(Result::unwrap);
            for (pos, cell) in game.view().cells() {
                let risk = kept.mine_probability(pos).unwrap();
                assert!((risk - fresh.mine_probability(pos).unwrap()).abs() < 1e-9);
                assert!(cell != Cell::Exploded || risk == 1.0);
            }
            let hint = solver.hint(game.view()).unwrap();
            assert!(hint.is_none_or(|hint| !game.cell(hint.pos()).unwrap().is_revealed()));
        }
        assert_eq!(game.status(), Status::Won);
        hits += 20 - game.lives_left();
    }
    assert!(hits > 100, "{hits}");
}

#[cfg(feature = "solver")]
#[test]
fn a_fixed_start_gives_the_board_of_a_first_reveal_there() {
    for (seed, no_guess) in [(1, false), (2, true)] {
        let builder = Preset::Intermediate.builder().no_guess(no_guess).seed(seed);
        let (fixed, mut plain) =
            (builder.clone().start((3, 9)).build().unwrap(), builder.build().unwrap());
        plain.reveal((3, 9)).unwrap();
        assert_eq!((fixed.layout(), fixed.open_count()), (plain.layout(), 0));
        assert_eq!(fixed.view().protection(), FirstReveal::Unprotected);
        assert_eq!(fixed.to_builder().seed(seed).build().as_ref(), Ok(&fixed));

        // Kept as a layout with its start, the board is still played from there.
        let kept = MinefieldBuilder::from_layout(fixed.layout().unwrap().clone()).start((3, 9));
        for game in [fixed, kept.build().unwrap()] {
            let first = Solver::new().best_move(game.view()).unwrap().unwrap();
            assert_eq!((first.pos(), first.is_certain()), (Pos::new(3, 9), true));
            assert_eq!(Minefield::from_bytes(&game.to_bytes()), Ok(game));
        }
    }
}

#[test]
fn a_start_must_be_safe() {
    for builder in
        [on("*.").start((0, 0)), on("~.").start((0, 0)), Minefield::builder(3, 3).start((3, 0))]
    {
        assert!(matches!(builder.build(), Err(BuildError::Start { .. })));
    }
    let unprotected = Minefield::builder(3, 3).first_reveal(FirstReveal::Unprotected);
    assert!(matches!(unprotected.start((0, 0)).build(), Err(BuildError::Conflict { .. })));
}

#[test]
fn a_game_goes_on_from_a_position_if_the_layout_fits() {
    let mut game = on("*..*/..../...*").lives(2).start((2, 0)).build().unwrap();
    game.reveal((0, 0)).unwrap();
    game.reveal((0, 1)).unwrap();
    game.set_flag((1, 1), true).unwrap();
    game.set_question((2, 2), true).unwrap();
    let resume = |rows| {
        MinefieldBuilder::from_position(game.view().to_snapshot().unwrap(), layout(rows)).build()
    };

    let resumed = resume("*.../...*/...*").unwrap();
    assert_eq!((resumed.view(), resumed.undo_count()), (game.view(), 0));
    assert_eq!(Minefield::from_bytes(&resumed.to_bytes()), Ok(resumed));
    let message = |rows| resume(rows).unwrap_err().to_string();
    assert_eq!(message("*.*./..../...*"), "the layout does not fit the position at (0, 1)");
    assert!(message("*.../..../...*").contains("its mine total"));
}

#[test]
fn auto_flag_marks_a_walled_in_mine_on_a_win() {
    let mut game = on(".**").auto_flag(true).build().unwrap();
    assert_eq!(game.reveal((0, 0)).unwrap().status(), Status::Won);
    assert_eq!([game.cell((0, 1)), game.cell((0, 2))], [Some(Cell::Flagged); 2]);
}

#[test]
fn a_reveal_of_a_number_follows_the_rules_after_other_moves_too() {
    // The first move makes room in the history, and the others can then take the short path.
    let mut game = on(".*.*.").build().unwrap();
    game.set_flag((0, 2), true).unwrap();
    assert_eq!(game.reveal((0, 2)).unwrap_err().code(), "flagged");
    game.set_flag((0, 2), false).unwrap();
    let statuses = [0, 2, 4].map(|col| game.reveal((0, col)).unwrap().status());
    assert_eq!(statuses, [Status::Playing, Status::Playing, Status::Won]);

    let mut game = on(".*.*.").build().unwrap();
    game.reveal((0, 1)).unwrap();
    assert_eq!(game.reveal((0, 0)).unwrap_err().code(), "game-over");

    let mut game = on(".*.*.").auto_flag(true).build().unwrap();
    game.reveal((0, 0)).unwrap();
    game.reveal((0, 4)).unwrap();
    assert_eq!(game.cell((0, 3)), Some(Cell::Flagged));
}
