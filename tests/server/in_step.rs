//! A client is in step, or knows that it is not, whatever the network does.

use minegrid::{Minefield, Pos, Snapshot, Update};

use crate::support::Dice;
use crate::{any_call, any_game};

/// A value as it arrives through JSON or a binary format.
#[cfg(feature = "serde")]
fn sent<T: serde::Serialize + serde::de::DeserializeOwned>(value: T, dice: &mut Dice) -> T {
    match dice.percent(50) {
        true => serde_json::from_str(&serde_json::to_string(&value).unwrap()).unwrap(),
        false => postcard::from_bytes(&postcard::to_allocvec(&value).unwrap()).unwrap(),
    }
}

#[cfg(not(feature = "serde"))]
fn sent<T>(value: T, _: &mut Dice) -> T {
    value
}

/// Applies `update`, and checks that just the cells that change are told.
fn is_applied(client: &mut Snapshot, update: &Update) -> bool {
    let (before, mut told) = (client.clone(), Vec::new());
    let is_applied = client.apply_with(update, |pos, cell| told.push((pos, cell))).is_ok();
    let changed =
        client.view().cells().filter(|&(pos, cell)| before.view().cell(pos) != Some(cell));
    assert_eq!(told, changed.collect::<Vec<_>>());
    let is_as_it_was =
        *client == before && client.view().update_number() == before.view().update_number();
    assert!(is_applied || is_as_it_was);
    is_applied
}

#[test]
fn lost_repeated_and_late_updates_are_refused_under_every_rule() {
    let (mut taken, mut refused) = (0, 0);
    for seed in 0..250 {
        let dice = &mut Dice(seed);
        let mut game = any_game(dice);
        let state = |game: &Minefield| game.view().to_snapshot().unwrap();
        let (mut states, mut client) = (vec![state(&game)], sent(state(&game), dice));
        // Each update on its way, with the index of the state that it follows and of the one it makes.
        let (mut network, mut at) = (Vec::new(), 0);
        for _ in 0..30 {
            if dice.percent(10) {
                game = Minefield::from_bytes(&game.to_bytes()).unwrap();
            }
            let follows = states.len() - 1;
            any_call(&mut game, dice);
            let update = sent(game.update().unwrap(), dice);
            if update.number() != states[follows].view().update_number() {
                states.push(state(&game));
            }
            assert_eq!(states.last().unwrap().view(), game.view());
            let copies = [0, 1, 1, 1, 1, 1, 2][dice.below(7)];
            network.extend(std::iter::repeat_n((update, follows, states.len() - 1), copies));

            while !network.is_empty() && dice.percent(80) {
                let overtaken = if dice.percent(20) { dice.below(network.len()) } else { 0 };
                let (update, follows, makes) = network.remove(overtaken);
                assert_eq!(is_applied(&mut client, &update), follows == at, "{seed}");
                if follows == at {
                    (at, taken) = (makes, taken + 1);
                    assert_eq!(client, states[at], "{seed}");
                } else if dice.percent(50) {
                    (client, at, refused) =
                        (sent(state(&game), dice), states.len() - 1, refused + 1);
                }
            }
        }
    }
    assert!(taken > 2000 && refused > 500, "{taken} {refused}");
}

#[test]
fn a_restart_tells_each_cell_that_changes_on_a_large_board() {
    let mut game =
        Minefield::builder(130, 100).mines(minegrid::Mines::Count(2500)).seed(1).build().unwrap();
    let mut client = game.view().to_snapshot().unwrap();
    for _ in 0..2 {
        // These lie at both ends of the board, and on both sides of cell 4096.
        for pos in [(0, 0), (40, 95), (40, 96), (129, 99)].map(Pos::from) {
            game.toggle_flag(pos).unwrap();
            assert!(is_applied(&mut client, &game.update().unwrap()));
        }
        game.restart();
        assert!(is_applied(&mut client, &game.update().unwrap()) && client.view() == game.view());
    }
}
