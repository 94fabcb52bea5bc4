//! The classic course program: 8×8, ten mines, one ring, and no flags.
//!
//! ```text
//! cargo run --example console [-- --seed N | --board FILE]
//! ```
//!
//! This file is the game. Arguments, files and the terminal are handled in `support/`.

mod support;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use minegrid::{
    BuildError, Cell, FirstReveal, Minefield, Mines, Pos, RevealError, RevealStrategy, Size, Status,
};
use support::course::{Board, choose_board};
use support::terminal::ask_until_valid;

const SIDE: usize = 8;
const MINES: u64 = 10;
/// The highest row or column, and the digits that it takes.
const LAST: usize = SIDE - 1;
const WIDTH: usize = LAST.ilog10() as usize + 1;

fn main() -> ExitCode {
    support::exit::finish("console", play())
}

/// Draws the board, asks for a cell and reveals it, until the game is won or lost.
fn play() -> Result<(), Box<dyn Error>> {
    let Some(board) = choose_board(Size::new(SIDE, SIDE), MINES)? else { return Ok(()) };
    let mut game = initialize_full_grid(board)?;

    let ending = loop {
        draw_full_grid(&game)?;
        let Some(pos) = ask_for_cell()? else { return Ok(()) };
        match reveal_grid_cell(&mut game, pos)? {
            Status::Playing => {}
            Status::Won => break "Congrats! You Won!",
            Status::Lost => break "Kaboom! Game Over!",
        }
    };
    writeln!(io::stdout(), "{ending}")?;
    draw_full_grid(&game)?;
    Ok(())
}

/// Makes the game. Its first reveal is unprotected, and may hit a mine.
fn initialize_full_grid(board: Board) -> Result<Minefield, BuildError> {
    let random = Minefield::builder(SIDE, SIDE)
        .mines(Mines::Count(MINES))
        .first_reveal(FirstReveal::Unprotected);
    match board {
        Board::Random => random.build(),
        Board::Seed(seed) => random.seed(seed).build(),
        Board::Given(layout) => Ok(Minefield::from_layout(layout)),
    }
}

/// Opens a cell, and its neighbours too if none of them is a mine.
fn reveal_grid_cell(game: &mut Minefield, pos: Pos) -> Result<Status, RevealError> {
    let outcome = game.reveal_with(pos, RevealStrategy::OneRing)?;
    Ok(outcome.status())
}

/// Draws what the player sees, or the whole board once the game is over.
fn draw_full_grid(game: &Minefield) -> io::Result<()> {
    let mut output = io::stdout();
    let columns: String = (0..SIDE).map(|col| format!(" {col:WIDTH$}")).collect();
    let header = format!("{:WIDTH$} |{columns}", "");
    writeln!(output, "{header}")?;
    writeln!(output, "{}", "_".repeat(header.len()))?;
    for row in 0..SIDE {
        write!(output, "{row:WIDTH$} |")?;
        for col in 0..SIDE {
            write!(output, " {:>WIDTH$}", symbol(game, Pos::from((row, col))))?;
        }
        writeln!(output)?;
    }
    Ok(())
}

/// A cell is `.` while covered, a digit or a space once open, `B` for a mine and `X` if hit.
fn symbol(game: &Minefield, pos: Pos) -> char {
    let digit = |number: u8| if number == 0 { ' ' } else { char::from(b'0' + number) };
    let solution = if game.status().is_over() { game.layout() } else { None };
    match (game.cell(pos), solution) {
        (Some(Cell::Open(number)), _) => digit(number),
        (Some(Cell::Exploded), _) => 'X',
        (_, Some(layout)) if layout.is_mine(pos) == Some(true) => 'B',
        (_, Some(layout)) => layout.number(pos).map_or('.', digit),
        (_, None) => '.',
    }
}

/// Asks for a row and a column. `None` at the end of input.
fn ask_for_cell() -> io::Result<Option<Pos>> {
    let kind = if WIDTH == 1 { "digit" } else { "number" };
    let prompt = |what| format!("Select a cell. {what} value (a {kind} between 0 and {LAST}): ");

    let Some((row, mut col)) = ask_until_valid(&prompt("Row"), parse_row)? else { return Ok(None) };
    if col.is_none() {
        col = ask_until_valid(&prompt("Column"), |answer| parse_index("column", answer))?;
    }
    Ok(col.map(|col| Pos::from((row, col))))
}

/// Reads a row, with the column too if the player typed both.
fn parse_row(answer: &str) -> Result<(usize, Option<usize>), String> {
    match answer.split_once(',').or_else(|| answer.split_once(char::is_whitespace)) {
        Some((row, col)) => {
            Ok((parse_index("row", row.trim())?, Some(parse_index("column", col.trim())?)))
        }
        None => Ok((parse_index("row", answer)?, None)),
    }
}

/// Reads a number from 0 to `LAST`, or says what is wrong with the text.
fn parse_index(what: &str, text: &str) -> Result<usize, String> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    match text.parse() {
        Ok(value) if value <= LAST => Ok(value),
        _ if text.is_empty() => Err(format!("{what}: nothing was typed")),
        _ if is_number => Err(format!("{what}: {text} is not between 0 and {LAST}")),
        _ => Err(format!("{what}: {text:?} is not a whole number")),
    }
}
