//! This engine beside release 1.0. Both run the same source on the same boards, in turns.

use minegrid::{MineLayout, Minefield, Pos};
use minegrid_peers::Ratio::Speed;
use minegrid_peers::{heading, median, row, timed};

use crate::{analysis, boards};

/// Defines the timed work against one of the two crates. Each gives its seconds, and a
/// number on which both must agree.
macro_rules! work {
    ($module:ident, $engine:ident) => {
        mod $module {
            use $engine::solver::Solver;
            use $engine::{Cell, FirstReveal, Minefield, Preset, Snapshot};

            use super::{median, timed};

            pub fn flood(saved: &[u8], start: (i64, i64)) -> impl FnMut() -> (f64, u64) {
                let covered = Minefield::from_bytes(saved).expect("a classic game");
                // Every copy is kept, so that each run pays for its own page faults.
                let mut copies = Vec::new();
                move || {
                    let mut game = covered.clone();
                    let result = timed(|| game.reveal(start).expect("a blank").opened());
                    copies.push(game);
                    result
                }
            }

            pub fn expert_games() -> (f64, u64) {
                let play = |seed| {
                    let builder = Preset::Expert.builder().first_reveal(FirstReveal::Unprotected);
                    let mut game = builder.seed(seed).build().expect("a preset");
                    for pos in game.size().positions() {
                        let is_safe = game.layout().and_then(|it| it.is_mine(pos)) == Some(false);
                        if is_safe && game.cell(pos) == Some(Cell::Covered) {
                            game.reveal(pos).expect("a covered cell");
                        }
                    }
                    game.undo_count() as u64
                };
                timed(|| (0..1000).map(play).sum())
            }

            pub fn probabilities(positions: &[String]) -> (f64, u64) {
                let analyse = |text: &String| {
                    let position: Snapshot = text.parse().expect("a position");
                    let (seconds, analysis) = timed(|| Solver::new().analyse(position.view()));
                    (seconds, analysis.expect("a real position").mine_cells().count() as u64)
                };
                let (times, mines): (Vec<f64>, Vec<u64>) = positions.iter().map(analyse).unzip();
                (median(times), mines.iter().sum())
            }
        }
    };
}

work!(now, minegrid);
work!(then, minegrid_1_0);

/// The median seconds of each side.
fn in_turns(
    runs: usize,
    mut ours: impl FnMut() -> (f64, u64),
    mut theirs: impl FnMut() -> (f64, u64),
) -> [f64; 2] {
    let turn = |_| {
        let (ours, theirs) = (ours(), theirs());
        assert_eq!(ours.1, theirs.1);
        (ours.0, theirs.0)
    };
    let (ours, theirs) = (0..runs).map(turn).unzip();
    [ours, theirs].map(median)
}

fn flood((layout, start): (MineLayout, Pos), runs: usize) -> [f64; 2] {
    let saved = Minefield::from_layout(layout).to_bytes();
    in_turns(runs, now::flood(&saved, start.into()), then::flood(&saved, start.into()))
}

pub fn side_by_side() {
    heading("Beside release 1.0", "1.0");
    let report = |work: &str, [ours, theirs]: [f64; 2], scale: f64, unit| {
        row(work, ours * scale, theirs * scale, unit, Speed);
    };
    for percent in [0, 1, 5, 8] {
        let times = flood(boards::random(4096, 4096, f64::from(percent) / 100.0), 31);
        report(&format!("flood 4096×4096 at {percent}%"), times, 1e3, "ms");
    }
    let games = in_turns(31, now::expert_games, then::expert_games);
    report("create and clear Expert", games, 1e3, "µs");

    let text = |position: minegrid::Snapshot| {
        let file = minegrid::format::write_snapshot(position.view()).expect("a classic position");
        String::from_utf8(file).expect("ASCII")
    };
    let positions: Vec<String> = analysis::mid_game_positions().take(301).map(text).collect();
    let times = in_turns(21, || now::probabilities(&positions), || then::probabilities(&positions));
    report("probabilities, mid-game Expert", times, 1e6, "µs");
}
