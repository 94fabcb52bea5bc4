//! 3BV and its kin, against their definitions worked out cell by cell.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use minegrid::{Cell, MineLayout, Minefield, Pos, Status};
use proptest::prelude::*;

use crate::support::space::topologies;
use crate::support::{Dice, game, layout, seeded};
use crate::{any_layout, any_move};

type Cells = BTreeSet<Pos>;

/// The openings, each with its numbers, and the numbers that touch none.
struct Parts {
    openings: Vec<Cells>,
    inland: Cells,
}

impl Parts {
    fn of(layout: &MineLayout) -> Self {
        let safe = || layout.size().positions().filter(|&pos| layout.is_mine(pos) == Some(false));
        let blanks = safe().filter(|&pos| layout.number(pos) == Some(0)).collect();
        let with_shore =
            |group: Cells| group.into_iter().flat_map(|pos| block(layout, pos)).collect();
        let openings: Vec<Cells> = groups(layout, blanks).into_iter().map(with_shore).collect();
        let inland = safe().filter(|pos| !openings.iter().any(|o| o.contains(pos))).collect();
        Self { openings, inland }
    }
}

fn block(layout: &MineLayout, pos: Pos) -> Vec<Pos> {
    layout.shape().neighbours(pos).unwrap().chain([pos]).collect()
}

fn groups(layout: &MineLayout, mut cells: Cells) -> Vec<Cells> {
    let next_group = || {
        let (mut group, mut stack) = (Cells::new(), vec![cells.pop_first()?]);
        while let Some(pos) = stack.pop() {
            group.insert(pos);
            stack.extend(block(layout, pos).into_iter().filter(|near| cells.remove(near)));
        }
        Some(group)
    };
    std::iter::from_fn(next_group).collect()
}

/// Plays the definition on a real game, working every premium out afresh.
fn zini(layout: &MineLayout) -> u64 {
    let (parts, mut game) = (Parts::of(layout), Minefield::from_layout(layout.clone()));
    let mut safe: Vec<_> = layout.size().positions().collect();
    safe.retain(|&pos| layout.is_mine(pos) == Some(false));
    safe.sort_by_key(|pos| (pos.col, pos.row));
    let mut clicks = 0;
    while game.safe_cells_left() != Some(0) {
        let covered = |pos| game.cell(pos) == Some(Cell::Covered);
        let is_blank = |pos| layout.number(pos) == Some(0) && layout.is_mine(pos) == Some(false);
        let near = |pos| block(layout, pos).into_iter().filter(|&near| covered(near));
        let mines = |pos| near(pos).filter(|&near| layout.is_mine(near) == Some(true));
        let cost = |pos| mines(pos).count() + 1 + usize::from(covered(pos));
        let gain = |pos| {
            let touches = |o: &&Cells| near(pos).any(|near| is_blank(near) && o.contains(&near));
            let inland = near(pos).filter(|near| parts.inland.contains(near));
            parts.openings.iter().filter(touches).count() + inland.count()
        };
        let worthwhile = safe.iter().copied().filter(|&pos| gain(pos) >= cost(pos));
        if let Some(best) = worthwhile.min_by_key(|&pos| Reverse(gain(pos) - cost(pos))) {
            clicks += cost(best) as u64;
            for mine in mines(best).collect::<Vec<_>>() {
                game.toggle_flag(mine).unwrap();
            }
            // The reveal may win, after which the chord is refused.
            let _ = (game.reveal(best), game.chord(best));
        } else {
            let counts =
                |&&pos: &&Pos| covered(pos) && (is_blank(pos) || parts.inland.contains(&pos));
            game.reveal(*safe.iter().find(counts).unwrap()).unwrap();
            clicks += 1;
        }
    }
    clicks
}

fn check_counts(layout: &MineLayout) -> Parts {
    let parts = Parts::of(layout);
    assert_eq!(layout.three_bv(), (parts.openings.len() + parts.inland.len()) as u64);
    assert_eq!(layout.opening_count(), parts.openings.len() as u64);
    assert_eq!(layout.island_count(), groups(layout, parts.inland.clone()).len() as u64);
    parts
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn counts_and_solved_3bv_match_their_definitions(seed: u64, holes in 0..20_usize) {
        let dice = &mut Dice(seed);
        let layout = any_layout(dice, holes);
        let (parts, mut game) = (check_counts(&layout), Minefield::from_layout(layout));
        for _ in 0..10 {
            any_move(&mut game, dice);
            let is_open = |pos: &Pos| matches!(game.cell(*pos), Some(Cell::Open(_)));
            let openings = parts.openings.iter().filter(|opening| opening.iter().all(is_open));
            let solved = openings.count() + parts.inland.iter().filter(|pos| is_open(pos)).count();
            assert_eq!(game.solved_three_bv(), solved as u64);
        }
    }

    #[test]
    fn zini_matches_its_definition(seed: u64, rows in 1..9_usize, cols in 1..9_usize) {
        let layout = layout(&Dice(seed).board(rows, cols, 16, 5));
        assert_eq!(layout.greedy_zini(), Ok(zini(&layout)), "{layout:?}");
    }
}

#[test]
fn the_moves_of_zini_clear_the_board_in_exactly_that_many() {
    let dice = &mut Dice(7);
    for topology in topologies() {
        for (mines, holes) in [(0, 0), (8, 0), (15, 0), (20, 10), (35, 5), (80, 0), (100, 0)] {
            let size = (1 + dice.below(9), 1 + dice.below(9));
            let layout = layout(&dice.board_in(&topology, size, mines, holes));
            let moves = layout.greedy_zini_moves().unwrap();
            assert_eq!([moves.len() as u64, layout.greedy_zini().unwrap()], [zini(&layout); 2]);
            let mut game = Minefield::from_layout(layout.clone());
            assert!(moves.iter().all(|&made| game.play(made).unwrap().changed()), "{layout:?}");
            assert_eq!(game.safe_cells_left(), Some(0), "{layout:?}");
            assert!(moves.is_empty() || game.status() == Status::Won, "{layout:?}");
        }
    }
}

#[test]
fn groups_are_followed_across_words() {
    let mut dice = Dice(4);
    for (rows, cols) in [(8, 128), (8, 129), (5, 200), (140, 6)] {
        for mines in [8, 14, 35] {
            check_counts(&layout(&dice.board(rows, cols, mines, 3)));
        }
    }
}

#[test]
fn an_opening_inside_another_counts_apart() {
    let edge = ["........."; 2].join("/");
    let ring = "..*****../..*...*../..*...*../..*...*../..*****..";
    let nested = layout(&format!("{edge}/{ring}/{edge}"));
    assert_eq!((nested.three_bv(), nested.opening_count(), nested.island_count()), (2, 2, 0));
}

#[test]
fn an_opening_is_solved_once_its_blanks_are_open() {
    let mut game = game("*...");
    game.toggle_flag((0, 1)).unwrap();
    game.reveal_with((0, 3), minegrid::RevealStrategy::OneRing).unwrap();
    assert_eq!(game.solved_three_bv(), 1);
    game.undo();
    game.toggle_flag((0, 2)).unwrap();
    game.reveal((0, 3)).unwrap();
    assert_eq!(game.solved_three_bv(), 0);
    game.toggle_flag((0, 2)).unwrap();
    game.reveal((0, 2)).unwrap();
    game.toggle_flag((0, 1)).unwrap();
    game.reveal((0, 1)).unwrap();
    assert_eq!(game.solved_three_bv(), 1);
    assert_eq!(Minefield::builder(5, 5).seed(1).build().unwrap().solved_three_bv(), 0);
}
