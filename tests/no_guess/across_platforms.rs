//! No-guess boards are the same on every platform, so this runs as wasm32 too.
//!
//! Unlike other seeded boards they may change between releases. Whoever changes the
//! search on purpose updates the hashes, and measures `docs/no-guess.md` again.

use minegrid::{Minefield, MinefieldBuilder, Mines, Pos, Shape};

/// FNV-1a over the boards, or the refusals, of some seeds.
fn fingerprint(options: &MinefieldBuilder, seeds: u64) -> u32 {
    let board = |seed| {
        let mut game = options.clone().no_guess(true).seed(seed).build().unwrap();
        let _ = game.reveal((1, 1));
        game.layout().map_or(String::from("refused"), ToString::to_string)
    };
    let boards: String = (0..seeds).map(board).collect();
    boards.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x100_0193))
}

#[cfg_attr(test, test)]
pub fn seeds_give_the_same_boards() {
    let counted = |rows, cols, mines| Minefield::builder(rows, cols).mines(Mines::Count(mines));
    let shaped = |is_cell: fn(Pos) -> bool, mines| {
        let shape = Shape::from_fn(8, 12, is_cell).unwrap();
        MinefieldBuilder::from_shape(shape).mines(Mines::Count(mines))
    };
    let scattered = (0..12).map(|row| (row, row * 5 % 12));
    let requests = [
        (counted(16, 30, 99), 4),
        (counted(16, 30, 250), 3),
        (counted(9, 9, 45), 12),
        (counted(5, 5, 9), 20),
        (counted(3, 6, 9), 6),
        (counted(2, 40, 16), 4),
        (counted(12, 12, 70).keep_clear(scattered), 4),
        (Minefield::builder(2, 60).mines(Mines::Probability(0.3)), 4),
        (Minefield::builder(10, 10).mines(Mines::Probability(0.4)), 4),
        // Rooms with a door between them, and rooms without.
        (shaped(|pos| pos.col != 8 || pos.row == 4, 35), 6),
        (shaped(|pos| pos.col != 8, 25), 6),
        (shaped(|pos| pos.col != 8, 44), 3),
        (shaped(|pos| pos.col != 8, 45), 3),
        // One of these needs the total on exactly twelve cells.
        (counted(3, 8, 12), 7),
    ];
    let found = requests.map(|(options, seeds)| fingerprint(&options, seeds));
    let pinned = [
        0x5821_0ce5,
        0xdc02_8895,
        0x2956_a835,
        0x1888_883d,
        0x8005_49a5,
        0xed84_e4a5,
        0x3ef5_b54d,
        0x8316_c2cd,
        0x78e8_6195,
        0x7282_4d75,
        0xb490_c39d,
        0x1dca_8375,
        0x9670_65b1,
        0x0015_54bd,
    ];
    assert_eq!(found, pinned, "{found:#010x?}");
}
