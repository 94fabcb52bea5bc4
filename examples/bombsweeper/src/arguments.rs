//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use minegrid::{FirstReveal, Preset};

use crate::outline::Outline;
use crate::settings::Settings;
use crate::support::command_line::CommandLine;
use crate::support::options::{BoardOptions, GameOptions, as_dense_as};

/// What `--help` prints.
pub fn usage() -> String {
    format!("{INTRODUCTION}\n{}\n{}", BoardOptions::USAGE, GameOptions::USAGE)
}

const INTRODUCTION: &str = "\
Minesweeper in a window. With no options, each of 16×24 cells holds a mine with
a chance of one in ten, and the first reveal may hit one. With --no-guess,
--difficulty or --start it is an opening. The strategy is recursive up to a
million cells, and iterative beyond.

Usage: bombsweeper [OPTIONS]

  --countdown          show each number less the flags around it
  --shape NAME         rectangle (the default), ring, heart or diamond
  --shape-file FILE    the shape of a board file: `.` is a cell, `~` a hole";

/// How the window starts.
pub struct Arguments {
    pub(crate) settings: Settings,
    pub(crate) file: Option<PathBuf>,
    pub(crate) counts_down: bool,
}

impl Arguments {
    /// Reads the arguments that follow the program's name. `None` for `--help`.
    ///
    /// # Errors
    ///
    /// For an unknown option, a value of the wrong form, or options that exclude each other.
    pub fn parse(
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Option<Self>, String> {
        let (mut line, mut options) = (CommandLine::new(arguments), GameOptions::default());
        let (mut outline, mut shape_file, mut counts_down) = (None, None, false);
        while let Some(option) = line.next_option()? {
            match option.as_str() {
                "--help" => return Ok(None),
                "--countdown" => counts_down = true,
                "--shape" => outline = Some(line.value_with(Outline::parse)?),
                "--shape-file" => shape_file = Some(line.path()?),
                other => options.take(other, &mut line)?,
            }
        }
        options.describes_game |= outline.is_some() || shape_file.is_some();
        options.check(line)?;

        let mut settings = settings_of(&options);
        if let Some(path) = shape_file {
            if outline.is_some() || options.board.size.is_some() || options.board.preset.is_some() {
                return Err("--shape-file takes no --shape, --size or --preset".into());
            }
            // The dialog keeps the name as text, for the player to edit.
            let name = path.to_str().ok_or("--shape-file: expected a name in UTF-8")?;
            (outline, settings.shape_file) = (Some(Outline::File), name.to_owned());
        }
        settings.outline = outline.unwrap_or(settings.outline);
        Ok(Some(Self { settings, file: options.file, counts_down }))
    }
}

/// The window's defaults, with the options that were given in their place.
fn settings_of(GameOptions { board, strategy, rules, .. }: &GameOptions) -> Settings {
    let mut settings = Settings {
        topology: board.topology,
        strategy: *strategy,
        no_guess: board.no_guess,
        rules: *rules,
        seed: board.seed.map(|seed| seed.to_string()).unwrap_or_default(),
        ..Settings::default()
    };
    let mut mines = board.mines;
    if let Some(size) = board.size.or(board.preset.map(Preset::size)) {
        settings.set_size(size);
        mines = mines.or(board.preset.map(|preset| as_dense_as(preset, size)));
    }
    settings.mines = mines.map_or(settings.mines, |mines| mines.to_string());
    let needed = settings.needs_protection().then_some(FirstReveal::Opening);
    settings.first_reveal = board.first_reveal.or(needed).unwrap_or(settings.first_reveal);
    settings
}
