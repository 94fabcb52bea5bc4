//! Reads a board in any format, and measures, converts, solves or draws it.
//!
//! ```text
//! cargo run --example analyse -- FILE [OPTIONS]
//! ```

mod arguments;
mod layout;
mod position;
#[path = "../support/mod.rs"]
mod support;
mod svg;

use std::error::Error;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use arguments::{Arguments, Target};
use minegrid::format::{self, Board, Format, ReadError, ReadErrorKind, Reader};
use minegrid::{Minefield, Snapshot};
use support::files::LONGEST_FILE;

type Result<T, E = Box<dyn Error>> = std::result::Result<T, E>;

/// What a file holds: boards, a player's position, or both.
struct Contents {
    boards: Vec<Board>,
    position: Option<Snapshot>,
    /// For a saved game, how much of the 3BV is solved.
    solved: Option<u64>,
}

fn main() -> ExitCode {
    support::exit::finish("analyse", run())
}

fn run() -> Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    match Arguments::parse()? {
        None => writeln!(output, "{}", arguments::usage())?,
        Some(Arguments { to: Target::File(Format::Mbf), .. }) if io::stdout().is_terminal() => {
            return Err("mbf is binary: redirect it to a file, or use --to mbf-hex".into());
        }
        Some(Arguments { file, reader, to }) => {
            let name = if file == Path::new("-") { Path::new("standard input") } else { &file };
            let named =
                |error: Box<dyn Error>| format!("{}: {error}{}", name.display(), advice(&*error));
            let bytes = read(&file).map_err(named)?;
            if matches!(to, Target::Name) {
                writeln!(
                    output,
                    "{}",
                    reader.detect(&bytes).map_err(|error| named(error.into()))?
                )?;
            } else {
                write(&parse(&bytes, &reader).map_err(named)?, to, &mut output)?;
            }
        }
    }
    Ok(output.flush()?)
}

/// The option that settles an error.
fn advice(error: &(dyn Error + 'static)) -> &'static str {
    match error.downcast_ref::<ReadError>().map(|error| &error.kind) {
        Some(ReadErrorKind::UnknownTotal) => " (--mines N)",
        Some(ReadErrorKind::AmbiguousGap) => ", or use --legend ' =safe'",
        Some(ReadErrorKind::NotACell { .. }) => "; --legend can say what it means",
        _ => "",
    }
}

fn read(file: &Path) -> Result<Vec<u8>> {
    let input: Box<dyn Read> =
        if file == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(file)?) };
    let mut bytes = Vec::new();
    if input.take(LONGEST_FILE + 1).read_to_end(&mut bytes)? as u64 > LONGEST_FILE {
        return Err("the file is longer than 1 GiB".into());
    }
    Ok(bytes)
}

fn parse(bytes: &[u8], reader: &Reader) -> Result<Contents> {
    let (boards, position) = match reader.read_boards(bytes) {
        Ok(boards) => {
            // A `.mine` file with its mines may show a game in progress too.
            let is_played = |position: &Snapshot| {
                position.view().open_count() + position.view().flag_count() > 0
            };
            let position = reader.clone().format(Format::Mine).read_snapshot(bytes);
            (boards, position.ok().filter(is_played))
        }
        Err(error) if error.kind == ReadErrorKind::PositionOnly => {
            (Vec::new(), Some(reader.read_snapshot(bytes)?))
        }
        Err(error) if error.kind == ReadErrorKind::SavedGame => {
            let game = Minefield::from_bytes(bytes)?;
            let board = |layout| {
                let mut board = Board::from(layout);
                board.start = game.start().or(game.no_guess_start());
                board
            };
            return Ok(Contents {
                boards: game.layout().cloned().map(board).into_iter().collect(),
                position: Some(game.view().to_snapshot()?),
                solved: Some(game.solved_three_bv()),
            });
        }
        Err(error) => return Err(error.into()),
    };
    Ok(Contents { boards, position, solved: None })
}

fn write(contents: &Contents, to: Target, output: &mut impl Write) -> Result<()> {
    let position = contents.position.as_ref().map(Snapshot::view);
    match (to, &contents.boards[..], position) {
        (Target::Report | Target::Name, boards, _) => {
            for (index, board) in boards.iter().enumerate() {
                layout::report(board, contents.solved, output)?;
                if index + 1 < boards.len() || position.is_some() {
                    writeln!(output)?;
                }
            }
            position.map_or(Ok(()), |view| position::report(view, output))
        }
        (Target::Svg, _, Some(view)) => position::draw(view, output),
        (Target::Svg, [board], None) => layout::draw(&board.layout, output),
        (Target::Svg, boards, None) => {
            Err(format!("a picture shows one board, but the file holds {}", boards.len()).into())
        }
        (Target::File(Format::Mine), _, Some(view)) => {
            Ok(output.write_all(&format::write_snapshot(view)?)?)
        }
        (Target::File(format), [], _) => {
            Err(format!("{format} needs the mines, which this position does not give").into())
        }
        (Target::File(format), boards, _) => {
            Ok(output.write_all(&format::write_boards(boards, format)?)?)
        }
    }
}
