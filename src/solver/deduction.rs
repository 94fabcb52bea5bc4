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
    are_all_mines(cells.len(), mines).map(|are_mines| {
        if are_mines {
            Proof { mines: cells, safe: none }
        } else {
            Proof { mines: none, safe: cells }
        }
    })
}

/// The rule of [`by_one`] in counts: whether the cells are all mines, if they are all alike.
#[inline]
pub(super) fn are_all_mines(cells: u8, mines: u8) -> Option<bool> {
    (cells > 0 && (mines == 0 || mines == cells)).then_some(mines > 0)
}

/// The rule of [`by_two`] in counts. Each number comes as the mines that it lacks, and the cells
/// that it does not share. Tells whether the first's own cells are the mines, if anything follows.
#[inline]
pub(super) fn are_first_mines(first: (u8, u8), second: (u8, u8)) -> Option<bool> {
    let is_full =
        |(mines, own): (u8, u8), (fewer, _): (u8, u8)| mines.checked_sub(fewer) == Some(own);
    let follows =
        (first.1, second.1) != (0, 0) && (is_full(first, second) || is_full(second, first));
    follows.then(|| is_full(first, second))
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
        let ours_are_mines =
            are_first_mines((ours.mines, our_own.len()), (theirs.mines, their_own.len()))?;
        let (mines, safe) =
            if ours_are_mines { (our_own, their_own) } else { (their_own, our_own) };
        Some(Proof { mines, safe })
    })
}
