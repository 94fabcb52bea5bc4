//! No-guess boards.

mod levels;
mod player;
mod steps;

use minegrid::{
    BuildError, FirstReveal, MineLayout, Minefield, MinefieldBuilder, Mines, PlacementError, Pos,
    RevealError, Shape, Status,
};

use player::{Cells, logic_clears, mines_among};

/// The board after a first reveal, checked against all that every such board
/// promises, or the error, checked to have changed nothing.
fn generate(
    options: MinefieldBuilder,
    first: impl Into<Pos>,
) -> Result<MineLayout, PlacementError> {
    let first = first.into();
    let mut game = options.no_guess(true).build().unwrap();
    let before = game.clone();
    if let Err(error) = game.reveal(first) {
        assert_eq!(game, before);
        let RevealError::Placement(error) = error else { panic!("{error}") };
        return Err(error);
    }
    let layout = game.layout().unwrap().clone();
    assert_ne!(game.status(), Status::Lost);
    if let Mines::Count(count) = game.mines() {
        assert_eq!(layout.mine_positions().count() as u64, count);
    }
    if game.first_reveal() == FirstReveal::Opening {
        assert_eq!(layout.number(first), Some(0));
    }
    let is_total_known = matches!(game.mines(), Mines::Count(_));
    assert!(logic_clears(&layout, first, is_total_known), "a guess from {first}:\n{layout}");
    Ok(layout)
}

fn counted(rows: usize, cols: usize, mines: u64, seed: u64) -> MinefieldBuilder {
    Minefield::builder(rows, cols).mines(Mines::Count(mines)).seed(seed)
}

fn shape(drawing: &str) -> Shape {
    drawing.replace('/', "\n").parse::<MineLayout>().unwrap().shape().clone()
}

fn shaped(shape: &Shape, mines: Mines, seed: u64) -> MinefieldBuilder {
    MinefieldBuilder::from_shape(shape.clone()).mines(mines).seed(seed)
}

#[test]
fn the_checking_player_tells_logic_from_luck() {
    let clears = |drawing: &str, is_total_known| {
        logic_clears(&drawing.replace('/', "\n").parse().unwrap(), Pos::new(0, 0), is_total_known)
    };
    assert!(!clears("..*/...", true));
    assert!(clears("..*./..../..*.", true));
    assert!(clears("..*..", true));
    assert!(!clears("..*..", false));
    assert!(!clears("..*.*", true));

    let uniform = (0..20).filter(|&seed| {
        let mut game = counted(9, 9, 25, seed).first_reveal(FirstReveal::Opening).build().unwrap();
        game.reveal((4, 4)).unwrap();
        logic_clears(game.layout().unwrap(), Pos::new(4, 4), true)
    });
    assert!(uniform.count() < 5);
}

#[test]
fn two_by_two_with_one_mine_is_an_error() {
    let error = generate(counted(2, 2, 1, 0), (0, 1)).unwrap_err();
    assert!(matches!(error, PlacementError::NeedsGuess { start, .. } if start == Pos::new(0, 1)));
    assert_eq!(
        error.to_string(),
        "found no board that needs no guess from (0, 1); \
         change the number of mines, the shape or the first cell"
    );
}

#[test]
fn another_first_reveal_may_follow_a_failed_one() {
    let mut game = counted(3, 3, 5, 0).no_guess(true).build().unwrap();
    assert!(game.reveal((1, 1)).is_err());
    assert_eq!(game.reveal((0, 0)).map(|outcome| outcome.opened()), Ok(4));
}

#[test]
fn mines_that_do_not_fit_are_named_as_the_cause() {
    let error = generate(counted(4, 4, 8, 0).first_reveal(FirstReveal::Opening), (1, 1));
    assert!(matches!(error, Err(PlacementError::TooManyMines { mines: 8, room: 7, .. })));
}

#[test]
fn no_guess_needs_protection_and_mines_to_place() {
    let unprotected = counted(9, 9, 10, 0).first_reveal(FirstReveal::Unprotected);
    for options in [unprotected, MinefieldBuilder::from_layout("*..".parse().unwrap())] {
        assert!(matches!(options.clone().no_guess(true).build(), Err(BuildError::Conflict { .. })));
        assert!(options.no_guess(true).no_guess(false).build().is_ok());
    }
}

