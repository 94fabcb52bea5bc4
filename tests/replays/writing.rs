//! EVF and RAWVF as they are written.

use std::time::Duration;

use minegrid::replay::{Button, Event, Input, Mouse, Replay, ReplayFormat};

use crate::replay;
use crate::support::{Dice, game};

#[test]
fn random_games_read_back_with_the_same_moves_and_figures() {
    for seed in 0..150 {
        let dice = &mut Dice(seed);
        let (game, side) = (game(&dice.board(6, 7, 8, 0)), [3, 16, 40, 300][dice.below(4)]);
        let (mut events, mut time) = (Vec::new(), 0);
        for index in 0..40 {
            time += [0, 7, 255, 256, 70_000][dice.below(5)];
            let button =
                [Button::Left, Button::Right, Button::Right, Button::Middle][dice.below(4)];
            let inputs =
                [Input::Move, Input::Press(button), Input::Release(button), Input::Release(button)];
            let input = if index == 0 { Input::RightClick } else { inputs[dice.below(4)] };
            let [x, y] = [(); 2].map(|()| dice.below(8 * side) as i32 - 3);
            events.push(Event::new(Duration::from_millis(time), input, x, y));
        }
        let mut replay =
            Replay::record(&game, &Mouse::new().with_cell_size(side as u16), events).unwrap();
        replay.set_player("é\nWidth: 9\0");
        let figures = |replay: &Replay| {
            let stats = replay.stats().unwrap();
            (
                replay.game_at(Duration::MAX).unwrap(),
                stats.time(),
                stats.left_clicks(),
                stats.right_clicks(),
                stats.chords(),
            )
        };
        for format in [ReplayFormat::Evf, ReplayFormat::Rawvf] {
            let read = Replay::read(&replay.write(format).unwrap()).unwrap();
            assert_eq!((figures(&read), read.format()), (figures(&replay), Some(format)), "{seed}");
            assert!(read.player().starts_with("é".as_bytes()));
        }
    }
}

#[test]
fn what_a_format_cannot_hold_is_an_error() {
    let bare = |rows: &str| Replay::record(&game(rows), &Mouse::new(), Vec::new()).unwrap();
    let asking = replay("Marks: on\n", "*..", "rc 0 0, rr 0 0, rc 0 0");
    let shifted = replay("", "*..", "lc 0 1, lr 0 1, sc 0 1, lr 0 1");
    for (replay, format, what) in [
        (&asking, ReplayFormat::Evf, "question marks"),
        (&shifted, ReplayFormat::Evf, "left button"),
        (&bare(&".".repeat(256)), ReplayFormat::Evf, "255"),
        (&bare("*~."), ReplayFormat::Rawvf, "holes"),
        (&bare("*../topology: hex"), ReplayFormat::Evf, "topology"),
        (&asking, ReplayFormat::Avf, "only reads"),
    ] {
        let error = replay.write(format).unwrap_err();
        assert!(error.code() == "cannot-hold" && error.to_string().contains(what), "{error}");
    }
    for replay in [asking, shifted] {
        assert_eq!(Replay::read(&replay.write(ReplayFormat::Rawvf).unwrap()), Ok(replay));
    }
}
