//! What a trainer or a bot asks: samples, assumptions, buffers and kept snapshots.

use minegrid::solver::{Assumption, SolveError, Solver};
use minegrid::{Cell, Minefield, Mines, Pos, Preset, SizeError, Snapshot};

use crate::against_brute_force::position;
use crate::brute_force::BruteForce;
use crate::support::{Dice, game};

#[test]
fn samples_pass_a_chi_square_test_against_brute_force() {
    let (mut statistic, mut freedom) = (0.0, 0.0);
    for seed in 0..120 {
        let position = position(seed, 9, seed % 3 == 0, false);
        let (all, mut solver) = (BruteForce::new(position.view()), Solver::new());
        let layouts = all.layouts(|_| true, true);
        if !(2..=24).contains(&layouts.len()) || position.view().status().is_over() {
            continue;
        }
        let (mut counts, draws) = (vec![0.0; layouts.len()], 40 * layouts.len() as u64);
        for draw in 0..draws {
            let drawn = solver.sample(position.view(), seed << 16 | draw).unwrap();
            let set = all.set_of(|pos| drawn.is_mine(pos) == Some(true));
            assert_eq!(drawn.mine_count(), u64::from(set.count_ones()));
            counts[layouts.binary_search(&set).expect("a layout that fits")] += 1.0;
        }
        let total: f64 = layouts.iter().map(|&layout| all.weight(layout)).sum();
        for (&layout, count) in layouts.iter().zip(counts) {
            let expected = draws as f64 * all.weight(layout) / total;
            statistic += (count - expected).powi(2) / expected;
        }
        freedom += layouts.len() as f64 - 1.0;
    }
    // Three and a half standard deviations, to either side.
    assert!(
        freedom > 150.0 && (statistic - freedom).abs() < 3.5 * (2.0 * freedom).sqrt(),
        "{statistic} {freedom}"
    );
}

#[test]
fn a_sample_does_not_depend_on_what_the_solver_knew() {
    let (mut game, mut solver) = (Preset::Expert.builder().seed(2).build().unwrap(), Solver::new());
    game.reveal((8, 8)).unwrap();
    for _ in 0..60 {
        let drawn = solver.sample(game.view(), 1).unwrap();
        assert_eq!(drawn, Solver::new().sample(game.view(), 1).unwrap());
        let safe = game.view().cells().find(|&(pos, cell)| {
            cell == Cell::Covered && game.layout().unwrap().is_mine(pos) == Some(false)
        });
        game.reveal(safe.unwrap().0).unwrap();
    }
}

#[test]
fn a_sample_keeps_the_start_safe_and_a_final_view_as_it_is() {
    let options = Minefield::builder(2, 2).mines(Mines::Count(3)).start((0, 1)).seed(1);
    let mut game = options.build().unwrap();
    assert_eq!(Solver::new().sample(game.view(), 5).ok().as_ref(), game.layout());
    game = crate::support::game("*..*..*.");
    game.reveal((0, 0)).unwrap();
    assert_eq!(Solver::new().sample(game.final_view().unwrap(), 5).ok().as_ref(), game.layout());
}

#[test]
fn odds_under_assumptions_are_exact() {
    let mut possible = 0;
    for seed in 0..500 {
        let (position, dice) = (position(seed, 9, seed % 3 == 0, false), &mut Dice(!seed));
        let (view, all) = (position.view(), BruteForce::new(position.view()));
        let cells: Vec<Pos> = view.shape().positions().collect();
        let assume = |_| match (cells[dice.below(cells.len())], dice.below(5)) {
            (_, 0) => Assumption::FlagsAreRight,
            (pos, 1) => Assumption::Mine(pos),
            (pos, 2) => Assumption::Safe(pos),
            (pos, _) => Assumption::Shows(pos, dice.below(3) as u8),
        };
        let assumptions: Vec<_> = (0..1 + seed % 3).map(assume).collect();
        let holds = |&layout: &u32| {
            let is_mine = |pos| layout & all.set_of(|other| other == pos) != 0;
            assumptions.iter().all(|assumption| match *assumption {
                Assumption::Mine(pos) => is_mine(pos),
                Assumption::Safe(pos) => !is_mine(pos),
                Assumption::Shows(pos, number) => {
                    !is_mine(pos) && all.number(layout, pos) == number
                }
                _ => view.cells().all(|(pos, cell)| cell != Cell::Flagged || is_mine(pos)),
            })
        };
        let layouts = all.layouts(|_| true, true);
        let left: Vec<u32> = layouts.iter().copied().filter(holds).collect();
        let supposed = Solver::new().suppose(view, &assumptions).unwrap();
        assert_eq!(supposed.is_none(), left.is_empty(), "{view:?} {assumptions:?}");
        let Some((chance, analysis)) = supposed else { continue };
        let weight = |layouts: &[u32]| layouts.iter().map(|&it| all.weight(it)).sum::<f64>();
        assert!((chance - weight(&left) / weight(&layouts)).abs() < 1e-12);
        for &pos in all.covered() {
            assert!((analysis.mine_probability(pos).unwrap() - all.risk(&left, pos)).abs() < 1e-12);
        }
        possible += 1;
    }
    assert!(possible > 100, "{possible}");
}

