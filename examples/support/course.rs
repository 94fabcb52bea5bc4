//! The command line of `console`, the course program.

use std::error::Error;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use minegrid::{MineLayout, Size};

use super::command_line::CommandLine;
use super::files;

/// No file of so small a board comes near this many bytes.
const LONGEST_FILE: u64 = 1 << 20;

fn usage(size: Size, mines: u64) -> String {
    let mines = if mines == 10 { "ten".into() } else { mines.to_string() };
    let a = if matches!(size.rows, 8 | 11 | 18) { "an" } else { "a" };
    format!(
        "Minesweeper on {size} cells with {mines} mines.

Usage: console [--seed N | --board FILE]

  --seed N      play the board of this seed
  --board FILE  play {a} {size} board from a file: `*` is a mine, `.` a safe cell"
    )
}

/// Where the mines come from.
pub enum Board {
    Random,
    Seed(u64),
    Given(MineLayout),
}

/// The board that the command line asks for, which must have this size. For `--help` it prints
/// the help, which also names the number of `mines`, and gives `None`.
pub fn choose_board(size: Size, mines: u64) -> Result<Option<Board>, Box<dyn Error>> {
    let (mut line, mut board) = (CommandLine::from_env(), Board::Random);
    while let Some(option) = line.next_option()? {
        board = match (option.as_str(), board) {
            ("--help", _) => {
                writeln!(io::stdout(), "{}", usage(size, mines))?;
                return Ok(None);
            }
            ("--seed", Board::Random) => Board::Seed(line.number(0..=u64::MAX)?),
            ("--board", Board::Random) => {
                let path = line.path()?;
                let named = |error| format!("{}: {error}", path.display());
                Board::Given(read_board(&path, size).map_err(named)?)
            }
            ("--seed" | "--board", _) => Err("give one --seed or one --board, not more")?,
            _ => Err(line.unknown())?,
        };
    }
    line.finish()?;
    Ok(Some(board))
}

fn read_board(path: &Path, size: Size) -> Result<MineLayout, Box<dyn Error>> {
    let bytes = files::read_at_most(File::open(path)?, LONGEST_FILE)?;
    let layout = minegrid::format::read_layout(&bytes)?;
    if layout.size() != size {
        return Err(format!("the board is {}, but this game needs {size}", layout.size()).into());
    }
    if layout.shape().has_holes() {
        return Err(format!("the board has holes, but this game needs all {size} cells").into());
    }
    Ok(layout)
}
