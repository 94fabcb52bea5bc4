//! One small board for each rule.

use minegrid::{
    Cell, FirstReveal, MineLayout, Minefield, Mines, PlacementError, Pos, RevealError,
    RevealStrategy, Run, Shape, Status,
};

use crate::support::{game, layout, seen};

/// Reveals the far corner recursively, on a thread with a small stack.
fn recurse_on(side: usize, mines: &[(usize, usize)]) -> (u64, Status) {
    let layout = MineLayout::from_positions(Shape::rectangle(side, side).unwrap(), mines.to_vec());
    let mut game = Minefield::from_layout(layout.unwrap());
    let reveal = move || game.reveal_with((side - 1, side - 1), RevealStrategy::Recursive);
    let thread = std::thread::Builder::new().stack_size(256 * 1024).spawn(reveal).unwrap();
    let outcome = thread.join().unwrap().unwrap();
    (outcome.opened(), outcome.status())
}

#[test]
fn recursion_floods_a_million_cells_around_one_mine() {
    assert_eq!(recurse_on(1000, &[(0, 0)]), (999_999, Status::Won));
}

#[test]
fn recursion_floods_an_empty_2000_by_2000_board_on_a_small_stack() {
    assert_eq!(recurse_on(2000, &[]), (4_000_000, Status::Won));
}

#[test]
fn the_iterative_flood_needs_no_large_stack_either() {
    let mut game = Minefield::builder(200, 200).mines(Mines::Count(0)).seed(1).build().unwrap();
    let thread =
        std::thread::Builder::new().stack_size(256 * 1024).spawn(move || game.reveal((0, 0)));
    assert_eq!(thread.unwrap().join().unwrap().unwrap().opened(), 40_000);
}

#[test]
fn a_first_reveal_that_leaves_no_room_changes_nothing() {
    let builder =
        Minefield::builder(4, 4).mines(Mines::Count(8)).first_reveal(FirstReveal::Opening);
    let mut game = builder.seed(1).build().unwrap();
    let before = game.clone();
    let error = game.reveal((1, 1)).unwrap_err();
    assert!(matches!(
        error,
        RevealError::Placement(PlacementError::TooManyMines { mines: 8, room: 7, .. })
    ));
    assert_eq!(game, before);
    assert_eq!(game.layout(), None);

    assert!(game.reveal((0, 0)).unwrap().opened() >= 4);
    assert_eq!(game.layout().unwrap().mine_count(), 8);
}

#[test]
fn flags_do_not_win() {
    let mut game = game("*..");
    (0..3).for_each(|col| assert!(game.set_flag((0, col), true).unwrap().changed()));
    assert_eq!((game.status(), game.mines_left()), (Status::Playing, Some(-2)));
}

#[test]
fn a_win_needs_no_flag() {
    let mut game = game("*..");
    assert_eq!(game.reveal((0, 2)).unwrap().status(), Status::Won);
    assert_eq!(game.flag_count(), 0);
}

#[test]
fn a_flag_stops_a_flood_and_a_chord_on_a_blank_resumes_it() {
    let mut game = game("....*");
    game.set_flag((0, 1), true).unwrap();
    game.reveal((0, 0)).unwrap();
    assert_eq!(seen(&game), "0F...");
    assert_eq!((game.open_count(), game.flag_count()), (1, 1));

    game.set_flag((0, 1), false).unwrap();
    assert_eq!(game.chord((0, 0)).unwrap().status(), Status::Won);
}

#[test]
fn a_flood_does_not_run_through_old_blanks() {
    let mut game = game(".......");
    game.reveal_with((0, 3), RevealStrategy::OneRing).unwrap();
    assert_eq!(game.reveal_with((0, 0), RevealStrategy::Iterative).unwrap().opened(), 2);
    assert_eq!(game.changes().runs().collect::<Vec<_>>(), [Run { start: Pos::new(0, 0), len: 2 }]);
    assert_eq!(seen(&game), "00000..");
}

#[test]
fn rows_are_not_columns() {
    let layout = layout("../../../*.");
    assert_eq!(layout.numbers().unwrap().as_slice(), [0, 0, 0, 0, 1, 1, 0, 1]);
    assert_eq!(layout.is_mine((3, 0)), Some(true));
    let mut game = Minefield::from_layout(layout);
    assert_eq!(game.cell((3, 1)), Some(Cell::Covered));
    assert_eq!(game.cell((1, 3)), None);
    assert!(matches!(game.reveal((1, 3)), Err(RevealError::OutOfBounds(_))));
}

#[test]
fn a_loss_can_be_undone() {
    let mut game = game(".*.");
    game.reveal((0, 0)).unwrap();
    assert_eq!(game.reveal((0, 1)).unwrap().status(), Status::Lost);
    assert!(game.undo());
    assert_eq!((game.status(), seen(&game).as_str()), (Status::Playing, "1.."));
}

