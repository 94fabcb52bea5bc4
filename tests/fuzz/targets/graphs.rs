//! The loader of saved games on graphs, with the length and the checksum put right so that the
//! fuzzer gets past them. Whatever loads must survive another save, play on, and fit its odds.
#![cfg_attr(not(test), no_main)]

use minegrid::graph::Game;
use minegrid::solver::{SolveError, Solver};

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check(data);
});

/// Panics on a fault, and tells whether the input was loaded. It is the numbers of a file.
pub fn check(data: &[u8]) -> bool {
    let mut file = [&b"\x89Mgg\x01"[..], &(data.len() as u64 + 4).to_le_bytes(), data].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    let Ok(mut game) = Game::from_bytes(&file) else { return false };
    assert_eq!(Game::from_bytes(&game.to_bytes()).as_ref(), Ok(&game));
    match Solver::with_budget(100_000).odds(&game.constraints().unwrap()) {
        Ok(odds) => (0..odds.len()).for_each(|cell| {
            assert_ne!(game.is_mine(cell).map(|is_mine| f64::from(!is_mine)), Some(odds[cell]));
        }),
        Err(error) => assert!(matches!(error, SolveError::OverBudget { .. })),
    }
    while game.undo() {}
    // Placing the mines may be a long search.
    for cell in (0..300).filter(|_| game.is_mine(0).is_some()).collect::<Vec<_>>() {
        let _ = (game.reveal(cell), game.toggle_flag(cell + 1), game.chord(cell));
    }
    assert_eq!(Game::from_bytes(&game.to_bytes()), Ok(game));
    true
}
