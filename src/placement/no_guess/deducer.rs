//! A player who never guesses, and reasons from a few numbers at a time.

use alloc::vec::Vec;

use super::connectivity::Connectivity;
use super::sums;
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
    cells: Vec<CellInfo>,
    /// What `cells` holds before the first reveal.
    initial: Vec<CellInfo>,
    /// The clues to look at alone, which is cheap and so comes first. Only the first `single_count`
    /// are in use.
    singles: Vec<usize>,
    single_count: usize,
    /// Clues to compare with the clues around them.
    pairs: Vec<usize>,
    /// Clues to take together with all those near them.
    patterns: Vec<usize>,
    /// Every clue that proved nothing, and some cells that are no longer clues.
    stuck: Vec<usize>,
    /// The decided cells, in the order in which they were decided.
    pub decided: Vec<usize>,
    pub flags: usize,
    /// How many cells were open when easy steps first ran out, and when medium ones did.
    stuck_after: [usize; 2],
    /// What this game has cost, in the units of an [`Effort`](crate::placement::trial::Effort).
    work: u64,
}

/// These are the costs of starting a game, of comparing a clue in pairs, and of trying a pattern.
const START_WORK: u64 = 32;
const PAIR_WORK: u64 = 3;
const PATTERN_WORK: u64 = 100;

