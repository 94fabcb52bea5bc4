//! Whole games, placement and reading.

use std::hint::black_box;

use minegrid::{Cell, FirstReveal, Minefield, Mines, Preset, RevealStrategy, Status};
use minegrid_peers::Ratio::Speed;
use minegrid_peers::{heading, median, on_copies, row, timed};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::boards;

const ROWS: usize = 16;
const COLS: usize = 30;

/// Microseconds for one call of each of the `sides`, which is given a number to seed from.
/// They take turns, since the machine's speed drifts.
fn per_game<const N: usize>(mut sides: [&mut dyn FnMut(u64); N]) -> [f64; N] {
    let batch = |batch: u64| {
        let seeds = batch * 1000..(batch + 1) * 1000;
        sides.each_mut().map(|play| timed(|| seeds.clone().for_each(play)).0 * 1e3)
    };
    let batches: Vec<[f64; N]> = (0..101).map(batch).collect();
    std::array::from_fn(|side| median(batches.iter().map(|times| times[side]).collect()))
}

fn each_cell(mut visit: impl FnMut(usize, usize)) {
    (0..ROWS).for_each(|row| (0..COLS).for_each(|col| visit(row, col)));
}

/// Each side places 99 random mines, and reveals in reading order every safe cell
/// that is still covered.
pub fn small_games() {
    let mut ours = |seed| {
        let builder = Preset::Expert.builder().first_reveal(FirstReveal::Unprotected);
        let mut game = builder.seed(seed).build().expect("a preset");
        each_cell(|row, col| {
            let is_safe =
                game.layout().and_then(|layout| layout.is_mine((row, col))) == Some(false);
            if is_safe && game.cell((row, col)) == Some(Cell::Covered) {
                game.reveal((row, col)).expect("a covered cell");
            }
        });
        assert_eq!(game.status(), Status::Won);
    };

    let mut random = rand::rng();
    let mut demine = |_| {
        let mut board = demine::board::Board::random_mines(COLS, ROWS, 99, &mut random);
        each_cell(|row, col| {
            if !board.at(row, col).mine() && board.at(row, col).known().is_none() {
                board.reveal(row, col);
            }
        });
        assert!(board.solved());
    };

    let mut toollib = |_| {
        let mut game = ms_toollib::MinesweeperBoard::<Vec<Vec<i32>>>::new(ms_toollib::laymine(
            ROWS, COLS, 99, 0, 0,
        ));
        each_cell(|row, col| {
            if game.board[row][col] != -1 && game.game_board[row][col] == 10 {
                game.step("lc", (row, col))
                    .and_then(|_| game.step("lr", (row, col)))
                    .expect("a click");
            }
        });
        assert!(game.game_board_state == ms_toollib::GameBoardState::Win);
    };

    let [ours, demine, toollib] = per_game([&mut ours, &mut demine, &mut toollib]);
    heading("Small games", "peer");
    row("create and clear Expert, demine", ours, demine, "µs", Speed);
    row("create and clear Expert, ms_toollib", ours, toollib, "µs", Speed);
}

pub fn placing_and_reading() {
    const SIDE: usize = 4096;
    const CELLS: usize = SIDE * SIDE;
    let per_cell = |seconds: f64| seconds * 1e9 / CELLS as f64;
    let repeated =
        |work: &dyn Fn() -> Vec<bool>| per_cell(median((0..5).map(|_| timed(work).0).collect()));
    // A protected game places its mines in the first reveal, which opens one ring.
    let place = |mines| {
        let builder = Minefield::builder(SIDE, SIDE).mines(mines).strategy(RevealStrategy::OneRing);
        let game = builder.seed(1).build().expect("a legal board");
        per_cell(on_copies(15, &game, |game| assert!(game.reveal((0, 0)).is_ok())).0)
    };
    let generator = || rand::rngs::StdRng::seed_from_u64(1);

    heading("Placing and reading 4096×4096 at 10%, for each cell", "plain way");
    let by_count = place(Mines::Count(CELLS as u64 / 10));
    let shuffle = repeated(&|| {
        let mut cells: Vec<bool> = (0..CELLS).map(|cell| cell < CELLS / 10).collect();
        cells.shuffle(&mut generator());
        cells
    });
    row("by count, against a shuffle with rand", by_count, shuffle, "ns", Speed);
    let draws = repeated(&|| {
        let mut random = generator();
        (0..CELLS).map(|_| random.random_bool(0.1)).collect()
    });
    row(
        "by probability, against a draw for each cell",
        place(Mines::Probability(0.1)),
        draws,
        "ns",
        Speed,
    );
    let densest = place(Mines::Count(CELLS as u64 - 1));
    row("the densest board, against 10%", densest, by_count, "ns", minegrid_peers::Ratio::Cost);

    let (layout, _) = boards::random(SIDE, SIDE, 0.1);
    let mines: Vec<bool> =
        layout.size().positions().map(|pos| layout.is_mine(pos) == Some(true)).collect();
    let count_neighbours = |row: usize, numbers: &mut [u8]| {
        for (col, number) in numbers.iter_mut().enumerate() {
            let around = |at: usize| at.saturating_sub(1)..(at + 2).min(SIDE);
            let block = around(row).flat_map(|r| around(col).map(move |c| r * SIDE + c));
            *number = block.map(|cell| u8::from(mines[cell])).sum::<u8>()
                - u8::from(mines[row * SIDE + col]);
        }
    };
    let read_row =
        |row: usize, numbers: &mut [u8]| layout.read_numbers((row, 0), numbers).expect("a row");
    let (mut ours, mut theirs) = ([0; SIDE], [0; SIDE]);
    for row in 0..SIDE {
        read_row(row, &mut ours);
        count_neighbours(row, &mut theirs);
        assert!(ours == theirs);
    }
    let read_all = |read: &dyn Fn(usize, &mut [u8])| {
        let mut numbers = [0; SIDE];
        per_cell(median(
            (0..5)
                .map(|_| timed(|| (0..SIDE).for_each(|row| read(row, black_box(&mut numbers)))).0)
                .collect(),
        ))
    };
    row(
        "every number, against counting cell by cell",
        read_all(&read_row),
        read_all(&count_neighbours),
        "ns",
        Speed,
    );
}
