//! `Grid::flood` and `Grid::regions`, with four neighbours, beside OpenCV and `pathfinding`.

use minegrid::{Grid, Topology};
use minegrid_peers::Ratio::Speed;
use minegrid_peers::{heading, median, python, row, timed};
use pathfinding::matrix::Matrix;
use pathfinding::prelude::connected_components;

use crate::shapes;

const SIDE: usize = 4096;
/// `pathfinding` takes a minute and gigabytes on a larger grid.
const SMALL_SIDE: usize = 1024;

fn grids(side: usize) -> [(&'static str, Grid<u8>); 2] {
    let maze = shapes::maze(side);
    let grid = |is_open: &dyn Fn(_) -> bool| {
        Grid::from_fn(side, side, |pos| is_open(pos).into()).expect("a legal size")
    };
    [("open field", grid(&|_| true)), ("maze", grid(&|pos| maze.contains(pos)))]
}

/// The seconds and the result of the flood, and of the regions.
fn ours(grid: &Grid<u8>) -> [(f64, usize); 2] {
    let flood = || grid.flood((0, 0), Topology::ORTHOGONAL, |&it| it == 1).expect("a cell").len();
    let regions = || grid.regions(Topology::ORTHOGONAL, |a, b| a == b).expect("memory").len();
    [&flood as &dyn Fn() -> usize, &regions]
        .map(|work| (median((0..5).map(|_| timed(work).0).collect()), work()))
}

pub fn floods_and_regions() {
    let report = |work: String, ours: (f64, usize), theirs: (f64, usize)| {
        assert_eq!(ours.1, theirs.1);
        row(&work, ours.0 * 1e3, theirs.0 * 1e3, "ms", Speed);
    };
    let matrix =
        |grid: &Grid<u8>| Matrix::from_rows(grid.rows().map(<[u8]>::to_vec)).expect("a rectangle");
    heading("`Grid::flood` and `Grid::regions` on 4096×4096", "peer");
    for ((name, grid), (_, small)) in grids(SIDE).into_iter().zip(grids(SMALL_SIDE)) {
        let line = String::from_utf8(python("opencv_regions.py", &[SIDE as i64], grid.as_slice()));
        let opencv: Vec<f64> =
            line.expect("text").split_whitespace().flat_map(str::parse).collect();
        let [flood, regions] = ours(&grid);
        report(format!("flood, {name}, OpenCV"), flood, (opencv[0], opencv[1] as usize));
        report(format!("regions, {name}, OpenCV"), regions, (opencv[2], opencv[3] as usize));

        let (cells, [flood, regions]) = (&matrix(&small), ours(&small));
        let theirs = timed(|| cells.bfs_reachable((0, 0), false, |at| cells[at] == 1).len());
        report(format!("flood of 1024×1024, {name}, pathfinding"), flood, theirs);
        let alike = |&at: &(usize, usize)| {
            cells.neighbours(at, false).filter(move |&near| cells[near] == cells[at])
        };
        let all: Vec<_> = cells.keys().collect();
        let theirs = timed(|| connected_components(&all, alike).len());
        report(format!("regions of 1024×1024, {name}, pathfinding"), regions, theirs);
    }
}
