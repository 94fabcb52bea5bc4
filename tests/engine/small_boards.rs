//! Every layout and every first move, on every board up to 4×4.
//!
//! That is 3.4 million moves, so the model here is a few lines over 16-bit sets.

use minegrid::{MineLayout, Minefield, Pos, RevealStrategy, Shape, Size, Status};

/// What a reveal of cell `start` opens, given the neighbours of each cell.
fn expected(around: &[u32], mines: u32, start: usize, floods: bool) -> u32 {
    let mut open = 1 << start;
    loop {
        let before = open;
        for (cell, around) in around.iter().enumerate() {
            if before >> cell & 1 == 1 && (around | 1 << cell) & mines == 0 {
                open |= around;
            }
        }
        if open == before || !floods {
            return open;
        }
    }
}

fn check_all(rows: usize, cols: usize, strategy: RevealStrategy) {
    let cells = rows * cols;
    let touch = |a: usize, b: usize| {
        a != b && (a / cols).abs_diff(b / cols) < 2 && (a % cols).abs_diff(b % cols) < 2
    };
    let around: Vec<u32> =
        (0..cells).map(|a| (0..cells).map(|b| u32::from(touch(a, b)) << b).sum()).collect();
    let bit = |pos: Pos| 1_u32 << (pos.row * cols as i64 + pos.col);
    let shape = Shape::rectangle(rows, cols).unwrap();

    for mines in 0..1_u32 << cells {
        let layout = MineLayout::from_fn(shape.clone(), |pos| mines & bit(pos) != 0).unwrap();
        let mut game = Minefield::from_layout(layout);
        for start in 0..cells {
            let open = expected(&around, mines, start, strategy != RevealStrategy::OneRing);
            let status = match (open & mines, (open | mines).count_ones() as usize == cells) {
                (0, true) => Status::Won,
                (0, false) => Status::Playing,
                _ => Status::Lost,
            };
            let outcome = game.reveal_with((start / cols, start % cols), strategy).unwrap();
            let ours = (game.changes().positions().map(bit).sum(), outcome.status());
            assert_eq!(ours, (open, status), "{:?}, cell {start}", game.layout());
            game.undo();
        }
        assert_eq!(game.view().count_revealed((0, 0), Size::new(rows, cols)), 0);
    }
}

fn check_all_sizes(strategy: RevealStrategy) {
    for rows in 1..=4 {
        (1..=4).for_each(|cols| check_all(rows, cols, strategy));
    }
}

#[test]
fn one_ring_is_right_everywhere() {
    check_all_sizes(RevealStrategy::OneRing);
}

#[test]
fn recursion_is_right_everywhere() {
    check_all_sizes(RevealStrategy::Recursive);
}

#[test]
fn the_iterative_flood_is_right_everywhere() {
    check_all_sizes(RevealStrategy::Iterative);
}
