//! Any bytes as a replay. `READER` names a format, whose mark is then forced on each input.
#![no_main]

use std::sync::LazyLock;

use minegrid::format::Reader;
use minegrid::replay::{Replay, ReplayFormat};

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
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
    for replay in Reader::new().max_cells(4096).read_replays(&file).unwrap_or_default() {
        let stats = replay.stats().unwrap();
        assert!(stats.solved_three_bv() <= stats.three_bv());
        for format in [ReplayFormat::Evf, ReplayFormat::Rawvf] {
            let Ok(written) = replay.write(format) else { continue };
            assert_eq!(Replay::read(&written).unwrap().layout(), replay.layout());
        }
    }
});
