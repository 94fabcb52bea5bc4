//! Saved boards: golden, damaged and made up.

use minegrid::{Endless, Minefield};
use proptest::prelude::*;

use crate::support::seeded;

/// The files in `golden/` must never change.
const GOLDEN: &[u8] = include_bytes!("golden/played.v1");
const HEADER: usize = 29;
const TILE: usize = 1040;

/// The board of the golden files: an opening, a mine that was hit, a right flag and a wrong one.
fn played() -> Endless {
    let mut board = Endless::new(7, 0.16).unwrap();
    let cells = (0..64).map(|col| (-1_i64 << 50, col));
    let (mines, safe): (Vec<_>, Vec<_>) = cells.partition(|&pos| board.is_mine(pos).unwrap());
    [mines[0], safe[0]].into_iter().for_each(|pos| assert!(board.toggle_flag(pos).is_ok()));
    [mines[1], (0, 0)].into_iter().for_each(|pos| assert!(board.reveal(pos).is_ok()));
    board
}

/// The golden file with `bytes` written from `at` on, and a checksum that matches.
fn forged(at: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = GOLDEN[..GOLDEN.len() - 4].to_vec();
    file.iter_mut().skip(at).zip(bytes).for_each(|(to, &byte)| *to = byte);
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

fn code(file: &[u8]) -> &'static str {
    Endless::from_bytes(file).unwrap_err().code()
}

#[test]
fn the_golden_save_loads() {
    let board = Endless::from_bytes(GOLDEN).unwrap();
    assert_eq!((board.flag_count(), board.mines_hit()), (2, 1));
    assert_eq!((&board, &board.to_bytes()[..]), (&played(), GOLDEN));
}

#[cfg(feature = "serde")]
#[test]
fn the_golden_serde_data_loads() {
    let (json, binary) = (include_str!("golden/json.v1"), include_bytes!("golden/postcard.v1"));
    assert_eq!(serde_json::from_str::<Endless>(json).unwrap(), played());
    assert_eq!(postcard::from_bytes::<Endless>(binary).unwrap(), played());
    assert_eq!(serde_json::to_string(&played()).unwrap(), json);
    assert_eq!(postcard::to_allocvec(&played()).unwrap(), binary);
    let error = serde_json::from_str::<Endless>(&json.replacen("0000", "0001", 1)).unwrap_err();
    assert!(error.to_string().contains("checksum"), "{error}");
}

#[test]
fn a_cut_longer_or_damaged_file_is_refused() {
    assert_eq!(code(&[]), "empty-file");
    (1..GOLDEN.len()).for_each(|len| assert_eq!(code(&GOLDEN[..len]), "truncated"));
    assert_eq!(code(&[GOLDEN, &[0]].concat()), "trailing-bytes");
    for at in 0..GOLDEN.len() {
        let mut file = GOLDEN.to_vec();
        file[at] ^= 1 << (at % 8);
        let expected: &[&str] = match at {
            0..4 => &["not-a-saved-game"],
            4 => &["version"],
            21..HEADER => &["truncated", "trailing-bytes"],
            _ => &["checksum"],
        };
        assert!(expected.contains(&code(&file)), "byte {at}");
    }
}

#[test]
fn the_two_kinds_of_board_refuse_each_others_files() {
    assert_eq!(code(&Minefield::from_layout("*.".parse().unwrap()).to_bytes()), "not-a-saved-game");
    assert_eq!(Minefield::from_bytes(GOLDEN).unwrap_err().code(), "not-a-saved-game");
}

#[test]
fn a_file_that_no_board_could_have_written_is_refused() {
    for (at, bytes, cause) in [
        (13, &0.05_f64.to_le_bytes()[..], "probability"),
        (13, &f64::NAN.to_le_bytes(), "probability"),
        (21, &u64::MAX.to_le_bytes(), "cut short"),
        (HEADER, &[1], "out of place"),
        (HEADER + 8, &Endless::LIMIT.to_le_bytes(), "out of place"),
        (HEADER, &i64::MIN.to_le_bytes(), "out of place"),
        (HEADER, &640_i64.to_le_bytes(), "out of order"),
        (HEADER + TILE, &GOLDEN[HEADER..][..16], "out of order"),
        (HEADER + 16, &[0; TILE - 16], "all covered"),
        (HEADER + 16, &[1; 16], "has a flag"),
    ] {
        let error = Endless::from_bytes(&forged(at, bytes)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    /// Flags can stop any flood, so any set of open cells is one that a player could reach.
    #[test]
    fn a_made_up_file_is_refused_or_is_the_one_file_of_a_board_that_plays_on(
        at in prop_oneof![0..HEADER + 16, 0..GOLDEN.len()],
        bytes in prop::collection::vec(any::<u8>(), 1..9),
    ) {
        let file = forged(at, &bytes);
        if let Ok(mut board) = Endless::from_bytes(&file) {
            prop_assert_eq!(board.to_bytes(), file);
            for i in -64..64 {
                let _ = (board.toggle_flag((i, 3)), board.reveal((i, i)), board.chord((i, i)));
            }
            let loaded = Endless::from_bytes(&board.to_bytes())?;
            prop_assert_eq!(format!("{loaded:?}"), format!("{board:?}"));
        }
    }
}
