//! The loader of saved games, with the length and the checksum put right so that
//! the fuzzer gets past them. Whatever loads must survive another save, and play on.
#![cfg_attr(not(test), no_main)]

use minegrid::format::LoadError;
use minegrid::{Guesses, Minefield, Status};

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check(data);
});

/// Panics on a fault, and tells whether the input was loaded. It is a file without its magic bytes.
pub fn check(data: &[u8]) -> bool {
    let mut file = [b"\x89Mgs", data, &[0; 64]].concat();
    match Minefield::from_bytes(&file) {
        Err(LoadError::TrailingBytes { count, .. }) => file.truncate(file.len() - count as usize),
        Ok(_) | Err(LoadError::Checksum) => {}
        Err(_) => return false,
    }
    let (checked, checksum) = file.split_last_chunk_mut().unwrap();
    *checksum = crc32fast::hash(checked).to_le_bytes();

    let loaded = Minefield::from_bytes(&file);
    assert_eq!(Minefield::read_from(&file[..]).ok().as_ref(), loaded.as_ref().ok());
    let Ok(mut game) = loaded else { return false };
    assert_eq!(Minefield::from_bytes(&game.to_bytes()).as_ref(), Ok(&game));
    while game.redo() {}
    while game.undo() {}
    // Placing the mines of a no-guess board is the solver's work, and slow.
    if game.layout().is_none() && game.is_no_guess() {
        return true;
    }
    // Under fair guesses, each move may spend a whole budget of the solver.
    let moves = if game.guesses() == Guesses::Classic { 300 } else { 8 };
    for pos in game.size().positions().take(moves) {
        let _ = game.set_flag(pos, false);
        if game.reveal(pos).is_ok_and(|outcome| outcome.status() == Status::Lost) {
            game.undo();
        }
    }
    assert!(game.solved_three_bv() <= game.layout().map_or(0, |layout| layout.three_bv()));
    assert_eq!(Minefield::from_bytes(&game.to_bytes()), Ok(game));
    true
}
