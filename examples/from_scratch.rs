//! The 8×8 game of `console`, with every rule written out on a plain `Grid<T>`.
//! `docs/from-scratch.md` walks through it.
//!
//! ```text
//! cargo run --example from_scratch [-- --recursive] [--seed N] [--mines]
//! ```

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use minegrid::{Grid, OutOfBounds, Pos};

const SIDE: usize = 8;
const MINES: usize = 10;
const _: () = assert!(MINES < SIDE * SIDE, "the mines must leave a safe square");
/// The digits that the highest row or column takes.
const WIDTH: usize = (SIDE - 1).ilog10() as usize + 1;

/// One square of the board.
#[derive(Clone, Copy, Default)]
struct Square {
    is_mine: bool,
    is_open: bool,
    /// How many of its neighbours are mines.
    number: u8,
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut is_recursive, mut shows_mines) = (false, false);
    let mut seed = RandomState::new().hash_one(0);
    let mut arguments = std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned());
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--recursive" => is_recursive = true,
            "--mines" => shows_mines = true,
            "--seed" => seed = arguments.next().unwrap_or_default().parse()?,
            _ => return Err("the options are --recursive, --seed N and --mines".into()),
        }
    }

    let mut grid = initialize_full_grid(seed)?;
    draw_full_grid(&grid, shows_mines)?;
    let ending = loop {
        let Some(pos) = ask_for_cell(&grid)? else { return Ok(()) };
        reveal_grid_cell(&mut grid, pos, is_recursive)?;
        if grid[pos].is_mine {
            break "Kaboom! Game Over!";
        }
        if grid.iter().all(|square| square.is_open || square.is_mine) {
            break "Congrats! You Won!";
        }
        draw_full_grid(&grid, false)?;
    };
    writeln!(io::stdout(), "{ending}")?;
    Ok(draw_full_grid(&grid, true)?)
}

/// Places the mines, and counts them.
fn initialize_full_grid(mut seed: u64) -> Result<Grid<Square>, Box<dyn Error>> {
    let mut grid = Grid::new(SIDE, SIDE, Square::default())?;
    let mut free: Vec<Pos> = grid.size().positions().collect();
    for _ in 0..MINES {
        // A square leaves the list when it is drawn, so none gets two mines.
        let mine = free.swap_remove(random_below(free.len(), &mut seed));
        grid[mine].is_mine = true;
        for neighbour in grid.neighbours(mine)? {
            grid[neighbour].number += 1;
        }
    }
    Ok(grid)
}

/// The simplest generator that will do. A real program would use the `rand` crate.
fn random_below(bound: usize, state: &mut u64) -> usize {
    *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    (*state >> 33) as usize % bound
}

/// Opens a square. Around a blank there is no mine, so its neighbours open too.
fn reveal_grid_cell(
    grid: &mut Grid<Square>,
    pos: Pos,
    is_recursive: bool,
) -> Result<(), OutOfBounds> {
    grid[pos].is_open = true;
    if grid[pos].is_mine || grid[pos].number > 0 {
        return Ok(());
    }
    for neighbour in grid.neighbours(pos)? {
        // Without the test for an open square, two blanks would call each other for ever.
        if is_recursive && !grid[neighbour].is_open {
            reveal_grid_cell(grid, neighbour, true)?;
        }
        grid[neighbour].is_open = true;
    }
    Ok(())
}

fn draw_full_grid(grid: &Grid<Square>, shows_all: bool) -> io::Result<()> {
    let mut output = io::stdout();
    let columns: String = (0..SIDE).map(|col| format!(" {col:WIDTH$}")).collect();
    let header = format!("{:WIDTH$} |{columns}", "");
    writeln!(output, "{header}\n{}", "_".repeat(header.len()))?;
    for (row, squares) in grid.rows().enumerate() {
        write!(output, "{row:WIDTH$} |")?;
        for square in squares {
            let symbol = match square {
                Square { is_open: false, .. } if !shows_all => '.',
                Square { is_mine: true, is_open: true, .. } => 'X',
                Square { is_mine: true, .. } => 'B',
                Square { number: 0, .. } => ' ',
                Square { number, .. } => char::from(b'0' + number),
            };
            write!(output, " {symbol:>WIDTH$}")?;
        }
        writeln!(output)?;
    }
    Ok(())
}

/// Asks until it gets a square of the board. `None` at the end of the input.
fn ask_for_cell(grid: &Grid<Square>) -> io::Result<Option<Pos>> {
    let (mut output, mut line) = (io::stdout(), String::new());
    loop {
        write!(output, "Select a cell (row and column, such as 3 4): ")?;
        output.flush()?;
        line.clear();
        if io::stdin().read_line(&mut line)? == 0 {
            return Ok(None);
        }
        let numbers: Result<Vec<i64>, _> =
            line.replace(',', " ").split_whitespace().map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[row, col]) if grid.size().contains((row, col)) => {
                return Ok(Some(Pos::new(row, col)));
            }
            _ => writeln!(output, "Invalid cell: give two numbers from 0 to {}.", SIDE - 1)?,
        }
    }
}
