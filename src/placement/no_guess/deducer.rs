//! A player who never guesses, and reasons from a few numbers at a time.

use alloc::vec::Vec;

use super::sums;
use super::terrain::Terrain;
use crate::geometry::Lattice;
use crate::memory::{self, OutOfMemory};
use crate::plane::bits::ones;
use crate::rules::Difficulty;

/// What a player knows of a board. It learns a number only by opening the cell.
///
/// A cell is *undecided* until it is open or flagged, and an open cell with an
/// undecided neighbour is a *demand*. A demand is looked at again only when one of
/// its neighbours changes, so a whole game takes time linear in the cells.
pub(super) struct Deducer {
    pub lattice: Lattice,
    /// The hardest step that it takes.
    level: Difficulty,
    cells: Vec<Note>,
    /// `cells` before the first reveal.
    fresh: Vec<Note>,
    /// Demands to look at alone, which is cheap and so comes first.
    singles: Vec<usize>,
    /// Demands to compare with the demands around them.
    pairs: Vec<usize>,
    /// Demands to take together with all those near them.
    patterns: Vec<usize>,
    /// Every demand that gave nothing, and some cells that are demands no longer.
    stuck: Vec<usize>,
    /// The decided cells, in order.
    trail: Vec<usize>,
    flags: usize,
}

#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Note {
    state: State,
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
pub(super) enum State {
    #[default]
    NoCell,
    Undecided,
    Open,
    Flagged,
}

/// `missing` mines lie among the neighbours of `cell` in the directions `undecided`.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    pub cell: usize,
    pub undecided: u8,
    pub missing: i8,
}

impl Deducer {
    pub fn new(terrain: &Terrain, level: Difficulty) -> Result<Self, OutOfMemory> {
        let lattice = terrain.lattice;
        let mut fresh = memory::filled(lattice.len() as u64, Note::default())?;
        for cell in (0..lattice.len()).filter(|&index| terrain.is_cell(index)) {
            let around = lattice.around(cell).into_iter().rev();
            let undecided =
                around.fold(0, |mask, next| mask << 1 | u8::from(terrain.is_cell(next)));
            fresh[cell] = Note { state: State::Undecided, undecided, missing: 0, lists: 0 };
        }
        let list = || memory::with_capacity(terrain.shape.cell_count());
        Ok(Self {
            lattice,
            cells: memory::filled(lattice.len() as u64, Note::default())?,
            level,
            patterns: if level == Difficulty::Hard { list()? } else { Vec::new() },
            fresh,
            singles: list()?,
            pairs: list()?,
            stuck: list()?,
            trail: list()?,
            flags: 0,
        })
    }

    /// Covers the board.
    pub fn restart(&mut self) {
        self.cells.copy_from_slice(&self.fresh);
        self.singles.clear();
        self.pairs.clear();
        self.patterns.clear();
        self.stuck.clear();
        self.trail.clear();
        self.flags = 0;
    }

