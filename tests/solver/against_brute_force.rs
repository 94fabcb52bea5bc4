//! Random small positions, in every topology and with holes.

use std::collections::HashMap;

use minegrid::solver::{SolveError, Solver};
use minegrid::{Cell, Grid, Mines, Pos, Snapshot};
use proptest::prelude::*;

use crate::brute_force::BruteForce;
use crate::support::{Dice, layout, seeded};

/// Part of a random board, with at most `most_covered` cells covered and some flags
/// anywhere. With `tamper`, one number is replaced by a random one.
pub fn position(seed: u64, most_covered: usize, by_probability: bool, tamper: bool) -> Snapshot {
    let dice = &mut Dice(seed);
    let (rows, cols, holes) = (1 + dice.below(5), 2 + dice.below(5), dice.below(2) * 20);
    let topology = if dice.percent(30) { "king".to_owned() } else { dice.topology() };
    let layout = layout(&dice.board_in(&topology, (rows, cols), 22, holes));
    let mut cells = Grid::new(layout.size().rows, layout.size().cols, None).unwrap();
    let mut covered = layout.mine_count() as usize;
    let mut tamper = tamper;
    for pos in layout.shape().positions() {
        let hides = covered < most_covered && dice.percent(60);
        cells[pos] = Some(match layout.is_mine(pos) == Some(true) {
            false if !hides && std::mem::take(&mut tamper) => Cell::Open(dice.below(4) as u8),
            false if !hides => Cell::Open(layout.number(pos).unwrap()),
            is_mine => {
                covered += usize::from(!is_mine);
                if dice.percent(10) { Cell::Flagged } else { Cell::Covered }
            }
        });
    }
    let mines =
        if by_probability { Mines::Probability(0.3) } else { Mines::Count(layout.mine_count()) };
    Snapshot::new(cells, mines).unwrap().with_topology(layout.shape().topology()).unwrap()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn probabilities_certainty_and_contradictions_are_exact(seed: u64, by_probability: bool, tamper: bool) {
        let position = position(seed, 12, by_probability, tamper);
        let (view, mut solver) = (position.view(), Solver::new());
        let all = BruteForce::new(view);
        let layouts = all.layouts(|_| true, true);
        if layouts.is_empty() {
            let numbers_agree = !all.layouts(|_| true, false).is_empty();
            match solver.analyse(view).unwrap_err() {
                SolveError::Contradiction { pos, .. } => prop_assert!(!numbers_agree && matches!(view.cell(pos), Some(Cell::Open(_)))),
                error => prop_assert!(numbers_agree && matches!(error, SolveError::WrongTotal { .. }), "{error}"),
            }
            prop_assert!(solver.best_move(view).is_err());
            return Ok(());
        }

        let analysis = solver.analyse(view).unwrap();
        for &pos in all.covered() {
            prop_assert!((analysis.mine_probability(pos).unwrap() - all.risk(&layouts, pos)).abs() < 1e-12, "{view:?} {pos}");
        }
        let with_risk = |risk: f64| all.covered().iter().copied().filter(|&pos| all.risk(&layouts, pos) == risk).collect::<Vec<_>>();
        prop_assert_eq!(analysis.safe_cells().collect::<Vec<_>>(), with_risk(0.0));
        prop_assert_eq!(analysis.mine_cells().collect::<Vec<_>>(), with_risk(1.0));

        for budget in [0, 300, Solver::DEFAULT_BUDGET] {
            let best = Solver::with_budget(budget).best_move(view).unwrap();
            let has_no_cell_left = view.open_count() > 0 && with_risk(1.0) == all.covered();
            prop_assert_eq!(best.is_none(), view.status().is_over() || has_no_cell_left);
            let Some(best) = best else { continue };
            prop_assert!(all.covered().contains(&best.pos()));
            prop_assert_eq!(best.is_flagged(), view.cell(best) == Some(Cell::Flagged));
            if best.is_exact() {
                prop_assert!((best.risk() - all.risk(&layouts, best.pos())).abs() < 1e-12);
                prop_assert_eq!(best.is_certain(), !with_risk(0.0).is_empty());
            } else {
                prop_assert!(!best.is_certain() && budget < Solver::DEFAULT_BUDGET);
            }
        }
    }

    #[test]
    fn the_numbers_of_a_hint_suffice_and_none_can_be_spared(seed: u64, by_probability: bool) {
        let position = position(seed, 8, by_probability, false);
        let (view, mut solver) = (position.view(), Solver::new());
        let all = BruteForce::new(view);
        let mut any_safe = false;
        for &pos in all.covered() {
            let risk = all.risk(&all.layouts(|_| true, true), pos);
            let hint = solver.explain(view, pos).unwrap();
            prop_assert_eq!(hint.is_some(), risk == 0.0 || risk == 1.0);
            let Some(hint) = hint else { continue };
            any_safe |= risk == 0.0;
            prop_assert_eq!((hint.pos(), hint.is_mine()), (pos, risk == 1.0));

            let forces = |uses: &dyn Fn(Pos) -> bool, total| all.risk(&all.layouts(uses, total), pos) == risk;
            if by_probability && !forces(&|_| true, false) {
                // It is the last cell that can be safe.
                prop_assert!(hint.clues().is_empty() && !hint.uses_total() && !hint.is_mine());
                continue;
            }
            prop_assert!(forces(&|number| hint.clues().contains(&number), hint.uses_total()));
            prop_assert_eq!(hint.uses_total(), !forces(&|_| true, false));
            for &spared in hint.clues() {
                let without = |number| number != spared && hint.clues().contains(&number);
                prop_assert!(!forces(&without, hint.uses_total()));
            }
        }
        if !view.status().is_over() {
            prop_assert_eq!(solver.hint(view).unwrap().is_some_and(|hint| !hint.is_mine()), any_safe);
        }
    }
}

