//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use lexopt::prelude::*;
use minegrid::{FirstReveal, Mines, Preset};

use crate::outline::Outline;
use crate::settings::Settings;
use crate::support::density::as_dense_as;
use crate::support::rules;

/// What `--help` prints.
pub fn usage() -> String {
    format!("{USAGE}\n{}\n{LOAD}", rules::USAGE)
}

const USAGE: &str = "\
Minesweeper in a window. With no options, each of 16×24 cells holds a mine with
a chance of one in ten, and the first reveal may hit one.

Usage: bombsweeper [OPTIONS]

  --preset NAME        beginner, intermediate or expert
  --size ROWSxCOLS     another size; with a preset, its mines stay as dense
  --mines N            a number of mines, or each cell's chance, such as 15%
  --shape NAME         rectangle (the default), ring, heart or diamond
  --shape-file FILE    the shape of a board file: `.` is a cell, `~` a hole
  --topology NAME      king (the default), orthogonal, hex or knight; to wrap, add
                       -left-right, -top-bottom or -torus
  --first-reveal KIND  unprotected (the default), safe or opening (the default
                       with --no-guess, --difficulty or --start)
  --strategy NAME      recursive (the default up to a million cells), iterative
                       (the default beyond) or one-ring
  --no-guess           a board that logic alone clears
  --seed N             the board of this seed";
const LOAD: &str =
    "  --load FILE          a saved game, a board or a replay, in place of all the above";

/// How the window starts.
pub struct Arguments {
    pub(crate) settings: Settings,
    pub(crate) file: Option<PathBuf>,
}

impl Arguments {
    /// Reads the arguments that follow the program's name. `None` for `--help`.
    ///
    /// # Errors
    ///
    /// For an unknown option, a value of the wrong form, or options that exclude each other.
    pub fn parse(
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Option<Self>, lexopt::Error> {
        let mut settings = Settings::default();
        let (mut size, mut mines, mut first_reveal, mut file) = (None, None, None, None);
        let (mut preset, mut outline, mut shape_file, mut count) = (None, None, None, 0);
        let mut parser = lexopt::Parser::from_args(arguments);
        while let Some(argument) = parser.next()? {
            count += 1;
            match argument {
                Short('h') | Long("help") => return Ok(None),
                Long("preset") => preset = Some(parser.value()?.parse()?),
                Long("size") => size = Some(parser.value()?.parse()?),
                Long("mines") => mines = Some(parser.value()?.parse::<Mines>()?),
                Long("shape") => outline = Some(parser.value()?.parse_with(Outline::parse)?),
                Long("shape-file") => shape_file = Some(parser.value()?.string()?),
                Long("first-reveal") => first_reveal = Some(parser.value()?.parse()?),
                Long("strategy") => settings.strategy = Some(parser.value()?.parse()?),
                Long("topology") => settings.topology = parser.value()?.parse()?,
                Long("no-guess") => settings.no_guess = true,
                Long("seed") => settings.seed = parser.value()?.parse::<u64>()?.to_string(),
                Long("load") => file = Some(parser.value()?.into()),
                Long(name) => settings.rules.parse(&String::from(name), &mut parser)?,
                other => return Err(other.unexpected()),
            }
        }
        if file.is_some() && count > 1 {
            return Err("--load takes no other option: the file decides the game".into());
        }
        if let Some(path) = shape_file {
            if outline.is_some() || size.is_some() || preset.is_some() {
                return Err("--shape-file takes no --shape, --size or --preset".into());
            }
            (outline, settings.shape_file) = (Some(Outline::File), path);
        }
        settings.outline = outline.unwrap_or(settings.outline);
        if let Some(size) = size.or(preset.map(Preset::size)) {
            settings.set_size(size);
            mines = mines.or(preset.map(|preset| as_dense_as(preset, size)));
        }
        settings.mines = mines.map_or(settings.mines, |mines| mines.to_string());
        let needed = settings.needs_protection().then_some(FirstReveal::Opening);
        settings.first_reveal = first_reveal.or(needed).unwrap_or(settings.first_reveal);
        Ok(Some(Self { settings, file }))
    }
}
