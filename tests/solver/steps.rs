//! Steps on single positions, with any flags.

use minegrid::solver::{Reason, SolveError, Solver};
use minegrid::{Cell, Difficulty, MinefieldBuilder, Pos, Preset, Snapshot, View};

use crate::against_brute_force::position;
use crate::brute_force::BruteForce;
use crate::support::{Dice, game, layout};

/// The level of the easiest thing left to find, by trying every layout.
fn easiest(view: View<'_>) -> Option<Difficulty> {
    let all = BruteForce::new(view);
    let fitting = all.layouts(|_| true, true);
    let is_found = |pos| view.cell(pos) == Some(Cell::Flagged) && all.risk(&fitting, pos) == 1.0;
    let found = all.set_of(is_found);
    let tells = |mut layouts: Vec<u32>| {
        layouts.retain(|layout| layout & found == found);
        let varying = layouts.iter().fold(0, |cells, layout| cells | layout ^ layouts[0]);
        varying | found != all.set_of(|_| true)
    };
    let numbers: Vec<Pos> = view.cells().filter(|it| it.1.is_revealed()).map(|it| it.0).collect();
    let by = |a: Pos, b: Pos| tells(all.layouts(|it| it == a || it == b, false));
    if numbers.iter().any(|&it| by(it, it)) {
        Some(Difficulty::Easy)
    } else if numbers.iter().any(|&a| numbers.iter().any(|&b| a < b && by(a, b))) {
        Some(Difficulty::Medium)
    } else {
        tells(fitting).then_some(Difficulty::Hard)
    }
}

#[test]
fn a_kept_solver_builds_on_provable_flags_alone_as_they_come_and_go() {
    let (mut met, mut wrong_flags) = (std::collections::BTreeMap::new(), 0);
    for seed in 0..120 {
        let (mut seen, dice) = (position(seed, 7, seed % 3 == 0, false), &mut Dice(!seed));
        let (all, mut solver) = (BruteForce::new(seen.view()), Solver::new());
        let fitting = all.layouts(|_| true, true);
        for _ in (0..5).filter(|_| (1..=9).contains(&all.covered().len())) {
            let step = solver.step(seen.view()).unwrap();
            let level = easiest(seen.view()).filter(|_| !seen.view().status().is_over());
            assert_eq!(step.as_ref().map(|it| it.level()), level, "{seen:?}");
            *met.entry(level).or_insert(0) += 1;
            if let Some(step) = step {
                let is_flagged = |pos: &&Pos| seen.view().cell(**pos) == Some(Cell::Flagged);
                assert!(step.safe().iter().all(|&pos| all.risk(&fitting, pos) == 0.0));
                assert!(
                    step.mines()
                        .iter()
                        .all(|pos| all.risk(&fitting, *pos) == 1.0 && !is_flagged(&pos))
                );
                assert!(step.safe().iter().filter(is_flagged).eq(step.wrong_flags()));
                wrong_flags += step.wrong_flags().len();
                step.mines().iter().for_each(|&pos| seen.set(pos, Cell::Flagged).unwrap());
            }
            // Moving a flag leaves their count as it was.
            for mark in [Cell::Covered, Cell::Flagged].into_iter().take(2 * dice.below(2)) {
                seen.set(all.covered()[dice.below(all.covered().len())], mark).unwrap();
            }
        }
    }
    assert!(met.len() == 4 && met.values().all(|&it| it > 5) && wrong_flags > 10, "{met:?}");
}

#[test]
fn the_first_lesson_is_one_number_and_the_next_builds_on_its_flag() {
    let (mut game, mut solver) = (game(".*...*"), Solver::new());
    game.reveal((0, 0)).unwrap();
    game.reveal((0, 2)).unwrap();
    let mut next =
        |game: &minegrid::Minefield| solver.step(game.view()).unwrap().unwrap().to_string();
    let first =
        "The 1 at (0, 0) needs 1 mine and has just 1 covered neighbour, so (0, 1) is a mine.";
    assert_eq!([next(&game), next(&game)], [first; 2]);
    game.set_flag((0, 1), true).unwrap();
    assert_eq!(next(&game), "The 1 at (0, 2) already touches its mine, so (0, 3) is safe.");
    game.set_flag((0, 1), false).unwrap();
    game.set_flag((0, 5), true).unwrap();
    assert_eq!(next(&game), first);
}

#[test]
fn each_reason_is_put_in_words() {
    for (text, words) in [
        (
            "3x1x1\n0FH",
            "The blank at (0, 0) touches no mine, so (0, 1) is safe. The flag on (0, 1) is wrong.",
        ),
        (
            "4x2x2\nHHHH\n11HH",
            "The 1 at (1, 0) needs 1 mine among (0, 0) and (0, 1), and the 1 at (1, 1) touches those cells too. That gives the 1 at (1, 1) all that it needs, so (0, 2) and (1, 2) are safe.",
        ),
        (
            "4x2x4\nHHHH\nH24H",
            "The 4 at (1, 2) needs 4 mines and has just 4 covered neighbours, so (0, 1), (0, 2), (0, 3) and (1, 3) are mines.",
        ),
        (
            "4x2x3\nHHHH\nH13H",
            "The 3 at (1, 2) needs 3 mines, but the 1 at (1, 1) needs 1 mine, so only 1 can lie in (0, 1) and (0, 2), which they share. So (0, 3) and (1, 3) are mines; the shared cells then give the 1 at (1, 1) all that it needs, so (0, 0) and (1, 0) are safe.",
        ),
        (
            "4x1x1\nH1HH",
            "The 1 at (0, 1) needs 1 mine, and the whole board has exactly 1 mine left. However those mines are placed, (0, 3) is safe.",
        ),
        ("12x1x1\n1FHHHHHHHHHH", "No mine is left to find, so (0, 2) and 9 more cells are safe."),
    ] {
        let seen: Snapshot = text.parse().unwrap();
        assert_eq!(Solver::new().step(seen.view()).unwrap().unwrap().to_string(), words);
    }
}

