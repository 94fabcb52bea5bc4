//! Where mines go, and which requests are refused.

use std::collections::HashMap;

use minegrid::{
    BuildError, Cell, FirstReveal, MineLayout, Minefield, MinefieldBuilder, Mines, PlacementError,
    Pos, Preset, RevealStrategy, Size, SizeError, Status,
};

use crate::support::{Dice, layout};

fn placed(builder: MinefieldBuilder, first: (usize, usize)) -> MineLayout {
    let mut game = builder.build().unwrap();
    game.reveal_with(first, RevealStrategy::OneRing).unwrap();
    game.layout().unwrap().clone()
}

/// Pearson's statistic must lie within four standard deviations of its mean.
fn assert_fits(observed_and_expected: impl Iterator<Item = (u32, f64)>) {
    let terms: Vec<f64> =
        observed_and_expected.map(|(seen, due)| (f64::from(seen) - due).powi(2) / due).collect();
    let (statistic, freedom) = (terms.iter().sum::<f64>(), terms.len() as f64 - 1.0);
    assert!(
        (statistic - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
        "χ² = {statistic} for {freedom}"
    );
}

/// Every one of `layouts` layouts must come up, each as often as `chance` says.
fn assert_distribution(
    builder: MinefieldBuilder,
    layouts: usize,
    chance: impl Fn(&MineLayout) -> f64,
) {
    const GAMES: u32 = 6000;
    let mut counts = HashMap::new();
    for seed in 0..GAMES {
        *counts.entry(placed(builder.clone().seed(seed.into()), (0, 0))).or_default() += 1;
    }
    assert_eq!(counts.len(), layouts);
    assert_fits(counts.iter().map(|(layout, &seen)| (seen, chance(layout) * f64::from(GAMES))));
}

#[test]
fn every_layout_of_a_count_is_equally_likely() {
    let count = |rows, cols, mines| Minefield::builder(rows, cols).mines(Mines::Count(mines));
    let shaped = MinefieldBuilder::from_shape(layout("...~/~.../..~.").shape().clone());
    for (builder, layouts) in [
        (count(3, 3, 3).first_reveal(FirstReveal::Unprotected), 84),
        (count(3, 3, 6).first_reveal(FirstReveal::Safe), 28),
        (count(3, 4, 2).first_reveal(FirstReveal::Opening), 28),
        (count(1, 70, 1), 69),
        (shaped.mines(Mines::Count(3)).keep_clear([(1, 1)]), 35),
    ] {
        assert_distribution(builder, layouts, |_| 1.0 / layouts as f64);
    }
}

#[test]
fn cells_by_probability_are_independent() {
    let builder = Minefield::builder(2, 3).mines(Mines::Probability(0.3));
    assert_distribution(builder, 32, |layout| {
        let mines = layout.mine_count() as i32;
        0.3_f64.powi(mines) * 0.7_f64.powi(5 - mines)
    });
}

#[test]
fn large_boards_have_the_right_density_in_every_column() {
    // 0.001 lies wholly in the digits that only tied cells look at.
    for (mines, density) in [
        (Mines::Probability(0.1), 0.1),
        (Mines::Probability(0.001), 0.001),
        (Mines::Count(100_000), 0.05),
    ] {
        let builder =
            Minefield::builder(10_000, 200).mines(mines).first_reveal(FirstReveal::Unprotected);
        let layout = placed(builder.seed(3), (0, 0));
        let mut columns = [0; 200];
        layout.mine_positions().for_each(|pos| columns[pos.col as usize] += 1);
        assert_fits(columns.into_iter().map(|seen| (seen, density * 10_000.0)));
        let due = density * 2e6;
        assert!((layout.mine_count() as f64 - due).abs() < 4.0 * due.sqrt());
    }
}

#[test]
fn every_count_is_met_exactly_and_protected_cells_stay_clear() {
    let mut dice = Dice(1);
    for (rows, cols) in [(4, 4), (3, 130), (130, 3), (70, 70)] {
        let shape = layout(&dice.board(rows, cols, 0, 20)).shape().clone();
        let cells: Vec<Pos> = shape.positions().collect();
        let (first, kept) = (cells[dice.below(cells.len())], cells[dice.below(cells.len())]);
        let mut clear: Vec<Pos> = shape.neighbours(first).unwrap().chain([first, kept]).collect();
        clear.sort();
        clear.dedup();
        let room = (cells.len() - clear.len()) as u64;
        for mines in [0, 1, room / 2, room - 1, room]
            .map(Mines::Count)
            .into_iter()
            .chain([Mines::Probability(1.0)])
        {
            let builder =
                MinefieldBuilder::from_shape(shape.clone()).mines(mines).keep_clear([&kept, &kept]);
            let builder = builder.first_reveal(FirstReveal::Opening).seed(dice.word());
            let layout = placed(builder, (first.row as usize, first.col as usize));
            let count = if let Mines::Count(count) = mines { count } else { room };
            assert_eq!(layout.mine_positions().count() as u64, count);
            assert!(
                layout.mine_positions().all(|pos| shape.contains(pos) && !clear.contains(&pos))
            );
        }
    }
}

#[test]
fn an_unseeded_game_tells_a_seed_that_repeats_it() {
    let [mut game, other] = [(); 2].map(|()| Preset::Expert.builder().build().unwrap());
    assert_ne!(game.seed(), other.seed());
    game.reveal((3, 3)).unwrap();
    let again = placed(Preset::Expert.builder().seed(game.seed().unwrap()), (3, 3));
    assert_eq!(game.layout(), Some(&again));
}

#[test]
fn only_the_very_first_reveal_is_protected_and_flags_survive_it() {
    let mut game = Minefield::builder(3, 3).mines(Mines::Count(8)).seed(1).build().unwrap();
    game.set_flag((2, 2), true).unwrap();
    assert!(game.reveal((2, 2)).is_err() && !game.chord((0, 0)).unwrap().changed());
    assert_eq!((game.layout(), game.safe_cells_left()), (None, Some(1)));
    assert_eq!(game.reveal((0, 0)).unwrap().status(), Status::Won);
    assert_eq!(game.cell((2, 2)), Some(Cell::Flagged));
    game.undo();
    assert_eq!(game.reveal((0, 1)).unwrap().status(), Status::Lost);
    game.restart();
    assert_eq!(game.reveal((2, 2)).unwrap().status(), Status::Lost);
}

#[test]
fn defaults_and_presets_are_the_classic_ones() {
    let game = Minefield::builder(5, 5).build().unwrap();
    assert_eq!((game.mines(), game.first_reveal()), (Mines::Probability(0.1), FirstReveal::Safe));
    assert_eq!((game.strategy(), game.history_limit()), (RevealStrategy::Iterative, usize::MAX));
    assert!(!game.is_no_guess());

    let options = MinefieldBuilder::from_layout(layout("*."))
        .strategy(RevealStrategy::OneRing)
        .history_limit(3);
    let game = options.first_reveal(FirstReveal::Unprotected).build().unwrap();
    assert_eq!(
        (game.strategy(), game.history_limit(), game.seed()),
        (RevealStrategy::OneRing, 3, None)
    );

    let facts = |preset: &Preset| {
        let game = preset.builder().build().unwrap();
        format!("{preset} {} {:?}", game.size(), game.mines())
    };
    let expected =
        ["Beginner 9×9 Count(10)", "Intermediate 16×16 Count(40)", "Expert 16×30 Count(99)"];
    assert_eq!(Preset::ALL.iter().map(facts).collect::<Vec<_>>(), expected);
}

#[cfg(feature = "solver")]
#[test]
fn a_game_tells_the_options_that_it_was_built_with() {
    let options = Preset::Expert.builder().first_reveal(FirstReveal::Opening).no_guess(true);
    let game = options.build().unwrap();
    assert_eq!((game.first_reveal(), game.is_no_guess()), (FirstReveal::Opening, true));
    assert_eq!(game.safe_cells_left(), Some(381));
}

#[test]
fn impossible_requests_are_refused_before_the_board_is_allocated() {
    let huge = Minefield::builder(131_072, 131_072);
    for probability in [f64::NAN, -0.1, 1.1, f64::INFINITY] {
        let built = huge.clone().mines(Mines::Probability(probability)).build();
        assert!(matches!(built, Err(BuildError::Placement(PlacementError::Probability { .. }))));
    }
    let built = huge.mines(Mines::Count(Size::MAX_CELLS)).build();
    assert!(matches!(built, Err(BuildError::Placement(PlacementError::TooManyMines { .. }))));
    assert!(matches!(
        Minefield::builder(0, 5).build(),
        Err(BuildError::Size(SizeError::Empty { .. }))
    ));
    let built = Minefield::builder(usize::MAX, usize::MAX).build();
    assert!(matches!(built, Err(BuildError::Size(SizeError::TooLarge { .. }))));
}

#[test]
fn build_errors_name_their_cause() {
    let message = |builder: MinefieldBuilder| builder.build().unwrap_err().to_string();
    let full = |rows| Minefield::builder(rows, 3).mines(Mines::Count(10));
    assert_eq!(
        message(full(3).first_reveal(FirstReveal::Unprotected)),
        "10 mines do not fit (room for 0 to 9)"
    );
    assert_eq!(message(full(3)), "10 mines do not fit (room for 0 to 8)");
    assert_eq!(
        message(full(3).first_reveal(FirstReveal::Opening)),
        "10 mines do not fit (room for 0 to 5)"
    );
    assert_eq!(
        message(full(1).first_reveal(FirstReveal::Opening)),
        "10 mines do not fit (room for 0 to 1)"
    );
    assert_eq!(
        message(full(3).keep_clear([(0, 0), (0, 1), (0, 0)])),
        "10 mines do not fit (room for 0 to 7)"
    );
    let islands = MinefieldBuilder::from_shape(layout(".~./~~.").shape().clone())
        .first_reveal(FirstReveal::Opening);
    assert_eq!(
        message(islands.keep_clear([(0, 1), (1, 1)]).mines(Mines::Count(3))),
        "3 mines do not fit (room for 0 to 2)"
    );
    assert_eq!(
        message(full(9).keep_clear([(9, 0)])),
        "cannot keep a cell clear: row 9 is outside the board (rows 0 to 8)"
    );

    let given = || MinefieldBuilder::from_layout(layout("*."));
    for (builder, other) in [
        (given().first_reveal(FirstReveal::Safe), "a protected first reveal"),
        (given().mines(Mines::Count(1)), "a number of mines"),
        (given().keep_clear([(0, 1)]), "cells to keep clear"),
        (given().no_guess(true), "no-guess"),
        (given().seed(1), "a seed"),
    ] {
        assert_eq!(message(builder), format!("a given layout cannot be combined with {other}"));
    }
}
