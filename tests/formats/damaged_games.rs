//! Saved games that must not load, one for each kind of damage.

use minegrid::format::LoadError;
use minegrid::{Minefield, Preset};

const HOLES: u8 = 1;
const MINES: u8 = 2;
const OPEN: u8 = 4;
const FLAGS: u8 = 8;
const RECIPE: u8 = 16;
const PROBABILITY: u8 = 32;
const NO_GUESS: u8 = 64;

fn is_refused(file: &[u8]) -> bool {
    #[cfg(feature = "std")]
    if Minefield::read_from(file).is_ok() {
        return false;
    }
    Minefield::from_bytes(file).is_err()
}

#[test]
fn every_truncation_and_every_flipped_bit_of_an_expert_game_is_refused() {
    let classic = Preset::Expert.builder().seed(1).history_limit(50);
    let modern = classic.clone().topology(minegrid::Topology::HEX).lives(3).start((8, 15));
    [classic, modern].into_iter().for_each(|builder| damage(builder.build().unwrap()));
}

fn damage(mut game: Minefield) {
    if game.start().is_some() {
        game.set_question((15, 29), true).unwrap();
    }
    game.reveal((8, 15)).unwrap();
    let layout = game.layout().unwrap().clone();
    for pos in layout.size().positions().take(200) {
        let is_mine = layout.is_mine(pos) == Some(true);
        if is_mine { game.toggle_flag(pos) } else { game.reveal(pos) }.unwrap();
    }
    game.undo();
    let mut file = game.to_bytes();
    assert!(!is_refused(&file) && file.len() > 200);
    assert!((0..file.len()).all(|len| is_refused(&file[..len])));
    for bit in 0..file.len() * 8 {
        file[bit / 8] ^= 1 << (bit % 8);
        assert!(is_refused(&file), "bit {bit}");
        file[bit / 8] ^= 1 << (bit % 8);
    }
}

/// A file with a good checksum, from the bytes after its version.
fn sealed(parts: &[&[u8]]) -> Vec<u8> {
    sealed_as(1, parts)
}

/// A 1×4 board of version 2, with a mine on its first cell.
fn modern(topology: u8, extras: u8, lives: u8, moves: u8, rest: &[u8]) -> Vec<u8> {
    sealed_as(2, &[&[MINES, 2, topology, extras, lives, 1, 4, 0, moves, 0, 1], rest])
}

/// The same board in version 3, with fair guesses and its second cell open.
fn newest(moves: u8, puzzle: &[u8], bitmaps: &[u8], list: &[u8]) -> Vec<u8> {
    let header = [MINES | OPEN, 2, 0, 1 << 4, 1, 1, 4, 0, moves, 0];
    sealed_as(3, &[&header, puzzle, &[0, list.len() as u8, 0b0001, 0b0010], bitmaps, list])
}