#[test]
fn a_question_about_no_cell_is_an_error() {
    let (game, mut solver) = (game("*~."), Solver::new());
    let error = solver.suppose(game.view(), &[Assumption::Safe(Pos::new(0, 1))]).unwrap_err();
    assert_eq!(error.to_string(), "(0, 1) is not a cell of the board");
    assert!(matches!(
        solver.rate(game.layout().unwrap(), (-1, 0)),
        Err(SolveError::NotACell { .. })
    ));
    assert_eq!(solver.rate(game.layout().unwrap(), (0, 0)), Ok(None));
    assert!(
        solver.suppose(game.view(), &[Assumption::Shows(Pos::new(0, 2), 255)]).unwrap().is_none()
    );
    assert!(solver.rank(game.view(), 0).unwrap().is_empty());
    assert_eq!(solver.rank(game.view(), usize::MAX).unwrap().len(), 2);
}

#[test]
fn buffers_hold_every_position_in_reading_order() {
    let mut game = game("*.~/.../..*");
    game.reveal((0, 1)).unwrap();
    game.toggle_flag((1, 0)).unwrap();
    game.set_question((2, 0), true).unwrap();
    let (mut codes, mut risks) = ([0; 9], [9.0; 9]);
    game.view().read_codes(&mut codes).unwrap();
    assert_eq!(codes, [-1, 1, -7, -2, -1, -1, -3, -1, -1]);
    let analysis = Solver::new().analyse(game.view()).unwrap();
    analysis.read_probabilities(&mut risks).unwrap();
    assert_eq!(risks.map(|risk| (12.0 * risk).round() as u8), [3, 0, 0, 3, 3, 3, 4, 4, 4]);
    assert!(matches!(
        analysis.read_probabilities(&mut risks[1..]),
        Err(SizeError::WrongLength { .. })
    ));
    assert!(game.view().read_codes(&mut []).is_err());
    game.reveal((2, 2)).unwrap();
    game.final_view().unwrap().read_codes(&mut codes).unwrap();
    assert_eq!([codes[8], codes[0], codes[3]], [-4, -5, -6]);
}

#[test]
fn a_kept_solver_follows_a_snapshot_forward_and_back() {
    for seed in 0..6 {
        let mut game = Preset::Intermediate.builder().lives(9).seed(seed).build().unwrap();
        let (mut seen, mut solver) =
            (game.view().to_snapshot().unwrap(), Solver::with_budget(50_000));
        let dice = &mut Dice(seed);
        while let Some(best) = solver.best_move(seen.view()).unwrap() {
            if game.open_count() > 0 && best.is_exact() && dice.percent(20) {
                let risk = Solver::new().analyse(game.view()).unwrap().mine_probability(best);
                assert!((best.risk() - risk.unwrap()).abs() < 1e-9);
            }
            match dice.below(20) {
                0 => _ = game.undo(),
                1 => _ = game.reveal((dice.below(16), dice.below(16))),
                _ => assert!(game.reveal(best).unwrap().changed()),
            }
            seen.apply(&game.update().unwrap()).unwrap();
        }
    }
}

#[test]
fn a_kept_solver_finds_a_snapshot_that_goes_wrong() {
    let text = format!("50x1x5\n01{}", "H".repeat(48));
    for (pos, cell) in [((0, 2), Cell::Open(0)), ((0, 1), Cell::Open(2)), ((0, 3), Cell::Open(0))] {
        let (mut seen, mut solver): (Snapshot, _) = (text.parse().unwrap(), Solver::new());
        solver.best_move(seen.view()).unwrap();
        seen.set(pos, cell).unwrap();
        let error = solver.best_move(seen.view()).unwrap_err();
        assert_eq!(Err(error), Solver::new().best_move(seen.view()));
    }
}
