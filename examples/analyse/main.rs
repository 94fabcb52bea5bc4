//! Reads a board in any format, and measures, converts, solves or draws it.
//!
//! ```text
//! cargo run --example analyse -- FILE [OPTIONS]
//! ```

mod arguments;
mod layout;
mod position;
mod replay;
#[path = "../support/mod.rs"]
mod support;
mod svg;

use std::error::Error;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use arguments::{Arguments, Start, Target};
use minegrid::format::{
    self, Board, Format, Meaning, ReadError, ReadErrorKind, Reader, WriteError,
};
use minegrid::replay::{Replay, ReplayFormat, review};
use minegrid::solver::Solver;
use minegrid::{Minefield, Snapshot};
use support::files::{LONGEST_FILE, read_at_most};

type Result<T, E = Box<dyn Error>> = std::result::Result<T, E>;

/// What a file holds: boards, a player's position, or both.
struct Contents {
    boards: Vec<Board>,
    position: Option<Snapshot>,
    saved: Option<Minefield>,
    /// One for each board, or why the events beside them cannot be played.
    replays: Result<Vec<Replay>, ReadError>,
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
        Some(Arguments { to: Target::Evf, .. }) if io::stdout().is_terminal() => {
            return Err("evf is binary: redirect it to a file, or use --to rawvf".into());
        }
        Some(Arguments { file, reader, to, start }) => {
            let name = if file == Path::new("-") { Path::new("standard input") } else { &file };
            let named =
                |error: Box<dyn Error>| format!("{}: {error}{}", name.display(), advice(&*error));
            let bytes = read(&file).map_err(named)?;
            if matches!(to, Target::Name) {
                writeln!(
                    output,
                    "{}",
                    format_name(&bytes, &reader).map_err(|error| named(error.into()))?
                )?;
            } else {
                let mut contents = parse(&bytes, &reader).map_err(named)?;
                for board in &mut contents.boards {
                    board.start = match start {
                        Start::AsInFile => board.start,
                        Start::Dropped => None,
                        Start::At(pos) if board.layout.is_mine(pos) == Some(false) => Some(pos),
                        Start::At(pos) => {
                            return Err(format!("--start: {pos} is no safe cell").into());
                        }
                    };
                }
                write(&contents, to, &mut output)?;
            }
        }
    }
    Ok(output.flush()?)
}

fn format_name(bytes: &[u8], reader: &Reader) -> Result<String, ReadError> {
    match reader.detect(bytes) {
        Err(error) if error.kind == ReadErrorKind::Replay => {
            let format = reader.read_replays(bytes)?.first().and_then(Replay::format);
            format.map(|format| format.to_string()).ok_or(error)
        }
        format => format.map(|format| format.to_string()),
    }
}

/// The option that settles an error.
fn advice(error: &(dyn Error + 'static)) -> String {
    let option = |(symbol, meaning): &(String, Meaning)| format!("--legend '{symbol}={meaning}'");
    let options = |legend: &Vec<_>| legend.iter().map(option).collect::<Vec<_>>().join(" ");
    match error.downcast_ref::<ReadError>().map(|error| &error.kind) {
        Some(ReadErrorKind::UnknownTotal) => " (--mines N)".into(),
        Some(ReadErrorKind::AmbiguousGap) => ", or use --legend ' =safe'".into(),
        Some(ReadErrorKind::NotACell { .. }) => "; --legend can say what it means".into(),
        Some(ReadErrorKind::Ambiguous { legends, .. }) => {
            format!(": use {}", legends.iter().map(options).collect::<Vec<_>>().join(" or "))
        }
        _ => String::new(),
    }
}

fn read(file: &Path) -> Result<Vec<u8>> {
    let input: Box<dyn Read> =
        if file == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(file)?) };
    Ok(read_at_most(input, LONGEST_FILE)?)
}

