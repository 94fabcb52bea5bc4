//! The solver plays outward from the origin of a board with no edge.
//!
//! ```text
//! cargo run --release --example endless -- 3000 --picture endless.png
//! ```

mod support;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::error::Error;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use minegrid::solver::Solver;
use minegrid::{Cell, Endless, Grid, Pos, Size};
use support::command_line::{CommandLine, parse, whole_number};

const USAGE: &str = "\
Lets the solver play outward from the origin of an endless board.

Usage: endless MOVES [--seed N] [--probability P] [--picture FILE]

  MOVES            how many reveals and flags to make
  --seed N         the board of this seed (7)
  --probability P  each cell's chance of a mine, from 0.12 to 1 (0.2)
  --picture FILE   draw the result as a PNG";

/// The solver is shown the cells up to so many rows and columns from the one to decide.
const SIGHT: usize = 8;
/// The pixels along one side of a cell.
const CELL: usize = 10;
/// The digits 1 to 8, each as five rows of three bits, with the top row as the first octal digit.
const DIGITS: [u16; 8] = [0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757];

struct Options {
    moves: usize,
    board: Endless,
    picture: Option<PathBuf>,
}

fn main() -> ExitCode {
    support::exit::finish("endless", run())
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut out = io::stdout();
    let Some(Options { moves, mut board, picture }) = parse_arguments()? else {
        return Ok(writeln!(out, "{USAGE}")?);
    };
    let reach = play(&mut board, moves)?;
    let (open, flags, hit) = (board.open_count(), board.flag_count(), board.mines_hit());
    writeln!(out, "moves {moves}, open cells {open}, flags {flags}, mines hit {hit}")?;
    if let Some(path) = picture {
        let write = || write_png(&draw(&board, reach + 2)?, File::create(&path)?);
        write().map_err(|error| format!("{}: {error}", path.display()))?;
        writeln!(out, "wrote {path:?}")?;
    }
    Ok(())
}

/// Always works on the covered cell that is nearest to the origin. The result is the most rows or
/// columns that a changed cell lies from there.
fn play(board: &mut Endless, moves: usize) -> Result<usize, Box<dyn Error>> {
    let (mut solver, mut outward, mut reach) = (Solver::new(), outward().peekable(), 0);
    for _ in 0..moves {
        while outward.next_if(|pos| board.cell(pos) != Some(Cell::Covered)).is_some() {}
        let nearest = *outward.peek().ok_or("no cell is covered")?;
        let corner = nearest - (SIGHT, SIGHT);
        let seen = board.snapshot(corner, Size::new(2 * SIGHT + 1, 2 * SIGHT + 1))?;
        let analysis = solver.analyse(seen.view())?;
        let safe = analysis.safe_cells().map(|pos| corner + pos).min_by_key(|&pos| distance(pos));
        match safe {
            _ if analysis.mine_cells().any(|pos| corner + pos == nearest) => {
                board.set_flag(nearest, true)?
            }
            Some(pos) => board.reveal(pos)?,
            // Nothing in sight is certainly safe, so the player must guess.
            None => {
                board.reveal(solver.best_move(seen.view())?.map_or(nearest, |it| corner + it))?
            }
        };
        let far = board.changes().map(|(pos, _)| pos.row.abs().max(pos.col.abs()) as usize);
        reach = far.fold(reach, usize::max);
    }
    Ok(reach)
}

/// The square of the distance from the origin.
const fn distance(pos: Pos) -> i64 {
    pos.row * pos.row + pos.col * pos.col
}

/// All positions, the nearest to the origin first.
fn outward() -> impl Iterator<Item = Pos> {
    let (mut next, mut met) = (BinaryHeap::from([Reverse((0, Pos::new(0, 0)))]), HashSet::new());
    std::iter::from_fn(move || {
        let Reverse((_, pos)) = next.pop()?;
        let sides = [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|step| pos + step);
        let new = sides.into_iter().filter(|&side| met.insert(side));
        next.extend(new.map(|side| Reverse((distance(side), side))));
        Some(pos)
    })
}

/// The cells up to `reach` rows and columns from the origin, as red, green and blue.
fn draw(board: &Endless, reach: usize) -> Result<Grid<[u8; 3]>, minegrid::SizeError> {
    let side = (2 * reach + 1) * CELL;
    Grid::from_fn(side, side, |pixel| {
        let (row, col) = (pixel.row as usize, pixel.col as usize);
        let cell = board.cell(Pos::from((row / CELL, col / CELL)) - (reach, reach));
        colour(cell.unwrap_or_default(), row % CELL, col % CELL)
    })
}

/// The pixel at `row` and `col` within a cell.
fn colour(cell: Cell, row: usize, col: usize) -> [u8; 3] {
    let is_in_mark = (2..7).contains(&row) && (2..7).contains(&col);
    let is_in_digit = |number: u8| {
        let bits = DIGITS[usize::from(number) - 1];
        is_in_mark && (3..6).contains(&col) && bits >> (3 * (6 - row) + 5 - col) & 1 == 1
    };
    match cell {
        _ if row == CELL - 1 || col == CELL - 1 => [196, 203, 212],
        Cell::Open(1) if is_in_digit(1) => [30, 80, 200],
        Cell::Open(2) if is_in_digit(2) => [20, 120, 50],
        Cell::Open(number @ 3..) if is_in_digit(number) => [130, 40, 130],
        Cell::Open(_) => [248, 247, 242],
        Cell::Exploded if is_in_mark => [0, 0, 0],
        Cell::Exploded => [230, 30, 30],
        Cell::Flagged if is_in_mark => [245, 170, 50],
        _ => [150, 163, 180],
    }
}

fn write_png(pixels: &Grid<[u8; 3]>, file: File) -> Result<(), Box<dyn Error>> {
    let Size { rows, cols } = pixels.size();
    let mut encoder = png::Encoder::new(file, cols.try_into()?, rows.try_into()?);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_slice().as_flattened())?;
    Ok(writer.finish()?)
}

/// `None` for `--help`.
fn parse_arguments() -> Result<Option<Options>, Box<dyn Error>> {
    let (mut line, mut seed, mut probability, mut picture) =
        (CommandLine::from_env(), 7, 0.2, None);
    while let Some(option) = line.next_option()? {
        match option.as_str() {
            "--help" => return Ok(None),
            "--seed" => seed = line.number(0..=u64::MAX)?,
            "--probability" => {
                probability =
                    line.value_with(|it| it.parse().or(Err("expected a number, such as 0.2")))?;
            }
            "--picture" => picture = Some(line.path()?),
            _ => return Err(line.unknown().into()),
        }
    }
    let [moves] = line.operands("expected MOVES")?;
    let moves = parse("MOVES", &moves, |text| whole_number(text, 0..=usize::MAX))?;
    Ok(Some(Options { moves, board: Endless::new(seed, probability)?, picture }))
}
