//! Single positions and whole games.

use minegrid::solver::{SolveError, Solver};
use minegrid::{
    Cell, FirstReveal, Grid, Minefield, MinefieldBuilder, Mines, Pos, Preset, Snapshot, Status,
};

use crate::support::{game, layout};

fn position(text: &str) -> Snapshot {
    text.parse().unwrap()
}

fn risks(position: &Snapshot) -> Vec<f64> {
    let analysis = Solver::new().analyse(position.view()).unwrap();
    position.view().cells().map(|(pos, _)| analysis.mine_probability(pos).unwrap()).collect()
}

fn assert_close(found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "{found:?}");
}

#[test]
fn the_total_weighs_the_layouts() {
    assert_close(
        &risks(&position("8x1x2\nH1H1HHHH")),
        &[0.25, 0.0, 0.75, 0.0, 0.25, 0.25, 0.25, 0.25],
    );
}

#[test]
fn the_total_can_decide_every_cell() {
    let analysis = Solver::new().analyse(position("8x1x1\nH1H1HHHH").view()).unwrap();
    assert!(analysis.mine_cells().eq([Pos::new(0, 2)]));
    assert!(analysis.safe_cells().eq([0, 4, 5, 6, 7].map(|col| Pos::new(0, col))));
    assert_eq!(analysis.mine_probability((0, 8)), None);
}

/// `copies` separate parts with one mine or two, and `interior` cells beside them.
fn many_parts(copies: usize, interior: usize, mines: Mines) -> Snapshot {
    let (covered, one) = (Some(Cell::Covered), Some(Cell::Open(1)));
    let mut cells = [covered, one, covered, one, covered, None].repeat(copies);
    cells.resize(cells.len() + interior, covered);
    Snapshot::new(Grid::from_rows([cells]).unwrap(), mines).unwrap()
}

#[test]
fn counts_beyond_the_range_of_a_float_stay_exact() {
    // Half of the parts have two mines, in C(1200, 600) ways: about 10^359.
    assert_close(&risks(&many_parts(1200, 0, Mines::Count(1800)))[..3], &[0.5, 0.0, 0.5]);
    // One mine to spare, for any of 400 parts or 99,600 other cells.
    let spare = risks(&many_parts(400, 99_600, Mines::Count(401)));
    assert_close(&[spare[0], spare[2], spare[5000]], &[1e-5, 1.0 - 1e-5, 1e-5]);
}

#[test]
fn nearly_certain_is_not_certain() {
    let position = many_parts(1, 1, Mines::Probability(1e-300));
    let analysis = Solver::new().analyse(position.view()).unwrap();
    assert_eq!(analysis.safe_cells().chain(analysis.mine_cells()).count(), 0);
    assert!(risks(&position)[2] < 1.0 && risks(&position)[0] > 0.0);
    assert!(!Solver::new().best_move(position.view()).unwrap().unwrap().is_certain());
}

#[test]
fn a_probability_of_zero_is_certain() {
    assert_eq!(risks(&many_parts(0, 2, Mines::Probability(0.0))), [0.0; 2]);
    let error =
        Solver::new().analyse(many_parts(1, 0, Mines::Probability(0.0)).view()).unwrap_err();
    assert_eq!(error.to_string(), "no layout that fits the numbers has a mine probability of 0");
}

#[test]
fn a_contradiction_names_a_cell_or_the_total() {
    let message = |text| Solver::new().best_move(position(text).view()).unwrap_err().to_string();
    assert_eq!(
        message("4x1x2\nHH20"),
        "no layout of mines fits the number at (0, 2) and those around it"
    );
    assert_eq!(message("5x1x3\nH1H1H"), "no layout that fits the numbers has a mine total of 3");
}

#[test]
fn past_the_budget_exact_queries_fail_and_a_move_is_marked_as_an_estimate() {
    let position = position("8x1x2\nH1H1HHHH");
    let mut solver = Solver::with_budget(10);
    assert!(matches!(
        solver.analyse(position.view()),
        Err(SolveError::OverBudget { budget: 10, .. })
    ));
    assert!(matches!(solver.hint(position.view()), Err(SolveError::OverBudget { .. })));
    let best = solver.best_move(position.view()).unwrap().unwrap();
    assert!(!best.is_exact() && !best.is_certain() && best.risk() < 0.5);
}