#[test]
fn a_mine_that_was_hit_is_known() {
    let mut game = MinefieldBuilder::from_layout(layout("*...*")).lives(2).build().unwrap();
    game.reveal((0, 0)).unwrap();
    game.reveal((0, 1)).unwrap();
    let step = Solver::new().step(game.view()).unwrap().unwrap();
    assert_eq!((step.reason(), step.safe()), (Reason::Satisfied, &[Pos::new(0, 2)][..]));
}

#[test]
fn a_position_that_contradicts_itself_teaches_nothing() {
    let seen: Snapshot = "7x1x1\n1HH1H1H".parse().unwrap();
    assert!(matches!(Solver::new().step(seen.view()), Err(SolveError::WrongTotal { .. })));
}

#[test]
fn every_call_knows_a_safe_start() {
    let (start, mut solver) = (Pos::new(4, 4), Solver::new());
    let game = Preset::Beginner.builder().start(start).seed(1).build().unwrap();
    let seen = game.view().to_snapshot().unwrap();
    for view in [game.view(), seen.view()] {
        let analysis = solver.analyse(view).unwrap();
        assert_eq!(
            [start, Pos::new(0, 0)].map(|it| analysis.mine_probability(it)),
            [Some(0.0), Some(0.125)]
        );
        assert!(analysis.safe_cells().eq([start]));
        let step = solver.step(view).unwrap().unwrap();
        assert_eq!((step.reason(), step.safe()), (Reason::SafeStart, &[start][..]));
        let hint = solver.hint(view).unwrap().unwrap();
        assert_eq!(hint.to_string(), "(4, 4) is safe, by the rules of the game");
        assert_eq!(solver.explain(view, start), Ok(Some(hint)));
        assert_eq!(solver.explain(view, (0, 0)), Ok(None));
        let risks: Vec<f64> = solver.rank(view, 2).unwrap().iter().map(|it| it.risk()).collect();
        assert_eq!(risks, [0.0, 0.125]);
        assert!(
            solver.suppose(view, &[minegrid::solver::Assumption::Mine(start)]).unwrap().is_none()
        );
    }
}

#[test]
fn every_call_knows_a_protected_first_reveal() {
    use minegrid::solver::Assumption::{Safe, Shows};
    let options = Preset::Beginner.builder().first_reveal(minegrid::FirstReveal::Opening);
    let (game, mut solver) = (options.seed(1).build().unwrap(), Solver::new());
    let (view, best, other) = (game.view(), Pos::new(2, 2), Pos::new(8, 3));
    let analysis = solver.analyse(view).unwrap();
    assert!(view.cells().all(|(pos, _)| analysis.mine_probability(pos) == Some(0.0)));
    // A bot that reveals all safe cells at once must not be led onto a mine.
    assert!(analysis.safe_cells().eq([best]));
    let step = solver.step(view).unwrap().unwrap();
    assert_eq!((step.reason(), step.safe()), (Reason::Protected, &[best][..]));
    assert_eq!(solver.hint(view).unwrap().unwrap().pos(), best);
    assert!(!solver.explain(view, other).unwrap().unwrap().is_mine());
    let (chance, opened) = solver.suppose(view, &[Safe(other)]).unwrap().unwrap();
    assert_eq!((chance, opened.safe_cells().count()), (1.0, 6));
    assert!(solver.suppose(view, &[Shows(other, 1)]).unwrap().is_none());

    #[cfg(feature = "serde")]
    {
        let json = serde_json::to_string(&analysis).unwrap();
        assert!(
            serde_json::from_str::<minegrid::solver::Analysis>(&json)
                .unwrap()
                .safe_cells()
                .eq([best])
        );
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_step_crosses_as_json_and_in_binary_and_prints_even_if_tampered_with() {
    use minegrid::solver::Step;
    let seen: Snapshot = "4x2x3\nHHHH\nH13H".parse().unwrap();
    let step = Solver::new().step(seen.view()).unwrap().unwrap();
    let mut json = serde_json::to_value(&step).unwrap();
    assert_eq!(serde_json::from_value::<Step>(json.clone()).unwrap(), step);
    assert_eq!(postcard::from_bytes::<Step>(&postcard::to_allocvec(&step).unwrap()).unwrap(), step);
    json["needs"] = serde_json::json!([]);
    assert!(serde_json::from_value::<Step>(json).unwrap().to_string().contains("(0, 3)"));
}

#[test]
fn a_step_that_uses_the_total_tells_the_mines_left() {
    let seen: Snapshot = "4x1x1\nH1HH".parse().unwrap();
    assert_eq!(Solver::new().step(seen.view()).unwrap().unwrap().mines_left(), Some(1));
}
