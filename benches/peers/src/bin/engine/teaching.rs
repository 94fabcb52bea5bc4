//! Steps, hints and reviews, over whole games that need no guess.

use minegrid::solver::Solver;
use minegrid::{FirstReveal, Minefield, Mines, Status, replay};
use minegrid_peers::Ratio::Cost;
use minegrid_peers::{heading, median, row, timed};

const GAMES: u64 = 21;

pub fn steps_hints_and_reviews() {
    heading("Teaching", "beside it");
    let (step, analysis) = step_and_analysis();
    row("a step on Expert, against an analysis", step, analysis, "µs", Cost);
    let times = [[48, 100, 990], [16, 30, 99]].map(|board| {
        let games: Vec<[f64; 3]> = (0..GAMES).map(|seed| whole_game(begun(board, seed))).collect();
        [0, 1, 2].map(|i| median(games.iter().map(|times| times[i] * 1e3).collect()))
    });
    for (i, work) in ["a game by steps", "a game by hints", "a review"].into_iter().enumerate() {
        row(&format!("{work}, 48×100 against Expert"), times[0][i], times[1][i], "ms", Cost);
    }
}

fn begun([rows, cols, mines]: [usize; 3], seed: u64) -> Minefield {
    let board = Minefield::builder(rows, cols).mines(Mines::Count(mines as u64)).no_guess(true);
    let mut game = board.first_reveal(FirstReveal::Opening).seed(seed).build().expect("a board");
    game.reveal((rows / 2, cols / 2)).expect("a board without a guess");
    game
}

/// The mean microseconds of each, over all positions of some games. Both solvers are kept.
fn step_and_analysis() -> (f64, f64) {
    let (mut steps, mut analyses, mut count) = (0.0, 0.0, 0.0);
    for seed in 0..10 * GAMES {
        let (mut game, mut teacher, mut analyst) =
            (begun([16, 30, 99], seed), Solver::new(), Solver::new());
        while game.status() == Status::Playing {
            analyses += timed(|| analyst.analyse(game.view()).expect("odds")).0;
            steps += follow_step(&mut game, &mut teacher);
            count += 1.0;
        }
    }
    (steps * 1e6 / count, analyses * 1e6 / count)
}

/// The seconds that a game takes by steps and by hints, and that its review takes.
fn whole_game(mut game: Minefield) -> [f64; 3] {
    let (mut hinted, mut solver) = (game.clone(), Solver::new());
    let (by_steps, ()) = timed(|| {
        while game.status() == Status::Playing {
            follow_step(&mut game, &mut solver);
        }
    });
    let (by_hints, ()) = timed(|| {
        while let Some(hint) = solver.hint(hinted.view()).expect("a hint") {
            let pos = hint.pos();
            if hint.is_mine() { hinted.set_flag(pos, true) } else { hinted.reveal(pos) }
                .expect("a covered cell");
        }
    });
    assert_eq!([game.status(), hinted.status()], [Status::Won; 2]);
    [by_steps, by_hints, timed(|| replay::review(&game, &mut solver).expect("a review")).0]
}

/// Makes the moves of the next step, and gives the seconds that it took to find.
fn follow_step(game: &mut Minefield, solver: &mut Solver) -> f64 {
    let (seconds, step) = timed(|| solver.step(game.view()).expect("odds").expect("a step"));
    for &pos in step.mines() {
        game.set_flag(pos, true).expect("a covered cell");
    }
    for &pos in step.safe() {
        if game.status() == Status::Playing {
            game.reveal(pos).expect("a safe cell");
        }
    }
    seconds
}