#[test]
fn a_lattice_of_numbers_is_refused_rather_than_counted_for_ever() {
    let lattice = |pos: Pos| {
        Some(if pos.row % 2 == 1 && pos.col % 2 == 1 { Cell::Open(3) } else { Cell::Covered })
    };
    let position =
        Snapshot::new(Grid::from_fn(41, 41, lattice).unwrap(), Mines::Count(500)).unwrap();
    let mut solver = Solver::with_budget(300_000);
    assert!(matches!(solver.analyse(position.view()), Err(SolveError::OverBudget { .. })));
    assert_eq!(
        position.view().cell(solver.best_move(position.view()).unwrap().unwrap()),
        Some(Cell::Covered)
    );
}

#[test]
fn a_kept_solver_agrees_with_a_fresh_one_through_undo_restart_and_other_games() {
    let mut kept = Solver::new();
    let mut check = |game: &Minefield| {
        let fresh = Solver::new().analyse(game.view().to_snapshot().unwrap().view()).unwrap();
        let best = kept.best_move(game.view()).unwrap()?;
        assert!((fresh.mine_probability(best).unwrap() - best.risk()).abs() < 1e-12);
        assert_eq!(best.is_certain(), fresh.safe_cells().next().is_some());
        assert_eq!(game.cell(best), Some(Cell::Covered));
        Some(best)
    };
    // The last is stored on its side, and both it and the second span several words.
    for (seed, (rows, cols, mines)) in (0..).zip([(9, 9, 10), (4, 70, 30), (70, 4, 30)].repeat(2)) {
        let mut game =
            Minefield::builder(rows, cols).mines(Mines::Count(mines)).seed(seed).build().unwrap();
        game.reveal((0, 0)).unwrap();
        for turn in 1..=40 {
            let Some(best) = check(&game) else { break };
            let before = game.clone();
            game.reveal(best).unwrap();
            if turn % 7 == 0 {
                check(&game);
                game.undo();
                check(&game);
                game.redo();
            } else if turn % 10 == 0 {
                check(&game);
                check(&before);
            }
        }
        game.restart();
        assert!(!check(&game).unwrap().is_certain());
    }
}

#[test]
fn a_protected_first_reveal_is_certain_and_leaves_room_for_the_mines() {
    let opening = |builder: MinefieldBuilder| builder.first_reveal(FirstReveal::Opening);
    let shaped = MinefieldBuilder::from_shape(layout("~..../..~../.....").shape().clone());
    for (builder, start) in [
        (Preset::Expert.builder(), (0, 0)),
        (opening(Preset::Expert.builder()), (3, 3)),
        (opening(Preset::Beginner.builder()), (2, 2)),
        (opening(Minefield::builder(4, 4).mines(Mines::Count(8))), (0, 0)),
        (opening(shaped.mines(Mines::Count(9))), (0, 1)),
    ] {
        let mut game = builder.seed(1).build().unwrap();
        let best = Solver::new().best_move(game.view()).unwrap().unwrap();
        assert_eq!((best.pos(), best.is_certain()), (start.into(), true));
        assert_ne!(game.reveal(best).unwrap().status(), Status::Lost);
    }
}

#[test]
fn an_unavoidable_coin_toss_is_played_before_a_safer_guess() {
    // Nothing can tell the two cells beside the 1 apart, and the rest are a one in ten.
    let (covered, toss) = (
        Some(Cell::Covered),
        [Some(Cell::Covered), Some(Cell::Open(1)), Some(Cell::Covered), None],
    );
    let cells = Grid::from_rows([toss.into_iter().chain([covered; 9])]).unwrap();
    let position = Snapshot::new(cells, Mines::Probability(0.1)).unwrap();
    let best = Solver::new().best_move(position.view()).unwrap().unwrap();
    assert_eq!((best.pos(), best.risk()), (Pos::new(0, 0), 0.5));
}

#[test]
fn a_coin_toss_waits_where_the_search_finds_better() {
    let best = Solver::new().best_move(position("4x3x4\nH22H\n2HH2\n1HHH").view());
    assert_eq!(best.unwrap().unwrap().pos(), Pos::new(2, 1));
}

#[test]
fn a_finished_game_has_no_move_but_can_be_analysed() {
    let mut game = game(".*.*.");
    game.reveal((0, 0)).unwrap();
    game.reveal((0, 2)).unwrap();
    game.reveal((0, 1)).unwrap();
    let mut solver = Solver::new();
    assert_eq!((solver.best_move(game.view()), solver.hint(game.view())), (Ok(None), Ok(None)));
    let analysis = solver.analyse(game.view()).unwrap();
    assert_eq!(analysis.mine_probability((0, 1)), Some(1.0));
    assert!(analysis.mine_cells().eq([Pos::new(0, 3)]));
    let hint = solver.explain(game.view(), (0, 3)).unwrap().unwrap();
    assert_eq!(hint.to_string(), "(0, 3) is a mine, by the number at (0, 2)");
}

