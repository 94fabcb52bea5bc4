//! The command line.

use std::path::PathBuf;

use minegrid::Pos;
use minegrid::format::{Format, Meaning, Reader};

use crate::support::command_line::CommandLine;

pub struct Arguments {
    pub file: PathBuf,
    pub reader: Reader,
    pub to: Target,
    pub start: Start,
}

/// The first click of each board.
#[derive(Clone, Copy)]
pub enum Start {
    AsInFile,
    Dropped,
    At(Pos),
}

/// What to print.
#[derive(Clone, Copy)]
pub enum Target {
    Report,
    Svg,
    /// The name of the file's format.
    Name,
    File(Format),
    Evf,
    /// The review of a saved game.
    Review,
}

impl Arguments {
    /// The arguments of this process, or `None` for `--help`.
    pub fn parse() -> Result<Option<Self>, String> {
        let (mut line, mut reader, mut to) =
            (CommandLine::from_env(), Reader::new(), Target::Report);
        let mut start = Start::AsInFile;
        while let Some(option) = line.next_option()? {
            match option.as_str() {
                "--help" => return Ok(None),
                "--from" => reader = reader.format(line.value()?),
                "--topology" => reader = reader.topology(line.value()?),
                "--legend" => reader = reader.legend([line.value_with(entry)?]),
                "--mines" => reader = reader.mines(line.value()?),
                "--start" => start = Start::At(line.value()?),
                "--no-start" => start = Start::Dropped,
                "--strict" => reader = reader.guess(false),
                "--detect" => to = Target::Name,
                "--review" => to = Target::Review,
                "--to" => to = line.value_with(target)?,
                _ => return Err(line.unknown()),
            }
        }
        let [file] = line.operands("give a file, or - for standard input")?;
        Ok(Some(Self { file: file.into(), reader, to, start }))
    }
}

pub fn usage() -> String {
    format!(
        "\
Measures, converts or draws a Minesweeper board, position, saved game or replay.
For a position it adds the certain cells, the probabilities and the best moves,
and for a replay its statistics and a review.

Usage: analyse FILE [OPTIONS]

  FILE             the file to read, or - for standard input
  --from FORMAT    read this format, instead of telling it from the content
  --strict         guess nothing: without --from, read only plain text
  --legend C=WHAT  C, a character or a word, is a mine, safe, covered, flag, hole,
                   hit, question-mark, wrong-flag or gap; give it once for each
  --mines N        the total of a position that states none, or a chance such as 15%
  --topology NAME  for a file that names none: king, orthogonal, hex or knight; to
                   wrap, add -left-right, -top-bottom or -torus
  --to FORMAT      print the board in this format, or as svg, instead of a report;
                   a replay keeps its events as evf or rawvf, and a position
                   keeps everything as labelled
  --start ROW,COL  give the board this first click; spoilers show what it opens
  --no-start       leave out the first click, which most formats cannot hold
  --review         judge each move of a saved game, instead of a report
  --detect         print the format that the file is read as, instead of a report

Formats: {}",
        Format::ALL.iter().map(Format::to_string).collect::<Vec<_>>().join(", ")
    )
}

fn entry(text: &str) -> Result<(String, Meaning), String> {
    let (token, meaning) = text.rsplit_once('=').ok_or("expected a pair such as o=safe")?;
    Ok((token.to_owned(), meaning.parse().map_err(|error| format!("{error}"))?))
}

fn target(name: &str) -> Result<Target, String> {
    if name.eq_ignore_ascii_case("svg") {
        return Ok(Target::Svg);
    }
    if name.eq_ignore_ascii_case("evf") {
        return Ok(Target::Evf);
    }
    name.parse().map(Target::File).map_err(|error| format!("{error}, or else svg or evf"))
}