#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct CellInfo {
    state: CellState,
    /// The directions of the undecided neighbours.
    undecided: u8,
    /// The number, once it is known, less the flags around the cell. In the margin around the board
    /// it means nothing, and may wrap.
    missing: i8,
    /// A bit for each list that holds the cell, so that no list holds it twice or outgrows the
    /// board.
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
    pub fn new(connectivity: &Connectivity, level: Difficulty) -> Result<Self, OutOfMemory> {
        let lattice = connectivity.lattice;
        let mut initial = memory::filled(lattice.len() as u64, CellInfo::default())?;
        for cell in (0..lattice.len()).filter(|&cell| connectivity.is_cell(cell)) {
            let around = lattice.around(cell).into_iter().rev();
            initial[cell].undecided =
                around.fold(0, |mask, it| mask << 1 | u8::from(connectivity.is_cell(it)));
            initial[cell].state = CellState::Undecided;
        }
        let list = || memory::with_capacity(connectivity.shape.cell_count());
        Ok(Self {
            lattice,
            cells: memory::filled(lattice.len() as u64, CellInfo::default())?,
            level,
            patterns: if level == Difficulty::Hard { list()? } else { Vec::new() },
            initial,
            singles: memory::filled(connectivity.shape.cell_count() + 1, 0)?,
            single_count: 0,
            pairs: list()?,
            stuck: list()?,
            decided: list()?,
            flags: 0,
            stuck_after: [usize::MAX; 2],
            work: 0,
        })
    }

    /// Covers the board.
    pub fn restart(&mut self) {
        self.cells.copy_from_slice(&self.initial);
        self.single_count = 0;
        self.pairs.clear();
        self.patterns.clear();
        self.stuck.clear();
        self.decided.clear();
        self.flags = 0;
        self.stuck_after = [usize::MAX; 2];
        self.work = START_WORK + self.cells.len() as u64 / 8;
    }

    pub const fn work(&self) -> u64 {
        self.work + self.decided.len() as u64
    }

    /// The level of a board with `safe_cells`, once it has been cleared with no repair.
    pub fn level_needed(&self, safe_cells: usize) -> Difficulty {
        Difficulty::ALL[self.stuck_after.iter().filter(|&&opened| opened < safe_cells).count()]
    }

    #[inline]
    pub fn state(&self, cell: usize) -> CellState {
        self.cells[cell].state
    }

    pub const fn opened(&self) -> usize {
        self.decided.len() - self.flags
    }

    /// What `cell` says of its undecided neighbours, if it is open and has any.
    #[inline]
    fn live_clue(&self, cell: usize) -> Option<Clue<usize>> {
        let CellInfo { state, undecided, .. } = self.cells[cell];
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
            // The cell keeps its `STUCK` bit, as it can never be a clue again.
            self.stuck.swap_remove(index);
        }
        None
    }

    /// Decides every cell that its level allows. `number_at` is asked only for cells proven safe.
    pub fn deduce(&mut self, number_at: &impl Fn(usize) -> u8) {
        loop {
            if self.single_count > 0 {
                self.single_count -= 1;
                let cell = self.singles[self.single_count];
                self.cells[cell].lists &= !SINGLES;
                let Some(clue) = self.live_clue(cell) else { continue };
                match by_one(clue) {
                    Some(proof) => self.apply(proof, number_at),
                    None => push_once(&mut self.pairs, PAIRS, cell, &mut self.cells[cell]),
                }
            } else if let Some(cell) = self.pairs.pop() {
                self.cells[cell].lists &= !PAIRS;
                let Some(clue) = self.live_clue(cell) else { continue };
                self.stuck_after[0] = self.stuck_after[0].min(self.opened());
                self.work += PAIR_WORK;
                if self.level > Difficulty::Easy
                    && let Some(proof) = by_two(self, clue)
                {
                    self.apply(proof, number_at);
                    self.queue_single(cell);
                    continue;
                }
                push_once(&mut self.stuck, STUCK, cell, &mut self.cells[cell]);
                if self.level == Difficulty::Hard {
                    push_once(&mut self.patterns, PATTERNS, cell, &mut self.cells[cell]);
                }
            } else {
                self.stuck_after = self.stuck_after.map(|opened| opened.min(self.opened()));
                let Some(cell) = self.patterns.pop() else { return };
                self.cells[cell].lists &= !PATTERNS;
                let Some(clue) = self.live_clue(cell) else { continue };
                self.work += PATTERN_WORK;
                sums::safe_near(self, clue).into_iter().for_each(|it| self.open(it, number_at(it)));
            }
        }
    }

    #[inline(always)]
    fn apply(&mut self, Proof { mines, safe }: Proof<usize>, number_at: &impl Fn(usize) -> u8) {
        if !mines.is_empty() {
            for cell in self.lattice.among(mines.centre, mines.mask as u8) {
                self.decide(cell, CellState::Flagged);
            }
            self.flags += usize::from(mines.len());
        }
        if !safe.is_empty() {
            for cell in self.lattice.among(safe.centre, safe.mask as u8) {
                self.open(cell, number_at(cell));
            }
        }
    }

    /// Opens an undecided cell.
    #[inline]
    pub fn open(&mut self, cell: usize, number: u8) {
        self.decide(cell, CellState::Open);
        self.cells[cell].missing += number as i8;
        self.queue_single(cell);
    }

    #[inline(always)]
    fn decide(&mut self, cell: usize, state: CellState) {
        self.cells[cell].state = state;
        for (direction, neighbour) in self.lattice.around(cell).into_iter().enumerate() {
            let known = &mut self.cells[neighbour];
            known.undecided &= !(0x80 >> direction);
            known.missing = known.missing.wrapping_sub((state == CellState::Flagged).into());
            self.queue_single(neighbour);
        }
        // This comes last, or the compiler would read each list's address anew for every neighbour.
        self.decided.push(cell);
    }

    /// Lists `cell` among the singles if it is a clue. A branch here would be mispredicted
    /// often, so the cell is always written, and only counted if it belongs there.
    #[inline(always)]
    fn queue_single(&mut self, cell: usize) {
        let known = &mut self.cells[cell];
        let is_new = (known.state == CellState::Open)
            & (known.undecided != 0)
            & (known.lists & SINGLES == 0);
        known.lists |= SINGLES * u8::from(is_new);
        self.singles[self.single_count] = cell;
        self.single_count += usize::from(is_new);
    }

    /// Corrects the open numbers around a cell that gained a mine (1) or lost one (-1). If the cell
    /// was flagged, it is now open and shows `number`.
    pub fn mine_changed(&mut self, cell: usize, change: i8, number: u8) {
        let was_flagged = self.state(cell) == CellState::Flagged;
        for neighbour in self.lattice.around(cell) {
            let known = &mut self.cells[neighbour];
            known.missing = known.missing.wrapping_add(was_flagged.into());
            if known.state == CellState::Open {
                known.missing += change;
                self.queue_single(neighbour);
            }
        }
        if was_flagged {
            self.flags -= 1;
            self.cells[cell].state = CellState::Open;
            self.cells[cell].missing += number as i8;
            self.queue_single(cell);
        }
    }
}

/// Each bit in the mask of a [`NearbyCells`] is one direction of the lattice.
impl Clues for Deducer {
    type Cell = usize;

    #[inline]
    fn clue(&self, centre: usize) -> Clue<usize> {
        let CellInfo { undecided, missing, .. } = self.cells[centre];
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
fn push_once(list: &mut Vec<usize>, mark: u8, cell: usize, known: &mut CellInfo) {
    if known.lists & mark == 0 {
        known.lists |= mark;
        list.push(cell);
    }
}
