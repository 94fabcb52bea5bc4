//! This engine beside release 1.0. Both run the same source on the same boards, in turns.

use minegrid::{MineLayout, Minefield, Pos, RevealStrategy};
use minegrid_peers::Ratio::Speed;
use minegrid_peers::{heading, median, row, timed};

use crate::{analysis, boards};

/// Defines the timed work against one of the two crates. Each gives its seconds, and a
/// number on which both must agree.
macro_rules! work {
    ($module:ident, $engine:ident) => {
        mod $module {
            use $engine::solver::Solver;
            use $engine::{Cell, FirstReveal, Minefield, Mines, Preset, Snapshot};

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

            pub fn build_and_flood() -> (f64, u64) {
                let builder = Minefield::builder(20_000, 20_000).mines(Mines::Probability(0.01));
                let builder = builder.first_reveal(FirstReveal::Opening).seed(1);
                let (seconds, game) = timed(|| {
                    let mut game = builder.build().expect("a legal board");
                    game.reveal((10_000, 10_000)).expect("a covered cell");
                    game
                });
                (seconds, game.open_count())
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

fn flood((layout, start): (MineLayout, Pos), strategy: RevealStrategy, runs: usize) -> [f64; 2] {
    let mut game = Minefield::from_layout(layout);
    game.set_strategy(strategy);
    let saved = game.to_bytes();
    in_turns(runs, now::flood(&saved, start.into()), then::flood(&saved, start.into()))
}

pub fn worst_shapes() {
    heading("The worst shapes beside release 1.0", "1.0");
    for (name, board) in crate::flood::worst_boards(4096) {
        let [ours, theirs] = flood(board, RevealStrategy::Iterative, 9);
        row(name, ours * 1e3, theirs * 1e3, "ms", Speed);
    }
}

pub fn side_by_side() {
    heading("Beside release 1.0", "1.0");
    let report = |work: &str, [ours, theirs]: [f64; 2], scale: f64, unit| {
        row(work, ours * scale, theirs * scale, unit, Speed);
    };
    for percent in [0, 1, 5, 8] {
        let times = flood(
            boards::random(4096, 4096, f64::from(percent) / 100.0),
            RevealStrategy::Iterative,
            31,
        );
        report(&format!("flood 4096×4096 at {percent}%"), times, 1e3, "ms");
    }
    report(
        "build and flood 20000×20000 at 1%",
        in_turns(5, now::build_and_flood, then::build_and_flood),
        1e3,
        "ms",
    );
    let times = flood(boards::random(1024, 1024, 0.03), RevealStrategy::Recursive, 9);
    report("recursive, 1024×1024 at 3%", times, 1e3, "ms");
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