fn sealed_as(version: u8, parts: &[&[u8]]) -> Vec<u8> {
    let mut file = [b"\x89Mgs", &[version][..], &parts.concat()].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

/// A 1×4 board with no limit on its history.
fn small(contents: u8, moves: u8, rest: &[u8]) -> Vec<u8> {
    sealed(&[&[contents, 2, 1, 4, 0, moves, 0], rest])
}

fn random(contents: u8, protection: u8, mines: u64, moves: u8, rest: &[u8]) -> Vec<u8> {
    let recipe = [&[protection][..], &[0; 8], &mines.to_le_bytes(), rest].concat();
    small(RECIPE | contents, moves, &recipe)
}

#[test]
fn a_good_checksum_does_not_let_an_impossible_game_in() {
    assert!(!is_refused(&small(MINES | OPEN | FLAGS, 1, &[0b0001, 0b0010, 0b0001, 3 << 3 | 2])));
    assert!(!is_refused(&random(FLAGS, 1, 1, 1, &[1, 0, 2, 6])));
    assert!(!is_refused(&modern(1, 3, 2, 1, &[0b10, 3, 2 << 4 | 7])));
    // The mine moves to the third cell, and the first is revealed.
    assert!(!is_refused(&newest(1, &[0b101], &[0b0010], &[2 << 4 | 15, 0, 4, 2])));
    let nan = f64::NAN.to_bits();
    for (file, cause) in [
        (newest(0, &[0b100], &[0b0010], &[]), "puzzle is unknown"),
        (newest(0, &[0b101], &[0b1000], &[]), "a given cell is covered"),
        (newest(0, &[0b1101], &[0b0010, 0b0010], &[]), "an open cell is flagged"),
        (newest(0, &[&[0b11][..], &nan.to_le_bytes()].concat(), &[], &[]), "its probability"),
        (newest(1, &[0], &[], &[]), "ends too soon"),
        (
            sealed_as(3, &[&[MINES, 2, 0, 0, 1, 1, 4, 0, 1, 0, 0, 0, 4, 1, 2 << 4 | 15, 0, 4, 2]]),
            "without a fair guess",
        ),
        (newest(0, &[0], &[], &[2]), "goes on after"),
        (newest(1, &[0], &[], &[11]), "placed the mines could not"),
        (newest(1, &[0], &[], &[1 << 4 | 2]), "not allowed"),
        (newest(1, &[0], &[], &[1 << 4 | 15, 8, 2]), "off the board"),
        (newest(1, &[0], &[], &[2 << 4 | 15, 0, 2, 2]), "changes a number"),
        (newest(1, &[0], &[], &[1 << 4 | 15, 2, 2]), "no hidden mine"),
        (newest(1, &[0], &[], &[1 << 4 | 15, 6, 2]), "changes the number of mines"),
        (modern(16, 0, 1, 0, &[]), "unknown topology"),
        (modern(2, 0, 1, 0, &[]), "cannot wrap"),
        (modern(0, 128, 1, 0, &[]), "extras are unknown"),
        (modern(0, 0, 0, 0, &[]), "no lives"),
        (modern(0, 2, 1, 0, &[0]), "start is no safe cell"),
        (modern(0, 0, 2, 1, &[14]), "unknown move"),
        (small(0, 0, &[]), "neither the mines nor the flags"),
        (small(MINES | 128, 0, &[1]), "contents are unknown"),
        (small(MINES | NO_GUESS, 0, &[1]), "contents are unknown"),
        (small(FLAGS, 0, &[0]), "no mines, and no way to place them"),
        (small(MINES, 0, &[0b1_0000]), "past the last cell"),
        (small(HOLES | MINES, 0, &[0b1111, 0]), "no cells"),
        (small(HOLES | MINES, 0, &[1, 1]), "a mine is on a hole"),
        (small(HOLES | MINES | OPEN, 0, &[1, 2, 1]), "a hole is open"),
        (small(HOLES | MINES | FLAGS, 0, &[1, 2, 1]), "a hole is flagged"),
        (small(MINES | OPEN | FLAGS, 0, &[1, 2, 2]), "an open cell is flagged"),
        (small(MINES, 1, &[1, 7]), "unknown move"),
        (small(MINES, 1, &[1, 4 << 3]), "not allowed"),
        (small(MINES, 2, &[1, 0, 1 << 3]), "not allowed"),
        (small(MINES, 2, &[1, 1 << 3, 1 << 3]), "does nothing"),
        (sealed(&[&[MINES | OPEN, 2, 1, 9, 0, 0, 0, 255, 1, 255, 1]]), "more mines are hit"),
        (sealed(&[&[MINES, 3, 1, 4, 0, 0, 0, 1]]), "unknown strategy"),
        (sealed(&[&[MINES, 2, 0, 4, 0, 0, 0]]), "no cells"),
        (sealed(&[&[MINES, 2, 0x81, 0, 4, 0, 0, 0, 1]]), "malformed"),
        (sealed(&[&[MINES, 2], &[255; 9], &[2]]), "malformed"),
        (sealed(&[&[MINES, 2], &[255; 10]]), "malformed"),
        (sealed(&[&[MINES, 2, 1, 4, 1, 1, 0, 1, 6]]), "longer than its limit"),
        (sealed(&[&[MINES, 2, 1, 4, 0, 0, 1, 1]]), "more moves are undone"),
        (random(FLAGS, 3, 1, 0, &[0, 0]), "unknown protection"),
        (random(FLAGS, 0, 1, 0, &[0, 0]), "an unprotected game has no mines"),
        (random(MINES | NO_GUESS, 0, 1, 0, &[0, 1, 1]), "a no-guess game is unprotected"),
        (random(MINES | NO_GUESS, 1, 1, 0, &[0, 1, 0]), "starts on no safe cell"),
        (random(FLAGS, 1, 4, 0, &[0, 0]), "could never be placed"),
        (random(FLAGS | PROBABILITY, 1, nan, 0, &[0, 0]), "could never be placed"),
        (random(MINES, 1, 2, 0, &[0, 1]), "not as many as were asked for"),
        (random(MINES | PROBABILITY, 1, 0, 0, &[0, 1]), "not as many as were asked for"),
        (random(OPEN | FLAGS, 1, 1, 0, &[0, 1, 0]), "open before the mines are placed"),
        (random(FLAGS, 1, 1, 1, &[0, 0, 2]), "needs mines that are not placed"),
        (random(FLAGS, 1, 1, 0, &[5, 0]), "too many cells are kept clear"),
        (random(FLAGS, 1, 1, 0, &[2, 0, 1, 1]), "out of order"),
        (random(FLAGS, 1, 1, 0, &[1, 0, 4]), "is no cell"),
        (random(MINES, 1, 1, 0, &[1, 1, 0]), "kept clear has a mine"),
    ] {
        let error = Minefield::from_bytes(&file).unwrap_err();
        assert!(matches!(error, LoadError::Invalid { .. }), "{cause}: {error}");
        assert!(error.to_string().contains(cause), "{cause}: {error}");
    }
}

#[test]
fn other_files_are_told_from_damaged_ones() {
    let good = small(MINES, 0, &[1]);
    let message = |parts: &[&[u8]]| Minefield::from_bytes(&parts.concat()).unwrap_err().to_string();
    assert_eq!(message(&[b"*.."]), "this is not a saved game");
    assert!(message(&[&good[..4], &[5]]).contains("has version 5"));
    assert!(message(&[&good, b"\r\n"]).contains("surplus bytes: 2"));
    assert!(message(&[&good[..12], &[2], &good[13..]]).contains("checksum"));
}

#[test]
fn twenty_bytes_that_claim_a_huge_game_are_refused_at_once() {
    let side = |top| [0x80, 0x80, top];
    let largest = sealed(&[&[MINES, 2], &side(8), &side(8), &[0, 0, 0]]);
    assert_eq!((largest.len(), Minefield::from_bytes(&largest)), (20, Err(LoadError::Truncated)));
    let larger = sealed(&[&[MINES, 2], &side(9), &side(8), &[0, 0, 0]]);
    assert!(matches!(Minefield::from_bytes(&larger), Err(LoadError::TooManyCells { .. })));
    let endless = sealed(&[&[MINES, 2, 1, 4, 0], &[255; 9], &[1, 0, 1]]);
    assert!([largest, larger, endless].iter().all(|file| is_refused(file)));
}
