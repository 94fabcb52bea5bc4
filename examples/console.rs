//! The classic course program: 8×8, ten mines, one ring, and no flags.
//!
//! ```text
//! cargo run --example console [-- --seed N | --board FILE]
//! ```

use std::error::Error;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use lexopt::prelude::*;
use minegrid::{
    Cell, FirstReveal, MineLayout, Minefield, Mines, Pos, RevealError, RevealStrategy, Size, Status,
};

const SIDE: usize = 8;
const MINES: u64 = 10;
/// Bounds what is kept of an answer, so that endless input cannot fill memory.
const LONGEST_ANSWER: u64 = 1024;
/// Far more than any file of an 8×8 board needs.
const LONGEST_FILE: u64 = 1 << 20;
const USAGE: &str = "\
Minesweeper on 8×8 cells with ten mines.

Usage: console [--seed N | --board FILE]

  --seed N      play the board of this seed
  --board FILE  play an 8×8 board from a file: `*` is a mine, `.` a safe cell";

/// Where the mines come from.
enum Board {
    Random,
    Seed(u64),
    File(PathBuf),
}

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    if error
        .downcast_ref()
        .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    // A message may quote an argument, which must not drive the terminal.
    let message = error.to_string().replace(char::is_control, "\u{fffd}");
    let _ = writeln!(io::stderr(), "console: {message}");
    ExitCode::FAILURE
}

fn run() -> Result<(), Box<dyn Error>> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let Some(board) = parse_arguments()? else { return Ok(writeln!(output, "{USAGE}")?) };
    let mut game = initialize_full_grid(board)?;

    let ending = loop {
        draw_full_grid(&game, &mut output)?;
        let Some(pos) = ask_for_cell(&mut input, &mut output)? else { return Ok(()) };
        match reveal_grid_cell(&mut game, pos)? {
            Status::Playing => {}
            Status::Won => break "Congrats! You Won!",
            Status::Lost => break "Kaboom! Game Over!",
        }
    };
    writeln!(output, "{ending}")?;
    Ok(draw_full_grid(&game, &mut output)?)
}

/// Makes the game. Its first reveal is unprotected, and may hit a mine.
fn initialize_full_grid(board: Board) -> Result<Minefield, Box<dyn Error>> {
    let random = Minefield::builder(SIDE, SIDE)
        .mines(Mines::Count(MINES))
        .first_reveal(FirstReveal::Unprotected);
    Ok(match board {
        Board::Random => random.build()?,
        Board::Seed(seed) => random.seed(seed).build()?,
        Board::File(path) => Minefield::from_layout(
            read_board(&path).map_err(|error| format!("{}: {error}", path.display()))?,
        ),
    })
}

/// Opens a cell, and its neighbours if it is a blank.
fn reveal_grid_cell(game: &mut Minefield, pos: Pos) -> Result<Status, RevealError> {
    Ok(game.reveal_with(pos, RevealStrategy::OneRing)?.status())
}

/// Draws what the player sees, or the whole board once the game is over.
fn draw_full_grid(game: &Minefield, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "  | 0 1 2 3 4 5 6 7")?;
    writeln!(output, "___________________")?;
    for row in 0..SIDE {
        write!(output, "{row} |")?;
        for col in 0..SIDE {
            write!(output, " {}", symbol(game, Pos::from((row, col))))?;
        }
        writeln!(output)?;
    }
    Ok(())
}

fn symbol(game: &Minefield, pos: Pos) -> char {
    let digit = |number: u8| if number == 0 { ' ' } else { char::from(b'0' + number) };
    let solution = game.layout().filter(|_| game.status().is_over());
    match (game.cell(pos), solution) {
        (Some(Cell::Open(number)), _) => digit(number),
        (Some(Cell::Exploded), _) => 'X',
        (_, Some(layout)) if layout.is_mine(pos) == Some(true) => 'B',
        (_, Some(layout)) => layout.number(pos).map_or('.', digit),
        (_, None) => '.',
    }
}

