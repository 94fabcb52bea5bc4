//! The command line.

use std::path::PathBuf;

use minegrid::{MinefieldBuilder, Preset, RevealStrategy};

use crate::support::command_line::CommandLine;
use crate::support::options::{BoardOptions, GameOptions};

pub fn usage() -> String {
    format!("{INTRODUCTION}\n{}\n{}", BoardOptions::USAGE, GameOptions::USAGE)
}

const INTRODUCTION: &str = "\
Minesweeper in the terminal. With no options the board is a beginner's, the
first reveal is safe, and the strategy is iterative.

Usage: console_extra [OPTIONS]

  --countdown          show each number less the flags around it";

pub struct Arguments {
    pub start: Start,
    pub counts_down: bool,
}

/// Where the first game comes from.
pub enum Start {
    Random(Box<MinefieldBuilder>),
    File(PathBuf),
}

/// `None` for `--help`.
pub fn parse() -> Result<Option<Arguments>, String> {
    let (mut line, mut options) = (CommandLine::from_env(), GameOptions::default());
    let mut counts_down = false;
    while let Some(option) = line.next_option()? {
        match option.as_str() {
            "--help" => return Ok(None),
            "--countdown" => counts_down = true,
            other => options.take(other, &mut line)?,
        }
    }
    options.check(line)?;
    let strategy = options.strategy.unwrap_or(RevealStrategy::Iterative);
    let board = options.rules.apply(options.board.builder(Preset::Beginner).strategy(strategy));
    let start = options.file.map_or(Start::Random(Box::new(board)), Start::File);
    Ok(Some(Arguments { start, counts_down }))
}
