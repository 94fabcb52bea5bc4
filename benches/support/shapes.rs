//! The shapes that are hardest on a word-parallel flood: corridors one cell wide.
//!
//! Each is connected, holds no mine, and has a cell at (0, 0).

use minegrid::{Grid, Pos, Shape};

/// Each shape with its name, in a square of the given side.
pub fn corridors(side: usize) -> Vec<(&'static str, Shape)> {
    let last = side as i64 - 1;
    let shape = |is_cell: &dyn Fn(i64, i64) -> bool| {
        Shape::from_fn(side, side, |pos| is_cell(pos.row, pos.col)).expect("a legal size")
    };
    let serpentine = |along: i64, across: i64| {
        across % 2 == 0 || along == if across % 4 == 1 { last } else { 0 }
    };
    let spiral = |row: i64, col: i64| {
        // Nested rings, each cut just below its top left corner and led inward there.
        let ring = row.min(col).min(last - row).min(last - col);
        (ring % 2 == 0) != (col == ring && row == ring + 1 && 2 * ring + 3 <= last)
    };
    // Parallel diagonals, joined along the rim at alternate ends.
    let diagonals = |row: i64, col: i64| {
        let at_top_right = row == 0 || col == last;
        let at_bottom_left = col == 0 || row == last;
        let phase = (row + col) % 8;
        phase % 4 == 0 || if phase < 4 { at_top_right } else { at_bottom_left }
    };
    vec![
        ("spiral", shape(&spiral)),
        ("comb", shape(&|row, col| row == 0 || col % 2 == 0)),
        ("serpentine along rows", shape(&|row, col| serpentine(col, row))),
        ("serpentine along columns", shape(&serpentine)),
        ("diagonal corridors", shape(&diagonals)),
        ("maze of holes", maze(side)),
    ]
}

/// A maze with one path between any two cells, dug by a depth-first walk.
pub fn maze(side: usize) -> Shape {
    let mut dug = Grid::new(side, side, false).expect("a legal size");
    let mut path = vec![Pos::new(0, 0)];
    let mut random = 1_u64;
    dug[(0, 0)] = true;
    while let Some(&here) = path.last() {
        let ways: Vec<(i64, i64)> = [(0, 1), (1, 0), (0, -1), (-1, 0)]
            .into_iter()
            .filter(|&(down, right)| dug.get(here.offset(2 * down, 2 * right)) == Some(&false))
            .collect();
        if ways.is_empty() {
            path.pop();
            continue;
        }
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let (down, right) = ways[(random >> 33) as usize % ways.len()];
        dug[here.offset(down, right)] = true;
        dug[here.offset(2 * down, 2 * right)] = true;
        path.push(here.offset(2 * down, 2 * right));
    }
    Shape::from_grid(&dug).expect("a legal size")
}
