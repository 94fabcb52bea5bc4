//! Forgiven and strict guesses.

use minegrid::solver::Solver;
use minegrid::{Cell, Guesses, Minefield, MinefieldBuilder, Mines, Pos, Status};

use crate::brute_force::BruteForce;
use crate::support::{Dice, layout};

fn fair(rows: &str, guesses: Guesses) -> Minefield {
    MinefieldBuilder::from_layout(layout(rows)).guesses(guesses).build().unwrap()
}

#[test]
fn the_best_move_wins_every_forgiven_game_of_a_thousand() {
    let (mut solver, mut forgiven) = (Solver::with_budget(3000), 0);
    for seed in 0..1000 {
        let topology = Dice(seed).topology().parse().unwrap();
        let options = Minefield::builder(6, 5).mines(Mines::Count(6)).topology(topology);
        let mut game =
            options.guesses(Guesses::ALL[1 + seed as usize % 2]).seed(seed).build().unwrap();
        while let Some(mut best) = solver.best_move(game.view()).unwrap() {
            if !best.is_exact() {
                best = Solver::with_budget(100_000).best_move(game.view()).unwrap().unwrap();
            }
            forgiven += u32::from(game.layout().is_some_and(|it| it.is_mine(best) == Some(true)));
            game.reveal(best).unwrap();
        }
        assert_eq!(game.status(), Status::Won, "{seed}");
    }
    assert!(forgiven > 300, "{forgiven}");
}

#[test]
fn a_reveal_gets_what_brute_force_says_it_deserves() {
    let mut moved = 0;
    for seed in 0..300 {
        let dice = &mut Dice(seed);
        let topology = dice.topology().replace("knight", "king");
        let guesses = Guesses::ALL[1 + dice.below(2)];
        let mut game = fair(&dice.board_in(&topology, (3, 3), 25, 10), guesses);
        while !game.status().is_over() {
            let (all, before) = (BruteForce::new(game.view()), game.clone());
            let (layouts, pos) =
                (all.layouts(|_| true, true), all.covered()[dice.below(all.covered().len())]);
            let has_safe = all.covered().iter().any(|&pos| all.risk(&layouts, pos) == 0.0);
            let was_mine = before.layout().unwrap().is_mine(pos) == Some(true);
            let hits = match (has_safe, guesses) {
                (false, _) => all.risk(&layouts, pos) == 1.0,
                (true, Guesses::Strict) => all.risk(&layouts, pos) > 0.0,
                (true, _) => was_mine,
            };
            assert_eq!(game.reveal(pos).unwrap().mines_hit(), u64::from(hits), "{before:?} {pos}");
            assert_eq!(game.layout() == before.layout(), hits == was_mine);
            assert!(
                layouts
                    .contains(&all.set_of(|pos| game.layout().unwrap().is_mine(pos) == Some(true)))
            );
            moved += u32::from(hits != was_mine);
        }
    }
    assert!(moved > 100, "{moved}");
}

#[test]
fn moved_mines_go_through_undo_updates_restarts_and_saves() {
    let mut moved = 0;
    for seed in 0..120 {
        let dice = &mut Dice(seed);
        let mines = if dice.percent(30) { Mines::Probability(0.25) } else { Mines::Count(8) };
        let options =
            Minefield::builder(6, 5).mines(mines).topology(dice.topology().parse().unwrap());
        let options = options
            .guesses(Guesses::ALL[1 + dice.below(2)])
            .lives(6)
            .start((2, 2))
            .keep_clear([(0, 0)]);
        let options = options.auto_open(dice.percent(40)).auto_flag(dice.percent(30)).seed(seed);
        let mut game = options.history_limit([2, usize::MAX][dice.below(2)]).build().unwrap();
        let (first, mut seen) = (game.clone(), game.view().to_snapshot().unwrap());
        for _ in 0..25 {
            let (pos, action) = (Pos::from((dice.below(6), dice.below(5))), dice.below(10));
            let (before, mut loaded) =
                (game.clone(), Minefield::from_bytes(&game.to_bytes()).unwrap());
            for game in [&mut game, &mut loaded] {
                match action {
                    0 => _ = game.undo(),
                    1 => _ = game.redo(),
                    2 | 3 => _ = game.toggle_flag(pos),
                    4 | 5 => _ = game.chord(pos),
                    _ => _ = game.reveal(pos),
                }
            }
            assert_eq!(loaded, game);
            seen.apply(&game.update().unwrap()).unwrap();
            assert_eq!(seen.view(), game.view());
            if action > 1 && game.layout() != before.layout() {
                assert!(
                    loaded.undo()
                        && loaded.layout() == before.layout()
                        && loaded.view() == before.view()
                );
                assert!(loaded.redo() && loaded == game);
                moved += 1;
            }
        }
        game = Minefield::from_bytes(&game.to_bytes()).unwrap();
        game.restart();
        assert_eq!(game, first);
    }
    assert!(moved > 150, "{moved}");
}

