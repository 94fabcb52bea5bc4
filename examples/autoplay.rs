//! Lets the solver play many games on all cores, and reports how many it wins.
//!
//! ```text
//! cargo run --release --example autoplay -- --games 10000 --first-reveal opening
//! ```

mod support;

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use minegrid::solver::Solver;
use minegrid::{Guesses, MinefieldBuilder, Preset, Status};
use support::command_line::CommandLine;
use support::options::BoardOptions;

const USAGE: &str = "\
Lets the solver play, and reports its win rate. With no options the board is an
expert's, and the first reveal is safe. The first game has the seed 0, or the one
given, and each next game has one more.

Usage: autoplay [OPTIONS]

  --games N            how many (1000)
  --threads N          how many games at a time (one for each core)
  --without-luck       also give a closer estimate, from the risks that were taken";

struct Options {
    board: MinefieldBuilder,
    games: u64,
    first_seed: u64,
    threads: usize,
    is_without_luck: bool,
}

#[derive(Default)]
struct Tally {
    begun: AtomicU64,
    played: AtomicU64,
    won: AtomicU64,
    guesses: AtomicU64,
    /// Guesses for which the solver's budget ran out.
    estimates: AtomicU64,
    microseconds: AtomicU64,
    /// The sum of the games' chances to win, and of their squares, in units of [`GRAIN`].
    chances: [AtomicU64; 2],
}

/// Whole numbers add up to the same in any order.
const GRAIN: f64 = 1e-9;

type Failure = Box<dyn Error + Send + Sync>;

fn main() -> ExitCode {
    support::exit::finish("autoplay", run().map_err(|error| error as Box<dyn Error>))
}

fn run() -> Result<(), Failure> {
    let mut out = io::stdout();
    let Some(options) = parse_arguments()? else {
        return Ok(writeln!(out, "{USAGE}\n{}", BoardOptions::USAGE)?);
    };
    let tally = Tally::default();
    thread::scope(|scope| -> Result<(), Failure> {
        let player =
            |_| thread::Builder::new().spawn_scoped(scope, || play_games(&options, &tally));
        let players = (0..options.threads).map(player).collect::<io::Result<Vec<_>>>()?;
        if io::stderr().is_terminal() {
            while !players.iter().all(|player| player.is_finished()) {
                show_progress(&tally, options.games)?;
                thread::sleep(Duration::from_millis(100));
            }
            write!(io::stderr(), "\r\x1b[K")?;
        }
        players.into_iter().try_for_each(|player| player.join().map_err(|_| "a player panicked")?)
    })?;

    let (games, won) = (options.games as f64, tally.won.into_inner());
    let (low, high) = wilson_interval(won as f64, games);
    let rate = 100.0 * won as f64 / games;
    writeln!(out, "won {won} of {games}: {rate:.2}% (95% interval {low:.2}% to {high:.2}%)")?;
    let each = |count: AtomicU64| count.into_inner() as f64 / games;
    if options.is_without_luck {
        let [mean, square] = tally.chances.map(|sum| each(sum) * GRAIN);
        let margin = 196.0 * ((square - mean * mean).max(0.0) / games).sqrt();
        writeln!(out, "without luck: {:.2}% ± {margin:.2}", 100.0 * mean)?;
    }
    let (milliseconds, guesses) = (each(tally.microseconds) / 1e3, each(tally.guesses));
    writeln!(out, "{milliseconds:.2} ms and {guesses:.2} guesses a game")?;
    writeln!(out, "{} guesses were estimates, past the budget", tally.estimates.into_inner())?;
    Ok(())
}

/// Plays until all games are begun, or one fails.
fn play_games(options: &Options, tally: &Tally) -> Result<(), Failure> {
    let mut solver = Solver::new();
    let next = |begun| (begun < options.games).then(|| begun + 1);
    while let Ok(number) = tally.begun.fetch_update(Relaxed, Relaxed, next) {
        let board = options.board.clone().seed(options.first_seed.wrapping_add(number));
        play(board, &mut solver, tally)
            .inspect_err(|_| tally.begun.store(options.games, Relaxed))?;
    }
    Ok(())
}

/// Under forgiven guesses a game goes on past a hit, on a layout that is as likely as any
/// other. The product of its guesses' safeties is then an unbiased estimate of the chance to
/// win. Only the part up to the hit counts as the plain game.
fn play(board: MinefieldBuilder, solver: &mut Solver, tally: &Tally) -> Result<(), Failure> {
    let start = Instant::now();
    let mut game = board.build()?;
    let (mut lost_after, mut safety, mut chance) = (None, 1.0, None);
    while lost_after.is_none() || chance.is_none() {
        let Some(best) = solver.best_move(game.view())? else { break };
        chance = chance.or(best.win_chance().map(|rest| safety * rest));
        safety *= 1.0 - best.risk();
        if lost_after.is_none() && !best.is_certain() {
            tally.guesses.fetch_add(1, Relaxed);
            tally.estimates.fetch_add((!best.is_exact()).into(), Relaxed);
            let is_hit = game.layout().and_then(|layout| layout.is_mine(best)) == Some(true);
            lost_after = is_hit.then(|| start.elapsed());
        }
        game.reveal(best)?;
    }
    let chance = chance.unwrap_or(safety);
    for (sum, term) in tally.chances.iter().zip([chance, chance * chance]) {
        sum.fetch_add((term / GRAIN) as u64, Relaxed);
    }
    tally.won.fetch_add((lost_after.is_none() && game.status() == Status::Won).into(), Relaxed);
    tally.played.fetch_add(1, Relaxed);
    tally.microseconds.fetch_add(lost_after.unwrap_or(start.elapsed()).as_micros() as u64, Relaxed);
    Ok(())
}

fn show_progress(tally: &Tally, games: u64) -> io::Result<()> {
    let (played, won) = (tally.played.load(Relaxed), tally.won.load(Relaxed));
    let bar = "#".repeat((30.0 * played as f64 / games as f64) as usize);
    let rate = 100.0 * won as f64 / played.max(1) as f64;
    write!(io::stderr(), "\r[{bar:.<30}] {played} of {games}, {rate:.1}% won\x1b[K")
}

/// Wilson's 95% interval in per cent, which holds near 0 and 100 too.
fn wilson_interval(won: f64, games: f64) -> (f64, f64) {
    let z = 1.96_f64;
    let centre = won + z * z / 2.0;
    let reach = z * (won * (games - won) / games + z * z / 4.0).sqrt();
    let percent = |count: f64| (100.0 * count / (games + z * z)).clamp(0.0, 100.0);
    (percent(centre - reach), percent(centre + reach))
}

/// `None` for `--help`.
fn parse_arguments() -> Result<Option<Options>, String> {
    let (mut line, mut board) = (CommandLine::from_env(), BoardOptions::default());
    let (mut games, mut is_without_luck) = (1000, false);
    let mut threads = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    while let Some(option) = line.next_option()? {
        match option.as_str() {
            "--help" => return Ok(None),
            "--games" => games = line.number(1..=u64::MAX)?,
            "--threads" => threads = line.number(1..=usize::MAX)?,
            "--without-luck" => is_without_luck = true,
            other => board.take(other, &mut line)?,
        }
    }
    line.finish()?;
    let guesses = if is_without_luck { Guesses::Forgiven } else { Guesses::Classic };
    Ok(Some(Options {
        board: board.builder(Preset::Expert).guesses(guesses).history_limit(0),
        games,
        first_seed: board.seed.unwrap_or(0),
        threads: threads.min(games.try_into().unwrap_or(usize::MAX)),
        is_without_luck,
    }))
}
