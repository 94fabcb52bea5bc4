//! The command line.

use std::path::PathBuf;

use lexopt::prelude::*;
use minegrid::{FirstReveal, Minefield, MinefieldBuilder, Preset, RevealStrategy, Topology};

use crate::support::density::as_dense_as;
use crate::support::rules::{self, Rules};

pub fn usage() -> String {
    format!("{USAGE}\n{}\n{LOAD}", rules::USAGE)
}

const USAGE: &str = "\
Minesweeper in the terminal.

Usage: console_extra [OPTIONS]

  --preset NAME        beginner (the default), intermediate or expert
  --size ROWSxCOLS     another size, with mines as dense as the preset's
  --mines N            a number of mines, or each cell's chance, such as 15%
  --topology NAME      king (the default), orthogonal, hex or knight; to wrap, add
                       -left-right, -top-bottom or -torus
  --first-reveal KIND  safe (the default), opening or unprotected
  --strategy NAME      iterative (the default), recursive or one-ring
  --no-guess           a board that logic alone clears
  --seed N             the board of this seed";
const LOAD: &str = "  --load FILE          a saved game or a board file, in place of all the above";

/// Where the first game comes from.
pub enum Start {
    Random(Box<MinefieldBuilder>),
    File(PathBuf),
}

/// `None` for `--help`.
pub fn parse() -> Result<Option<Start>, lexopt::Error> {
    let (mut preset, mut size, mut mines) = (Preset::Beginner, None, None);
    let (mut first_reveal, mut strategy) = (FirstReveal::Safe, RevealStrategy::Iterative);
    let (mut no_guess, mut seed, mut file) = (false, None, None);
    let (mut topology, mut count) = (Topology::KING, 0);
    let mut rules = Rules::default();
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        count += 1;
        match argument {
            Short('h') | Long("help") => return Ok(None),
            Long("preset") => preset = parser.value()?.parse()?,
            Long("size") => size = Some(parser.value()?.parse()?),
            Long("mines") => mines = Some(parser.value()?.parse()?),
            Long("first-reveal") => first_reveal = parser.value()?.parse()?,
            Long("strategy") => strategy = parser.value()?.parse()?,
            Long("topology") => topology = parser.value()?.parse()?,
            Long("no-guess") => no_guess = true,
            Long("seed") => seed = Some(parser.value()?.parse()?),
            Long("load") => file = Some(parser.value()?.into()),
            Long(name) => rules.parse(&String::from(name), &mut parser)?,
            other => return Err(other.unexpected()),
        }
    }
    if file.is_some() && count > 1 {
        return Err("--load takes no other option: the file decides the game".into());
    }
    let size = size.unwrap_or(preset.size());
    let mut board = Minefield::builder(size.rows, size.cols)
        .mines(mines.unwrap_or(as_dense_as(preset, size)))
        .topology(topology)
        .first_reveal(first_reveal)
        .strategy(strategy)
        .no_guess(no_guess);
    if let Some(seed) = seed {
        board = board.seed(seed);
    }
    Ok(Some(file.map_or(Start::Random(Box::new(rules.apply(board))), Start::File)))
}
