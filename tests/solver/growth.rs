//! Work that must not grow faster than the board. A budget stands in for a clock.

use minegrid::solver::Solver;
use minegrid::{Cell, FirstReveal, MineLayout, Minefield, Mines, Shape};

#[test]
fn a_long_chain_is_explained_in_linear_steps() {
    for cols in [900, 3600] {
        let shape = Shape::rectangle(2, cols).unwrap();
        let layout = MineLayout::from_fn(shape, |pos| pos.row == 1 && pos.col % 3 == 0);
        let mut game = Minefield::from_layout(layout.unwrap());
        (0..cols).for_each(|col| _ = game.reveal((0, col)).unwrap());
        let explain = |steps| Solver::with_budget(steps).explain(game.view(), (1, cols / 2 + 1));
        // Had the smaller budget run out while clues were thinned, the larger would spare more.
        let hint = explain(10_000 * cols as u64).unwrap().unwrap();
        assert!(!hint.is_mine() && (cols / 8..cols * 3 / 5).contains(&hint.clues().len()));
        assert_eq!(Some(hint), explain(u64::MAX).unwrap());
    }
}

#[test]
fn a_kept_solver_hints_at_the_last_cell_of_a_large_board() {
    let options = Minefield::builder(447, 447).mines(Mines::Probability(0.15));
    let mut game =
        options.first_reveal(FirstReveal::Opening).seed(1).history_limit(0).build().unwrap();
    let mut solver = Solver::new();
    game.reveal((200, 200)).unwrap();
    let last = solver.analyse(game.view()).unwrap().safe_cells().next().unwrap();
    game.toggle_flag(last).unwrap();
    let layout = game.layout().unwrap().clone();
    for pos in
        layout.shape().positions().filter(|&pos| pos != last && layout.is_mine(pos) == Some(false))
    {
        if game.cell(pos) == Some(Cell::Covered) {
            game.reveal(pos).unwrap();
        }
    }
    assert_eq!(solver.hint(game.view()).unwrap().map(|hint| hint.pos()), Some(last));
}

#[test]
fn a_hint_that_needs_the_total_does_not_count_the_mines_of_long_ago() {
    // The last cell is walled in, so only the total tells of it.
    let shape = Shape::from_fn(40, 42, |pos| pos.col < 40 || pos == (0, 41).into()).unwrap();
    let is_mine = |pos: minegrid::Pos| pos.row % 2 == 1 && pos.col % 2 == 1 && pos.col < 40;
    let layout = MineLayout::from_fn(shape, is_mine).unwrap();
    let mut game = Minefield::from_layout(layout.clone());
    for pos in layout.shape().positions().filter(|&pos| pos.col < 40 && !is_mine(pos)) {
        game.reveal(pos).unwrap();
    }
    let hint = Solver::with_budget(2_000_000).hint(game.view()).unwrap().unwrap();
    assert_eq!((hint.pos(), hint.uses_total()), ((0, 41).into(), true));
}