#[test]
fn without_a_safe_cell_a_hint_is_a_mine_that_has_no_flag() {
    let mut game = game(".*.*.");
    game.reveal((0, 0)).unwrap();
    let mut solver = Solver::new();
    assert_eq!(
        solver.hint(game.view()).unwrap().map(|hint| (hint.pos(), hint.is_mine())),
        Some((Pos::new(0, 1), true))
    );
    game.set_flag((0, 1), true).unwrap();
    assert_eq!(solver.hint(game.view()), Ok(None));
}

#[test]
fn no_guess_boards_are_won_by_certain_moves() {
    for (seed, (rows, cols, mines)) in (0..).zip([(16, 30, 99), (16, 30, 170), (70, 70, 900)]) {
        let builder = Minefield::builder(rows, cols).mines(Mines::Count(mines)).no_guess(true);
        let (mut game, mut solver) = (builder.seed(seed).build().unwrap(), Solver::new());
        while let Some(best) = solver.best_move(game.view()).unwrap() {
            assert!(best.is_certain());
            game.reveal(best).unwrap();
        }
        assert_eq!(game.status(), Status::Won);
    }
}

#[test]
fn a_probability_of_one_allows_for_cells_kept_clear() {
    let builder = Minefield::builder(3, 3).mines(Mines::Probability(1.0)).keep_clear([(0, 1)]);
    let (mut game, mut solver) = (builder.seed(1).build().unwrap(), Solver::new());
    game.reveal((0, 0)).unwrap();
    assert!(
        (solver.analyse(game.view()).unwrap().mine_probability((0, 1)).unwrap() - 2.0 / 3.0).abs()
            < 1e-12
    );
    assert_eq!(solver.explain(game.view(), (2, 2)), Ok(None));

    // Once it is won, all that is covered is a mine.
    game.reveal((0, 1)).unwrap();
    assert_eq!(solver.analyse(game.view()).unwrap().mine_cells().count(), 7);
}

#[test]
fn an_easy_cell_is_explained_although_the_rest_is_past_the_budget() {
    let cell = |pos: Pos| match (pos.row, pos.col) {
        (0, 0) => Some(Cell::Open(0)),
        (row @ 3.., col) if row % 2 == 1 && col % 2 == 1 => Some(Cell::Open(3)),
        _ => Some(Cell::Covered),
    };
    let position = Snapshot::new(Grid::from_fn(41, 41, cell).unwrap(), Mines::Count(500)).unwrap();
    let mut solver = Solver::with_budget(100_000);
    assert!(solver.analyse(position.view()).is_err());
    assert_eq!(solver.explain(position.view(), (1, 1)).unwrap().unwrap().clues(), [Pos::new(0, 0)]);
    assert_eq!(solver.hint(position.view()).unwrap().unwrap().clues(), [Pos::new(0, 0)]);
}

#[test]
fn a_copy_of_a_solver_answers_as_the_original_does() {
    let mut game = minegrid::Preset::Intermediate.builder().seed(1).build().unwrap();
    let mut solver = Solver::new();
    loop {
        let of_the_copy = solver.clone().best_move(game.view());
        assert_eq!(solver.best_move(game.view()), of_the_copy);
        let Some(suggestion) = of_the_copy.unwrap() else { break };
        game.reveal(suggestion).unwrap();
    }
    assert!(game.undo_count() > 20);
}

#[test]
fn the_safe_start_of_a_snapshot_is_believed_only_if_it_can_be_safe() {
    let best = |text: &str, col| {
        let mut position: Snapshot = text.parse().unwrap();
        position.set_safe_start(Some(Pos::new(0, col))).unwrap();
        let best = Solver::new().best_move(position.view());
        best.map(|best| best.map(|best| (best.pos().col, best.is_certain())))
    };
    assert_eq!(best("4x1x2\n1HHH", 3), Ok(Some((3, true))));
    assert_eq!(best("3x1x1\n1HH", 1), Ok(Some((2, true))));
    assert!(matches!(best("3x1x1\n8HH", 2), Err(SolveError::Contradiction { .. })));
}