/// Asks for a row and a column. `None` at the end of input.
fn ask_for_cell(input: &mut impl BufRead, output: &mut impl Write) -> io::Result<Option<Pos>> {
    let Some((row, col)) = ask("Row", input, output, parse_row)? else { return Ok(None) };
    let col = match col {
        Some(col) => Some(col),
        None => ask("Column", input, output, |answer| parse_digit("column", answer))?,
    };
    Ok(col.map(|col| Pos::from((row, col))))
}

/// Repeats a question until `parse` accepts the answer. `None` at the end of input.
fn ask<T>(
    what: &str,
    input: &mut impl BufRead,
    output: &mut impl Write,
    parse: impl Fn(&str) -> Result<T, String>,
) -> io::Result<Option<T>> {
    loop {
        write!(output, "Select a cell. {what} value (a digit between 0 and 7): ")?;
        output.flush()?;
        let mut line = Vec::new();
        let len = input.take(LONGEST_ANSWER).read_until(b'\n', &mut line)?;
        // A terminal has echoed the player's Enter. Anywhere else the line is still open.
        if len == 0 || !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            writeln!(output)?;
        }
        let answer = match str::from_utf8(&line) {
            Ok("") => return Ok(None),
            _ if len as u64 == LONGEST_ANSWER && !line.ends_with(b"\n") => {
                input.skip_until(b'\n')?;
                Err("input: the line is too long".to_owned())
            }
            Ok(text) => parse(text.trim_start_matches('\u{feff}').trim()),
            Err(_) => Err("input: it is not UTF-8 text".to_owned()),
        };
        match answer {
            Ok(answer) => return Ok(Some(answer)),
            Err(reason) => writeln!(output, "Invalid {reason}.")?,
        }
    }
}

/// A row, with the column too if the player typed both.
fn parse_row(answer: &str) -> Result<(usize, Option<usize>), String> {
    match answer.split_once(',').or_else(|| answer.split_once(char::is_whitespace)) {
        Some((row, col)) => {
            Ok((parse_digit("row", row.trim())?, Some(parse_digit("column", col.trim())?)))
        }
        None => Ok((parse_digit("row", answer)?, None)),
    }
}

fn parse_digit(what: &str, text: &str) -> Result<usize, String> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    match text.parse() {
        Ok(value) if value < SIDE => Ok(value),
        _ if text.is_empty() => Err(format!("{what}: nothing was typed")),
        _ if is_number => Err(format!("{what}: {text} is not between 0 and 7")),
        _ => Err(format!("{what}: {text:?} is not a whole number")),
    }
}

fn read_board(path: &Path) -> Result<MineLayout, Box<dyn Error>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(LONGEST_FILE + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LONGEST_FILE {
        return Err("the file is too long to be an 8×8 board".into());
    }
    let layout = minegrid::format::read_layout(&bytes)?;
    if layout.size() != Size::new(SIDE, SIDE) {
        return Err(format!("the board is {}, but this game needs 8×8", layout.size()).into());
    }
    if layout.shape().has_holes() {
        return Err("the board has holes, but this game needs all 8×8 cells".into());
    }
    Ok(layout)
}

/// The board to play, or `None` for `--help`.
fn parse_arguments() -> Result<Option<Board>, lexopt::Error> {
    let mut board = Board::Random;
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        board = match (argument, board) {
            (Short('h') | Long("help"), _) => return Ok(None),
            (Long("seed"), Board::Random) => Board::Seed(parser.value()?.parse()?),
            (Long("board"), Board::Random) => Board::File(parser.value()?.into()),
            (Long("seed" | "board"), _) => {
                return Err("give one --seed or one --board, not more".into());
            }
            (other, _) => return Err(other.unexpected()),
        };
    }
    Ok(Some(board))
}