#[test]
fn every_density_gives_an_opening_and_needs_no_guess() {
    for mines in 0..=72 {
        let layout = generate(counted(9, 9, mines, mines), (4, 4)).unwrap();
        assert_eq!(layout.number((4, 4)), Some(0));
    }
    for (seed, mines) in (0..).zip([99, 99, 130, 170, 200, 200, 300, 450]) {
        generate(counted(16, 30, mines, seed), (seed * 2, seed * 4)).unwrap();
    }
    generate(counted(40, 70, 560, 0), (39, 69)).unwrap();
}

#[test]
fn thin_boards_need_no_guess() {
    for (thickness, mines) in [(1, 1), (1, 2), (1, 15), (2, 30), (3, 40), (4, 70), (5, 70)] {
        for (seed, along) in [(0, 0), (1, 33), (2, 69)] {
            generate(counted(thickness, 70, mines, seed), (0, along)).unwrap();
            generate(counted(70, thickness, mines, seed), (along, 0)).unwrap();
        }
    }
}

/// Nothing tells the two cells of a column apart, so mines come in pairs.
#[test]
fn two_rows_with_an_odd_count_are_given_up() {
    let error = generate(counted(2, 300, 121, 0), (0, 0));
    assert!(matches!(error, Err(PlacementError::NeedsGuess { .. })));
}

#[test]
fn a_numbered_start_serves_where_no_opening_can() {
    let board = |options, first: (i32, i32)| generate(options, first).unwrap().to_string();
    assert_eq!(board(counted(3, 3, 8, 0), (1, 1)), "***\n*.*\n***");
    assert_eq!(board(counted(1, 4, 2, 0), (0, 1)), "*.*.");
    assert_eq!(board(counted(2, 3, 1, 0), (0, 0)), "...\n*..");
    assert_eq!(board(counted(1, 90, 89, 0), (0, 0)), format!(".{}", "*".repeat(89)));
    assert_eq!(board(counted(2, 50, 3, 0), (0, 0)), format!(".*{0}\n**{0}", ".".repeat(48)));
    assert_eq!(board(counted(1, 1, 0, 0), (0, 0)), ".");
}

#[test]
fn a_numbered_start_never_stands_in_for_an_opening_that_was_asked_for() {
    let error = generate(counted(2, 3, 1, 0).first_reveal(FirstReveal::Opening), (0, 0));
    assert!(matches!(error, Err(PlacementError::NeedsGuess { .. })));
}

/// Every layout of each shape is tried, so the errors are checked as well as the boards.
#[test]
fn tiny_requests_fail_only_if_no_board_exists() {
    for drawing in ["......", ".../...", ".../.../...", ".../.~./...", "..~./..~.", "..~~/...."] {
        let shape = shape(drawing);
        let cells: Vec<Pos> = shape.positions().collect();
        for (index, &first) in cells.iter().enumerate().take(5) {
            let mut possible = vec![false; cells.len()];
            for mines in (0..1_u32 << cells.len()).filter(|mines| mines >> index & 1 == 0) {
                let chosen = (0..cells.len()).filter(|i| mines >> i & 1 == 1).map(|i| cells[i]);
                let layout = MineLayout::from_positions(shape.clone(), chosen).unwrap();
                let known = &mut possible[mines.count_ones() as usize];
                *known = *known || logic_clears(&layout, first, true);
            }
            for (count, is_possible) in (0..).zip(possible) {
                let result = generate(shaped(&shape, Mines::Count(count), count), first);
                assert_eq!(result.is_ok(), is_possible, "{drawing}, {count} mines, from {first}");
            }
        }
    }
}

#[test]
fn shapes_with_holes_need_no_guess() {
    let ring = |pos: Pos| (9..=81).contains(&((pos.row - 9).pow(2) + (pos.col - 9).pow(2)));
    let sieve = |pos: Pos| (pos.row * 7 + pos.col * pos.col) % 5 != 2;
    let rooms = |pos: Pos| pos.col != 9 || pos.row == 4;
    for is_cell in [ring, sieve, rooms] {
        let shape = Shape::from_fn(19, 19, is_cell).unwrap();
        for seed in 0..4 {
            let first = shape.positions().nth(seed as usize * 50).unwrap();
            generate(shaped(&shape, Mines::Count(30 + 15 * seed), seed), first).unwrap();
            generate(shaped(&shape, Mines::Probability(0.2), seed), first).unwrap();
        }
    }
}

