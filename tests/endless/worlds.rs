//! The mines follow from the seed, the probability and the position alone.

use std::collections::HashSet;

use minegrid::{Cell, Endless, Pos, Size};

use crate::{Oracle, codes, rectangle};

const LIMIT: i64 = Endless::LIMIT;

/// The mines of the 64 cells from `start` to the right, with the first as bit 0.
fn row(board: &Endless, start: (i64, i64)) -> u64 {
    let mut oracle = Oracle(board.clone());
    let mines = rectangle(start, Size::new(1, 64)).map(|pos| oracle.is_mine(pos));
    mines.enumerate().map(|(col, is_mine)| u64::from(is_mine) << col).sum()
}

/// These values must never change.
#[test]
fn pinned_worlds_keep_their_mines() {
    for (seed, probability, start, mines) in [
        (7, 0.16, (0, -32), 0x1020_0210_0000_0000),
        (7, 0.16, (-1, -32), 0x0000_0600_0800_8800),
        (7, 0.16, (63, 0), 0x4800_1040_8010_a040),
        (0, 0.12, (-65, 100), 0x0008_0210_2000_c024),
        (1, 0.5, (1 << 50, -1 << 50), 0x5b7c_ddfd_0fef_6787),
        (u64::MAX, 0.3, (LIMIT - 1, -LIMIT), 0xaa21_8008_90e6_407c),
        (9, 1.0, (1, -32), 0xffff_fffc_7fff_ffff),
    ] {
        let board = Endless::new(seed, probability).unwrap();
        assert_eq!(row(&board, start), mines, "seed {seed} at {start:?}");
        assert_eq!(board.is_mine(start), Some(mines & 1 == 1));
    }
}

#[test]
fn far_parts_do_not_repeat_near_ones() {
    let board = Endless::new(7, 0.5).unwrap();
    let steps =
        [6, 7, 16, 31, 32, 38, 53, 60].into_iter().flat_map(|power| [1 << power, -1 << power]);
    let starts: Vec<_> =
        steps.flat_map(|it| [(it, 0), (0, it), (it, it)]).chain([(0, 0)]).collect();
    let rows: HashSet<_> = starts.iter().map(|&(top, left)| row(&board, (top + 2, left))).collect();
    assert_eq!(rows.len(), starts.len());
}

#[test]
fn mines_are_as_frequent_as_asked() {
    let (mut board, size) = (Endless::new(3, 0.16).unwrap(), Size::new(200, 200));
    rectangle((-100, 1_i64 << 50), size).for_each(|pos| assert!(board.reveal(pos).is_ok()));
    // The mean is 6400, and the standard deviation 73.
    assert!(board.mines_hit().abs_diff(6400) < 300, "{board:?}");
}

#[test]
fn the_origin_is_a_blank_whatever_the_probability() {
    for (seed, probability) in (0..20).zip([0.12, 0.5, 0.999, 1.0].into_iter().cycle()) {
        let mut board = Endless::new(seed, probability).unwrap();
        assert!(board.reveal((0, 0)).unwrap().opened() >= 9);
        assert_eq!((board.cell((0, 0)), board.mines_hit()), (Some(Cell::Open(0)), 0));
    }
    let mut full = Endless::new(1, 1.0).unwrap();
    full.reveal((0, 0)).unwrap();
    assert_eq!(codes(&full, (-1, -1), Size::new(3, 3)), [5, 3, 5, 3, 0, 3, 5, 3, 5]);
}

#[test]
fn a_probability_must_end_every_flood() {
    for probability in [0.12_f64.next_down(), 0.0, -0.5, 1.0_f64.next_up(), f64::NAN, f64::INFINITY]
    {
        assert_eq!(Endless::new(7, probability).unwrap_err().code(), "probability");
    }
}

#[test]
fn equality_ignores_the_order_of_play_and_tiles_that_are_covered_again() {
    let new = || Endless::new(7, 0.12).unwrap();
    let cells: Vec<_> = (-20..20).map(|i| Pos::new(i * 7, i * i - 90)).collect();
    let (mut forward, mut backward) = (new(), new());
    cells.iter().for_each(|pos| assert!(forward.reveal(pos).is_ok()));
    backward.toggle_flag((9000, 9000)).unwrap();
    cells.iter().rev().for_each(|pos| assert!(backward.reveal(pos).is_ok()));
    assert_ne!(forward, backward);
    backward.toggle_flag((9000, 9000)).unwrap();
    assert_eq!((&forward, forward.to_bytes()), (&backward, backward.to_bytes()));

    assert_ne!(new(), Endless::new(8, 0.12).unwrap());
    assert_ne!(new(), Endless::new(7, 0.13).unwrap());
    let (mut flagged, mut open) = (Endless::new(7, 1.0).unwrap(), Endless::new(7, 1.0).unwrap());
    assert!(flagged.toggle_flag((5, 5)).is_ok() && open.reveal((5, 5)).is_ok());
    assert_ne!(flagged, open);
}

#[test]
fn debug_shows_neither_the_seed_nor_a_mine() {
    let mut board = Endless::new(123_456_789, 0.16).unwrap();
    board.toggle_flag((4, 4)).unwrap();
    assert_eq!(
        format!("{board:?}"),
        "Endless { probability: 0.16, open_count: 0, flag_count: 1, mines_hit: 0, .. }"
    );
}
