//! What the solver makes of a part of the board.

use minegrid::solver::Solver;
use minegrid::{Cell, Endless, Pos, Size, Status};
use proptest::prelude::*;
use proptest::sample::select;

use crate::rectangle;
use crate::support::seeded;

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn what_the_solver_calls_certain_is_true(
        seed: u64,
        probability in select(&[0.12, 0.16, 0.25, 0.6, 1.0][..]),
        centre in select(&[(0, 0), (0, 0), (-64, 1 << 40), (Endless::LIMIT, -Endless::LIMIT)][..]),
        moves in prop::collection::vec((0..5, -8..8, -8..8), 0..60),
        (top, left, rows, cols) in (-9..0, -9..0, 1..16_usize, 1..16_usize),
    ) {
        let (mut board, centre) = (Endless::new(seed, probability)?, Pos::from(centre));
        for (kind, rows, cols) in moves {
            let pos = centre + (rows, cols);
            let _ = if kind == 0 { board.toggle_flag(pos) } else { board.reveal(pos) };
        }
        let (corner, size) = (centre + (top, left), Size::new(rows, cols));
        let shown = |pos: Pos| {
            let is_rim = pos.row == 0 || pos.col == 0 || !size.contains(pos + (1, 1));
            board.cell(corner + pos).filter(|cell| !is_rim || cell.code() < 1)
        };
        let Ok(snapshot) = board.snapshot(corner, size) else {
            prop_assert!(size.positions().all(|pos| shown(pos).is_none()));
            return Ok(());
        };
        let view = snapshot.view();
        prop_assert!(size.positions().all(|pos| view.cell(pos) == shown(pos)));
        let analysis = Solver::new().analyse(view)?;
        prop_assert!(analysis.safe_cells().all(|pos| board.is_mine(corner + pos) == Some(false)));
        prop_assert!(analysis.mine_cells().all(|pos| board.is_mine(corner + pos) == Some(true)));
        // However many mines were hit, there is a move for as long as a cell may be safe.
        let may_be_safe = |(pos, cell): (Pos, Cell)| !cell.is_revealed() && analysis.mine_probability(pos) < Some(1.0);
        prop_assert!(Solver::new().best_move(view)?.is_some() || !view.cells().any(may_be_safe));
        prop_assert_ne!(view.status(), Status::Lost);
    }
}

#[test]
fn the_solver_begins_at_the_origin_and_goes_on_by_logic() {
    let (mut board, mut solver) = (Endless::new(7, 0.16).unwrap(), Solver::new());
    let (corner, size) = (Pos::new(-15, -12), Size::new(30, 30));
    let first = solver.best_move(board.snapshot(corner, size).unwrap().view()).unwrap();
    assert_eq!(corner + first.unwrap(), Pos::new(0, 0));
    let opening = board.reveal((0, 0)).unwrap().opened();
    for _ in 0..10 {
        let analysis = solver.analyse(board.snapshot(corner, size).unwrap().view()).unwrap();
        analysis.safe_cells().for_each(|pos| assert!(board.reveal(corner + pos).is_ok()));
    }
    assert!(board.open_count() > opening + 50 && board.mines_hit() == 0, "{board:?}");
}

#[test]
fn a_rectangle_with_nothing_covered_leaves_the_solver_no_move() {
    let (mut board, size) = (Endless::new(7, 0.3).unwrap(), Size::new(8, 8));
    rectangle((60, 60), size).for_each(|pos| assert!(board.reveal(pos).is_ok()));
    let snapshot = board.snapshot((60, 60), size).unwrap();
    assert!(board.mines_hit() > 5 && snapshot.view().status() == Status::Won);
    assert_eq!(Solver::new().analyse(snapshot.view()).unwrap().safe_cells().count(), 0);
    assert!(Solver::new().best_move(snapshot.view()).unwrap().is_none());
}

#[test]
fn a_rectangle_must_have_a_cell_and_be_within_the_limit() {
    let board = Endless::new(7, 0.16).unwrap();
    let code = |corner: (i64, i64), rows, cols| {
        board.snapshot(corner, Size::new(rows, cols)).unwrap_err().code()
    };
    assert_eq!(
        [code((0, 0), 0, 5), code((0, 0), 1 << 30, 0), code((i64::MIN, 0), 3, 3)],
        ["empty"; 3]
    );
    assert_eq!([code((0, 0), 1 << 18, 1 << 18), code((0, 0), usize::MAX, 2)], ["too-large"; 2]);
}
