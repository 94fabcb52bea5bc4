//! A player who never guesses, and reasons from a few numbers at a time.

use alloc::vec::Vec;

use super::sums;
use super::terrain::Terrain;
use crate::geometry::Lattice;
use crate::memory::{self, OutOfMemory};
use crate::rules::Difficulty;
use crate::solver::deduction::{Clues, Proof, by_one, by_two};
use crate::solver::{Clue, NearbyCells};

/// What a player knows of a board. It learns a number only by opening the cell.
///
/// A cell is *undecided* until it is open or flagged, and an open cell with an
/// undecided neighbour is a clue. A clue is looked at again only when one of
/// its neighbours changes, so a whole game takes time linear in the cells.
pub(super) struct Deducer {
    lattice: Lattice,
    /// The hardest step that it takes.
    level: Difficulty,
    cells: Vec<Note>,
    /// What `cells` holds before the first reveal.
    fresh: Vec<Note>,
    /// Clues to look at alone, which is cheap and so comes first.
    /// Only the first `single_count` are in use.
    singles: Vec<usize>,
    single_count: usize,
    /// Clues to compare with the clues around them.
    pairs: Vec<usize>,
    /// Clues to take together with all those near them.
    patterns: Vec<usize>,
    /// Every clue that gave nothing, and some cells that are clues no longer.
    stuck: Vec<usize>,
    /// The decided cells, in order.
    trail: Vec<usize>,
    flags: usize,
    /// How many cells were open when easy steps first ran out, and when medium ones did.
    reach: [usize; 2],
    /// What this game has cost, in the units of an [`Effort`](crate::placement::effort::Effort).
    work: u64,
}

/// The work of starting a game, of comparing one clue in pairs, and of trying one pattern.
const START_WORK: u64 = 32;
const PAIR_WORK: u64 = 3;
const PATTERN_WORK: u64 = 100;

#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Note {
    state: CellState,
    /// The directions of the undecided neighbours.
    undecided: u8,
    /// The number, once it is known, less the flags around the cell. In the margin it
    /// means nothing, and may wrap.
    missing: i8,
    /// The lists that hold the cell, so that none holds it twice or outgrows the board.
    lists: u8,
}

const SINGLES: u8 = 1;
const PAIRS: u8 = 2;
const STUCK: u8 = 4;
const PATTERNS: u8 = 8;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum CellState {
    #[default]
    NoCell,
    Undecided,
    Open,
    Flagged,
}

impl Deducer {
    pub fn new(terrain: &Terrain, level: Difficulty) -> Result<Self, OutOfMemory> {
        let lattice = terrain.lattice;
        let mut fresh = memory::filled(lattice.len() as u64, Note::default())?;
        for (cell, note) in fresh.iter_mut().enumerate().filter(|&(cell, _)| terrain.is_cell(cell))
        {
            let around = lattice.around(cell).into_iter().rev();
            note.undecided = around.fold(0, |mask, it| mask << 1 | u8::from(terrain.is_cell(it)));
            note.state = CellState::Undecided;
        }
        let list = || memory::with_capacity(terrain.shape.cell_count());
        Ok(Self {
            lattice,
            cells: memory::filled(lattice.len() as u64, Note::default())?,
            level,
            patterns: if level == Difficulty::Hard { list()? } else { Vec::new() },
            fresh,
            singles: memory::filled(terrain.shape.cell_count() + 1, 0)?,
            single_count: 0,
            pairs: list()?,
            stuck: list()?,
            trail: list()?,
            flags: 0,
            reach: [usize::MAX; 2],
            work: 0,
        })
    }

    /// Covers the board.
    pub fn restart(&mut self) {
        self.cells.copy_from_slice(&self.fresh);
        self.single_count = 0;
        self.pairs.clear();
        self.patterns.clear();
        self.stuck.clear();
        self.trail.clear();
        self.flags = 0;
        self.reach = [usize::MAX; 2];
        self.work = START_WORK + self.cells.len() as u64 / 8;
    }

    pub const fn work(&self) -> u64 {
        self.work + self.trail.len() as u64
    }

    /// The level of a board with `safe_cells`, once it has been cleared with no repair.
    pub fn level_needed(&self, safe_cells: usize) -> Difficulty {
        Difficulty::ALL[self.reach.iter().filter(|&&opened| opened < safe_cells).count()]
    }

    #[inline]
    pub fn state(&self, cell: usize) -> CellState {
        self.cells[cell].state
    }

    /// The decided cells, in the order in which they were decided.
    pub fn trail(&self) -> &[usize] {
        &self.trail
    }

    pub const fn flags(&self) -> usize {
        self.flags
    }

    pub const fn opened(&self) -> usize {
        self.trail.len() - self.flags
    }

    /// What `cell` says of its undecided neighbours, if it is open and has any.
    #[inline]
    fn live_clue(&self, cell: usize) -> Option<Clue<usize>> {
        let Note { state, undecided, .. } = self.cells[cell];
        (state == CellState::Open && undecided != 0).then(|| self.clue(cell))
    }

    /// One of the clues that [`deduce`](Self::deduce) left. `choose` gives an
    /// index below its argument.
    pub fn stuck_clue(&mut self, mut choose: impl FnMut(usize) -> usize) -> Option<Clue<usize>> {
        while !self.stuck.is_empty() {
            let index = choose(self.stuck.len());
            if let Some(clue) = self.live_clue(self.stuck[index]) {
                return Some(clue);
            }
            // It keeps its mark, as it can never be a clue again.
            self.stuck.swap_remove(index);
        }
        None
    }