#[test]
fn a_chord_past_wrong_flags_sets_off_several_mines_as_one_move() {
    let mut game = game("*.*/.../...");
    game.reveal((1, 1)).unwrap();
    game.set_flag((2, 0), true).unwrap();
    game.set_flag((2, 2), true).unwrap();
    let outcome = game.chord((1, 1)).unwrap();
    assert_eq!((outcome.mines_hit(), outcome.opened()), (2, 4));
    assert_eq!(game.final_view().unwrap().to_string(), "X2X\n121\n!0!");
    game.undo();
    assert_eq!(seen(&game), ".../.2./F.F");
}

#[test]
fn a_board_of_nothing_but_mines_is_not_won() {
    let mut game = game("**");
    assert_eq!(game.chord((0, 0)).unwrap().status(), Status::Playing);
    assert_eq!(game.reveal((0, 0)).unwrap().status(), Status::Lost);
}

#[test]
fn errors_name_the_value_and_the_range() {
    let mut game = game(".~.*/....");
    game.set_flag((0, 2), true).unwrap();
    game.reveal((1, 3)).unwrap();
    let mut message = |pos: (i128, usize)| game.reveal(pos).unwrap_err().to_string();
    assert_eq!(message((2, 0)), "row 2 is outside the board (rows 0 to 1)");
    assert_eq!(message((1, 4)), "column 4 is outside the board (columns 0 to 3)");
    assert_eq!(
        message((i128::MIN, 0)),
        format!("row {} is outside the board (rows 0 to 1)", i64::MIN)
    );
    assert_eq!(message((0, 1)), "(0, 1) is a hole, not a cell of the board");
    assert_eq!(message((0, 2)), "(0, 2) is flagged; take the flag off to reveal it");
    assert_eq!(
        game.toggle_flag((1, 3)).unwrap_err().to_string(),
        "(1, 3) is open, so it takes no flag and no edit"
    );
    game.reveal((0, 3)).unwrap();
    assert_eq!(game.chord((1, 3)).unwrap_err().to_string(), "the game is already lost");
}

#[test]
fn a_lower_history_limit_drops_the_oldest_moves_and_then_the_furthest_undone() {
    let mut game = game("*****");
    (0..5).for_each(|col| assert!(game.toggle_flag((0, col)).is_ok()));
    (0..3).for_each(|_| assert!(game.undo()));
    for (limit, counts) in [(5, (2, 3)), (4, (1, 3)), (2, (0, 2))] {
        game.set_history_limit(limit);
        assert_eq!((game.history_limit(), (game.undo_count(), game.redo_count())), (limit, counts));
        assert_eq!(game.changes().positions().collect::<Vec<_>>(), [Pos::new(0, 2)]);
    }
    while game.redo() {}
    assert_eq!(seen(&game), "FFFF.");

    game.undo();
    game.set_history_limit(0);
    assert_eq!(game.changes().positions().collect::<Vec<_>>(), [Pos::new(0, 3)]);
    game.restart();
    assert_eq!(game.history_limit(), 0);
}

#[test]
fn games_are_equal_only_if_board_options_position_and_history_are() {
    let played = |rows: &str, play: &dyn Fn(&mut Minefield)| {
        let mut game = game(rows);
        play(&mut game);
        game
    };
    let flags = |cols: &'static [i32]| {
        move |game: &mut Minefield| {
            cols.iter().for_each(|&col| assert!(game.toggle_flag((0, col)).is_ok()))
        }
    };
    let seeded = |seed| Minefield::builder(1, 3).seed(seed).build().unwrap();
    let games = [
        game("*.."),
        game(".*."),
        game("*.~"),
        seeded(1),
        seeded(2),
        played("*..", &|game| game.set_strategy(RevealStrategy::OneRing)),
        played("*..", &|game| game.set_history_limit(0)),
        played("*..", &|game| (game.set_history_limit(0), flags(&[0])(game)).0),
        played("*..", &flags(&[0, 1])),
        played("*..", &flags(&[1, 0])),
    ];
    for (i, a) in games.iter().enumerate() {
        for (j, b) in games.iter().enumerate() {
            assert_eq!(*a == b.clone(), i == j, "games {i} and {j}");
        }
    }
}

#[test]
fn a_game_can_go_to_another_thread_and_be_shared() {
    let mut game = std::thread::spawn(|| game("..*")).join().unwrap();
    game.reveal((0, 0)).unwrap();
    let shown = std::thread::scope(|scope| scope.spawn(|| seen(&game)).join().unwrap());
    assert_eq!(shown, "01.");
}
