//! Single games in which two rules meet.

use minegrid::format::{Format, Reader, write_snapshot, write_snapshot_as};
use minegrid::replay::{Judgement, Summary, review};
use minegrid::solver::{Reason, Solver};
use minegrid::{
    Endless, FirstReveal, Guesses, Minefield, MinefieldBuilder, Mines, Pos, Preset, Size, Snapshot,
    Status, UpdateError,
};

use crate::support::{game, layout};

fn judgements(game: &Minefield) -> Vec<Judgement> {
    review(game, &mut Solver::new()).unwrap().iter().map(|it| it.judgement).collect()
}

fn luck(game: &Minefield) -> f64 {
    Summary::of(&review(game, &mut Solver::new()).unwrap()).luck
}

#[test]
fn a_round_of_auto_open_is_one_guess_as_the_same_chord_by_hand_is() {
    let options = Minefield::builder(3, 3).mines(Mines::Count(2)).seed(3).guesses(Guesses::Strict);
    let mut game = options.auto_open(true).build().unwrap();
    game.reveal((0, 0)).unwrap();
    assert_eq!(game.set_flag((1, 0), true).unwrap().mines_hit(), 0);
    assert_eq!(judgements(&game), [Judgement::Certain, Judgement::ForcedGuess]);
}

#[test]
fn the_best_move_wins_every_fair_game_with_its_corners_kept_clear() {
    for seed in 0..40 {
        let options = Preset::Beginner.builder().mines(Mines::Count(20)).seed(seed);
        let options = options.keep_clear([(0, 0), (0, 8), (8, 0), (8, 8)]);
        let mut game = options.guesses(Guesses::ALL[1 + seed as usize % 2]).build().unwrap();
        let mut solver = Solver::with_budget(200_000);
        while let Some(best) = solver.best_move(game.view()).unwrap() {
            game.reveal(best).unwrap();
        }
        assert_eq!(game.status(), Status::Won, "seed {seed}");
    }
}

#[test]
fn cells_kept_clear_show_as_safe_under_fair_guesses_alone() {
    let options = Minefield::builder(2, 2).mines(Mines::Count(1)).keep_clear([(0, 1), (1, 0)]);
    for (guesses, risk) in [(Guesses::Forgiven, 1.0), (Guesses::Classic, 1.0 / 3.0)] {
        let mut game = options.clone().guesses(guesses).seed(1).build().unwrap();
        game.reveal((0, 0)).unwrap();
        let analysis = Solver::new().analyse(game.view()).unwrap();
        assert!((analysis.mine_probability((1, 1)).unwrap() - risk).abs() < 1e-12);
    }
}

#[test]
fn the_review_counts_a_guess_that_an_assist_made() {
    for flag in [(2, 2), (0, 0)] {
        let options = MinefieldBuilder::from_layout(layout("*../.../...")).start((1, 1));
        let mut game = options.auto_open(true).build().unwrap();
        game.reveal((1, 1)).unwrap();
        game.set_flag(flag, true).unwrap();
        assert_eq!(judgements(&game), [Judgement::Certain, Judgement::ForcedGuess]);
        assert!((luck(&game) - 0.125).abs() < 1e-12);
    }
}

#[test]
fn the_last_cell_that_can_be_safe_is_certain() {
    let mut game = Minefield::builder(5, 5).seed(122).build().unwrap();
    game.reveal((0, 0)).unwrap();
    let mut solver = Solver::new();
    let step = loop {
        let step = solver.step(game.view()).unwrap().unwrap();
        match step.mines().first() {
            Some(mine) => game.set_flag(mine, true).unwrap(),
            None => break step,
        };
    };
    assert_eq!((step.reason(), step.safe()), (Reason::LastSafeCell, &[Pos::new(4, 0)][..]));
    assert_eq!(game.reveal((4, 0)).unwrap().status(), Status::Won);
    assert_eq!(judgements(&game), [Judgement::Certain; 2]);
}

