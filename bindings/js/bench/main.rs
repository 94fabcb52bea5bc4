//! The native side of `run.mjs`. It prints JSON: median microseconds, and the positions and moves
//! that the other side is to use.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use minegrid::solver::Solver;
use minegrid::{Cell, FirstReveal, Minefield, Mines, Preset, Snapshot, format};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The cells to reveal in one game, each as its row and column.
type Clicks = Vec<(i64, i64)>;

fn median<T>(
    inputs: impl Iterator<Item = T>,
    mut work: impl FnMut(&mut T) -> Result<()>,
) -> Result<f64> {
    let time = |mut input| {
        let start = Instant::now();
        work(&mut input)?;
        Ok(start.elapsed().as_secs_f64() * 1e6)
    };
    let mut times = inputs.map(time).collect::<Result<Vec<f64>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[times.len() / 2])
}

/// Expert games at their first guess with 150 to 300 cells open.
fn positions() -> Result<Vec<Snapshot>> {
    let (mut positions, mut solver) = (Vec::new(), Solver::new());
    for seed in 0..600 {
        let mut game = Preset::Expert.builder().seed(seed).build()?;
        while let Some(best) = solver.best_move(game.view())?.filter(|_| game.open_count() <= 300) {
            if !best.is_certain() && game.open_count() >= 150 {
                positions.push(game.view().to_snapshot()?);
                break;
            }
            game.reveal(best)?;
        }
    }
    Ok(positions)
}

/// The reveals that clear a seed's Expert board in reading order.
fn clicks(seed: u64) -> Result<Clicks> {
    let (mut game, mut clicks) = (Preset::Expert.builder().seed(seed).build()?, Vec::new());
    for pos in game.size().positions() {
        let is_safe = game.layout().is_none_or(|layout| layout.is_mine(pos) == Some(false));
        if is_safe && game.cell(pos) == Some(Cell::Covered) {
            game.reveal(pos)?;
            clicks.push(pos.into());
        }
    }
    Ok(clicks)
}

fn main() -> Result<()> {
    let games = (0..200).map(clicks).collect::<Result<Vec<_>>>()?;
    let game = median((0..).zip(&games).cycle().take(20 * games.len()), |&mut (seed, clicks)| {
        let mut game = Preset::Expert.builder().seed(seed).build()?;
        for &pos in clicks {
            black_box(game.reveal(pos)?);
        }
        Ok(())
    })?;

    let board = Minefield::builder(4096, 4096).mines(Mines::Probability(0.01));
    let board = board.first_reveal(FirstReveal::Opening).start((2048, 2048)).seed(1).build()?;
    let flood = median((0..31).map(|_| board.clone()), |game| {
        black_box(game.reveal((2048, 2048))?);
        Ok(())
    })?;

    let (positions, mut solver, mut risks) = (positions()?, Solver::new(), [0.0; 480]);
    let probabilities = median(positions.iter().cycle().take(10 * positions.len()), |seen| {
        Ok(solver.analyse(seen.view())?.read_probabilities(black_box(&mut risks))?)
    })?;

    let text = |seen: &Snapshot| Ok(String::from_utf8(format::write_snapshot(seen.view())?)?);
    let positions = positions.iter().map(text).collect::<Result<Vec<_>>>()?;
    let times = serde_json::json!({ "game": game, "flood": flood, "probabilities": probabilities });
    println!("{}", serde_json::json!({ "times": times, "games": games, "positions": positions }));
    Ok(())
}
