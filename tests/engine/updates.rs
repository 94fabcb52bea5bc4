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
    fn the_form_and_the_digests_never_change() {
        let mut game = game("*......./.....*..");
        game.reveal((0, 2)).unwrap();
        assert_eq!(
            serde_json::to_string(&game.update().unwrap()).unwrap(),
            r#"{"board":3439457370,"before":1,"after":3123056637,"restart":false,"status":"Playing","protection":"Unprotected","safe_start":null,"cells":"_1001(4)1001"}"#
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