#[test]
fn a_promised_opening_is_certain() {
    let options = Preset::Beginner.builder().first_reveal(FirstReveal::Opening).start((4, 4));
    let mut game = options.seed(1).build().unwrap();
    game.reveal((4, 5)).unwrap();
    assert_eq!(judgements(&game), [Judgement::Certain]);

    let part = Endless::new(7, 0.2).unwrap().snapshot((-2, -2), Size::new(5, 5)).unwrap();
    assert_eq!(Solver::new().analyse(part.view()).unwrap().safe_cells().count(), 9);
}

#[test]
fn a_part_of_the_endless_board_need_not_have_a_safe_cell() {
    let mut part = Reader::new().mines(Mines::Probability(0.2)).read_snapshot(b"1??").unwrap();
    let risk =
        |part: &Snapshot| Solver::new().analyse(part.view()).unwrap().mine_probability((0, 2));
    assert_eq!(risk(&part), Some(0.0));
    part.set_lives(u32::MAX).unwrap();
    assert_eq!(risk(&part), Some(0.2));
}

#[test]
fn luck_follows_the_rules_of_the_game() {
    let options = || MinefieldBuilder::from_layout(layout("*./.."));
    for (options, expected) in [
        (options(), 0.25),
        (options().guesses(Guesses::Forgiven), 1.0),
        // At most one of the three guesses may hit.
        (options().lives(2), 0.25 + (1.0 + 1.5 + 3.0) / 12.0),
    ] {
        let mut game = options.build().unwrap();
        [(1, 1), (1, 0), (0, 1)].into_iter().for_each(|pos| _ = game.reveal(pos).unwrap());
        assert!((luck(&game) - expected).abs() < 1e-12, "{} {game:?}", luck(&game));
    }
}

#[test]
fn the_review_passes_over_edits_and_a_kept_solver_follows_them() {
    let (mut game, mut solver) = (game(".*..*"), Solver::new());
    game.reveal((0, 0)).unwrap();
    let mut risk = |game: &Minefield| solver.analyse(game.view()).unwrap().mine_probability((0, 1));
    assert_eq!(risk(&game), Some(1.0));
    game.set_mine((0, 1), false).unwrap();
    assert_eq!(risk(&game), Some(0.0));
    assert!(game.undo() && risk(&game) == Some(1.0));
    assert!(game.redo() && risk(&game) == Some(0.0));
    game.reveal((0, 1)).unwrap();
    assert_eq!(judgements(&game), [Judgement::ForcedGuess, Judgement::Certain]);

    // A client's solver learns of a total that changes alone.
    let mut game = crate::support::game(".*..");
    game.reveal((0, 0)).unwrap();
    let mut client = game.view().to_snapshot().unwrap();
    assert!(solver.best_move(client.view()).unwrap().unwrap().is_certain());
    game.set_mine((0, 3), true).unwrap();
    client.apply(&game.update().unwrap()).unwrap();
    assert_eq!(solver.best_move(client.view()).unwrap().unwrap().risk(), 0.5);
}

#[test]
fn a_puzzle_keeps_the_promises_of_its_position_or_refuses_them() {
    let protected =
        Preset::Beginner.builder().seed(1).build().unwrap().view().to_snapshot().unwrap();
    let mines = Solver::new().sample(protected.view(), 1).unwrap();
    let error = MinefieldBuilder::from_position(protected, mines).build().unwrap_err();
    assert_eq!(
        error.to_string(),
        "a given layout cannot be combined with a protected first reveal"
    );

    let options =
        Minefield::builder(1, 4).mines(Mines::Count(1)).first_reveal(FirstReveal::Opening);
    let position = options.start((0, 0)).seed(1).build().unwrap().view().to_snapshot().unwrap();
    let puzzle = |rows| MinefieldBuilder::from_position(position.clone(), layout(rows));
    assert_eq!(puzzle(".*..").build().unwrap_err().code(), "misfit");
    let game = puzzle("...*").guesses(Guesses::Strict).seed(9).build().unwrap();
    let loaded = Minefield::from_bytes(&game.to_bytes()).unwrap();
    assert_eq!((&loaded, loaded.view()), (&game, position.view()));
    assert_eq!(game.to_builder().build().unwrap().view(), position.view());
}

