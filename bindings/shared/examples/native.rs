//! The native side of both packages' benchmarks. It prints JSON: median microseconds, and the
//! positions and moves that the other side is to use.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use minegrid::solver::Solver;
use minegrid::{Cell, FirstReveal, Minefield, Mines, Preset, Snapshot, format};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn median<T>(inputs: impl Iterator<Item = T>, mut work: impl FnMut(&mut T)) -> f64 {
    let time = |mut input| {
        let start = Instant::now();
        work(&mut input);
        start.elapsed().as_secs_f64() * 1e6
    };
    let mut times: Vec<f64> = inputs.map(time).collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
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

/// 100 steps of 256 boards. Each step opens every board's first safe cell that is covered.
fn steps() -> Result<(f64, Vec<Vec<usize>>)> {
    let build = |seed| Preset::Expert.builder().history_limit(0).seed(seed).build();
    let mut games = (0..256).map(build).collect::<std::result::Result<Vec<_>, _>>()?;
    let (mut ahead, mut actions) = (games.clone(), Vec::new());
    for _ in 0..100 {
        let step = ahead.iter_mut().map(|game| {
            let is_safe = |pos| game.layout().is_none_or(|it| it.is_mine(pos) == Some(false));
            let action =
                game.view().cells().position(|(pos, cell)| cell == Cell::Covered && is_safe(pos));
            action
                .filter(|index| game.reveal((index / 30, index % 30)).is_ok())
                .ok_or("a game ended")
        });
        actions.push(step.collect::<std::result::Result<Vec<_>, _>>()?);
    }
    let mut cells = vec![-1_i8; 256 * 480];
    let time = median(actions.iter(), |step| {
        for ((game, cells), index) in games.iter_mut().zip(cells.chunks_mut(480)).zip(step.iter()) {
            black_box(game.reveal((index / 30, index % 30)).is_ok());
            for (pos, cell) in game.changes().cells() {
                cells[(30 * pos.row + pos.col) as usize] = cell.code();
            }
        }
        black_box((cells.clone(), cells.iter().map(|&code| code == -1).collect::<Vec<_>>()));
    });
    Ok((time, actions))
}

fn main() -> Result<()> {
    let board = Minefield::builder(4096, 4096).mines(Mines::Probability(0.01));
    let board = board.first_reveal(FirstReveal::Opening).start((2048, 2048)).seed(1).build()?;
    let flood = median((0..31).map(|_| board.clone()), |game| drop(game.reveal((2048, 2048))));
    let (positions, mut risks) = (positions()?, [0.0; 480]);
    let probabilities = median(positions.iter().cycle().take(10 * positions.len()), |seen| {
        black_box(
            Solver::new().analyse(seen.view()).map(|it| it.read_probabilities(&mut risks)).is_ok(),
        );
    });
    let text = |seen: &Snapshot| Ok(String::from_utf8(format::write_snapshot(seen.view())?)?);
    let (positions, (step, actions)) =
        (positions.iter().map(text).collect::<Result<Vec<_>>>()?, steps()?);
    println!(
        "{}",
        serde_json::json!({ "flood": flood, "probabilities": probabilities, "positions": positions, "step": step, "actions": actions })
    );
    Ok(())
}
