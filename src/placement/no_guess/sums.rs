//! Finds safe cells by trying every layout of a few cells: the last of a game, or those near a
//! clue. A *clue* is what one open number says of its neighbours that are neither open nor flagged.

use alloc::vec::Vec;

use crate::plane::bits::ones;
use crate::solver::Clue;
use crate::solver::deduction::Clues;

/// The most undecided cells whose layouts are all tried.
pub(super) const MAX_CELLS: usize = 12;

/// `mines` mines lie on the set `cells`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Sum {
    cells: u16,
    mines: u8,
}

/// Those of `cells` that are safe, when they are all the undecided cells and hold `mines` mines.
pub(super) fn safe_by_total<B: Clues>(board: &B, cells: &[B::Cell], mines: usize) -> Vec<B::Cell> {
    let total = Sum { cells: (1 << cells.len()) - 1, mines: mines as u8 };
    safe_among(board, cells, alloc::vec![total])
}

/// The cells that `first` and the clues near it prove safe, using at most [`MAX_CELLS`] cells.
pub(super) fn safe_near<B: Clues>(board: &B, first: Clue<B::Cell>) -> Vec<B::Cell> {
    let (mut cells, mut done): (Vec<_>, _) = (board.cells(first.cells).collect(), 0);
    while let Some(&cell) = cells.get(done) {
        done += 1;
        for number in board.numbers_around(cell) {
            let before = cells.len();
            for cell in board.cells(board.clue(number.centre).cells) {
                cells.extend((!cells.contains(&cell)).then_some(cell));
            }
            cells.truncate(if cells.len() > MAX_CELLS { before } else { MAX_CELLS });
        }
    }
    safe_among(board, &cells, Vec::new())
}

/// Those of `cells` that are safe by `sums` and by the clues that lie wholly on them.
fn safe_among<B: Clues>(board: &B, cells: &[B::Cell], mut sums: Vec<Sum>) -> Vec<B::Cell> {
    let bit = |cell| cells.iter().position(|&other| other == cell).map(|index| 1_u16 << index);
    for number in cells.iter().flat_map(|&cell| board.numbers_around(cell)) {
        let clue = board.clue(number.centre);
        let cells: Option<u16> = board.cells(clue.cells).map(bit).sum();
        let sum = cells.map(|cells| Sum { cells, mines: clue.mines });
        sums.extend(sum.filter(|sum| !sums.contains(sum)));
    }
    let everything = (1 << cells.len()) - 1;
    let safe = everything & !possible_mines(&sums, 0, everything, 0);
    ones(safe.into()).map(|index| cells[index as usize]).collect()
}

/// Adds to `found` the mines of every layout that meets the sums. Such a layout has a mine on each
/// cell of `mines`, and on any subset of `free`.
fn possible_mines(sums: &[Sum], mines: u16, free: u16, found: u16) -> u16 {
    let can_be_met = |sum: &Sum| {
        let count = |set: u16| (set & sum.cells).count_ones() as u8;
        (count(mines)..=count(mines | free)).contains(&sum.mines)
    };
    if (mines | free) & !found == 0 || !sums.iter().all(can_be_met) {
        return found;
    }
    if free == 0 {
        return found | mines;
    }
    let next = 1 << free.trailing_zeros();
    let found = possible_mines(sums, mines | next, free ^ next, found);
    possible_mines(sums, mines, free ^ next, found)
}
