//! EVF and RAWVF as they are written.

use std::time::Duration;

use minegrid::replay::{Button, Event, Input, Mouse, Replay, ReplayFormat};

use crate::encoders::{self, NAME};
use crate::replay;
use crate::support::{Dice, game};

#[test]
fn random_games_read_back_with_the_same_moves_and_figures() {
    let mut refused = 0;
    for seed in 0..150 {
        let dice = &mut Dice(seed);
        let (game, side) = (game(&dice.board(6, 7, 8, 0)), [3, 16, 40, 255][dice.below(4)]);
        let (mut events, mut time) = (Vec::new(), 0);
        for index in 0..40 {
            time += [0, 7, 255, 256, 70_000][dice.below(5)];
            let button =
                [Button::Left, Button::Right, Button::Right, Button::Middle][dice.below(4)];
            let inputs =
                [Input::Move, Input::Press(button), Input::Release(button), Input::Release(button)];
            let input = match index {
                0 => Input::RightClick,
                5 | 6 => Input::PressBoth,
                _ => inputs[dice.below(4)],
            };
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
                stats.effective_clicks(),
                (stats.path() * 1e6).round(),
            )
        };
        for format in [ReplayFormat::Evf, ReplayFormat::Rawvf] {
            let file = replay.write(format);
            if file.as_ref().is_err_and(|error| error.to_string().contains("every flag taken")) {
                refused += 1;
                continue;
            }
            let read = Replay::read(&file.unwrap()).unwrap();
            assert_eq!((figures(&read), read.format()), (figures(&replay), Some(format)), "{seed}");
            assert!(read.player().starts_with("é".as_bytes()));
        }
    }
    assert!(refused < 10, "{refused}");
}

