//! What a client is sent, and what it refuses.

use minegrid::{Minefield, Mines, Preset, Snapshot, Update, UpdateError};

use crate::support::{Dice, game};

fn refusal(client: &Snapshot, update: &Update) -> UpdateError {
    let mut copy = client.clone();
    let error = copy.apply(update).unwrap_err();
    assert_eq!(&copy, client);
    error
}

#[test]
fn an_update_that_is_lost_repeated_or_foreign_is_refused() {
    let mut ours = game(".*.*.");
    let mut client = ours.view().to_snapshot().unwrap();
    let updates =
        [0, 2, 4].map(|col| ours.reveal((0, col)).map(|_| ours.update().unwrap()).unwrap());
    assert_eq!(refusal(&client, &updates[1]), UpdateError::OutOfOrder);
    client.apply(&updates[0]).unwrap();
    assert_eq!(refusal(&client, &updates[0]), UpdateError::OutOfOrder);
    ours.restart();
    assert_eq!(refusal(&client, &ours.update().unwrap()), UpdateError::OutOfOrder);

    for rows in [".*.*..", ".~**.", ".*..."] {
        let mut other = game(rows);
        other.reveal((0, 0)).unwrap();
        assert_eq!(refusal(&client, &other.update().unwrap()), UpdateError::OtherBoard);
    }
    // The same cell is open in both, but with another number.
    let [mut a, mut b] = [game("*.*../....."), game("*...*/.....")];
    for game in [&mut a, &mut b] {
        game.reveal((0, 1)).unwrap();
    }
    b.toggle_flag((0, 0)).unwrap();
    assert_eq!(
        refusal(&a.view().to_snapshot().unwrap(), &b.update().unwrap()),
        UpdateError::OutOfOrder
    );
}

#[test]
fn an_update_is_refused_out_of_turn_though_the_board_looks_the_same() {
    let mut game = game("*..");
    let mut client = game.view().to_snapshot().unwrap();
    let [set, unset, set_again] =
        [(); 3].map(|()| game.toggle_flag((0, 0)).map(|_| game.update().unwrap()).unwrap());
    assert_eq!([set.number(), set_again.number()], [Some(1), Some(3)]);
    assert_eq!(refusal(&client, &set_again), UpdateError::OutOfOrder);
    client.apply(&set).and_then(|()| client.apply(&unset)).unwrap();
    assert_eq!(refusal(&client, &set), UpdateError::OutOfOrder);

    // A refused call leaves the number and the changes, and its update is empty.
    game.reveal((0, 0)).unwrap_err();
    assert_eq!((game.update().unwrap().number(), game.changes().cell_count()), (Some(3), 1));
    assert_eq!(refusal(&client, &game.update().unwrap()), UpdateError::OutOfOrder);
    client.apply(&set_again).unwrap();
    (0..2).for_each(|_| client.apply(&game.update().unwrap()).unwrap());
}

#[test]
fn a_snapshot_with_no_number_takes_that_of_the_first_update_that_fits() {
    let mut game = game("*..");
    let mut client = game.view().to_snapshot().unwrap();
    game.toggle_flag((0, 0)).unwrap();
    client.set((0, 0), minegrid::Cell::Flagged).unwrap();
    assert_eq!(client.view().update_number(), None);
    game.reveal((0, 1)).unwrap();
    client.apply(&game.update().unwrap()).unwrap();
    assert_eq!((client.view().update_number(), client.view()), (Some(2), game.view()));
}

#[test]
fn a_board_with_its_holes_elsewhere_is_another_board() {
    let mut other = game("*.~./....");
    other.reveal((0, 1)).unwrap();
    let client = game("*..~/....").view().to_snapshot().unwrap();
    assert_eq!(refusal(&client, &other.update().unwrap()), UpdateError::OtherBoard);
}

/// Protection, a no-guess start and a win by probability are not in the cells.
#[test]
fn a_client_may_join_at_any_time_and_follows_all_that_a_view_holds() {
    let mut dice = Dice(1);
    for seed in 0..60 {
        let builder =
            Minefield::builder(5, 6).mines(Mines::Probability(0.12)).no_guess(seed % 2 == 0);
        let (mut game, mut client) =
            (builder.lives(2).seed(seed).build().unwrap(), None::<Snapshot>);
        for _ in 0..30 {
            let pos = (dice.below(6), dice.below(6));
            match dice.below(12) {
                0 => game.restart(),
                1 | 2 => drop(game.undo()),
                3 => drop(game.redo()),
                4 => drop(game.toggle_flag(pos)),
                _ => drop(game.reveal(pos)),
            }
            if let Some(client) = &mut client {
                client.apply(&game.update().unwrap()).unwrap();
                assert_eq!(client.view(), game.view());
            }
            if dice.percent(20) {
                client = dice.percent(70).then(|| game.view().to_snapshot().unwrap());
            }
        }
    }
}

