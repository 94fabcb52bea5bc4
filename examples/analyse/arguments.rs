//! The command line.

use std::path::PathBuf;

use lexopt::prelude::*;
use minegrid::format::{Format, Meaning, Reader};

pub struct Arguments {
    pub file: PathBuf,
    pub reader: Reader,
    pub to: Target,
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
    pub fn parse() -> Result<Option<Self>, lexopt::Error> {
        let (mut file, mut reader, mut to) = (None, Reader::new(), Target::Report);
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Short('h') | Long("help") => return Ok(None),
                Long("from") => reader = reader.format(parser.value()?.parse()?),
                Long("topology") => reader = reader.topology(parser.value()?.parse()?),
                Long("legend") => reader = reader.legend([parser.value()?.parse_with(entry)?]),
                Long("mines") => reader = reader.mines(parser.value()?.parse()?),
                Long("strict") => reader = reader.guess(false),
                Long("detect") => to = Target::Name,
                Long("review") => to = Target::Review,
                Long("to") => to = parser.value()?.parse_with(target)?,
                Value(path) if file.is_none() => file = Some(path.into()),
                other => return Err(other.unexpected()),
            }
        }
        let file = file.ok_or("give a file, or - for standard input (see --help)")?;
        Ok(Some(Self { file, reader, to }))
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
  --legend C=WHAT  C, a character or a word, is a mine, safe, covered, flag or hole;
                   give it once for each
  --mines N        the total of a position that states none, or a chance such as 15%
  --topology NAME  for a file that names none: king, orthogonal, hex or knight; to
                   wrap, add -left-right, -top-bottom or -torus
  --to FORMAT      print the board in this format, or as svg, instead of a report;
                   a replay keeps its events as evf or rawvf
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
