//! Promises of the API that its snapshot cannot see.

#[cfg(feature = "solver")]
use minegrid::solver::Solver;
use minegrid::{Grid, Pos, Run, Size, Status};

use crate::support::game;

/// `impl Iterator` does not name these traits, yet programs come to rely on them.
fn count_elsewhere(items: impl Iterator + Send + Sync + Unpin) -> usize {
    std::thread::scope(|scope| scope.spawn(|| items.count()).join().unwrap())
}

#[cfg(feature = "solver")]
#[test]
fn iterators_can_go_to_other_threads() {
    let mut game = game(".*..");
    game.reveal((0, 0)).unwrap();
    let analysis = Solver::new().analyse(game.view()).unwrap();
    let mut grid = Grid::new(1, 4, 0).unwrap();
    let of_every_cell = [
        count_elsewhere(game.size().positions()),
        count_elsewhere(game.shape().positions()),
        count_elsewhere(game.view().cells()),
        count_elsewhere(grid.indexed_iter()),
        count_elsewhere(grid.indexed_iter_mut()),
    ];
    let of_one = [
        count_elsewhere(grid.rows()),
        count_elsewhere(grid.rows_mut()),
        count_elsewhere(game.layout().unwrap().mine_positions()),
        count_elsewhere(game.changes().cells()),
        count_elsewhere(game.changes().positions()),
        count_elsewhere(game.changes().runs()),
        count_elsewhere(game.changes().runs().next().unwrap().positions()),
        count_elsewhere(analysis.mine_cells()),
        count_elsewhere(analysis.safe_cells().skip(1)),
    ];
    assert_eq!((of_every_cell, of_one), ([4; 5], [1; 9]));
}

/// The snapshot would take a new field or variant for a harmless addition.
#[test]
fn exhaustive_types_do_not_grow() {
    let Size { rows, cols } = Size { rows: 1, cols: 2 };
    let run = Run { start: Pos { row: 0, col: 0 }, len: rows * cols };
    assert_eq!(run.positions().last(), Some(Pos::new(0, 1)));
    match game("*.").status() {
        Status::Playing => {}
        ended @ (Status::Won | Status::Lost) => panic!("a new game is {ended}"),
    }
}
