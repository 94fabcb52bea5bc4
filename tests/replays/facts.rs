//! A replay's program, date, level, mode and protection, as read and through conversions.

use std::time::Duration;

use minegrid::replay::{
    Button, Event, Input, Judgement, Mode, Mouse, Replay, ReplayError, ReplayFormat,
};
use minegrid::solver::Solver;
use minegrid::{FirstReveal, Minefield, MinefieldBuilder, Mines, Preset};

use crate::support::{game, layout};
use crate::{encoders, replay, text};

fn facts(replay: &Replay) -> (&str, Option<&str>, Option<Preset>, Mode, bool) {
    (replay.program(), replay.date(), replay.level(), replay.mode(), replay.is_protected())
}

/// The replay, and what it is after each step through EVF, RAWVF and EVF again.
fn conversions(replay: Replay) -> Vec<Replay> {
    let mut all = vec![replay];
    for format in [ReplayFormat::Evf, ReplayFormat::Rawvf, ReplayFormat::Evf] {
        all.push(Replay::read(&all[all.len() - 1].write(format).unwrap()).unwrap());
    }
    all
}

#[test]
fn each_format_tells_its_facts_and_conversions_keep_them() {
    use Mode::{KnownBoard, LenientGuesses, NoGuess, Standard};
    let date = |rest: &str| Some(format!("2020-02-29T23:59:59{rest}"));
    for (file, program, date, mode) in [
        (encoders::avf(52), "Arbiter 0.52", date(".500"), Standard),
        (encoders::rmv(1, 1), "program", date("Z"), KnownBoard),
        (encoders::rmv(2, 5), "program", date("Z"), NoGuess),
        (encoders::mvf(b'5'), "Minesweeper Clone new", date(""), Standard),
        (encoders::mvf(b'7'), "Minesweeper Clone new", date(""), KnownBoard),
        (encoders::oldest_mvf(), "Minesweeper Clone", None, Standard),
        (encoders::evf(3, 2), "program", date(".500Z"), Mode::Cheat),
        (encoders::evf(4, 10), "program", date(".500Z"), LenientGuesses),
        (encoders::rawvf(), "", None, Standard),
    ] {
        for replay in conversions(Replay::read(&file).unwrap()) {
            assert_eq!(facts(&replay), (program, date.as_deref(), None, mode, mode != KnownBoard));
            assert_eq!(replay.player(), encoders::NAME);
        }
    }
}

#[test]
fn every_mode_survives() {
    for number in 0..=10 {
        let all = conversions(Replay::read(&encoders::evf(4, number)).unwrap());
        assert_eq!(all[3].write(ReplayFormat::Evf).unwrap()[8..10], [0, number]);
    }
    for (name, mode, written) in [
        ("Classic", Mode::Standard, "classic"),
        ("UPK", Mode::KnownBoard, "upk"),
        ("Cheat (hinted)", Mode::Cheat, "cheat"),
        ("DENSITY", Mode::Density, "density"),
        ("ng", Mode::NoGuess, "ng"),
        ("Classic NG", Mode::NoGuess, "ng"),
        ("Eff Boards", Mode::Efficiency, "classic\nExactMode: efficiency"),
        ("strict-no-guess", Mode::StrictNoGuess, "ng\nExactMode: strict-no-guess"),
        ("forgiven-guesses", Mode::ForgivenGuesses, "lucky\nExactMode: forgiven-guesses"),
    ] {
        let replay = replay(&format!("Mode: {name}\n"), "*.", "mv 0 0");
        let file = String::from_utf8(replay.write(ReplayFormat::Rawvf).unwrap()).unwrap();
        assert!(replay.mode() == mode && file.contains(&format!("\nMode: {written}\n")), "{file}");
    }
}

#[test]
fn a_date_is_given_in_iso_8601_or_else_as_the_file_has_it() {
    for (written, date) in [
        ("2021-10-16 16:06:24", "2021-10-16T16:06:24"),
        ("2026-2-24T01:13:18.825Z", "2026-02-24T01:13:18.825Z"),
        ("31.12.1999.8:00:01:081", "1999-12-31T08:00:01.081"),
        ("951868800", "2000-03-01T00:00:00Z"),
        ("4107542399000001", "2100-02-28T23:59:59.000001Z"),
        ("2021-10-16T16:06:24+08:00", "2021-10-16T16:06:24+08:00"),
        ("2021-2-29 1:00:00", "2021-2-29 1:00:00"),
        ("01/02/2024\x1b", "01/02/2024"),
    ] {
        for replay in conversions(replay(&format!("Timestamp: {written}\n"), "*.", "lc 0 1")) {
            assert_eq!(replay.date(), Some(date));
        }
    }
}

#[test]
fn the_level_is_the_stated_one_or_else_that_of_the_board() {
    let board = "**......./".repeat(5) + &["........."; 4].join("/");
    for (keys, level) in [
        ("", Some(Preset::Beginner)),
        ("Level: Custom\n", None),
        ("Level: expert\nMode: density\n", Some(Preset::Expert)),
    ] {
        assert!(conversions(replay(keys, &board, "lc 8 8")).iter().all(|it| it.level() == level));
    }
}

