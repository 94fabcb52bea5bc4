//! 3BV and exact probabilities, beside ms_toollib.

use minegrid::solver::Solver;
use minegrid::{Cell, FirstReveal, Guesses, MineLayout, MinefieldBuilder, Preset, Snapshot};
use minegrid_peers::Ratio::{Cost, Speed};
use minegrid_peers::{heading, median, row, timed, toollib_board};

use crate::boards;

pub fn measures_and_probabilities() {
    heading("Analysis", "other");
    three_bv();
    probabilities();
    samples_and_fair_moves();
}

/// Each starts from the bare position. The fair move is a forgiven hit, which has to draw.
fn samples_and_fair_moves() {
    let time = |position: Snapshot| {
        let (analyse, analysis) = timed(|| Solver::new().analyse(position.view()).expect("odds"));
        let (sample, layout) =
            timed(|| Solver::new().sample(position.view(), 1).expect("a layout"));
        let guess = layout.mine_positions().find(|&pos| analysis.mine_probability(pos) < Some(1.0));
        let options = MinefieldBuilder::from_position(position, layout).guesses(Guesses::Forgiven);
        let mut game = options.build().expect("a layout that fits");
        let (fair, outcome) = timed(|| game.reveal(guess.expect("a guess")).expect("a move"));
        assert_eq!(outcome.mines_hit(), 0);
        [analyse, sample, fair]
    };
    let times: Vec<[f64; 3]> = mid_game_positions().take(301).map(time).collect();
    let [analyse, sample, fair] =
        [0, 1, 2].map(|i| median(times.iter().map(|it| it[i] * 1e6).collect()));
    row("a sample, against one analysis", sample, analyse, "µs", Cost);
    row("a forgiven move, against one analysis", fair, analyse, "µs", Cost);
}

fn three_bv() {
    let layout = |seed| {
        let game =
            Preset::Expert.builder().first_reveal(FirstReveal::Unprotected).seed(seed).build();
        game.expect("a preset").layout().expect("unprotected mines are placed at once").clone()
    };
    let layouts: Vec<MineLayout> = (0..1000).map(layout).collect();
    let boards: Vec<_> = layouts.iter().map(toollib_board).collect();
    let ours = || layouts.iter().map(MineLayout::three_bv).collect::<Vec<_>>();
    let theirs =
        || boards.iter().map(|board| ms_toollib::cal_bbbv(board) as u64).collect::<Vec<_>>();
    assert_eq!(ours(), theirs());
    let each = |all: &dyn Fn() -> Vec<u64>| median((0..21).map(|_| timed(all).0 * 1e3).collect());
    row("3BV of an Expert board, against ms_toollib", each(&ours), each(&theirs), "µs", Speed);

    let per_cell = |side: usize| {
        let (layout, _) = boards::random(side, side, 0.1);
        median((0..3).map(|_| timed(|| layout.three_bv()).0 * 1e9 / (side * side) as f64).collect())
    };
    row(
        "3BV at 10%, for each cell, 16384² against 1024²",
        per_cell(16384),
        per_cell(1024),
        "ns",
        Cost,
    );
}

/// Expert games as the solver plays them, at the first guess with 150 to 300 cells open.
fn mid_game_positions() -> impl Iterator<Item = Snapshot> {
    (0..).filter_map(|seed| {
        let mut game = Preset::Expert.builder().seed(seed).build().expect("a preset");
        let mut solver = Solver::new();
        loop {
            let best = solver.best_move(game.view()).expect("a real game")?;
            if !best.is_certain() && (150..=300).contains(&game.open_count()) {
                return game.view().to_snapshot().ok();
            }
            game.reveal(best).expect("a covered cell");
        }
    })
}

/// Both sides start from the bare position, and remember nothing.
fn probabilities() {
    const COVERED: i32 = 10;
    let time = |position: Snapshot| {
        let cells = position.view().to_grid().expect("enough memory");
        let numbers = cells.map(|cell| {
            if let Some(Cell::Open(number)) = cell { i32::from(*number) } else { COVERED }
        });
        let mut board: Vec<Vec<i32>> = numbers.rows().map(<[i32]>::to_vec).collect();
        let (ours, analysis) =
            timed(|| Solver::new().analyse(position.view()).expect("a real position"));
        let (theirs, odds) = timed(|| {
            ms_toollib::mark_board(&mut board, false)
                .and_then(|_| ms_toollib::cal_probability_onboard(&board, 99.0))
        });
        // It gives up on some long frontiers.
        let (odds, _) = odds.ok()?;
        for (pos, _) in numbers.indexed_iter().filter(|&(_, &number)| number == COVERED) {
            let gap = analysis.mine_probability(pos)? - odds[pos.row as usize][pos.col as usize];
            assert!(gap.abs() < 1e-6, "{position:?} at {pos}");
        }
        Some((ours * 1e6, theirs * 1e6))
    };
    let (ours, theirs) = mid_game_positions().filter_map(time).take(301).unzip();
    row(
        "probabilities, mid-game Expert, against ms_toollib",
        median(ours),
        median(theirs),
        "µs",
        Speed,
    );
}
