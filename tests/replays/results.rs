//! A game is played by its program's rules, and must end as its file says.

use std::time::Duration;

use minegrid::Status::{self, Lost, Playing, Won};
use minegrid::format::{self, ReadErrorKind};
use minegrid::replay::{Replay, ReplayFormat};

use crate::support::seen;
use crate::{encoders, replay, text};

const LLAMA: &str = "Program: LlamaSweeper\n";
const PAST_A_FLAG: &str = "lc 0 5, lr 0 5, rc 0 1, rr 0 1, lc 0 0, lr 0 0";

#[test]
fn a_flood_in_llamasweeper_takes_off_the_flags_in_its_way() {
    let won = replay(&format!("{LLAMA}Status: won\n"), "....*.", PAST_A_FLAG);
    let again = Replay::read(&won.write(ReplayFormat::Rawvf).unwrap()).unwrap();
    for stats in [won.stats().unwrap(), again.stats().unwrap()] {
        assert_eq!((stats.status(), stats.flags(), stats.clicks()), (Won, 0, 3));
    }
    let verdicts = won.review(&mut minegrid::solver::Solver::new()).unwrap();
    assert!(verdicts.iter().map(|verdict| verdict.time.unwrap().as_millis()).eq([100, 500]));
    let error = won.write(ReplayFormat::Evf).unwrap_err();
    assert!(error.to_string().contains("a flood that takes a flag off"), "{error}");

    for (board, events, end) in [
        // The flood stops at a number, and the flag behind that stays.
        ("...*..", "rc 0 1, rr 0 1, rc 0 2, rr 0 2, rc 0 4, rr 0 4, lc 0 0, lr 0 0", "001.F."),
        (".*....", "rc 0 4, rr 0 4, rc 0 1, rr 0 1, lc 0 2, lr 0 2, mr 0 2", ".F1000"),
        // A chord that opens nothing, or hits a mine, takes no flag off.
        (".*....", "rc 0 4, rr 0 4, lc 0 2, lr 0 2, mr 0 2", "..1.F."),
        (".*....", "rc 0 3, rr 0 3, lc 0 2, lr 0 2, mr 0 2", ".X1F.."),
    ] {
        let game = replay(LLAMA, board, events).game_at(Duration::MAX).unwrap();
        assert_eq!(seen(&game), end, "{events}");
    }
}

fn assert_refused(file: &[u8], says: Status, is: Status) {
    let error = Replay::read(file).unwrap_err();
    let ReadErrorKind::WrongResult { stated, played, .. } = error.kind else { panic!("{error}") };
    assert_eq!((stated, played), (says, is));
    assert!(format::read_layout(file).is_ok());
}

#[test]
fn a_result_in_rawvf_is_checked() {
    let file = |keys, events, last| (text(keys, "....*.", events) + last).into_bytes();
    assert_refused(&file("Program: Other\nStatus: won\n", PAST_A_FLAG, ""), Won, Playing);
    assert_refused(&file("", PAST_A_FLAG, "0.50 won\n"), Won, Playing);
    assert_refused(&file("STATUS: Loss\n", PAST_A_FLAG, ""), Lost, Playing);
    assert_refused(&file(LLAMA, PAST_A_FLAG, "blast 5 1\n"), Lost, Won);
    assert_refused(&file("Status: won\n", "lc 0 4, lr 0 4", "boom\n"), Won, Lost);

    let lost = Replay::read(&file("Status: loss\n", "lc 0 4, lr 0 4", "boom\n")).unwrap();
    let written = String::from_utf8(lost.write(ReplayFormat::Rawvf).unwrap()).unwrap();
    assert!(written.contains("\nStatus: lost\n"));
}

#[test]
fn a_result_in_a_binary_format_is_checked() {
    let with = |mut file: Vec<u8>, old: &[u8], new: &[u8]| {
        let at = file.windows(old.len()).position(|bytes| bytes == old).unwrap();
        file[at..at + new.len()].copy_from_slice(new);
        file
    };
    // The second mine moves from (1, 3) to (0, 2), so that the chord opens nothing.
    let mines = [0x40, 0x10, 0];
    assert_refused(&with(encoders::evf(3, 0), &mines, &[0x60, 0]), Won, Playing);
    assert_refused(&with(encoders::avf(52), &[1, 2, 2, 4], &[1, 2, 1, 3]), Won, Playing);
    assert_refused(&with(encoders::rmv(2, 0), &[1, 0, 3, 1], &[1, 0, 2, 0]), Won, Playing);
    assert_refused(&with(encoders::mvf(b'5'), &[2, 1, 4, 2], &[2, 1, 3, 1]), Won, Playing);

    assert_refused(&with(encoders::evf(4, 0), &[82, 0, 0, 0, 1, 7], &[83]), Lost, Won);
    assert_refused(&with(encoders::rmv(1, 0), &[16, 0, 5, 20], &[15]), Lost, Won);
}
