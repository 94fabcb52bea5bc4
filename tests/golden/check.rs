//! Saved games of version 1, which every release must load on every platform.
//!
//! Never write these files again. The check needs no file system and no entropy,
//! so that it also runs as WebAssembly.

use minegrid::{Cell, FirstReveal, Minefield, Mines, RevealStrategy, Status};

#[cfg_attr(test, test)]
pub fn version_1_loads_and_saves_as_it_always_has() {
    let load = |file: &[u8]| {
        let game = Minefield::from_bytes(file).unwrap();
        assert_eq!(game.to_bytes(), file);
        game
    };

    // Holes, each kind of move, an undone loss, and no limit on the history.
    let mut played = Minefield::from_layout("*...~\n.....\n..*..".parse().unwrap());
    played.reveal_with((0, 1), RevealStrategy::OneRing).unwrap();
    played.toggle_flag((0, 0)).unwrap();
    played.chord((0, 1)).unwrap();
    played.reveal_with((2, 2), RevealStrategy::Recursive).unwrap();
    played.undo();
    assert_eq!(load(include_bytes!("history.v1")), played);

    // Mines that are not yet placed, on a tall board, with a flag older than the history.
    let mut unplaced = Minefield::builder(70, 3)
        .mines(Mines::Probability(0.25))
        .first_reveal(FirstReveal::Opening)
        .keep_clear([(69, 2), (1, 0)])
        .seed(0x0123_4567_89ab_cdef)
        .strategy(RevealStrategy::Recursive)
        .history_limit(1)
        .build()
        .unwrap();
    unplaced.toggle_flag((65, 1)).unwrap();
    unplaced.toggle_flag((2, 2)).unwrap();
    assert_eq!(load(include_bytes!("unplaced.v1")), unplaced);

    // A lost no-guess game. Its seed may give other mines now, so it is not built again.
    let mut lost = load(include_bytes!("expert.v1"));
    assert_eq!(
        (lost.seed(), lost.is_no_guess(), lost.mines()),
        (Some(2026), true, Mines::Count(99))
    );
    assert_eq!((lost.status(), lost.open_count(), lost.flag_count()), (Status::Lost, 57, 2));
    assert_eq!(lost.view().to_string().lines().next(), Some("F....F..X.101................."));
    assert_eq!(lost.no_guess_start(), Some((8, 15).into()));
    assert_eq!(lost.layout().unwrap().three_bv(), 195);
    assert_eq!([lost.undo(), lost.undo(), lost.undo()], [true, true, false]);
    assert_eq!([lost.cell((0, 0)), lost.cell((0, 5))], [Some(Cell::Flagged), Some(Cell::Covered)]);
}