    /// Decides all that its level allows. `look` opens a cell that is
    /// proven safe, and gives its number.
    pub fn deduce(&mut self, look: &impl Fn(usize) -> u8) {
        loop {
            if self.single_count > 0 {
                self.single_count -= 1;
                let cell = self.singles[self.single_count];
                self.cells[cell].lists &= !SINGLES;
                let Some(clue) = self.live_clue(cell) else { continue };
                match by_one(clue) {
                    Some(proof) => self.apply(proof, look),
                    None => enlist(&mut self.pairs, PAIRS, cell, &mut self.cells[cell]),
                }
            } else if let Some(cell) = self.pairs.pop() {
                self.cells[cell].lists &= !PAIRS;
                let Some(clue) = self.live_clue(cell) else { continue };
                self.reach[0] = self.reach[0].min(self.opened());
                self.work += PAIR_WORK;
                if self.level > Difficulty::Easy
                    && let Some(proof) = by_two(self, clue)
                {
                    self.apply(proof, look);
                    self.wake(cell);
                    continue;
                }
                enlist(&mut self.stuck, STUCK, cell, &mut self.cells[cell]);
                if self.level == Difficulty::Hard {
                    enlist(&mut self.patterns, PATTERNS, cell, &mut self.cells[cell]);
                }
            } else {
                self.reach = self.reach.map(|reach| reach.min(self.opened()));
                let Some(cell) = self.patterns.pop() else { return };
                self.cells[cell].lists &= !PATTERNS;
                let Some(clue) = self.live_clue(cell) else { continue };
                self.work += PATTERN_WORK;
                sums::safe_near(self, clue).into_iter().for_each(|it| self.open(it, look(it)));
            }
        }
    }

    #[inline(always)]
    fn apply(&mut self, Proof { mines, safe }: Proof<usize>, look: &impl Fn(usize) -> u8) {
        if !mines.is_empty() {
            for cell in self.lattice.among(mines.centre, mines.mask as u8) {
                self.decide(cell, CellState::Flagged);
            }
            self.flags += usize::from(mines.len());
        }
        if !safe.is_empty() {
            for cell in self.lattice.among(safe.centre, safe.mask as u8) {
                self.open(cell, look(cell));
            }
        }
    }

    /// Opens an undecided cell.
    #[inline]
    pub fn open(&mut self, cell: usize, number: u8) {
        self.decide(cell, CellState::Open);
        self.cells[cell].missing += number as i8;
        self.wake(cell);
    }

    #[inline(always)]
    fn decide(&mut self, cell: usize, state: CellState) {
        self.cells[cell].state = state;
        self.trail.push(cell);
        for (direction, neighbour) in self.lattice.around(cell).into_iter().enumerate() {
            let known = &mut self.cells[neighbour];
            known.undecided &= !(0x80 >> direction);
            known.missing = known.missing.wrapping_sub((state == CellState::Flagged).into());
            self.wake(neighbour);
        }
    }

    /// Lists `cell` among the singles if it is a clue. A branch here would be mispredicted
    /// often, so the cell is always written, and only counted if it belongs there.
    #[inline(always)]
    fn wake(&mut self, cell: usize) {
        let known = &mut self.cells[cell];
        let is_new = (known.state == CellState::Open)
            & (known.undecided != 0)
            & (known.lists & SINGLES == 0);
        known.lists |= SINGLES * u8::from(is_new);
        self.singles[self.single_count] = cell;
        self.single_count += usize::from(is_new);
    }

    /// Corrects the open numbers around a cell that gained a mine (1) or lost one
    /// (-1). A flag on it gives way to the open cell, which shows `number`.
    pub fn amend(&mut self, cell: usize, change: i8, number: u8) {
        let was_flagged = self.state(cell) == CellState::Flagged;
        for neighbour in self.lattice.around(cell) {
            let known = &mut self.cells[neighbour];
            known.missing = known.missing.wrapping_add(was_flagged.into());
            if known.state == CellState::Open {
                known.missing += change;
                self.wake(neighbour);
            }
        }
        if was_flagged {
            self.flags -= 1;
            self.cells[cell].state = CellState::Open;
            self.cells[cell].missing += number as i8;
            self.wake(cell);
        }
    }
}

/// The bits of a vicinity are the directions of the lattice.
impl Clues for Deducer {
    type Cell = usize;

    #[inline]
    fn clue(&self, centre: usize) -> Clue<usize> {
        let Note { undecided, missing, .. } = self.cells[centre];
        Clue { cells: NearbyCells { centre, mask: undecided.into() }, mines: missing as u8 }
    }

    #[inline]
    fn cells(&self, cells: NearbyCells<usize>) -> impl Iterator<Item = usize> {
        self.lattice.among(cells.centre, cells.mask as u8)
    }

    #[inline]
    fn numbers_around(&self, cell: usize) -> impl Iterator<Item = NearbyCells<usize>> {
        let around = self.lattice.around(cell).into_iter().enumerate();
        let open = around.filter(|&(_, near)| self.state(near) == CellState::Open);
        open.map(|(direction, centre)| NearbyCells { centre, mask: 0x80 >> direction })
    }
}

#[inline(always)]
fn enlist(list: &mut Vec<usize>, mark: u8, cell: usize, known: &mut Note) {
    if known.lists & mark == 0 {
        known.lists |= mark;
        list.push(cell);
    }
}
