//! Builds a huge board, floods it from the centre, and reports time and memory.
//!
//! ```text
//! cargo run --release --example huge -- 100000 100000 1% --picture opening.png
//! ```
//!
//! Add `--features rayon` to use all cores.

mod support;

use std::error::Error;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use minegrid::{FirstReveal, Grid, Minefield, Mines, Pos, Size, View};
use support::command_line::{CommandLine, parse, whole_number};

const USAGE: &str = "\
Floods a huge board from its centre.

Usage: huge ROWS COLS MINES [--seed N] [--picture FILE]

  MINES           each cell's chance, such as 1% or 0.01, or a number of mines
  --seed N        the board of this seed
  --picture FILE  write the opening as a PNG, at most 1024 pixels a side";

struct Options {
    size: Size,
    mines: Mines,
    seed: Option<u64>,
    picture: Option<PathBuf>,
}

fn main() -> ExitCode {
    support::exit::finish("huge", run())
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut out = io::stdout();
    let Some(Options { size, mines, seed, picture }) = parse_arguments()? else {
        return Ok(writeln!(out, "{USAGE}")?);
    };
    let centre = Pos::from((size.rows / 2, size.cols / 2));
    // Keeping the centre clear by hand places the mines now, to be timed apart.
    let mut builder = Minefield::builder(size.rows, size.cols)
        .mines(mines)
        .first_reveal(FirstReveal::Unprotected)
        .keep_clear(size.neighbours(centre).unwrap_or_default().chain([centre]));
    if let Some(seed) = seed {
        builder = builder.seed(seed);
    }

    let (game, seconds) = with_progress("placing mines", || builder.build());
    let mut game = game?;
    let mines = game.layout().map_or(0, |layout| layout.mine_count());
    writeln!(out, "board   {size}, {} cells, seed {}", size.area(), game.seed().unwrap_or(0))?;
    writeln!(out, "placed  {mines} mines in {}", rate(seconds, size.area()))?;

    let (outcome, seconds) = with_progress("flooding", || game.reveal(centre));
    let opened = outcome?.opened();
    let share = 100.0 * opened as f64 / size.area() as f64;
    writeln!(out, "opened  {opened} cells ({share:.2}%) in {}", rate(seconds, opened))?;
    if let Some(bytes) = memory("VmHWM") {
        let (megabytes, bits) = (bytes / 1e6, bytes * 8.0 / size.area() as f64);
        writeln!(
            out,
            "memory  {megabytes:.0} MB for the whole program at most, {bits:.2} bits a cell"
        )?;
    }

    if let Some(path) = picture {
        let named = |error: &dyn Error| format!("{}: {error}", path.display());
        let pixels = with_progress("drawing", || scale_down(game.view())).0?;
        let file = File::create(&path).map_err(|error| named(&error))?;
        write_png(&pixels, file).map_err(|error| named(&error))?;
        writeln!(out, "wrote   {path:?}")?;
    }
    Ok(())
}

fn rate(seconds: f64, cells: u64) -> String {
    format!("{seconds:.3} s, {:.3} ns a cell", seconds * 1e9 / cells as f64)
}

/// Runs and times `work`, while a status line on a terminal shows that it goes on.
fn with_progress<T>(task: &str, work: impl FnOnce() -> T) -> (T, f64) {
    let (running, ended) = mpsc::channel::<()>();
    let start = Instant::now();
    let show = move || {
        let mut spinner = ['|', '/', '-', '\\'].iter().cycle();
        while ended.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
            let held =
                memory("VmRSS").map_or(String::new(), |bytes| format!(", {:.0} MB", bytes / 1e6));
            let (turn, seconds) = (spinner.next().unwrap_or(&' '), start.elapsed().as_secs_f64());
            write!(io::stderr(), "\r{turn} {task}: {seconds:.1} s{held}")?;
        }
        write!(io::stderr(), "\r\x1b[K")
    };
    std::thread::scope(|scope| {
        if io::stderr().is_terminal() {
            scope.spawn(show);
        }
        let result = (work(), start.elapsed().as_secs_f64());
        drop(running);
        result
    })
}

/// One of the figures that Linux keeps on this process, in bytes. `None` elsewhere.
fn memory(field: &str) -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find(|line| line.starts_with(field))?;
    Some(line.split_whitespace().nth(1)?.parse::<f64>().ok()? * 1024.0)
}

/// One grey level for each square block of cells: white where all are open.
fn scale_down(view: View<'_>) -> Result<Grid<u8>, minegrid::SizeError> {
    let Size { rows, cols } = view.size();
    let step = rows.max(cols).div_ceil(1024);
    Grid::from_fn(rows.div_ceil(step), cols.div_ceil(step), |pixel| {
        let (row, col) = (pixel.row as usize * step, pixel.col as usize * step);
        let block = Size::new(step.min(rows - row), step.min(cols - col));
        (255 * view.count_revealed((row, col), block) / block.area()) as u8
    })
}

fn write_png(pixels: &Grid<u8>, file: impl Write) -> Result<(), png::EncodingError> {
    let Size { rows, cols } = pixels.size();
    let mut writer = png::Encoder::new(file, cols as u32, rows as u32).write_header()?;
    writer.write_image_data(pixels.as_slice())?;
    writer.finish()
}

/// `None` for `--help`.
fn parse_arguments() -> Result<Option<Options>, String> {
    let (mut line, mut seed, mut picture) = (CommandLine::from_env(), None, None);
    while let Some(option) = line.next_option()? {
        match option.as_str() {
            "--help" => return Ok(None),
            "--seed" => seed = Some(line.number(0..=u64::MAX)?),
            "--picture" => picture = Some(line.path()?),
            _ => return Err(line.unknown()),
        }
    }
    let [rows, cols, mines] = line.operands("expected ROWS COLS MINES")?;
    let side = |text: &str| whole_number(text, 0..=usize::MAX);
    let size = Size::new(parse("ROWS", &rows, side)?, parse("COLS", &cols, side)?);
    // Only `0.…` is a fraction, so that 1 and 1.0 cannot mean different things.
    let mines = parse("MINES", &mines, |text| match text.parse() {
        Ok(chance) if text.starts_with("0.") => Ok(Mines::Probability(chance)),
        _ => text.parse(),
    })?;
    Ok(Some(Options { size, mines, seed, picture }))
}
