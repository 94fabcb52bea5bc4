//! The rules for one number and for two, on any sets of cells. A wide front soon exhausts the
//! budget of a count, so these go first.

use alloc::vec::Vec;
use core::mem;

use crate::lists::Lists;
use crate::memory::{self, OutOfMemory};
use crate::solver::deduction::{are_all_mines, are_first_mines};

/// What is left of one set.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rest {
    pub undecided: u8,
    /// Its number less the mines that were found in it.
    pub lacking: i16,
    /// Whether its number is known, and tells more than another set does.
    pub is_clue: bool,
    is_changed: bool,
    is_unpaired: bool,
    /// How many cells it shares with the set that is being compared with all others.
    shared: u8,
}

/// Every list has room for all that it can ever hold, so no step needs memory.
pub(crate) struct Deducer<'a> {
    /// The ascending cells of each set, and the sets of each cell.
    sets: &'a Lists,
    sets_of: &'a Lists,
    /// Whether each cell is a mine, once that is decided.
    pub cells: Vec<Option<bool>>,
    pub rests: Vec<Rest>,
    /// The cells that were proved safe. The caller may take them.
    pub safe: Vec<u32>,
    /// The sets that are yet to be looked at alone, and those yet to be compared with others.
    changed: Vec<u32>,
    unpaired: Vec<u32>,
    partners: Vec<u32>,
}

impl<'a> Deducer<'a> {
    /// It knows no number yet.
    pub fn new(sets: &'a Lists, sets_of: &'a Lists) -> Result<Self, OutOfMemory> {
        let rest = |set| Rest { undecided: sets.get(set).len() as u8, ..Rest::default() };
        let room = || memory::with_capacity(sets.len() as u64);
        Ok(Self {
            sets,
            sets_of,
            cells: memory::filled(sets_of.len() as u64, None)?,
            rests: memory::collect((0..sets.len()).map(rest))?,
            safe: memory::with_capacity(sets_of.len() as u64)?,
            changed: room()?,
            unpaired: room()?,
            partners: room()?,
        })
    }

    /// Adds `mines` to the number of `set`, which is known from then on.
    #[inline]
    pub fn learn(&mut self, set: usize, mines: i16) {
        self.rests[set].is_clue = true;
        self.change(set, 0, mines);
    }

    #[inline]
    fn change(&mut self, set: usize, decided: u8, mines: i16) {
        let rest = &mut self.rests[set];
        (rest.undecided, rest.lacking) = (rest.undecided - decided, rest.lacking + mines);
        if rest.is_clue && !mem::replace(&mut rest.is_changed, true) {
            self.changed.push(set as u32);
        }
    }

    /// Decides `cell`, unless it is decided.
    #[inline]
    pub fn decide(&mut self, cell: usize, is_mine: bool) {
        if self.cells[cell].is_none() {
            self.cells[cell] = Some(is_mine);
            self.safe.extend((!is_mine).then_some(cell as u32));
            self.sets_of.of(cell).for_each(|set| self.change(set, 1, -i16::from(is_mine)));
        }
    }

    /// Looks at one set, and gives the units of work beyond the linear. `None` if nothing more
    /// follows. The error is a set that takes part in a contradiction.
    pub fn step(&mut self) -> Result<Option<u64>, usize> {
        let Some(set) = self.changed.pop().map(|set| set as usize) else {
            return Ok(self.unpaired.pop().map(|set| self.compare(set as usize)));
        };
        let rest = &mut self.rests[set];
        rest.is_changed = false;
        let lacking =
            u8::try_from(rest.lacking).ok().filter(|&it| it <= rest.undecided).ok_or(set)?;
        if let Some(is_mine) = are_all_mines(rest.undecided, lacking) {
            self.sets.of(set).for_each(|cell| self.decide(cell, is_mine));
        } else if lacking > 0 && !mem::replace(&mut rest.is_unpaired, true) {
            self.unpaired.push(set as u32);
        }
        Ok(Some(0))
    }

    /// Compares `set` with each that shares cells with it, until something follows.
    fn compare(&mut self, set: usize) -> u64 {
        self.rests[set].is_unpaired = false;
        let (ours, mut work) = (self.rests[set], 0);
        for cell in self.sets.of(set).filter(|&cell| ours.is_clue && self.cells[cell].is_none()) {
            work += self.sets_of.get(cell).len() as u64;
            for other in self.sets_of.of(cell).filter(|&other| other != set) {
                let theirs = &mut self.rests[other];
                if theirs.is_clue {
                    self.partners.extend((theirs.shared == 0).then_some(other as u32));
                    theirs.shared += 1;
                }
            }
        }
        let mut proof = None;
        for other in self.partners.drain(..).map(|other| other as usize) {
            let theirs = &mut self.rests[other];
            let shared = mem::take(&mut theirs.shared);
            let [first, second] =
                [ours, *theirs].map(|it| (it.lacking as u8, it.undecided - shared));
            // A set that says the same again would only widen the count.
            theirs.is_clue = first != second || first.1 > 0;
            proof = proof.or(are_first_mines(first, second).map(|are_mines| (other, are_mines)));
        }
        if let Some((other, are_mines)) = proof {
            for (set, other, is_mine) in [(set, other, are_mines), (other, set, !are_mines)] {
                let (cells, shared) = (self.sets.get(set), self.sets.get(other));
                let own = cells.iter().filter(|cell| shared.binary_search(cell).is_err());
                own.for_each(|&cell| self.decide(cell as usize, is_mine));
            }
            // More may follow from this set and another partner.
            self.change(set, 0, 0);
        }
        work
    }
}