#[test]
fn parts_that_do_not_touch_are_solved_through_the_total() {
    let shape = Shape::from_fn(8, 12, |pos| pos.col != 8).unwrap();
    let island: Cells = shape.positions().filter(|pos| pos.col > 8).collect();
    for seed in 0..5 {
        let sparse = generate(shaped(&shape, Mines::Count(14), seed), (3, 3)).unwrap();
        assert_eq!(mines_among(&sparse, &island), 0);
        let dense = generate(shaped(&shape, Mines::Count(60), seed), (3, 3)).unwrap();
        assert_eq!(mines_among(&dense, &island), island.len());
    }
    let mixed = generate(shaped(&shape, Mines::Count(70), 0).keep_clear([(0, 9)]), (3, 3));
    assert!(matches!(mixed, Err(PlacementError::NeedsGuess { .. })));

    let error = generate(shaped(&shape, Mines::Probability(0.1), 0), (3, 3)).unwrap_err();
    assert!(matches!(error, PlacementError::Disconnected { pos, .. } if island.contains(&pos)));
}

#[test]
fn cells_kept_clear_stay_clear_and_are_reached_by_logic() {
    let kept = [(0, 0), (0, 11), (11, 0), (11, 11), (5, 9), (6, 9)];
    for seed in 0..12 {
        let options = counted(12, 12, 20 + 4 * seed, seed).keep_clear(kept);
        let layout = generate(options, (6, 3)).unwrap();
        assert!(kept.iter().all(|&pos| layout.is_mine(pos) == Some(false)));
    }
}

#[test]
fn a_probability_keeps_its_density_and_hides_the_total() {
    let by_chance = |rows, cols, probability, seed| {
        let options = Minefield::builder(rows, cols).mines(Mines::Probability(probability));
        generate(options.seed(seed), (0, 0)).unwrap().mine_count()
    };
    // 20 boards of 140 free cells: 700 mines are expected, give or take 23.
    let mines: u64 = (0..20).map(|seed| by_chance(12, 12, 0.25, seed)).sum();
    assert!((630..=770).contains(&mines), "{mines}");
    assert_eq!(by_chance(5, 5, 0.0, 0), 0);
    assert_eq!(by_chance(5, 5, 1.0, 0), 24);
    for seed in 0..12 {
        by_chance(1 + seed as usize % 3, 40, 0.3, seed);
    }
}

#[test]
fn dense_boards_keep_their_mines_spread() {
    let mut by_distance = [0; 3];
    for seed in 0..30 {
        let mut game = counted(16, 30, 170, seed).no_guess(true).build().unwrap();
        game.reveal((8, 0)).unwrap();
        game.layout()
            .unwrap()
            .mine_positions()
            .for_each(|pos| by_distance[pos.col as usize / 10] += 1);
    }
    assert!(by_distance.iter().all(|mines| (1500..=1900).contains(mines)), "{by_distance:?}");
}

#[test]
fn the_seed_decides_the_board() {
    let board = |seed| generate(counted(6, 8, 12, seed), (2, 2)).unwrap().to_string();
    assert_ne!(board(1), board(2));
    // The same on every platform. A change of method may change it.
    assert_eq!(
        board(1).replace('\n', "/"),
        ".**..*../.....*../......../....**../.*...***/.*...*.."
    );
}

#[test]
fn a_game_remembers_its_start_through_restart_and_saving() {
    let mut game =
        counted(9, 9, 10, 1).no_guess(true).keep_clear([(8, 8)]).history_limit(3).build().unwrap();
    let fresh = game.clone();
    assert_eq!(game.no_guess_start(), None);
    game.reveal((2, 5)).unwrap();
    game.restart();
    game.reveal((8, 8)).unwrap();
    let loaded = Minefield::from_bytes(&game.to_bytes()).unwrap();
    assert_eq!(loaded.no_guess_start(), Some((2, 5).into()));
    assert_eq!(loaded.to_builder().seed(1).build().unwrap(), fresh);
}

#[test]
fn the_solver_goes_back_to_the_start_of_a_restarted_game() {
    for seed in 0..10 {
        let board = Minefield::builder(9, 9).mines(Mines::Count(20)).no_guess(true);
        let mut game = board.seed(seed).build().unwrap();
        game.reveal((4, 5)).unwrap();
        assert_eq!(game.view().safe_start(), None);
        game.restart();
        let mut seen = game.view().to_snapshot().unwrap();
        assert_eq!(seen.view().safe_start(), Some(Pos::new(4, 5)));

        let mut solver = minegrid::solver::Solver::new();
        while let Some(suggestion) = solver.best_move(game.view()).unwrap() {
            assert!(suggestion.is_certain());
            game.reveal(suggestion).unwrap();
            game.changes().cells().for_each(|(pos, cell)| seen.set(pos, cell).unwrap());
        }
        assert_eq!(seen, game.view().to_snapshot().unwrap());
    }
}
