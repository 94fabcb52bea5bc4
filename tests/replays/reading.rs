//! The five formats, whole and damaged.

use minegrid::format::{self, Place, ReadErrorKind, Reader};
use minegrid::replay::{Replay, ReplayFormat};

use crate::encoders::{self, NAME, all};
use crate::support::program::run;
use crate::text;

#[test]
fn every_format_gives_the_same_game() {
    for (index, file) in all().iter().enumerate() {
        let replay = Replay::read(file).unwrap_or_else(|error| panic!("{index}: {error}"));
        let stats = replay.stats().unwrap();
        assert!(replay.layout().mine_positions().eq([(0, 1), (1, 3)].map(Into::into)), "{index}");
        let counts = [
            stats.left_clicks(),
            stats.right_clicks(),
            stats.chords(),
            stats.effective_clicks(),
            stats.flags(),
        ];
        assert_eq!(
            (counts, stats.time().as_millis(), replay.player()),
            ([2, 1, 1, 4, 1], 1300, NAME),
            "{index}"
        );
        assert_eq!(stats.three_bv() - stats.solved_three_bv(), 0, "{index}");
        assert!((stats.path() - 204.427).abs() < 0.001, "{index}: {}", stats.path());
        assert_eq!(format::read_layout(file).as_ref(), Ok(replay.layout()));
    }
}

#[test]
fn a_cut_file_is_an_error_that_names_the_place_or_loses_no_event() {
    for (index, file) in all().iter().enumerate() {
        let whole = Replay::read(file).unwrap();
        for len in 0..file.len() {
            match Replay::read(&file[..len]) {
                // Text that ends between two events is an unfinished game.
                Ok(cut) if whole.format() == Some(ReplayFormat::Rawvf) => {
                    assert!(whole.events().starts_with(cut.events()))
                }
                Ok(cut) => {
                    assert_eq!(cut.events(), whole.events(), "{index} at {len}");
                    assert!([whole.player(), b""].contains(&cut.player()), "{index} at {len}");
                }
                Err(error) if error.kind == ReadErrorKind::NotAReplay => assert!(len < 40),
                Err(error) => assert!(error.place.is_some(), "{index} at {len}: {error}"),
            }
        }
    }
    let file = encoders::rmv(2, 0);
    let error = format::read_layout(&file[..60]).unwrap_err();
    assert_eq!(error.to_string(), "byte 60: the file ends in the middle of the replay");
}

#[test]
fn any_damaged_byte_gives_an_error_or_a_game_that_plays() {
    let mut refused = 0;
    for mut file in all() {
        for (at, flip) in (0..file.len()).flat_map(|at| [(at, 0x80), (at, 0x0b)]) {
            file[at] ^= flip;
            match Replay::read(&file) {
                Ok(replay) => {
                    assert!(replay.stats().unwrap().solved_three_bv() <= replay.layout().three_bv())
                }
                Err(_) => refused += 1,
            }
            file[at] ^= flip;
        }
    }
    assert!(refused > 1000, "{refused}");
    let mut file = encoders::evf(3, 0);
    let last_event = file.len() - 9;
    file[last_event] = 77;
    let error = Replay::read(&file).unwrap_err();
    assert!(
        matches!(error.place, Some(Place::Byte { offset, .. }) if offset == last_event),
        "{error}"
    );
}

#[test]
fn other_rules_are_refused_by_name_and_their_boards_still_read() {
    let mut lucky = encoders::avf(0);
    lucky[2] |= 1;
    let with = |keys: &str, more: &str| (text(keys, "*.", "lc 0 1") + more).into_bytes();
    for (file, name) in [
        (encoders::evf(4, 12), "recursive chords"),
        (encoders::rmv(2, 99), "unknown mode"),
        (lucky, "lucky mode"),
        (with("Mode: Lucky\n", ""), "lucky mode"),
        (with("Mode: Marathon\n", ""), "unknown mode"),
        (with("Lives: 3\n", ""), "Lives"),
        (with("AUTOFLAG: on\n", ""), "Autoflag"),
        (with("RawVF_Version: Rev7\n", "reset 1 1"), "mines that move"),
    ] {
        let error = Replay::read(&file).unwrap_err();
        assert!(error.kind.code() == "rules" && error.to_string().contains(name), "{error}");
        assert!(format::read_layout(&file).is_ok());
    }
    assert_eq!(Replay::read(&with("", "Board:\n0*\n")).unwrap_err().kind.code(), "rules");
    assert!(Replay::read(&with("Lives: 1\nAutoflag: off\n", "reset 1 1")).is_ok());
}

#[test]
fn the_limits_of_the_reader_apply() {
    for file in all() {
        let code = |reader: Reader| reader.read_replay(&file).unwrap_err().kind.code();
        assert_eq!(code(Reader::new().max_cells(63)), "too-many-cells");
        assert_eq!(code(Reader::new().max_moves(5)), "too-many-events");
    }
}

#[test]
fn a_file_may_hold_several_games() {
    let game = text("Description: a game\n", "*.", "lc 0 1, lr 0 1");
    for file in
        [game.repeat(2).into_bytes(), encoders::series(&[encoders::evf(4, 0), encoders::evf(3, 0)])]
    {
        assert_eq!(Reader::new().read_replays(&file).unwrap().len(), 2);
        assert_eq!(format::read_boards(&file).unwrap().len(), 2);
        assert_eq!(Replay::read(&file).unwrap_err().kind.code(), "several-boards");
    }
}

#[test]
fn text_is_read_as_people_save_it() {
    let clean = text("SquareSize: 16\n", "*..", "lc 0 1, lr 0 1, rc 0 0");
    let utf16 =
        "\u{feff}".encode_utf16().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let edits = [
        clean.replace('\n', "\r\n\r\n"),
        clean.to_uppercase(),
        clean.replace(' ', "\t"),
        clean.replace('.', ","),
    ];
    for file in edits.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(Replay::read(&file), Replay::read(clean.as_bytes()));
    }
    let early = Replay::read(clean.replace("0.00", "-1.5").as_bytes()).unwrap();
    assert_eq!(early.events()[1].time.as_millis(), 1600);
    let error = Replay::read(clean.replace("rc", "rx").as_bytes()).unwrap_err();
    assert!(error.to_string().starts_with("line 9, column 6: expected an event"), "{error}");
    assert_eq!(Replay::read(b"*..").unwrap_err().kind, ReadErrorKind::NotAReplay);
}

#[test]
fn analyse_reports_and_converts_and_shows_a_name_as_text() {
    let keys = "Player: \x1b]0;x\x07é\nProgram: A\x1b[2J\nTimestamp: 951868800\nMode: Cheat\n";
    let file = text(keys, "*...", "lc 0 1, lr 0 1, lc 0 0, lr 0 0");
    let report = run("analyse", &["-"], file.as_bytes()).output;
    for line in [
        "rawvf, lost",
        r"\u{1b}]0;x\u{7}é",
        "Program:     A [2J\nDate:        2000-03-01T00:00:00Z\nLevel:       custom\nMode:        cheat\n",
        "0.200 s",
        "2 moves; 0 forced guesses, 1 needless guess, 50.0% chance to survive them",
        "0.300 s  Reveal (0, 0): needless guess, risk 50.0%",
    ] {
        assert!(report.contains(line), "{line} in {report}");
    }
    let converted = run("analyse", &["-", "--to", "rawvf"], file.as_bytes()).output;
    assert!(converted.contains("0.200 lr 1 1 (8 8)") && !converted.contains('\x1b'), "{converted}");
    assert_eq!(run("analyse", &["-", "--detect"], &encoders::avf(52)).output, "avf\n");
}