#[test]
fn what_a_format_cannot_hold_is_an_error() {
    let bare = |rows: &str| Replay::record(&game(rows), &Mouse::new(), Vec::new()).unwrap();
    let asking = replay("Marks: on\n", "*..", "rc 0 0, rr 0 0, rc 0 0");
    let events = [Input::Press(Button::Left), Input::RightClick];
    let events = events.map(|input| Event::new(Duration::ZERO, input, 8, 8)).into();
    let held = Replay::record(&game("*.."), &Mouse::new(), events).unwrap();
    let shifted = replay("", "*..", "lc 0 1, lr 0 1, sc 0 1, lr 0 1");
    for (replay, format, what) in [
        (&asking, ReplayFormat::Evf, "question marks"),
        (&shifted, ReplayFormat::Evf, "left button"),
        (&bare(&".".repeat(256)), ReplayFormat::Evf, "255"),
        (&replay("SquareSize: 256\n", "*.", "mv 0 0"), ReplayFormat::Evf, "255 pixels"),
        (&replay("", "*..", "sc 0 1, lr 0 1"), ReplayFormat::Evf, "left button"),
        (&replay("Mode: Eff Boards\n", "*.", "mv 0 0"), ReplayFormat::Evf, "efficiency"),
        (&replay("", "*..", "rc 0 0, rr 0 0, rc 0 0"), ReplayFormat::Evf, "every flag taken off"),
        (&held, ReplayFormat::Evf, "while a button is held"),
        (&held, ReplayFormat::Rawvf, "while a button is held"),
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

#[test]
fn the_bits_of_evf_tell_a_win_no_flags_and_a_conversion() {
    let bits = |replay: &Replay| {
        let file = replay.write(ReplayFormat::Evf).unwrap();
        assert_eq!(file[2], 0x80, "question marks are off");
        file[1]
    };
    assert_eq!(bits(&replay("", "*..", "lc 0 2, lr 0 2")), 0x98);
    assert_eq!(bits(&replay("", "*..", "rc 0 0, rr 0 0, lc 0 2, lr 0 2")), 0x88);
    assert_eq!(bits(&replay("", "*..", "rc 0 1")), 0x18, "a flag on no mine is not effective");
    assert_eq!(bits(&Replay::record(&game("*."), &Mouse::new(), Vec::new()).unwrap()), 0x10);
}

#[test]
fn evf_gets_the_start_the_end_and_the_name_of_a_converted_game() {
    let convert = |file: &[u8], format| Replay::read(file).unwrap().write(format).unwrap();
    let escaped = NAME.escape_ascii().to_string();
    let file = convert(&encoders::avf(52), ReplayFormat::Evf);
    let dates = [1_583_020_799_500_000_u64, 1_583_020_800_801_000].map(u64::to_be_bytes).concat();
    let names = [b"Arbiter 0.52\0minegrid\0\0", escaped.as_bytes(), b"\0"].concat();
    assert!(file[18..].starts_with(&[dates, names].concat()), "{}", file.escape_ascii());

    let file = convert(&convert(&encoders::evf(4, 0), ReplayFormat::Rawvf), ReplayFormat::Evf);
    assert!(file[34..].starts_with(&[b"program\0minegrid\0gbk\0", escaped.as_bytes()].concat()));
}

#[test]
fn rawvf_has_16_pixels_a_cell_for_other_readers() {
    let file = replay("SquareSize: 24\n", "*..", "mv 1 3").write(ReplayFormat::Rawvf).unwrap();
    let file = String::from_utf8(file).unwrap();
    assert!(file.ends_with("0.000 mv 3 2 (37 16) [56 24]\n") && !file.contains("\nSquareSize"));
}

#[test]
fn files_of_release_1_1_open() {
    let files: [&[u8]; 2] = [include_bytes!("v1.1.evf"), include_bytes!("v1.1.rawvf")];
    for file in files {
        let replay = Replay::read(file).unwrap();
        let stats = replay.stats().unwrap();
        assert!(stats.is_won() && replay.is_protected());
        assert_eq!((stats.time().as_millis(), stats.clicks()), (1300, 4));
        assert_eq!((replay.program(), replay.player()), ("minegrid", &b"Ann"[..]));
    }
}

#[test]
fn a_name_in_another_code_page_is_escaped_in_evf_and_a_key_keeps_its_bytes() {
    let mut replay = replay("", "*..", "lc 0 2, lr 0 2");
    replay.set_player(*b"\xcd\xf5 A");
    let mut file = replay.write(ReplayFormat::Evf).unwrap();
    let find = |part: &[u8]| file.windows(part.len()).position(|it| it.eq_ignore_ascii_case(part));
    assert!(find(b"\0\\xcd\\xf5 A\0").is_some(), "{}", file.escape_ascii());
    let key = find(b"minegrid PlayerBytes: cdf52041\0").unwrap();
    assert_eq!(Replay::read(&file).unwrap().player(), b"\xcd\xf5 A");
    file[key + 22] = b'z';
    assert!(Replay::read(&file).unwrap_err().to_string().contains("hexadecimal"));
}

#[test]
fn evf_has_only_events_that_ms_toollib_plays_alike() {
    // An event is an input and its column. Column 9 is off the board.
    let written = |events: &str| {
        let events = events.split_terminator(", ").map(|event| {
            let (input, col) = event.split_once(' ').unwrap();
            Event::new(Duration::ZERO, input.parse().unwrap(), 16 * col.parse::<i32>().unwrap(), 0)
        });
        let replay = Replay::record(&game("*.*."), &Mouse::new(), events.collect()).unwrap();
        let read = Replay::read(&replay.write(ReplayFormat::Evf).unwrap()).unwrap();
        let events = read.events().iter().map(|it| format!("{} {}", it.input, it.x / 16));
        events.collect::<Vec<_>>().join(", ")
    };
    let (open, flag) = ("left-press 1, left-release 1", "right-press 0, right-release 0");
    for (events, expected) in [
        (String::new(), "move 0".into()),
        (format!("{open}, right-click 0"), format!("{open}, {flag}")),
        (format!("both-press 1, left-release 1, right-release 1, {open}"), open.into()),
        (format!("{open}, both-press 1"), format!("{open}, left-press 1, right-press 1")),
        (format!("{open}, middle-release 9"), format!("{open}, move 4")),
        ("left-press 9, left-release 1".into(), open.into()),
        ("right-press 0, right-press 2".into(), "right-press 0, move 2".into()),
        (
            format!("{flag}, left-press 0, left-release 0"),
            format!("{flag}, left-press 0, left-release 4"),
        ),
    ] {
        assert_eq!(written(&events), expected, "{events}");
    }
}

#[test]
fn time_0_of_rawvf_is_the_first_reveal() {
    let events = "0.00 rc (8 8)\n0.05 rr (8 8)\n9.95 lc (24 8)\n10.00 lr (24 8)\n\
                  11.90 lc (56 8)\n12.00 lr (56 8)";
    let file = format!("Width: 4\nHeight: 1\nBoard:\n*0*0\nEvents:\n{events}");
    let replay = Replay::read(file.as_bytes()).unwrap();
    let file = String::from_utf8(replay.write(ReplayFormat::Rawvf).unwrap()).unwrap();
    let lines = file.split_once("Events:\n").unwrap().1.lines();
    let times: Vec<_> = lines.filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(times, ["-10.000", "-9.950", "-0.050", "0.000", "1.900", "2.000"]);
    assert_eq!(Replay::read(file.as_bytes()), Ok(replay));
}

#[test]
fn rawvf_has_a_chord_by_the_left_button_as_a_press_with_shift() {
    let events = "lc 0 1, lr 0 1, rc 0 0, rr 0 0, lc 0 1, lr 0 1";
    let replay = replay("SuperClick: on\n", "*..*.", events);
    let file = String::from_utf8(replay.write(ReplayFormat::Rawvf).unwrap()).unwrap();
    assert!(file.ends_with("0.300 sc 2 1 (24 8)\n0.400 lr 2 1 (24 8)\n"), "{file}");
    assert_eq!(Replay::read(file.as_bytes()).unwrap().stats(), replay.stats());
}
