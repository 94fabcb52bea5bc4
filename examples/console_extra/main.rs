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
//! - hints with their reason, and boards that need no guess;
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
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::process::ExitCode;

use command::Command;
use draw::Screen;
use play::{Reply, Table};
use support::exit::printable;

/// Bounds what is kept of a line, so that endless input cannot fill memory.
const LONGEST_LINE: u64 = 4096;

fn main() -> ExitCode {
    support::exit::finish("console_extra", run())
}

fn run() -> Result<(), Box<dyn Error>> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let Some(start) = arguments::parse()? else {
        return Ok(writeln!(output, "{}\n\n{}", arguments::usage(), command::HELP)?);
    };
    let screen = Screen::detect();
    let mut table = Table::new(start)?;
    screen.draw(&table, &mut output)?;
    writeln!(output, "Type a row and a column to reveal, f ROW COL to flag, or help.")?;

    while let Some(line) = ask(&mut input, &mut output)? {
        let reply = line.and_then(|line| Command::parse(&line)).and_then(|it| table.obey(it));
        match reply {
            Ok(Reply::Quit) => break,
            Ok(Reply::Help) => writeln!(output, "{}", command::HELP)?,
            Ok(Reply::Board) => screen.draw(&table, &mut output)?,
            Ok(Reply::Text(text)) => writeln!(output, "{}", printable(&text))?,
            Err(reason) => writeln!(output, "Sorry, {}.", printable(&reason.to_string()))?,
        }
    }
    Ok(())
}

/// What the player typed, or why it is of no use.
type Line = Result<String, Box<dyn Error>>;

/// Prompts for a line. `None` at the end of input.
fn ask(input: &mut impl BufRead, output: &mut impl Write) -> io::Result<Option<Line>> {
    write!(output, "> ")?;
    output.flush()?;
    let mut line = Vec::new();
    let len = input.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    // Only a terminal echoes the Enter that ends the prompt's line.
    if len == 0 || !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        writeln!(output)?;
    }
    if len as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err("the line is too long".into())));
    }
    Ok((len > 0).then(|| String::from_utf8(line).map_err(|_| "that is not UTF-8 text".into())))
}
