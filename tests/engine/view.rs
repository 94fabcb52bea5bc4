//! What a player sees, and what stays hidden.

use minegrid::{Cell, FirstReveal, Grid, Minefield, Mines, Pos, Size};

use crate::support::{Dice, game};

#[test]
fn windows_and_counts_agree_with_single_cells() {
    let mut dice = Dice(1);
    for (rows, cols) in [(5, 6), (9, 200), (140, 3), (70, 70)] {
        let mut game = game(&dice.board(rows, cols, 8, 5));
        for _ in 0..30 {
            let _ = game.toggle_flag((dice.below(rows), dice.below(cols)));
            let _ = game.reveal((dice.below(rows), dice.below(cols)));
        }
        let snapshot = game.view().to_snapshot().unwrap();
        assert_eq!(snapshot.view(), game.view());
        for view in [game.view(), snapshot.view(), game.final_view().unwrap_or(game.view())] {
            for _ in 0..20 {
                let corner = Pos::from((dice.below(rows + 6), dice.below(cols + 6))).offset(-4, -4);
                let size = Size::new(dice.below(rows + 3), dice.below(cols + 3));
                let cell = |pos: Pos| view.cell(corner.offset(pos.row, pos.col));
                let expected = Grid::from_fn(size.rows, size.cols, cell).unwrap();
                assert_eq!(view.window(corner, size).unwrap(), expected);
                let revealed = expected
                    .iter()
                    .filter(|cell| matches!(cell, Some(Cell::Open(_) | Cell::Exploded)));
                assert_eq!(view.count_revealed(corner, size), revealed.count() as u64);
            }
        }
    }
}

#[test]
fn a_window_may_be_anywhere() {
    let mut game = game("..*");
    game.reveal((0, 0)).unwrap();
    for corner in [(i64::MIN, i64::MIN), (0, i64::MIN), (i64::MAX, i64::MAX), (0, i64::MAX)] {
        assert_eq!(game.view().window(corner, Size::new(2, 2)).unwrap().as_slice(), [None; 4]);
    }
    assert_eq!(game.view().count_revealed((-5, -5), Size::new(usize::MAX, usize::MAX)), 2);
}

#[test]
fn views_of_different_hidden_mines_cannot_be_told_apart() {
    let [a, b] = ["..**..", "..*..*"].map(|rows| {
        let mut game = game(rows);
        game.reveal((0, 0)).unwrap();
        game.reveal((0, 2)).unwrap();
        game
    });
    assert_eq!(a.view(), b.view());
    assert_eq!(a.view().to_snapshot(), b.view().to_snapshot());
    assert_eq!(format!("{a:?}"), format!("{b:?}"));
    assert_ne!(a.final_view(), b.final_view());
}

#[test]
fn a_view_hides_the_total_of_mines_by_probability() {
    let mut game = Minefield::builder(9, 9).seed(1).build().unwrap();
    assert_eq!((game.view().protection(), game.safe_cells_left()), (FirstReveal::Safe, None));
    game.reveal((4, 4)).unwrap();
    let view = game.view();
    assert_eq!((view.mines(), view.mines_left()), (Mines::Probability(0.1), None));
    assert_eq!(view.protection(), FirstReveal::Unprotected);
}

#[test]
fn there_is_no_final_view_before_the_end() {
    let mut game = game("*..");
    assert_eq!(game.final_view(), None);
    game.reveal((0, 2)).unwrap();
    assert_eq!(game.final_view().unwrap().to_string(), "*10");
}

#[test]
fn debug_of_a_huge_game_is_a_short_summary() {
    let mut game = Minefield::builder(2000, 2000).seed(1).build().unwrap();
    game.toggle_flag((0, 0)).unwrap();
    let summary = format!("{game:?}");
    assert!(summary.len() < 300 && summary.contains("2000×2000"), "{summary}");
    assert_eq!(format!("{:?}", game.changes()), "Changes { cell_count: 1, .. }");
}

#[test]
fn numbers_count_down_by_flags_and_hit_mines() {
    let options = minegrid::MinefieldBuilder::from_layout(crate::support::layout("*.*~/..../...*"));
    let mut game = options.lives(2).build().unwrap();
    for pos in [(0, 0), (0, 1), (1, 0)] {
        game.reveal(pos).unwrap();
    }
    game.set_flag((2, 0), true).unwrap();
    game.set_question((0, 2), true).unwrap();
    let snapshot = game.view().to_snapshot().unwrap();
    for view in [game.view(), snapshot.view()] {
        let (mut numbers, none) = ([0; 12], i8::MIN);
        view.read_countdown(&mut numbers).unwrap();
        assert_eq!(numbers[..6], [none, 1, none, none, -1, none]);
        assert_eq!(
            [view.countdown((1, 0)), view.countdown((0, 0)), view.countdown((9, 9))],
            [Some(-1), None, None]
        );
        assert!(view.read_countdown(&mut [0; 11]).is_err());
    }
}

#[test]
fn a_code_gives_its_cell_back() {
    let cells = (i8::MIN..=i8::MAX).filter_map(minegrid::Cell::from_code);
    assert!(cells.map(minegrid::Cell::code).eq(-6..=8));
}
