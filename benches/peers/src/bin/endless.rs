//! Prints the figures of `docs/endless.md`. With the argument `openings` it prints their sizes.

use std::hint::black_box;

use minegrid::{Cell, Endless, MineLayout, Minefield, Pos, Shape, Size};
use minegrid_peers::{Ratio, heading, median, row, timed};
use rustc_hash::FxHashMap;

const SIDE: usize = 2000;
const PROBABILITY: f64 = 0.16;
const RUNS: usize = 5;

/// The usual way to make such a board: a map of the open cells, and a quick hash of the seed and
/// the position for each mine. Its mines are others, as many, and cost less than storing them would.
#[derive(Default)]
struct CellMap {
    numbers: FxHashMap<Pos, u8>,
    waiting: Vec<Pos>,
}

impl CellMap {
    fn is_mine(pos: Pos) -> bool {
        let mix = |word: u64| (word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mix(mix(mix(pos.row as u64 ^ 7) ^ pos.col as u64)) < (PROBABILITY * 2_f64.powi(64)) as u64
    }

    fn reveal(&mut self, pos: Pos) {
        self.waiting.push(pos);
        while let Some(pos) = self.waiting.pop() {
            let std::collections::hash_map::Entry::Vacant(entry) = self.numbers.entry(pos) else {
                continue;
            };
            let steps = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
            let around = steps.map(|(rows, cols)| Pos::new(pos.row + rows, pos.col + cols));
            if *entry.insert(around.iter().map(|&it| u8::from(Self::is_mine(it))).sum()) == 0 {
                self.waiting.extend(around);
            }
        }
    }
}

fn new_board(probability: f64) -> Endless {
    Endless::new(7, probability).unwrap()
}

fn square(corner: Pos) -> impl Iterator<Item = Pos> {
    Size::new(SIDE, SIDE).positions().map(move |pos| corner + pos)
}

/// A board on which every cell of the square at `corner` is flagged, so that its mines are at hand.
fn flagged(corner: Pos, probability: f64) -> Endless {
    let mut board = new_board(probability);
    square(corner).for_each(|pos| assert!(board.toggle_flag(pos).is_ok()));
    board
}

fn safe_cells(corner: Pos, probability: f64) -> Vec<Pos> {
    let board = flagged(corner, probability);
    square(corner).filter(|pos| board.is_mine(pos) == Some(false)).collect()
}

/// The median milliseconds of each kind of work. They take turns, so that they meet the same noise.
fn side_by_side<const N: usize>(work: [&dyn Fn(); N]) -> [f64; N] {
    let runs = [(); RUNS].map(|()| work.map(|work| 1e3 * timed(work).0));
    std::array::from_fn(|i| median(runs.iter().map(|times| times[i]).collect()))
}

fn open_endless(cells: &[Pos]) -> Endless {
    let mut board = new_board(PROBABILITY);
    cells.iter().for_each(|pos| _ = black_box(board.reveal(pos)));
    assert!(board.open_count() >= cells.len() as u64 && board.mines_hit() == 0);
    board
}

/// A finite game with the mines of the rectangle of `size` at `corner`, and no history.
fn finite(board: &Endless, corner: Pos, size: Size) -> Minefield {
    let is_mine = |pos| board.is_mine(corner + pos) == Some(true);
    let shape = Shape::rectangle(size.rows, size.cols).unwrap();
    let layout = MineLayout::from_fn(shape, is_mine).unwrap();
    let mut game = Minefield::from_layout(layout);
    game.set_history_limit(0);
    game
}

fn opening_every_cell() {
    let (origin, far) = (Pos::new(0, 0), Pos::new(1 << 50, -1 << 50));
    let game = finite(&flagged(origin, PROBABILITY), origin, Size::new(SIDE, SIDE));
    let [near_cells, far_cells] = [origin, far].map(|corner| safe_cells(corner, PROBABILITY));
    let map_cells: Vec<_> = square(origin).filter(|&pos| !CellMap::is_mine(pos)).collect();
    let [near, far, map, finite] = side_by_side([
        &|| drop(open_endless(&near_cells)),
        &|| drop(open_endless(&far_cells)),
        &|| {
            let mut map = CellMap::default();
            map_cells.iter().for_each(|&pos| map.reveal(pos));
            assert!(map.numbers.len() >= map_cells.len());
        },
        &|| {
            let mut game = game.clone();
            near_cells.iter().for_each(|pos| _ = black_box(game.reveal(pos)));
            assert!(game.status() == minegrid::Status::Won);
        },
    ]);
    row("opening every safe cell, beside a `HashMap` of cells", near, map, "ms", Ratio::Speed);
    row("the same, beside a `Minefield`", near, finite, "ms", Ratio::Cost);
    row("the same at (2⁵⁰, −2⁵⁰), beside the origin", far, near, "ms", Ratio::Cost);
}

/// Reads a screen on which each `step`th safe cell was revealed, and each `step`th mine flagged.
fn reading(work: &str, step: usize) {
    let (corner, size) = (Pos::new(-50, -100), Size::new(100, 200));
    let mut board = new_board(PROBABILITY);
    let mut game = finite(&board, corner, size);
    for pos in size.positions().step_by(step) {
        if board.is_mine(corner + pos) == Some(true) {
            _ = (board.toggle_flag(corner + pos), game.toggle_flag(pos));
        } else {
            _ = (board.reveal(corner + pos), game.reveal(pos));
        }
    }
    let thousand_times = |read: &dyn Fn(&mut [i8])| {
        let mut codes = vec![0; size.area() as usize];
        (0..1000).for_each(|_| read(black_box(&mut codes)));
    };
    let [ours, theirs] = side_by_side([
        &|| thousand_times(&|codes| board.read_codes(corner, size, codes).unwrap()),
        &|| thousand_times(&|codes| game.view().read_codes(codes).unwrap()),
    ]);
    row(work, ours, theirs, "µs", Ratio::Cost);
}

/// Floods from every blank that is still covered, in 25 squares at the lowest probability.
fn openings() {
    let mut sizes = Vec::new();
    for corner in (0..25).map(|i| Pos::new(i << 20, 0)) {
        let mut board = new_board(Endless::MIN_PROBABILITY);
        for pos in safe_cells(corner, Endless::MIN_PROBABILITY) {
            let opened = board.reveal(pos).unwrap().opened();
            sizes.extend((opened > 0 && board.cell(pos) == Some(Cell::Open(0))).then_some(opened));
        }
    }
    println!("{} openings, the largest of {:?} cells", sizes.len(), sizes.iter().max());
    for least in [1000, 2000, 4000, 8000, 16000] {
        println!("{} of {least} cells or more", sizes.iter().filter(|&&it| it >= least).count());
    }
}

fn main() {
    if std::env::args().any(|argument| argument == "openings") {
        return openings();
    }
    heading("An endless board", "other");
    opening_every_cell();
    reading("reading 100×200 cells that are all played, beside a `Minefield`", 1);
    reading("the same with a move in one cell of 37", 37);
}
