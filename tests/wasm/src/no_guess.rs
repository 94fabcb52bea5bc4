//! No-guess boards may change between releases, but are the same on every platform.
//! So they are not pinned: `.ci/portability` compares the host's with those of wasm32.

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

/// One hash of the boards of many requests.
pub fn fingerprint_of_all() -> u32 {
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
    requests
        .iter()
        .fold(0, |all, (options, seeds)| all.rotate_left(1) ^ fingerprint(options, *seeds))
}
