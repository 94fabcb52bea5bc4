//! No-guess boards beside Simon Tatham's generator, as the tables of
//! `docs/no-guess.md`, and a check of such boards by the solvers of two peers.
//!
//! Needs `timeout`, and `sgt-mines` from Debian's `sgt-puzzles`, whose path
//! `SGT_MINES` may give. Fails if a peer has to guess on a no-guess board.

use std::error::Error;
use std::process::Command;

use demine::solver::{Error as SolverError, Solver, SolverFailure};
use minegrid::format::{Board, Format, Reader};
use minegrid::{
    Cell, Difficulty, FirstReveal, MineLayout, Minefield, MinefieldBuilder, Mines, Pos, Status,
};
use minegrid_peers::{Ratio, heading, median, row, timed, toollib_board};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Work {
    rows: usize,
    cols: usize,
    mines: u64,
    /// How often Tatham's program is run, and how many boards one run makes.
    runs: usize,
    per_run: usize,
}

const WORK: [Work; 5] = [
    Work { rows: 16, cols: 30, mines: 99, runs: 10, per_run: 100 },
    Work { rows: 16, cols: 30, mines: 130, runs: 10, per_run: 50 },
    Work { rows: 16, cols: 30, mines: 170, runs: 50, per_run: 4 },
    Work { rows: 16, cols: 30, mines: 200, runs: 40, per_run: 1 },
    Work { rows: 100, cols: 100, mines: 2000, runs: 10, per_run: 4 },
];

/// The seconds after which a run of Tatham's program is stopped. A few of its
/// densest boards take twenty times the usual, and stopping them can only flatter its time.
const RUN_LIMIT: &str = "2";

impl Work {
    fn name(&self) -> String {
        format!("{}×{}, {} mines", self.rows, self.cols, self.mines)
    }
}

/// Boards with their first clicks, and the mean seconds that one took.
struct Batch {
    boards: Vec<(MineLayout, Pos)>,
    seconds: f64,
}

impl Batch {
    fn mean(&self, measure: impl Fn(&MineLayout) -> f64) -> f64 {
        self.boards.iter().map(|(layout, _)| measure(layout)).sum::<f64>()
            / self.boards.len() as f64
    }
}

fn main() -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    pool.build_global()?;

    heading("Mean time for a board", "Tatham");
    let mut batches = Vec::new();
    for work in &WORK {
        let theirs = tathams(work)?;
        let ours = from_same_clicks(work, &theirs, None)?;
        let name = format!("{} ({} boards)", work.name(), ours.boards.len());
        row(&name, ours.seconds * 1e3, theirs.seconds * 1e3, "ms", Ratio::Speed);
        for &level in Difficulty::ALL.iter().filter(|_| work.mines == 99) {
            let ours = from_same_clicks(work, &theirs, Some(level))?.seconds;
            row(
                &format!("the same, {level}"),
                ours * 1e3,
                theirs.seconds * 1e3,
                "ms",
                Ratio::Speed,
            );
        }
        batches.push((work, ours, theirs));
    }

    println!("\n### Mean 3BV and imbalance\n");
    println!("| work | 3BV | Tatham's | difference | imbalance | Tatham's |");
    println!("|---|--:|--:|--:|--:|--:|");
    for (work, ours, theirs) in &batches {
        let name = work.name();
        let [a, b] = [ours, theirs].map(|batch| batch.mean(|layout| layout.three_bv() as f64));
        let [c, d] = [ours, theirs].map(|batch| batch.mean(imbalance));
        let percent = (a / b - 1.0) * 100.0;
        println!("| {name} | {a:.1} | {b:.1} | {percent:+.1}% | {c:.2} | {d:.2} |");
    }

    heading("Time for a cell, of a million", "of 100,000");
    let (square, narrow) = ([(1000, 1000), (316, 316)], [(200_000, 5), (20_000, 5)]);
    for (sizes, percent) in [(square, 15), (square, 30), (square, 40), (narrow, 20)] {
        let (mut large, mut small) = (Vec::new(), Vec::new());
        for seed in 0..5 {
            large.push(nanoseconds_per_cell(sizes[0], percent, seed)?);
            small.push(nanoseconds_per_cell(sizes[1], percent, seed)?);
        }
        let name = format!("{}×{} at {percent}%", sizes[0].0, sizes[0].1);
        row(&name, median(large), median(small), "ns", Ratio::Cost);
    }

    confirm_by_peers()
}

/// Uniform boards show that the peers can tell the difference.
fn confirm_by_peers() -> Result<()> {
    println!("\n### Boards that a peer clears without a guess\n");
    println!("| boards | solver | no-guess | uniform |\n|---|---|--:|--:|");
    for work in WORK.iter().filter(|work| work.rows == 16) {
        let options = Minefield::builder(work.rows, work.cols).mines(Mines::Count(work.mines));
        confirm(&format!("{} | demine", work.name()), &options, 30, demine_clears)?;
    }
    // demine is too slow for large boards. ms_toollib ignores the total, so it
    // gets boards whose player is not told it.
    for (rows, cols, probability, count) in
        [(16, 30, 0.2, 500), (16, 30, 0.4, 500), (100, 100, 0.2, 10)]
    {
        let options = Minefield::builder(rows, cols).mines(Mines::Probability(probability));
        let name = format!("{rows}×{cols}, probability {probability} | ms_toollib");
        confirm(&name, &options, count, toollib_clears)?;
    }
    Ok(())
}

