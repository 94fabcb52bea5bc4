//! Sequences of moves. An error changes nothing, undo and redo are exact, the
//! counters match the cells, and every state can be saved and loaded.
#![cfg_attr(not(test), no_main)]

use minegrid::{Cell, FirstReveal, Minefield, MinefieldBuilder, Mines, RevealStrategy, Shape};

const SIDES: [usize; 8] = [1, 2, 3, 5, 9, 33, 65, 70];
const STRATEGIES: [RevealStrategy; 3] =
    [RevealStrategy::OneRing, RevealStrategy::Recursive, RevealStrategy::Iterative];
const PROTECTIONS: [FirstReveal; 3] =
    [FirstReveal::Unprotected, FirstReveal::Safe, FirstReveal::Opening];

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check(data);
});

/// Panics on a fault, and tells whether the input described a game.
pub fn check(data: &[u8]) -> bool {
    let Some((&options, moves)) = data.split_first_chunk() else { return false };
    let Some(mut game) = build(options) else { return false };
    let mut client = game.view().to_snapshot().unwrap();
    for &[action, row, col] in moves.as_chunks().0.iter().take(100) {
        play(&mut game, action.into(), row.into(), col.into());
        client.apply(&game.update().unwrap()).unwrap();
    }
    assert_eq!(client.view(), game.view());
    let count = |wanted: fn(Cell) -> bool| game.view().cells().filter(|c| wanted(c.1)).count();
    assert_eq!(count(|cell| matches!(cell, Cell::Open(_))) as u64, game.open_count());
    assert_eq!(count(|cell| cell == Cell::Flagged) as u64, game.flag_count());
    if let Some(layout) = game.layout() {
        let (solved, all) = (game.solved_three_bv(), layout.three_bv());
        assert!(solved == all || solved < all && game.safe_cells_left() > Some(0));
    }
    assert_eq!(Minefield::from_bytes(&game.to_bytes()), Ok(game));
    true
}

fn build([sides, holes, mines, options, seed, rules]: [u8; 6]) -> Option<Minefield> {
    let (rows, cols) = (SIDES[usize::from(sides % 8)], SIDES[usize::from(sides / 8 % 8)]);
    let shape =
        Shape::from_fn(rows, cols, |pos| holes >> ((pos.row * 3 + pos.col) % 11).min(7) & 1 == 0);
    let mines = match options % 2 {
        0 => Mines::Count(mines.into()),
        _ => Mines::Probability(f64::from(mines) / 255.0),
    };
    let builder = MinefieldBuilder::from_shape(shape.ok()?)
        .mines(mines)
        .first_reveal(PROTECTIONS[usize::from(options / 2 % 3)])
        .topology(minegrid::Topology::ALL[usize::from(rules % 16)])
        .lives(1 + u32::from(rules >> 6))
        .guesses(minegrid::Guesses::ALL[usize::from(options / 6 % 3)])
        .auto_flag(rules & 16 != 0)
        .auto_open(rules & 32 != 0)
        .keep_clear((options > 127).then_some((rows - 1, 0)));
    builder.seed(seed.into()).build().ok()
}

fn play(game: &mut Minefield, action: usize, row: usize, col: usize) {
    // One position in each direction is off the board.
    let pos = (row % (game.size().rows + 1), col % (game.size().cols + 1));
    let before = game.clone();
    let result = match action % 16 {
        0 => game.set_question(pos, action < 192),
        1 => game.flag_around(pos),
        2 => game.set_mine(pos, action < 128),
        3..6 => game.reveal_with(pos, STRATEGIES[action / 16 % 3]),
        6..8 => game.chord(pos),
        8..11 => game.toggle_flag(pos),
        11 => return assert_eq!(game.undo(), before.undo_count() > 0),
        12 => return assert_eq!(game.redo(), before.redo_count() > 0),
        // A setting is no call that an update tells of, so one that does nothing follows.
        13 | 14 => {
            game.set_strategy(STRATEGIES[col % 3]);
            game.set_history_limit(if row > 127 { usize::MAX } else { row % 8 });
            return assert!(game.reveal((-1, 0)).is_err());
        }
        _ => return game.restart(),
    };
    if !result.is_ok_and(|outcome| outcome.changed()) {
        return assert!(*game == before);
    }
    // The client must get every update of the game, so the move is undone on a copy.
    let mut copy = game.clone();
    if copy.undo() {
        assert_eq!(copy.open_count(), before.open_count());
        assert_eq!((copy.flag_count(), copy.status()), (before.flag_count(), before.status()));
        assert!(copy.redo() && copy == *game);
    }
}
