//! How time depends on the size of the board, and on threads.

use std::hint::black_box;

use minegrid::{MineLayout, Minefield, Mines, Pos, RevealStrategy, Shape};
use minegrid_peers::Ratio::{Cost, Speed};
use minegrid_peers::{heading, median, on_copies, row, three_digits, timed};

use crate::flood::Race;
use crate::{boards, plot};

/// Nanoseconds to reveal and undo an opening of 11×11 cells inside a wall of mines.
fn small_move(side: usize) -> f64 {
    // The same place within its tile on either board.
    let centre = Pos::from((side / 128 * 64, side / 128 * 64)).offset(32, 32);
    let wall = (-6..=6)
        .flat_map(|i| (-6..=6).map(move |j| (i, j)))
        .filter(|&(i, j): &(i64, i64)| i.abs().max(j.abs()) == 6);
    let shape = Shape::rectangle(side, side).expect("a legal size");
    let layout = MineLayout::from_positions(shape, wall.map(|(i, j)| centre.offset(i, j)));
    let mut game = Minefield::from_layout(layout.expect("mines on the board"));
    let mut play = || {
        assert_eq!(game.reveal(black_box(centre)).map(|outcome| outcome.opened()), Ok(121));
        game.undo();
    };
    median((0..21).map(|_| timed(|| (0..10_000).for_each(|_| play())).0 * 1e5).collect())
}

pub fn small_move_and_growth() {
    heading("Large boards against small ones", "on the small board");
    for side in [4096, 32768] {
        let work = format!("a reveal of 121 cells and its undo, {side}² against 64²");
        row(&work, small_move(side), small_move(64), "ns", Cost);
    }
    let per_cell = |side| Race::new(boards::random(side, side, 0.05), 7).ours;
    row(
        "a flood at 5%, for each cell, 20000² against 4096²",
        per_cell(20_000),
        per_cell(4096),
        "ns",
        Cost,
    );
}

pub fn two_threads() {
    const SIDE: usize = 16384;
    let compare = |work: &str, measure: &(dyn Fn() -> f64 + Sync)| {
        let on = |threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .expect("threads")
                .install(measure)
        };
        row(work, on(2), on(1), "ms", Speed);
    };
    heading("Two threads on 16384×16384", "one thread");
    for (work, mines) in [
        ("by count", Mines::Count((SIDE * SIDE / 10) as u64)),
        ("by probability", Mines::Probability(0.1)),
    ] {
        let builder = Minefield::builder(SIDE, SIDE).mines(mines).strategy(RevealStrategy::OneRing);
        let game = builder.seed(1).build().expect("a legal board");
        compare(&format!("place 10% {work}"), &|| {
            on_copies(7, &game, |game| assert!(game.reveal((0, 0)).is_ok())).0 * 1e3
        });
    }
    for percent in [0, 1, 5, 8] {
        let (layout, start) = boards::random(SIDE, SIDE, f64::from(percent) / 100.0);
        let game = Minefield::from_layout(layout);
        compare(&format!("flood at {percent}%"), &|| {
            on_copies(7, &game, |game| assert!(game.reveal(start).is_ok())).0 * 1e3
        });
    }
}

pub fn by_size() {
    let mut lines = Vec::new();
    for percent in [1, 5, 10] {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for side in (5..=14).map(|power| 1 << power) {
            let runs = (20_000_000 / (side * side)).clamp(3, 301);
            let race =
                Race::new(boards::random(side, side, f64::from(percent) / 100.0), runs.max(7));
            ours.push((side, race.ours));
            theirs.push((side, race.queue(runs)));
        }
        lines.push((format!("minegrid, {percent}%"), ours));
        lines.push((format!("queue of cells, {percent}%"), theirs));
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/target/flood-by-size.svg");
    std::fs::write(path, plot::draw(&lines)).expect("a writable target folder");
    eprintln!("wrote {path}");
}

/// The floor: a flood must at least read one plane and write one.
pub fn against_a_copy() {
    const SIDE: usize = 4096;
    let plane = vec![1_u64; SIDE * SIDE / 64];
    let per_cell = |seconds: f64| seconds * 1e9 / (SIDE * SIDE) as f64;
    let copy = per_cell(on_copies(31, &plane, |copy| copy.copy_from_slice(black_box(&plane))).0);
    let flood = Race::new(boards::random(SIDE, SIDE, 0.0), 31).ours;
    let [copy, ratio] = [copy, flood / copy].map(three_digits);
    println!(
        "\n### Distance from a plain copy\n\nCopying one plane of 4096×4096 takes {copy} ns a cell."
    );
    println!("Flooding an empty board takes {ratio} times as long.");
}