#[test]
fn a_chord_on_a_guessed_flag_is_a_guess() {
    // Nothing is safe, so a wrong flag is made right.
    let mut game = fair("*./..", Guesses::Forgiven);
    game.reveal((1, 1)).unwrap();
    game.toggle_flag((0, 1)).unwrap();
    assert_eq!(game.chord((1, 1)).unwrap().status(), Status::Won);
    // The total shows the last cell to be safe, so a right flag is made wrong.
    let mut game = fair("*...", Guesses::Strict);
    game.reveal((0, 1)).unwrap();
    game.toggle_flag((0, 0)).unwrap();
    assert_eq!(game.chord((0, 1)).unwrap().status(), Status::Lost);
    assert_eq!(game.cell((0, 2)), Some(Cell::Exploded));
}

#[test]
fn a_new_layout_is_uniform() {
    let mut counts = [0; 5];
    for seed in 0..1200 {
        let options = Minefield::builder(1, 5).mines(Mines::Count(1)).keep_clear([(0, 4)]);
        let options =
            options.first_reveal(minegrid::FirstReveal::Unprotected).guesses(Guesses::Forgiven);
        let mut game = options.seed(seed).build().unwrap();
        let mine = |game: &Minefield| game.layout().unwrap().mine_positions().next().unwrap();
        if mine(&game).col == 0 {
            game.reveal((0, 0)).unwrap();
            counts[mine(&game).col as usize] += 1;
        }
    }
    assert!(
        counts[0] + counts[4] == 0 && counts[1..4].iter().all(|count| (70..130).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn past_the_budget_the_mines_stay_and_the_outcome_says_so() {
    let is_open = |pos: Pos| pos.row % 2 == 1 && pos.col % 2 == 1;
    let (dice, shape) = (&mut Dice(1), minegrid::Shape::rectangle(81, 81).unwrap());
    // Every number is from 2 to 6, so that the cheap rules decide nothing.
    let is_mine = |pos: Pos| {
        !is_open(pos)
            && if pos.row % 2 == 0 && pos.col % 2 == 0 {
                pos.col % 4 == 0
            } else {
                dice.percent(50)
            }
    };
    let layout = minegrid::MineLayout::from_fn(shape, is_mine).unwrap();
    let cells = layout.numbers().unwrap();
    let cells = minegrid::Grid::from_fn(81, 81, |pos| {
        Some(if is_open(pos) { Cell::Open(cells[pos]) } else { Cell::Covered })
    });
    let position =
        minegrid::Snapshot::new(cells.unwrap(), Mines::Count(layout.mine_count())).unwrap();
    let mut game = MinefieldBuilder::from_position(position, layout.clone())
        .guesses(Guesses::Strict)
        .build()
        .unwrap();
    assert!(game.reveal((40, 42)).unwrap().is_unjudged());
    assert_eq!(game.layout(), Some(&layout));
    assert!(!game.toggle_flag((0, 0)).unwrap().is_unjudged());
}
