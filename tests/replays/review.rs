//! Judging moves.

use minegrid::replay::Judgement::{Certain, ForcedGuess, NeedlessGuess};
use minegrid::replay::{Judgement, Summary, Verdict, review};
use minegrid::solver::Solver;
use minegrid::{Guesses, Minefield, MinefieldBuilder, Preset, RevealStrategy};

use crate::replay;
use crate::support::{game, layout};

fn judged(verdicts: &[Verdict]) -> Vec<(Judgement, u32)> {
    verdicts.iter().map(|it| (it.judgement, (it.risk * 100.0).round() as u32)).collect()
}

#[test]
fn a_chord_is_judged_by_all_that_it_opens() {
    let replay = replay("", "*../...", "lc 1 0, lr 1 0, rc 0 0, rr 0 0, mr 1 0");
    let verdicts = replay.review(&mut Solver::new()).unwrap();
    assert_eq!(judged(&verdicts), [(Certain, 0), (NeedlessGuess, 67)]);
    assert_eq!((verdicts[1].index, verdicts[1].time.unwrap().as_millis()), (2, 400));
    assert!(verdicts[1].best.is_certain() && verdicts[1].best.pos().col == 2);
}

#[test]
fn only_a_protected_first_reveal_is_no_guess() {
    let mut given = game("*./..");
    given.reveal((1, 1)).unwrap();
    given.reveal((0, 0)).unwrap();
    assert_eq!(
        judged(&review(&given, &mut Solver::new()).unwrap()),
        [(ForcedGuess, 25), (ForcedGuess, 33)]
    );

    let first = |mut game: Minefield| {
        game.reveal((4, 4)).unwrap();
        review(&game, &mut Solver::new()).unwrap()[0].judgement
    };
    let options = Preset::Beginner.builder().seed(1);
    let games = [options.clone(), options.clone().start((4, 4)), options.start((0, 0))];
    assert_eq!(
        games.map(|options| first(options.build().unwrap())),
        [Certain, Certain, NeedlessGuess]
    );
}

#[test]
fn only_the_reveal_that_placed_the_mines_is_certain() {
    let mut game = Preset::Beginner.builder().seed(1).build().unwrap();
    let first = |game: &Minefield| judged(&review(game, &mut Solver::new()).unwrap())[0];
    game.set_flag((0, 0), true).unwrap();
    game.reveal((4, 4)).unwrap();
    assert!(game.undo() && game.redo());
    assert_eq!(first(&game), (Certain, 0));
    let layout = game.layout().unwrap().clone();
    let elsewhere =
        layout.shape().positions().filter(|&it| layout.is_mine(it) == Some(false)).last();
    for take_back in [|game: &mut Minefield| _ = game.undo(), |game: &mut Minefield| game.restart()]
    {
        let mut game = game.clone();
        take_back(&mut game);
        game.reveal(elsewhere.unwrap()).unwrap();
        assert_eq!(first(&game), (ForcedGuess, 12));
    }
}

#[test]
fn a_game_from_a_position_is_judged_with_its_given_cells() {
    let position: minegrid::Snapshot = "5x1x2\nH1HHH".parse().unwrap();
    let mut game = MinefieldBuilder::from_position(position, layout("*..*.")).build().unwrap();
    game.reveal((0, 2)).unwrap();
    game.reveal((0, 4)).unwrap();
    assert_eq!(
        judged(&review(&game, &mut Solver::new()).unwrap()),
        [(ForcedGuess, 50), (Certain, 0)]
    );
}

/// The last verdict of a one-ring game in which `cells` are revealed.
fn last_of(board: &str, cells: &[(i32, i32)]) -> (Judgement, u32) {
    let options = MinefieldBuilder::from_layout(layout(board)).strategy(RevealStrategy::OneRing);
    let mut game = options.build().unwrap();
    cells.iter().for_each(|&pos| _ = game.reveal(pos).unwrap());
    let last = *review(&game, &mut Solver::new()).unwrap().last().unwrap();
    assert!(last.best.is_certain(), "{last:?}");
    judged(&[last])[0]
}

#[test]
fn a_coin_toss_that_nothing_can_decide_is_forced_while_safe_cells_remain() {
    for last in [(0, 0), (1, 0)] {
        assert_eq!(last_of("*.*..../..*....", &[(0, 4), (1, 1), (0, 1), last]), (ForcedGuess, 50));
    }
    // The covered cells beside the pair touch both of its cells.
    assert_eq!(
        last_of("..*.*..../.........", &[(0, 7), (0, 1), (1, 1), (0, 0), (1, 2)]),
        (ForcedGuess, 50)
    );
    // Three cells hide one mine, and no other cell touches them.
    assert_eq!(last_of("*.~../..~..", &[(1, 1), (0, 1)]), (ForcedGuess, 33));
    // No number touches the last two cells, and one mine is left for them.
    assert_eq!(last_of("...~*~.", &[(0, 0), (0, 6)]), (ForcedGuess, 50));
}

#[test]
fn a_coin_toss_that_a_later_reveal_can_decide_is_needless() {
    // The safe cell at (0, 3) touches one cell of the pair.
    assert_eq!(last_of("*...", &[(0, 1), (0, 2)]), (NeedlessGuess, 50));
    // The part on the left has one mine or two, and the total will tell which.
    assert_eq!(last_of("..*..~...*.", &[(0, 1), (0, 3), (0, 6), (0, 0)]).0, NeedlessGuess);
}

#[test]
fn a_summary_counts_the_guesses_and_multiplies_their_chances() {
    let mut game = game("*...");
    let summary = |game: &Minefield| Summary::of(&review(game, &mut Solver::new()).unwrap());
    assert_eq!((summary(&game).luck, summary(&game).to_string()), (1.0, "no guesses".into()));
    game.reveal((0, 1)).unwrap();
    game.reveal((0, 2)).unwrap();
    assert_eq!(
        summary(&game).to_string(),
        "1 forced guess, 1 needless guess, 37.5% chance to survive them"
    );
}

#[test]
fn the_solver_never_guesses_needlessly_in_its_own_games() {
    let options =
        Preset::Beginner.builder().mines(minegrid::Mines::Count(20)).guesses(Guesses::Forgiven);
    let (mut game, mut solver, mut risks) =
        (options.seed(2).build().unwrap(), Solver::with_budget(200_000), Vec::new());
    while let Some(best) = solver.best_move(game.view()).unwrap() {
        risks.push((
            if best.is_certain() { Certain } else { ForcedGuess },
            (best.risk() * 100.0).round() as u32,
        ));
        game.reveal(best).unwrap();
    }
    assert!(risks.iter().any(|it| it.0 == ForcedGuess));
    assert_eq!(judged(&review(&game, &mut solver).unwrap()), risks);
}
