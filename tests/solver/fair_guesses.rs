//! Forgiven and strict guesses.

use std::collections::BTreeMap;

use minegrid::replay::{Judgement, review};
use minegrid::solver::Solver;
use minegrid::{
    Cell, FirstReveal, Guesses, MineLayout, Minefield, MinefieldBuilder, Mines, Pos,
    RevealStrategy, Status,
};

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
            let (risk, hits) =
                (all.risk(&layouts, pos), game.reveal(pos).unwrap().mines_hit() == 1);
            // Beside a safe cell only a coin toss is forced, and the review's tests tell those.
            let verdict = review(&game, &mut Solver::new()).unwrap().pop().unwrap();
            let is_forced = verdict.judgement == Judgement::ForcedGuess;
            assert!(has_safe || is_forced == (risk < 1.0));
            let deserved = match guesses {
                _ if is_forced => false,
                Guesses::Strict => risk > 0.0,
                _ => was_mine,
            };
            assert_eq!(hits, deserved, "{before:?} {pos}");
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
        let options = MinefieldBuilder::from_shape(layout("....~.").shape().clone());
        let options = options.mines(Mines::Count(1)).keep_clear([(0, 5)]);
        let options =
            options.first_reveal(minegrid::FirstReveal::Unprotected).guesses(Guesses::Forgiven);
        let mut game = options.seed(seed).build().unwrap();
        let mine = |game: &Minefield| game.layout().unwrap().mine_positions().next().unwrap();
        if mine(&game).col == 0 {
            // The cell that is kept clear is known to be safe, so no guess is forced before it.
            game.reveal((0, 5)).unwrap();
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
fn every_layout_that_fits_is_equally_likely_after_a_guess() {
    // Each part has two layouts, which differ by one mine, and the last three cells touch no number.
    let shape = layout(".....~.....~.....~...").shape().clone();
    let numbers = [1, 3, 7, 9, 13, 15].map(|col| Pos::new(0, col));
    let options = MinefieldBuilder::from_shape(shape).mines(Mines::Count(6)).keep_clear(numbers);
    let options = options.first_reveal(FirstReveal::Unprotected).guesses(Guesses::Forgiven);
    let (mut counts, mut shown) = (BTreeMap::new(), None);
    for seed in 0..150_000 {
        let mut game = options.clone().seed(seed).build().unwrap();
        let mines = game.layout().unwrap();
        if mines.is_mine((0, 2)) == Some(true)
            && numbers.iter().all(|&it| mines.number(it) == Some(1))
        {
            numbers.iter().for_each(|&pos| _ = game.reveal(pos).unwrap());
            let all = shown.get_or_insert_with(|| BruteForce::new(game.view()));
            assert_eq!(game.reveal((0, 2)).unwrap().mines_hit(), 0);
            *counts
                .entry(all.set_of(|pos| game.layout().unwrap().is_mine(pos) == Some(true)))
                .or_insert(0.0) += 1.0;
        }
    }
    // With two mines in the first part, the others hold 2, 3 or 4, and so fit in 3 + 2 × 3 + 1 ways.
    let mean = counts.values().sum::<f64>() / 10.0;
    let chi_squared: f64 = counts.values().map(|count| (count - mean).powi(2) / mean).sum();
    assert!(counts.len() == 10 && mean > 25.0 && chi_squared < 28.0, "{counts:?}");
}

#[test]
fn a_certain_mine_is_never_forgiven() {
    for mines in [Mines::Probability(1.0), Mines::Count(9)] {
        let options = Minefield::builder(3, 3).mines(mines).first_reveal(FirstReveal::Unprotected);
        let mut game = options.guesses(Guesses::Forgiven).seed(1).build().unwrap();
        assert_eq!(game.reveal((1, 1)).unwrap().status(), Status::Lost);
    }
}

#[test]
fn a_coin_toss_is_forgiven_while_other_cells_are_safe() {
    let mut shown = fair("*.*..../..*....", Guesses::Classic);
    for pos in [(0, 4), (1, 1), (0, 1)] {
        shown.reveal_with(pos, RevealStrategy::OneRing).unwrap();
    }
    for (guesses, toss) in
        [(Guesses::Forgiven, (0, 0)), (Guesses::Strict, (0, 0)), (Guesses::Strict, (1, 0))]
    {
        let position = shown.view().to_snapshot().unwrap();
        let options = MinefieldBuilder::from_position(position, shown.layout().unwrap().clone());
        assert_eq!(options.guesses(guesses).build().unwrap().reveal(toss).unwrap().opened(), 1);
    }
}

#[test]
fn the_opening_at_a_fixed_start_gets_no_mine() {
    for seed in 0..20 {
        let options =
            Minefield::builder(5, 5).mines(Mines::Count(8)).first_reveal(FirstReveal::Opening);
        let mut game =
            options.start((2, 2)).guesses(Guesses::Strict).lives(9).seed(seed).build().unwrap();
        [(0, 0), (4, 4), (1, 1)].into_iter().for_each(|pos| _ = game.reveal(pos).unwrap());
        assert_eq!(game.layout().unwrap().number((2, 2)), Some(0));
    }
}

#[test]
fn a_save_grows_with_the_mines_that_moved() {
    let options = Minefield::builder(40, 40).mines(Mines::Count(250)).guesses(Guesses::Strict);
    let mut game = options.lives(1600).seed(1).build().unwrap();
    let moved = game.size().positions().filter(|&pos| {
        let was_mine = game.layout().is_some_and(|it| it.is_mine(pos) == Some(true));
        game.reveal(pos).is_ok_and(|it| it.changed() && (it.mines_hit() == 1) != was_mine)
    });
    let (moved, bytes) = (moved.count(), game.to_bytes());
    assert!(moved > 50 && bytes.len() < 3 * 1600, "{moved} guesses, {} bytes", bytes.len());
    assert_eq!(Minefield::from_bytes(&bytes), Ok(game));
}

/// A puzzle whose numbers form a lattice too wide for any budget, and in which nothing is certain.
fn lattice(guesses: Guesses) -> Minefield {
    let is_open = |pos: Pos| pos.row % 2 == 1 && pos.col % 2 == 1;
    let (dice, shape) = (&mut Dice(1), minegrid::Shape::rectangle(81, 81).unwrap());
    // Every number is from 2 to 6, so that the cheap rules decide nothing.
    let is_mine = |pos: Pos| match (pos.row % 2, pos.col % 2) {
        (1, 1) => false,
        (0, 0) => pos.col % 4 == 0,
        _ => dice.percent(50),
    };
    let layout = MineLayout::from_fn(shape, is_mine).unwrap();
    let numbers = layout.numbers().unwrap();
    let cells = minegrid::Grid::from_fn(81, 81, |pos| {
        Some(if is_open(pos) { Cell::Open(numbers[pos]) } else { Cell::Covered })
    });
    let position =
        minegrid::Snapshot::new(cells.unwrap(), Mines::Count(layout.mine_count())).unwrap();
    MinefieldBuilder::from_position(position, layout).guesses(guesses).build().unwrap()
}

#[test]
fn past_the_budget_the_player_has_the_benefit_of_the_doubt() {
    let mut game = lattice(Guesses::Strict);
    let first = game.layout().unwrap().clone();
    let miss = game.reveal((40, 42)).unwrap();
    assert!(miss.is_unjudged() && miss.mines_hit() == 0 && game.layout() == Some(&first));

    for mine in first.mine_positions().filter(|pos| pos.row == 20).skip(5).take(1) {
        let (mut game, before) = (game.clone(), game.view());
        let hit = game.reveal(mine).unwrap();
        assert!(hit.is_unjudged() && hit.mines_hit() == 0);
        let now = game.layout().unwrap();
        let mut moved =
            first.size().positions().filter(|&pos| first.is_mine(pos) != now.is_mine(pos));
        assert!(moved.all(|pos| pos.row.abs_diff(mine.row).max(pos.col.abs_diff(mine.col)) <= 8));
        assert_eq!(now.mine_count(), first.mine_count());
        assert!(before.cells().all(|(pos, cell)| pos == mine || game.cell(pos) == Some(cell)));
    }
    assert!(!game.toggle_flag((0, 0)).unwrap().is_unjudged());
}
