//! Any bytes as a replay. `READER` names a format, whose mark is then forced on each input.
#![cfg_attr(not(test), no_main)]

use std::fmt::Debug;
use std::sync::LazyLock;

use minegrid::format::Reader;
use minegrid::replay::{Replay, ReplayFormat, Stats};

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").unwrap_or_default());

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(bytes);
});

/// Panics on a fault, and tells whether the input was read.
pub fn check(bytes: &[u8]) -> bool {
    let mut file = bytes.to_vec();
    match (READER.as_str(), &mut file[..]) {
        ("avf", [_, _, _, _, _, level, ..]) => *level = 3 + *level % 4,
        ("evf", [version, ..]) => *version %= 5,
        ("rmv", [a, b, c, d, ..]) => [*a, *b, *c, *d] = *b"*rmv",
        ("mvf", [0, 0, ..] | [8, 8, ..] | [30, 16, ..]) => {}
        ("mvf", [a, b, ..]) => [*a, *b] = *b"\x11M",
        ("rawvf", _) => file.retain(|&byte| byte > 6),
        _ => {}
    }
    let Ok(replays) = Reader::new().max_cells(4096).read_replays(&file) else { return false };
    for replay in replays {
        let stats = replay.stats().unwrap();
        assert!(stats.solved_three_bv() <= stats.three_bv());
        for format in [ReplayFormat::Evf, ReplayFormat::Rawvf] {
            let Ok(written) = replay.write(format) else { continue };
            let again = Replay::read(&written).unwrap();
            assert_eq!(again.layout(), replay.layout());
            assert_eq!(facts(&again), facts(&replay), "{format}");
            assert_eq!(figures(&again.stats().unwrap()), figures(&stats), "{format}");
        }
    }
    true
}

fn facts(replay: &Replay) -> impl PartialEq + Debug + use<> {
    let texts = (replay.program().to_owned(), replay.date().map(str::to_owned));
    (texts, replay.level(), replay.mode(), replay.is_protected())
}

fn figures(stats: &Stats) -> impl PartialEq + Debug + use<> {
    let clicks = [stats.left_clicks(), stats.right_clicks(), stats.chords()];
    let results = [stats.solved_three_bv(), stats.effective_clicks(), stats.flags()];
    (stats.status(), stats.time(), clicks, results, stats.path() as f32)
}
