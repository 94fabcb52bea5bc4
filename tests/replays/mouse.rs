//! The mouse's rules, and the statistics that follow from them.

use std::time::Duration;

use minegrid::replay::{Button, Event, Input, Mouse, Replay, ReplayError};
use minegrid::{Action, Minefield, MinefieldBuilder, Move};

use crate::replay;
use crate::support::{layout, seen};

const BOARD: &str = "*.*./..../*..*";

#[test]
fn each_sequence_makes_its_moves_and_counts() {
    // After a left click on (0, 1): the first row, and left, right, chords and effective.
    for (keys, events, row, counts) in [
        ("", "rc 0 0, rr 0 0, rc 0 2, lc 0 1, lr 0 1, rr 0 1", "F2F.", [1, 2, 1, 4]),
        ("", "rc 0 1, lc 0 1, rr 0 1, lr 0 3", ".2..", [1, 0, 1, 1]),
        ("", "lc 0 0, rc 0 0, lr 0 0, lc 0 3, rr 0 3, lr 0 3", ".2..", [1, 0, 2, 1]),
        ("", "lc 0 0, lr 0 3, lc 0 3, lr -1 0", ".2.1", [3, 0, 0, 2]),
        ("", "lr 0 3, rr 0 3, mr 0 9, mr 0 3, rc 9 9", ".2..", [1, 1, 1, 1]),
        ("", "rc 0 0, rc 0 3, rr 0 0, lc 0 0, lr 0 0", "F2..", [2, 1, 0, 2]),
        ("", "rc 0 0, rr 0 0, rc 0 0, rr 0 0, rc 0 0, rr 0 0, rc 0 3", "F2.F", [1, 4, 0, 2]),
        (
            "Marks: on\n",
            "rc 0 0, rr 0 0, rc 0 0, rr 0 0, mt 0 0, rc 0 2, rr 0 2, rc 0 2",
            "?2..",
            [1, 4, 0, 3],
        ),
        ("", "sc 0 3, lr 0 3", ".2..", [1, 0, 1, 1]),
        ("SuperClick: on\n", "lc 0 1, lr 0 1, lc 0 3, lr 0 3", ".2.1", [2, 0, 1, 2]),
        ("", "lc 0 0, lr 0 0, lc 0 3, lr 0 3", "X2..", [2, 0, 0, 1]),
    ] {
        let replay = replay(keys, BOARD, &format!("lc 0 1, lr 0 1, {events}"));
        let (stats, end) = (replay.stats().unwrap(), replay.game_at(Duration::MAX).unwrap());
        let found =
            [stats.left_clicks(), stats.right_clicks(), stats.chords(), stats.effective_clicks()];
        assert_eq!((&seen(&end)[..4], found), (row, counts), "{events}");

        // A caller that makes the moves itself gets the same board and the same count.
        let (mut mouse, mut game) = (replay.mouse(), Minefield::from_layout(layout(BOARD)));
        for event in replay.events() {
            let pos = (event.y.div_euclid(16), event.x.div_euclid(16));
            if game.status().is_over() {
                break;
            }
            if let Some(action) = mouse.choose(event.input, game.cell(pos), game.open_count() > 0) {
                game.play(Move::new(action, pos)).unwrap();
            }
        }
        assert_eq!((seen(&game), mouse.clicks()), (seen(&end), stats.clicks()), "{events}");
    }
}

#[test]
fn idle_clicks_on_a_bare_board_do_not_count() {
    let stats = replay(
        "",
        BOARD,
        "mr 0 0, lc 9 9, lr 9 9, rc 9 9, rr 9 9, rc 0 0, rr 0 0, mr 0 0, lc 0 1, lr 0 1",
    )
    .stats()
    .unwrap();
    assert_eq!([stats.left_clicks(), stats.right_clicks(), stats.chords()], [1, 1, 1]);
    assert_eq!(
        (stats.start().as_millis(), stats.time(), stats.three_bv_per_second()),
        (900, Duration::ZERO, None)
    );
}

#[test]
fn an_opening_is_solved_by_its_blanks_alone() {
    let replay = replay("", "...*.", "rc 0 2, rr 0 2, lc 0 0, lr 0 0");
    assert_eq!(replay.stats().unwrap().solved_three_bv(), 1);
    assert_eq!(replay.game_at(Duration::MAX).unwrap().solved_three_bv(), 1);
}

#[test]
fn the_ratios_and_the_position_at_a_time() {
    let board = "**.*..../".repeat(3) + "*......./" + &["........"; 4].join("/");
    let replay = replay("", &board, "lc 7 7, lr 7 7, mv 4 3, lc 9 9, lr 0 2, rc 0 2");
    let stats = replay.stats().unwrap();
    let ratios = [
        stats.three_bv_per_second(),
        stats.ioe(),
        stats.correctness(),
        stats.throughput(),
        stats.rqp(),
        stats.stnb(),
    ];
    let (three_bv, stnb) = (stats.three_bv() as f64, 47.299 * 2.0 / 0.4_f64.powf(1.7));
    let expected =
        [5.0, 2.0 / 3.0, 2.0 / 3.0, 1.0, 0.56 / three_bv, stnb * (2.0 / three_bv).sqrt()];
    assert!(
        ratios.iter().zip(expected).all(|(ratio, it)| (ratio.unwrap() - it).abs() < 1e-9),
        "{ratios:?}"
    );
    assert!((stats.path() - 16.0 * (5.0 + 17_f64.sqrt())).abs() < 1e-9);
    let moves = |millis| replay.game_at(Duration::from_millis(millis)).unwrap().undo_count();
    assert_eq!([99, 100, 399, 400].map(moves), [0, 1, 1, 2]);
}

#[test]
fn live_input_is_played_and_recorded() {
    let (mut game, mut mouse) =
        (Minefield::from_layout(layout(BOARD)), Mouse::new().with_cell_size(10));
    let event = |millis, input| Event::new(Duration::from_millis(millis), input, 19, 9);
    let events = vec![event(5, Input::Press(Button::Left)), event(9, Input::Release(Button::Left))];
    let made = events
        .iter()
        .map(|&event| mouse.feed(&mut game, event).unwrap().map(|(made, _)| made.action));
    assert!(made.eq([None, Some(Action::Reveal)]));
    let replay = Replay::record(&game, &mouse, events.clone()).unwrap();
    assert_eq!(replay.game_at(Duration::MAX).unwrap(), game);

    let record = |game: &Minefield, events| Replay::record(game, &mouse, events).unwrap_err();
    assert!(matches!(
        record(&game, vec![events[1], events[0]]),
        ReplayError::Time { index: 1, .. }
    ));
    assert_eq!(
        record(&Minefield::builder(3, 3).seed(1).build().unwrap(), vec![]),
        ReplayError::NoMines
    );
    let lives = MinefieldBuilder::from_layout(layout(BOARD)).lives(2).build().unwrap();
    assert_eq!(
        record(&lives, events).to_string(),
        "a replay cannot hold a game with several lives"
    );
}

#[test]
fn each_input_has_a_name_that_reads_back() {
    assert!(Input::ALL.iter().all(|&input| input.to_string().parse() == Ok(input)));
    assert_eq!("Middle release".parse(), Ok(Input::Release(Button::Middle)));
}