#[test]
fn an_update_tells_nothing_of_hidden_mines() {
    let after_one_reveal = |rows| {
        let mut game = game(rows);
        game.reveal((0, 0)).unwrap();
        game.update().unwrap()
    };
    assert_eq!(after_one_reveal("..*.*."), after_one_reveal("..*..*"));
}

#[test]
fn errors_have_codes() {
    let mut game = Preset::Beginner.builder().seed(1).build().unwrap();
    assert_eq!(game.reveal((9, 0)).unwrap_err().code(), "out-of-bounds");
    let crowded = Minefield::builder(2, 2).mines(Mines::Count(4)).build();
    assert_eq!(crowded.unwrap_err().code(), "too-many-mines");
    assert_eq!(Minefield::from_bytes(b"text").unwrap_err().code(), "not-a-saved-game");
}

#[cfg(feature = "serde")]
mod as_json {
    use super::*;

    #[test]
    fn one_cell_is_short_and_no_update_is_much_longer_than_the_view() {
        // A checkerboard of holes makes every run one cell long.
        let shape = minegrid::Shape::from_fn(300, 300, |pos| (pos.row + pos.col) % 2 == 0).unwrap();
        let builder = minegrid::MinefieldBuilder::from_shape(shape).mines(Mines::Count(3));
        let mut game = builder.start((299, 299)).seed(1).build().unwrap();
        let len = |game: &Minefield| serde_json::to_string(&game.update().unwrap()).unwrap().len();
        game.toggle_flag((298, 298)).unwrap();
        assert!(len(&game) < 200, "{}", len(&game));
        assert!(game.reveal((0, 0)).unwrap().opened() > 40_000);
        assert!(len(&game) < serde_json::to_string(&game.view()).unwrap().len());
    }

    #[test]
    fn a_probability_may_lose_its_last_bit_on_the_way_but_no_more() {
        let game = |probability| {
            Minefield::builder(4, 4).mines(Mines::Probability(probability)).seed(1).build().unwrap()
        };
        let mut rounded = 0;
        for probability in (1..200).map(|it| 1.0 / f64::from(it)).chain([0.0, 1e-300]) {
            let mut ours = game(probability);
            let mut client: Snapshot =
                serde_json::from_str(&serde_json::to_string(&ours.view()).unwrap()).unwrap();
            rounded += u32::from(client.view() != ours.view());
            ours.toggle_flag((0, 0)).unwrap();
            let other = game(probability * (1.0 - 1e-12) + 1e-290).view().to_snapshot().unwrap();
            assert_eq!(refusal(&other, &ours.update().unwrap()), UpdateError::OtherBoard);
            client.apply(&ours.update().unwrap()).unwrap();
            assert_eq!(client.view(), ours.view());
        }
        assert!(rounded > 0);
    }

    #[test]
    fn the_form_and_the_digests_never_change() {
        let mut game = game("*......./.....*..");
        game.reveal((0, 2)).unwrap();
        assert_eq!(
            serde_json::to_string(&game.update().unwrap()).unwrap(),
            r#"{"board":3439457370,"before":1,"after":1758754209,"restart":false,"status":"Playing","protection":"Unprotected","safe_start":null,"cells":"_1001(4)1001","number":1}"#
        );
    }

    #[test]
    fn any_damage_to_one_character_is_refused() {
        let mut game = Preset::Beginner.builder().start((8, 0)).seed(3).build().unwrap();
        let client = game.view().to_snapshot().unwrap();
        assert!(game.reveal((0, 8)).unwrap().changed());
        let (text, mut parsed) = (serde_json::to_string(&game.update().unwrap()).unwrap(), 0);
        for (at, by) in (0..text.len())
            .flat_map(|at| ["", "0", "7", "_", "F", "(", "99999999999"].map(|by| (at, by)))
        {
            let damaged = [&text[..at], by, &text[at + 1..]].concat();
            if let (true, Ok(update)) = (damaged != text, serde_json::from_str(&damaged)) {
                refusal(&client, &update);
                parsed += 1;
            }
        }
        assert!(parsed > 100, "{parsed}");
    }
}
