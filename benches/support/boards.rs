//! Random boards for benchmarks.

use minegrid::{Cell, FirstReveal, MineLayout, Minefield, Mines, Pos, Topology};

/// A seeded board, and a blank of its largest opening near the centre.
pub fn random(rows: usize, cols: usize, density: f64) -> (MineLayout, Pos) {
    random_in(Topology::KING, rows, cols, density)
}

pub fn random_in(topology: Topology, rows: usize, cols: usize, density: f64) -> (MineLayout, Pos) {
    let mut game = Minefield::builder(rows, cols)
        .topology(topology)
        .mines(Mines::Probability(density))
        .first_reveal(FirstReveal::Unprotected)
        .seed(1)
        .build()
        .expect("a legal board");
    let layout = game.layout().expect("unprotected mines are placed at once").clone();
    let is_blank = |pos| layout.is_mine(pos) == Some(false) && layout.number(pos) == Some(0);

    let near_centre =
        (rows / 2..rows).flat_map(|row| (cols / 2..cols).map(move |col| Pos::from((row, col))));
    let mut best = (0, Pos::default());
    for pos in near_centre.filter(|&pos| is_blank(pos)).take(500) {
        if game.cell(pos) == Some(Cell::Covered) {
            best = best.max((game.reveal(pos).expect("a covered cell").opened(), pos));
        }
    }
    assert!(best.0 > 0, "the board has no blank near its centre");
    (layout, best.1)
}
