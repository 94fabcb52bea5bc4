//! The rules for one number and for two. The solver, its steps, a board's rating and the making
//! of no-guess boards all reason by these, so they agree on what is easy and what is medium.

use super::clue::{Clue, Key, NearbyCells};
use crate::plane::Frame;
use crate::plane::bits::ones;

/// A board whose open numbers can be read as clues. Each board names its cells in its own way.
pub(crate) trait Clues {
    type Cell: Copy + Default + Eq;

    /// What the open cell `number` says of its undecided neighbours.
    fn clue(&self, number: Self::Cell) -> Clue<Self::Cell>;

    /// Each of `cells`, in the order of their bits.
    fn cells(&self, cells: NearbyCells<Self::Cell>) -> impl Iterator<Item = Self::Cell>;

    /// The open neighbours of `cell`, each as the centre of a set that holds only `cell`.
    fn numbers_around(&self, cell: Self::Cell) -> impl Iterator<Item = NearbyCells<Self::Cell>>;
}

/// The cells that a rule decides. The centre of each set is the number that it lies around.
#[derive(Clone, Copy)]
pub(crate) struct Proof<C> {
    pub mines: NearbyCells<C>,
    pub safe: NearbyCells<C>,
}

impl Proof<Key> {
    /// Each cell, with whether it is a mine.
    pub fn cells(self, frame: &Frame) -> impl Iterator<Item = (Key, bool)> {
        let mines = self.mines.cells(frame).map(|cell| (cell, true));
        mines.chain(self.safe.cells(frame).map(|cell| (cell, false)))
    }
}

/// A number that lacks no mine makes its cells safe, and one that lacks as many as it has cells
/// makes them mines.
#[inline]
pub(crate) fn by_one<C: Copy>(Clue { cells, mines }: Clue<C>) -> Option<Proof<C>> {
    let none = NearbyCells { mask: 0, ..cells };
    match mines {
        _ if cells.is_empty() => None,
        0 => Some(Proof { mines: none, safe: cells }),
        _ => (mines == cells.len()).then_some(Proof { mines: cells, safe: none }),
    }
}

/// Compares `ours` with each number that shares cells with it.
///
/// If one number lacks `n` mines more than another and has just `n` cells of its own, those are
/// mines. The shared cells then hold all that the other lacks, so its own cells are safe.
/// Nothing else follows from two numbers, once [`by_one`] gives nothing for either.
#[inline]
pub(crate) fn by_two<B: Clues>(board: &B, ours: Clue<B::Cell>) -> Option<Proof<B::Cell>> {
    /// Another number, with the shared cells as bits of our mask and as bits of its own.
    #[derive(Clone, Copy, Default)]
    struct Partner<C> {
        number: C,
        ours: u32,
        theirs: u32,
    }
    // The knight has the most partners: 32 other cells lie two of its moves away.
    let (mut partners, mut count) = ([Partner::default(); 32], 0);
    for (bit, cell) in ones(ours.cells.mask.into()).zip(board.cells(ours.cells)) {
        for other in board.numbers_around(cell).filter(|other| other.centre != ours.cells.centre) {
            let met = partners[..count].iter().position(|it| it.number == other.centre);
            let partner = &mut partners[met.unwrap_or(count)];
            partner.number = other.centre;
            partner.ours |= 1 << bit;
            partner.theirs |= other.mask;
            count += usize::from(met.is_none());
        }
    }
    // A single shared cell tells nothing that one of the numbers does not tell alone.
    partners[..count].iter().filter(|it| !it.ours.is_power_of_two()).find_map(|partner| {
        let theirs = board.clue(partner.number);
        let our_own = NearbyCells { mask: ours.cells.mask ^ partner.ours, ..ours.cells };
        let their_own = NearbyCells { mask: theirs.cells.mask ^ partner.theirs, ..theirs.cells };
        if our_own.is_empty() && their_own.is_empty() {
            None
        } else if ours.mines == theirs.mines + our_own.len() {
            Some(Proof { mines: our_own, safe: their_own })
        } else {
            let is_full = theirs.mines == ours.mines + their_own.len();
            is_full.then_some(Proof { mines: their_own, safe: our_own })
        }
    })
}
