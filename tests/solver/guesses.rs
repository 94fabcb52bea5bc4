//! How good a guess is where the game tree is too large to search.

use minegrid::solver::Solver;
use minegrid::{Cell, Minefield, Mines, Pos, Status};

/// Of the games on a small, dense board, how many `choose` wins.
fn wins(choose: impl Fn(&mut Solver, &Minefield) -> Pos) -> usize {
    let is_won = |&seed: &u64| {
        let mut game = Minefield::builder(5, 5).mines(Mines::Count(7)).seed(seed).build().unwrap();
        let mut solver = Solver::with_budget(30_000);
        game.reveal((0, 0)).unwrap();
        while !game.status().is_over() {
            game.reveal(choose(&mut solver, &game)).unwrap();
        }
        game.status() == Status::Won
    };
    (0..400).filter(is_won).count()
}

#[test]
fn looking_ahead_wins_more_games_than_taking_the_safest_cell() {
    let best = wins(|solver, game| solver.best_move(game.view()).unwrap().unwrap().pos());
    let safest = wins(|solver, game| {
        let analysis = solver.analyse(game.view()).unwrap();
        let risk = |pos: &Pos| analysis.mine_probability(pos).unwrap();
        let covered = game.view().cells().filter(|&(_, cell)| cell == Cell::Covered);
        covered.map(|(pos, _)| pos).min_by(|a, b| risk(a).total_cmp(&risk(b))).unwrap()
    });
    assert!(best >= safest + 12, "{best} against {safest}");
}
