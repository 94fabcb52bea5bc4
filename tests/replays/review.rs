//! Judging moves.

use minegrid::replay::Judgement::{Certain, ForcedGuess, NeedlessGuess};
use minegrid::replay::{Judgement, Verdict, review};
use minegrid::solver::Solver;
use minegrid::{Guesses, Minefield, Preset};

use crate::replay;
use crate::support::game;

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