#[test]
fn a_name_keeps_its_punctuation() {
    let all = conversions(replay("Player: \"Ann\", |B|\n", "*.", "lc 0 1"));
    assert!(all.iter().all(|replay| replay.player() == b"\"Ann\", |B|"));
}

#[test]
fn keys_that_disagree_are_an_error() {
    let read = |keys| Replay::read(text(keys, "*.", "lc 0 1, lr 0 1").as_bytes());
    for keys in
        ["Mode: Classic\nMode: Cheat\n", "Status: won\nStatus: loss\n", "Marks: on\nMarks: off\n"]
    {
        assert!(read(keys).unwrap_err().to_string().starts_with("line 2,"), "{keys}");
    }
    assert_eq!(read("Mode: UPK\nmode: upk\n").unwrap().mode(), Mode::KnownBoard);
}

#[test]
fn a_bad_value_of_our_own_keys_is_an_error() {
    for key in ["FirstClick: maybe", "SafeStart: (0, 0)", "SafeStart: 5 5", "MineChance: 3"] {
        let error = Replay::read(text(&format!("{key}\n"), "*.", "mv 0 0").as_bytes()).unwrap_err();
        assert!(error.to_string().starts_with("line 1, column 1"), "{error}");
    }
}

/// Clicks on a cell with a mouse, and records the game.
fn click(game: &mut Minefield, (row, col): (i32, i32)) -> Result<Replay, ReplayError> {
    let mut mouse = Mouse::new();
    let events = [Input::Press(Button::Left), Input::Release(Button::Left)]
        .map(|input| Event::new(Duration::ZERO, input, 16 * col, 16 * row));
    events.iter().for_each(|&event| _ = mouse.feed(game, event).unwrap());
    Replay::record(game, &mouse, events.into())
}

#[test]
fn a_recording_keeps_what_the_player_knew_at_the_first_click() {
    let board = || Minefield::builder(9, 9).mines(Mines::Count(10)).seed(1);
    let unprotected = || board().first_reveal(FirstReveal::Unprotected);
    for (builder, risk) in
        [(board(), 0.0), (unprotected(), 10.0 / 81.0), (board().start((4, 4)), 0.0)]
    {
        for replay in conversions(click(&mut builder.build().unwrap(), (4, 4)).unwrap()) {
            let verdict = replay.review(&mut Solver::new()).unwrap()[0];
            assert!((verdict.risk - risk).abs() < 1e-9, "{verdict:?} is not {risk}");
        }
    }
    let replay = click(&mut board().no_guess(true).build().unwrap(), (4, 4)).unwrap();
    assert_eq!(facts(&replay), ("minegrid", None, Some(Preset::Beginner), Mode::NoGuess, true));
}

#[test]
fn a_recording_keeps_the_date_that_it_is_given() {
    let mut game = Preset::Beginner.builder().seed(1).build().unwrap();
    let mut replay = click(&mut game, (4, 4)).unwrap();
    replay.set_dates("2026-03-04T05:06:07Z", "2026-03-04T05:06:09Z");
    for replay in conversions(replay) {
        assert_eq!(replay.date(), Some("2026-03-04T05:06:07Z"));
    }
}

#[test]
fn a_recording_knows_no_more_and_no_less_than_its_player() {
    let first = |replay: &Replay| replay.review(&mut Solver::new()).unwrap()[0];
    let board = || Minefield::builder(9, 9).mines(Mines::Count(10)).seed(1);

    let by_chance = board().mines(Mines::Probability(0.25)).first_reveal(FirstReveal::Unprotected);
    for replay in conversions(click(&mut by_chance.build().unwrap(), (4, 4)).unwrap()) {
        assert!((first(&replay).risk - 0.25).abs() < 1e-9);
    }
    for replay in conversions(click(&mut board().start((0, 0)).build().unwrap(), (4, 4)).unwrap()) {
        assert_eq!(first(&replay).judgement, Judgement::NeedlessGuess);
    }
    let mut restarted = board().build().unwrap();
    restarted.reveal((4, 4)).unwrap();
    restarted.restart();
    for replay in conversions(click(&mut restarted, (0, 0)).unwrap()) {
        assert!(replay.mode() == Mode::KnownBoard && first(&replay).risk > 0.1);
    }
    let forgetful = click(&mut board().history_limit(0).build().unwrap(), (4, 4)).unwrap();
    assert!(forgetful.is_protected());
}

#[test]
fn a_game_that_its_events_do_not_explain_is_not_recorded() {
    let mut played = game("*.*.*");
    played.reveal((0, 3)).unwrap();
    assert_eq!(click(&mut played, (0, 1)), Err(ReplayError::Events));

    let position = "5x1x3\nH2HHH".parse().unwrap();
    let mut puzzle = MinefieldBuilder::from_position(position, layout("*.*.*")).build().unwrap();
    let error = click(&mut puzzle, (0, 3)).unwrap_err();
    assert_eq!(error.to_string(), "a replay cannot hold a game with a start from a position");
}
