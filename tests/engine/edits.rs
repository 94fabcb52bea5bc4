//! Mines that the owner lays and clears. The tests against the model make edits too.

use minegrid::{Cell, FirstReveal, Minefield, MinefieldBuilder, Mines, RevealError, Status};

use crate::support::{Dice, game, seen};

#[test]
fn a_refused_edit_names_its_cause_and_changes_nothing() {
    let random = || Minefield::builder(5, 5).mines(Mines::Count(3)).seed(1);
    let opening = || random().first_reveal(FirstReveal::Opening).start((1, 1));
    let mut begun = opening().strategy(minegrid::RevealStrategy::OneRing).build().unwrap();
    begun.set_flag((0, 0), true).unwrap();
    begun.reveal((1, 1)).unwrap();
    let mut cases = vec![
        (random().build().unwrap(), (0, 0), "no-mines"),
        (random().start((1, 1)).build().unwrap(), (1, 1), "promised-safe"),
        (opening().build().unwrap(), (2, 2), "promised-safe"),
        (begun.clone(), (0, 0), "promised-safe"),
        (opening().keep_clear([(4, 4)]).build().unwrap(), (4, 4), "promised-safe"),
        (begun, (1, 1), "already-open"),
        (game("*~."), (0, 1), "hole"),
        (game("*~."), (1, 0), "out-of-bounds"),
    ];
    let fair = opening().guesses(minegrid::Guesses::Forgiven).build();
    cases.extend(fair.map(|game| (game, (4, 4), "fair-guesses")));
    for (mut game, pos, code) in cases {
        let before = game.clone();
        assert_eq!(game.set_mine(pos, true).unwrap_err().code(), code);
        assert_eq!(game, before);
    }
}

#[test]
fn laying_a_mine_on_the_last_safe_cell_wins_and_no_assist_runs() {
    let options = MinefieldBuilder::from_layout(".*..".parse().unwrap());
    let mut game = options.auto_flag(true).auto_open(true).build().unwrap();
    game.reveal((0, 0)).unwrap();
    game.set_mine((0, 2), true).unwrap();
    assert_eq!(game.set_mine((0, 3), true).unwrap().status(), Status::Won);
    assert_eq!(seen(&game), "1F..");
    assert!(matches!(game.set_mine((0, 3), false), Err(RevealError::GameOver { .. })));
}

#[test]
fn a_restart_and_a_rematch_have_the_first_mines() {
    let options = Minefield::builder(4, 4).mines(Mines::Count(3)).start((0, 0)).seed(2);
    let first = options.history_limit(1).build().unwrap();
    let mut game = first.clone();
    for pos in first.layout().unwrap().mine_positions() {
        game.set_mine(pos, false).unwrap();
    }
    for mut game in [Minefield::from_bytes(&game.to_bytes()).unwrap(), game] {
        assert_eq!(game.mines(), Mines::Count(0));
        assert_eq!(game.to_builder().seed(2).build().unwrap(), first);
        game.restart();
        assert_eq!(game, first);
    }
}

#[test]
fn an_edit_that_the_player_cannot_see_leaves_no_trace_in_an_update() {
    let options = Minefield::builder(1, 9).mines(Mines::Probability(0.3)).start((0, 0)).seed(1);
    let (mut one, mut other) = (options.clone().build().unwrap(), options.build().unwrap());
    for (game, col) in [(&mut one, 7), (&mut other, 8)] {
        let is_mine = game.layout().unwrap().is_mine((0, col)).unwrap();
        assert!(game.set_mine((0, col), !is_mine).unwrap().changed());
        assert_eq!(game.update().unwrap().number(), Some(0));
    }
    assert_eq!(one.update(), other.update());
}

#[test]
fn a_probability_of_zero_is_a_total_and_follows() {
    let options = Minefield::builder(1, 4).mines(Mines::Probability(0.0)).start((0, 0)).seed(1);
    let mut game = options.build().unwrap();
    game.set_mine((0, 3), true).unwrap();
    assert_eq!(game.mines(), Mines::Count(1));
    game.undo();
    assert_eq!(game.mines(), Mines::Probability(0.0));
}

#[test]
fn a_client_follows_edits_of_random_mines_and_refuses_to_skip_one() {
    let mut skipped = 0;
    for seed in 0..150 {
        let dice = &mut Dice(seed);
        let mines = [Mines::Count(5), Mines::Probability(0.2), Mines::Probability(0.0)];
        let options = Minefield::builder(6, 5).mines(mines[dice.below(3)]).lives(9).seed(seed);
        let options = options.topology(dice.topology().parse().unwrap());
        let mut game = options.history_limit([1, usize::MAX][dice.below(2)]).build().unwrap();
        let mut client = game.view().to_snapshot().unwrap();
        let mut behind = client.clone();
        for _ in 0..30 {
            let pos = (dice.below(6), dice.below(5));
            match dice.below(12) {
                0 => game.restart(),
                1 | 2 => _ = game.undo(),
                3 => _ = game.redo(),
                4 | 5 => _ = game.reveal(pos),
                _ => _ = game.set_mine(pos, dice.percent(60)),
            }
            let (update, before) = (game.update().unwrap(), client.clone());
            client.apply(&update).unwrap();
            assert_eq!(client.view(), game.view(), "seed {seed}");
            // A client that missed the update before is refused, or else ends up right.
            match behind.apply(&update) {
                Ok(()) => assert_eq!(behind, client),
                Err(_) => skipped += 1,
            }
            behind = before;
            let loaded = Minefield::from_bytes(&game.to_bytes()).unwrap();
            assert_eq!(loaded, game);
            game = if dice.percent(20) { loaded } else { game };
        }
    }
    assert!(skipped > 500, "{skipped}");
}

#[test]
fn only_a_game_with_an_edit_is_saved_in_format_4() {
    let mut game = game("*../...");
    game.reveal((1, 2)).unwrap();
    assert_eq!(game.to_bytes()[4], 3);
    game.set_mine((0, 0), false).unwrap();
    assert_eq!((game.to_bytes()[4], game.cell((1, 1))), (4, Some(Cell::Open(0))));
}