#[test]
fn the_seed_of_a_puzzle_decides_what_its_fair_guesses_draw() {
    let position: Snapshot = "8x1x1\nHHHHHHHH".parse().unwrap();
    let after = |seed| {
        let options = MinefieldBuilder::from_position(position.clone(), layout("*......."));
        let mut game = options.guesses(Guesses::Forgiven).seed(seed).build().unwrap();
        game.reveal((0, 0)).unwrap();
        game.layout().unwrap().clone()
    };
    assert!(after(1) == after(1) && (2..9).any(|seed| after(seed) != after(1)));
}

#[test]
fn promised_cells_are_written_whole_or_refused() {
    let options = Preset::Beginner.builder().guesses(Guesses::Strict).keep_clear([(8, 8), (0, 7)]);
    let mut game =
        options.first_reveal(FirstReveal::Opening).start((0, 0)).seed(1).build().unwrap();
    for promised in [6, 2] {
        assert_eq!(game.view().promised_safe().count(), promised);
        let text = write_snapshot_as(game.view(), Format::Labelled).unwrap();
        assert_eq!(Reader::new().read_snapshot(&text).unwrap().view(), game.view());
        assert_eq!(write_snapshot(game.view()).unwrap_err().code(), "cannot-hold");
        game.reveal_with((0, 0), minegrid::RevealStrategy::OneRing).unwrap();
    }
}

#[test]
fn a_client_refuses_the_restart_of_another_game() {
    let (mut ours, mut other) = (game("*.../...*"), game("*.../...*"));
    ours.reveal((0, 1)).unwrap();
    other.reveal((1, 2)).unwrap();
    let mut client = ours.view().to_snapshot().unwrap();
    other.restart();
    assert_eq!(client.apply(&other.update().unwrap()), Err(UpdateError::OutOfOrder));
    ours.restart();
    assert_eq!(client.apply(&ours.update().unwrap()), Ok(()));
}

#[test]
fn a_position_whose_covered_cells_are_all_mines_has_no_move() {
    let reader = Reader::new().mines(Mines::Probability(0.2));
    let position = reader.read_snapshot(b"0 1 F\n0 2 2\n0 1 F").unwrap();
    assert_eq!(Solver::new().best_move(position.view()), Ok(None));
}

/// A new solver has to prove the flags of a hard step, which a kept one remembers.
#[test]
fn a_flag_is_proved_by_the_numbers_near_it_on_a_large_board() {
    let mut hard_steps = 0;
    for seed in 0..12 {
        let options = Minefield::builder(50, 50).mines(Mines::Count(520)).seed(seed);
        let mut game = options.first_reveal(FirstReveal::Opening).start((25, 25)).build().unwrap();
        game.set_flag((0, 0), true).unwrap();
        let (mut kept, mut was_hard) = (Solver::new(), false);
        while let Some(step) = kept.step(game.view()).unwrap() {
            if was_hard {
                assert_eq!(Solver::new().step(game.view()).unwrap().unwrap().level(), step.level());
                hard_steps += 1;
            }
            was_hard = step.reason() == Reason::Several && !step.mines().is_empty();
            step.mines().iter().for_each(|pos| _ = game.set_flag(pos, true).unwrap());
            step.wrong_flags().iter().for_each(|pos| _ = game.set_flag(pos, false).unwrap());
            step.safe().iter().for_each(|pos| _ = game.reveal(pos));
        }
    }
    assert!(hard_steps > 1);
}