fn confirm(
    name: &str,
    options: &MinefieldBuilder,
    count: u64,
    clears: fn(&MineLayout, Pos) -> Result<bool>,
) -> Result<()> {
    let cleared = |no_guess| -> Result<u64> {
        let options = options.clone().first_reveal(FirstReveal::Opening).no_guess(no_guess);
        let play = |seed| {
            let first = Pos::from((seed % 16, seed * 7 % 30));
            clears(&generate(options.clone().seed(seed), first)?, first).map(u64::from)
        };
        (0..count).map(play).sum()
    };
    let (fair, uniform) = (cleared(true)?, cleared(false)?);
    println!("| {name} | {fair} of {count} | {uniform} of {count} |");
    if fair == count { Ok(()) } else { Err("a no-guess board needs a guess".into()) }
}

/// The time to start the program is measured on a trivial board, and taken off.
fn tathams(&Work { rows, cols, mines, runs, per_run, .. }: &Work) -> Result<Batch> {
    let starts: Result<Vec<f64>> = (0..5).map(|_| Ok(run_tatham(1, "9x9n1#0")?.0)).collect();
    let start = median(starts?);
    let mut batch = Batch { boards: Vec::new(), seconds: 0.0 };
    for seed in 0..runs {
        let (seconds, boards) = run_tatham(per_run, &format!("{cols}x{rows}n{mines}#{seed}"))?;
        batch.seconds += (seconds - start) / (runs * per_run) as f64;
        for board in boards {
            batch.boards.push((board.layout, board.start.ok_or("an ID has no click")?));
        }
    }
    Ok(batch)
}

/// The seconds that one run takes, and its boards: none if it was stopped.
fn run_tatham(count: usize, parameters: &str) -> Result<(f64, Vec<Board>)> {
    let program = std::env::var("SGT_MINES").unwrap_or("/usr/games/sgt-mines".into());
    let mut command = Command::new("timeout");
    command.args([RUN_LIMIT, &program, "--generate", &count.to_string(), parameters]);
    let (seconds, output) = timed(|| command.output());
    let output = output?;
    match output.status.code() {
        Some(0) => Ok((seconds, Reader::new().format(Format::Tatham).read_boards(&output.stdout)?)),
        Some(124) => Ok((seconds, Vec::new())),
        _ => Err(format!("{program} failed: {}", String::from_utf8_lossy(&output.stderr)).into()),
    }
}

fn from_same_clicks(work: &Work, theirs: &Batch, level: Option<Difficulty>) -> Result<Batch> {
    let options = Minefield::builder(work.rows, work.cols).mines(Mines::Count(work.mines));
    let options = options.first_reveal(FirstReveal::Opening).no_guess(true);
    let options = level.into_iter().fold(options, MinefieldBuilder::difficulty);
    let board = |(seed, &(_, first))| Ok((generate(options.clone().seed(seed), first)?, first));
    let (seconds, boards) = timed(|| (0..).zip(&theirs.boards).map(board).collect::<Result<_>>());
    Ok(Batch { boards: boards?, seconds: seconds / theirs.boards.len() as f64 })
}

/// Builds a game and makes its first reveal, as a user would.
fn generate(options: MinefieldBuilder, first: Pos) -> Result<MineLayout> {
    let mut game = options.build()?;
    game.reveal(first)?;
    Ok(game.layout().ok_or("the first reveal placed no mines")?.clone())
}

fn nanoseconds_per_cell((rows, cols): (usize, usize), percent: u64, seed: u64) -> Result<f64> {
    let cells = (rows * cols) as u64;
    let options = Minefield::builder(rows, cols).mines(Mines::Count(cells * percent / 100));
    let middle = Pos::from((rows / 2, cols / 2));
    let (seconds, layout) = timed(|| generate(options.no_guess(true).seed(seed), middle));
    layout.map(|_| seconds * 1e9 / cells as f64)
}

/// The gap in mines between the fullest and the emptiest of five upright bands of
/// equal width, over the mean of the five.
fn imbalance(layout: &MineLayout) -> f64 {
    let mut bands = [0_u32; 5];
    layout.mine_positions().for_each(|pos| bands[pos.col as usize * 5 / layout.size().cols] += 1);
    bands.sort_unstable();
    f64::from(bands[4] - bands[0]) * 5.0 / layout.mine_count() as f64
}

fn toollib_clears(layout: &MineLayout, first: Pos) -> Result<bool> {
    Ok(ms_toollib::is_solvable(&toollib_board(layout), first.row as usize, first.col as usize))
}

/// Plays only cells that demine proves safe, from the open numbers and the total.
fn demine_clears(layout: &MineLayout, first: Pos) -> Result<bool> {
    let size = layout.size();
    // This spares it proofs that are bound to fail, and helps with no other.
    let is_worth_trying = |i| layout.is_mine((i / size.cols, i % size.cols)) == Some(false);
    let mut solver = Solver::new(size.cols, size.rows, 0);
    let mut game = Minefield::from_layout(layout.clone());
    game.reveal(first)?;
    while game.status() == Status::Playing {
        let number = |pos| match game.cell(pos) {
            Some(Cell::Open(number)) => Some(usize::from(number)),
            _ => None,
        };
        let known: Vec<_> = size.positions().map(number).collect();
        let position = solver.with_known(&known, Some(layout.mine_count() as usize));
        match position.and_then(|mut position| position.find_safe_cell_filtering(is_worth_trying)) {
            Ok(safe) => game.reveal(safe)?,
            Err(SolverError::SolverFailure(SolverFailure::MustGuess)) => return Ok(false),
            Err(error) => return Err(format!("demine failed: {error}").into()),
        };
    }
    Ok(game.status() == Status::Won)
}
