//! The console game, extended.
//!
//! ```text
//! cargo run --example console_extra [-- --help]
//! ```
//!
//! What it adds to `console`:
//!
//! - presets, or any size and number of mines;
//! - hexagons, other neighbours, and edges that wrap;
//! - a flood that opens a whole empty area, and a safe first reveal;
//! - flags, chords and a count of the mines left;
//! - lives, question marks, assists and a fixed start;
//! - undo and redo, even after a loss;
//! - hints that teach the next step, numbers that count down, and boards that need no guess;
//! - seeds, so that a board can be played again;
//! - save and load, where a failed save leaves the previous file unharmed;
//! - colour on a terminal, unless `NO_COLOR` is set;
//! - labels that line up on wide boards, and a movable view of huge ones;
//! - `--help`, and `help` in the game.

#[path = "../support/mod.rs"]
mod support;

mod arguments;
mod command;
mod draw;
mod play;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use command::Command;
use draw::Screen;
use play::{Reply, Table};
use support::exit::printable;
use support::terminal::ask;

fn main() -> ExitCode {
    support::exit::finish("console_extra", run())
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut output = io::stdout();
    let Some(arguments) = arguments::parse()? else {
        return Ok(writeln!(output, "{}\n\n{}", arguments::usage(), command::HELP)?);
    };
    let screen = Screen::detect();
    let mut table = Table::new(arguments)?;
    screen.draw(&table, &mut output)?;
    writeln!(output, "Type a row and a column to reveal, f ROW COL to flag, or help.")?;

    while let Some(line) = ask("> ")? {
        let command = line.map_err(Into::into).and_then(|line| Command::parse(&line));
        match command.and_then(|command| table.obey(command)) {
            Ok(Reply::Quit) => break,
            Ok(Reply::Help) => writeln!(output, "{}", command::HELP)?,
            Ok(Reply::Board) => screen.draw(&table, &mut output)?,
            Ok(Reply::Text(text)) => writeln!(output, "{}", printable(&text))?,
            Err(reason) => writeln!(output, "Sorry, {}.", printable(&reason.to_string()))?,
        }
    }
    Ok(())
}