    #[inline]
    pub fn state(&self, cell: usize) -> State {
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

    #[inline]
    pub fn demand(&self, cell: usize) -> Option<Demand> {
        let Note { state, undecided, missing, .. } = self.cells[cell];
        (state == State::Open && undecided != 0).then_some(Demand { cell, undecided, missing })
    }

    /// One of the demands that [`deduce`](Self::deduce) left. `choose` gives an
    /// index below its argument.
    pub fn stuck_demand(&mut self, mut choose: impl FnMut(usize) -> usize) -> Option<Demand> {
        while !self.stuck.is_empty() {
            let index = choose(self.stuck.len());
            if let Some(demand) = self.demand(self.stuck[index]) {
                return Some(demand);
            }
            // It keeps its mark, as it can never be a demand again.
            self.stuck.swap_remove(index);
        }
        None
    }

    /// Decides all that its level allows. `look` opens a cell that is
    /// proven safe, and gives its number.
    pub fn deduce(&mut self, look: &impl Fn(usize) -> u8) {
        loop {
            if let Some(cell) = self.singles.pop() {
                self.cells[cell].lists &= !SINGLES;
                if let Some(demand) = self.demand(cell)
                    && !self.use_alone(demand, look)
                {
                    enlist(&mut self.pairs, PAIRS, cell, &mut self.cells[cell]);
                }
            } else if let Some(cell) = self.pairs.pop() {
                self.cells[cell].lists &= !PAIRS;
                if let Some(demand) = self.demand(cell) {
                    if self.level > Difficulty::Easy && self.use_in_pair(demand, look) {
                        self.wake(cell);
                        continue;
                    }
                    enlist(&mut self.stuck, STUCK, cell, &mut self.cells[cell]);
                    if self.level == Difficulty::Hard {
                        enlist(&mut self.patterns, PATTERNS, cell, &mut self.cells[cell]);
                    }
                }
            } else if let Some(cell) = self.patterns.pop() {
                self.cells[cell].lists &= !PATTERNS;
                let safe = self.demand(cell).map(|demand| sums::safe_near(self, demand));
                safe.into_iter().flatten().for_each(|cell| self.open(cell, look(cell)));
            } else {
                return;
            }
        }
    }

    fn use_alone(&mut self, demand: Demand, look: &impl Fn(usize) -> u8) -> bool {
        let cells = self.lattice.among(demand.cell, demand.undecided);
        if demand.missing == 0 {
            cells.for_each(|cell| self.open(cell, look(cell)));
        } else if demand.missing == demand.undecided.count_ones() as i8 {
            cells.for_each(|cell| self.flag(cell));
        } else {
            return false;
        }
        true
    }

    /// If one demand misses `n` mines more than another and has just `n` cells that
    /// the other lacks, those are mines, and the other's own cells are safe.
    /// Nothing else follows from two numbers that does not follow from one.
    fn use_in_pair(&mut self, demand: Demand, look: &impl Fn(usize) -> u8) -> bool {
        // Each other demand on our cells, with the directions of those cells from both.
        // The knight has the most: 32 other cells lie two of its moves away.
        let (mut partners, mut count) = ([(0, 0_u8, 0_u8); 32], 0);
        let cells = self.lattice.among(demand.cell, demand.undecided);
        for (way, shared) in ones(demand.undecided.into()).zip(cells) {
            for (onward, other) in self.lattice.around(shared).into_iter().enumerate() {
                if self.state(other) == State::Open && other != demand.cell {
                    let known = partners[..count].iter().position(|partner| partner.0 == other);
                    let (cell, ours, theirs) = &mut partners[known.unwrap_or(count)];
                    (*cell, *ours, *theirs) = (other, *ours | 1 << way, *theirs | 0x80 >> onward);
                    count += usize::from(known.is_none());
                }
            }
        }
        for &(cell, ours, theirs) in &partners[..count] {
            let Note { undecided, missing, .. } = self.cells[cell];
            let (ours, theirs) =
                ((demand.cell, demand.undecided ^ ours), (cell, undecided ^ theirs));
            let (mines, safe) = match demand.missing - missing {
                _ if ours.1 | theirs.1 == 0 => continue,
                more if more == ours.1.count_ones() as i8 => (ours, theirs),
                more if -more == theirs.1.count_ones() as i8 => (theirs, ours),
                _ => continue,
            };
            self.lattice.among(mines.0, mines.1).for_each(|cell| self.flag(cell));
            self.lattice.among(safe.0, safe.1).for_each(|cell| self.open(cell, look(cell)));
            return true;
        }
        false
    }

    /// Opens an undecided cell.
    #[inline]
    pub fn open(&mut self, cell: usize, number: u8) {
        self.decide(cell, State::Open);
        self.cells[cell].missing += number as i8;
        self.wake(cell);
    }

    /// Flags an undecided cell.
    #[inline]
    pub fn flag(&mut self, cell: usize) {
        self.decide(cell, State::Flagged);
        self.flags += 1;
    }

    #[inline(always)]
    fn decide(&mut self, cell: usize, state: State) {
        self.cells[cell].state = state;
        self.trail.push(cell);
        for (direction, neighbour) in self.lattice.around(cell).into_iter().enumerate() {
            let known = &mut self.cells[neighbour];
            known.undecided &= !(0x80 >> direction);
            known.missing = known.missing.wrapping_sub((state == State::Flagged).into());
            self.wake(neighbour);
        }
    }

    #[inline(always)]
    fn wake(&mut self, cell: usize) {
        let known = &mut self.cells[cell];
        if (known.state == State::Open) & (known.undecided != 0) & (known.lists & SINGLES == 0) {
            enlist(&mut self.singles, SINGLES, cell, known);
        }
    }

    /// Corrects the open numbers around a cell that gained a mine (1) or lost one
    /// (-1). A flag on it gives way to the open cell, which shows `number`.
    pub fn amend(&mut self, cell: usize, change: i8, number: u8) {
        let was_flagged = self.state(cell) == State::Flagged;
        for neighbour in self.lattice.around(cell) {
            let known = &mut self.cells[neighbour];
            known.missing = known.missing.wrapping_add(was_flagged.into());
            if known.state == State::Open {
                known.missing += change;
                self.wake(neighbour);
            }
        }
        if was_flagged {
            self.flags -= 1;
            self.cells[cell].state = State::Open;
            self.cells[cell].missing += number as i8;
            self.wake(cell);
        }
    }
}

#[inline(always)]
fn enlist(list: &mut Vec<usize>, mark: u8, cell: usize, known: &mut Note) {
    if known.lists & mark == 0 {
        known.lists |= mark;
        list.push(cell);
    }
}