fn parse(bytes: &[u8], reader: &Reader) -> Result<Contents> {
    let is_position = |error: &ReadError| error.kind == ReadErrorKind::PositionOnly;
    let (boards, position) = match reader.read_boards(bytes) {
        Ok(boards) => {
            // A `.mine` file or a labelled text that gives the mines may show a game too.
            let is_played = |position: &Snapshot| {
                position.view().open_count() + position.view().flag_count() > 0
            };
            let holds_game = match reader.detect(bytes) {
                Ok(Format::Labelled) => boards[0].layout.mine_count() > 0,
                format => format == Ok(Format::Mine),
            };
            let position = holds_game.then(|| reader.read_snapshot(bytes).ok()).flatten();
            (boards, position.filter(is_played))
        }
        // A strict reader of layouts takes plain text alone, and so cannot tell a position.
        Err(error)
            if is_position(&error)
                || reader
                    .clone()
                    .guess(true)
                    .read_boards(bytes)
                    .is_err_and(|it| is_position(&it)) =>
        {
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
                saved: Some(game),
                replays: Ok(Vec::new()),
            });
        }
        Err(error) => return Err(error.into()),
    };
    let replays = match reader.read_replays(bytes) {
        Err(error)
            if error.kind == ReadErrorKind::NotAReplay
                || reader.detect(bytes).is_ok_and(|it| it != Format::Rawvf) =>
        {
            Ok(Vec::new())
        }
        Ok(replays) if replays.iter().all(|replay| replay.events().is_empty()) => Ok(Vec::new()),
        replays => replays,
    };
    Ok(Contents { boards, position, saved: None, replays })
}

fn write(contents: &Contents, to: Target, output: &mut impl Write) -> Result<()> {
    let position = contents.position.as_ref().map(Snapshot::view);
    let replays = contents.replays.as_deref();
    match (to, &contents.boards[..], position) {
        (Target::Review, ..) => match (&contents.saved, replays.map_err(Clone::clone)?) {
            (Some(game), _) => replay::review(review(game, &mut Solver::new()), output),
            (_, [replay]) => replay::review(replay.review(&mut Solver::new()), output),
            _ => Err("a review needs a saved game, or one replay".into()),
        },
        (Target::Evf, ..) => match replays.map_err(Clone::clone)? {
            [replay] => Ok(output.write_all(&replay.write(ReplayFormat::Evf)?)?),
            _ => Err("evf needs one replay".into()),
        },
        (Target::File(Format::Rawvf), ..) if matches!(replays, Ok([_])) => {
            let mut files = replays.into_iter().flatten().map(|it| it.write(ReplayFormat::Rawvf));
            files.try_for_each(|file| Ok(output.write_all(&file?)?))
        }
        (Target::Report | Target::Name, boards, _) => {
            for (index, board) in boards.iter().enumerate() {
                let (mut board, replay) =
                    (board.clone(), replays.ok().and_then(|all| all.get(index)));
                if let Some(replay) = replay {
                    replay::report(replay, output)?;
                    writeln!(output)?;
                    board.start = replay::first_reveal(replay)?;
                } else if let Err(error) = replays {
                    writeln!(output, "Replay:      not played, as {error}\n")?;
                }
                layout::report(
                    &board,
                    contents.saved.as_ref().map(Minefield::solved_three_bv),
                    output,
                )?;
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
        (Target::File(format @ (Format::Mine | Format::Labelled)), _, Some(view)) => {
            Ok(output.write_all(&format::write_snapshot_as(view, format)?)?)
        }
        (Target::File(format), [], _) => {
            Err(format!("{format} needs the mines, which this position does not give").into())
        }
        (Target::File(format), boards, _) => match format::write_boards(boards, format) {
            Err(error @ WriteError::CannotHold { .. }) => {
                Err(format!("{error}; --no-start leaves the first click out").into())
            }
            file => Ok(output.write_all(&file?)?),
        },
    }
}