/// Counts the positions that it could judge, so that it cannot pass by skipping them.
#[test]
fn with_up_to_200_layouts_every_ranked_guess_has_its_exact_chance() {
    let (mut guesses, mut most) = (0, 0);
    for seed in 0..400 {
        let position = if seed % 40 == 0 { corner(seed) } else { position(seed, 9, false, false) };
        let all = BruteForce::new(position.view());
        let (layouts, known) = (all.layouts(|_| true, true), &mut HashMap::new());
        let ranked = Solver::new().rank(position.view(), 20).unwrap();
        let Some(best) = ranked.first().filter(|best| best.risk() < 1.0 && layouts.len() <= 200)
        else {
            continue;
        };
        let wins = all.wins_after(&layouts, best.pos(), known);
        assert_eq!(wins, all.wins(layouts.clone(), known), "{position:?}");
        assert_eq!(Some(*best), Solver::new().best_move(position.view()).unwrap());
        let worth_it = all.covered().iter().filter(|&&pos| all.risk(&layouts, pos) < 1.0);
        assert_eq!(ranked.len(), worth_it.count().min(20));
        assert!(ranked.iter().all(|it| (it.risk() - all.risk(&layouts, it.pos())).abs() < 1e-12));
        if !best.is_certain() {
            let exact = |pos| all.wins_after(&layouts, pos, known) as f64 / layouts.len() as f64;
            let chances: Vec<f64> = ranked.iter().map(|it| it.pos()).map(exact).collect();
            assert!(ranked.iter().map(|it| it.win_chance().unwrap()).eq(chances.iter().copied()));
            assert!(chances.is_sorted_by(|a, b| a >= b));
            (guesses, most) = (guesses + 1, most.max(layouts.len()));
        }
    }
    assert!(guesses > 40 && most > 150, "{guesses} {most}");
}

/// A small board on which only a corner is open.
fn corner(seed: u64) -> Snapshot {
    let (cols, mines) = [(4, 3), (4, 4), (3, 3)][seed as usize % 3];
    let mut cells = Grid::new(3, cols, Some(Cell::Covered)).unwrap();
    cells[(0, 0)] = Some(Cell::Open(1 + (seed % 80 / 40) as u8));
    Snapshot::new(cells, Mines::Count(mines)).unwrap()
}
