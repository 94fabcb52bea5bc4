//! The solver without a board.

mod deducer;

pub(crate) use deducer::Deducer;

use alloc::vec::Vec;
use core::fmt;

use super::budget::Budget;
use super::count::{DiagramBuilder, Links, Odds, Prior};
use super::error::Stop;
use super::{SolveError, Solver};
use crate::geometry::{NoSuchCell, Size};
use crate::lists::Lists;
use crate::memory::{self, OutOfMemory};
use crate::plane::Frame;
use crate::rules::{Mines, is_probability};

/// What is known of some cells, which are numbered from 0: that certain sets of them hold so many
/// mines. [`Solver::odds`] has an example.
#[derive(Clone, PartialEq)]
pub struct Constraints {
    cells: usize,
    mines: Mines,
    /// The ascending cells of each set.
    sets: Lists,
    numbers: Vec<u8>,
    /// A game that is not won has more safe cells than are open, so it has at least this many.
    pub(crate) fewest_safe: u64,
}

impl Constraints {
    /// The most cells there can be.
    pub const MAX_CELLS: usize = 1 << 24;

    /// So many `cells`, with a total of `mines` or a probability for each, and nothing else known.
    ///
    /// # Errors
    ///
    /// [`ConstraintError`] if the cells are too many, or the probability is not from 0 to 1.
    pub fn new(cells: usize, mines: Mines) -> Result<Self, ConstraintError> {
        match mines {
            _ if cells > Self::MAX_CELLS => Err(ConstraintError::TooManyCells { cells }),
            Mines::Probability(probability) if !is_probability(probability) => {
                Err(ConstraintError::Probability { probability })
            }
            _ => Ok(Self::unchecked(cells, mines)),
        }
    }

    /// Adds that exactly so many `mines` lie among `cells`, and gives the index of this constraint,
    /// from 0. For a cell that is open, add that it holds none.
    ///
    /// # Errors
    ///
    /// [`ConstraintError`] if a cell is out of range or listed twice, the cells are more than 255, or
    /// memory runs out. Nothing is added then.
    pub fn add(
        &mut self,
        cells: impl IntoIterator<Item = usize>,
        mines: u8,
    ) -> Result<usize, ConstraintError> {
        let (mut set, mut len) = ([0; 255], 0);
        for cell in cells {
            NoSuchCell::check(cell, self.cells)?;
            *set.get_mut(len).ok_or(ConstraintError::SetTooLarge)? = cell as u32;
            len += 1;
        }
        let set = &mut set[..len];
        set.sort_unstable();
        if let Some(twice) = set.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(ConstraintError::Repeated { cell: twice[0] as usize });
        }
        Ok(self.push(set, mines).map(|()| self.numbers.len() - 1)?)
    }

    /// The same as [`new`](Self::new), for arguments that are known to be valid.
    pub(crate) fn unchecked(cells: usize, mines: Mines) -> Self {
        Self { cells, mines, sets: Lists::default(), numbers: Vec::new(), fewest_safe: 0 }
    }

    /// Adds a valid, ascending set.
    pub(crate) fn push(&mut self, set: &[u32], mines: u8) -> Result<(), OutOfMemory> {
        memory::reserve(&mut self.numbers, 1)?;
        self.sets.push(set).map(|()| self.numbers.push(mines))
    }
}

impl fmt::Debug for Constraints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Constraints")
            .field("cells", &self.cells)
            .field("mines", &self.mines)
            .field("sets", &self.numbers.len())
            .finish()
    }
}

impl Solver {
    /// Each cell's exact chance of a mine. It is 0 or 1 only where that is certain.
    ///
    /// It takes time linear in the cells and the sets, and on top of that up to its budget. It
    /// remembers nothing from one call to the next.
    ///
    /// ```
    /// use minegrid::Mines;
    /// use minegrid::solver::{Constraints, Solver};
    ///
    /// let mut known = Constraints::new(4, Mines::Count(2))?;
    /// known.add([0, 1], 1)?;
    /// known.add([0, 1, 2], 1)?;
    /// assert_eq!(Solver::new().odds(&known)?, [0.5, 0.5, 0.0, 1.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SolveError`] if the constraints contradict each other or the total, or the budget or memory
    /// runs out.
    pub fn odds(&mut self, known: &Constraints) -> Result<Vec<f64>, SolveError> {
        self.solve(known, risks)
    }

    /// Whether each cell is a mine, where one constraint, two that overlap, or the total tell that.
    ///
    /// It counts no layouts, so it answers where [`odds`](Self::odds) runs out of its budget, and it
    /// is enough to clear a no-guess graph. It may miss a certain cell, and a contradiction.
    ///
    /// # Errors
    ///
    /// As [`odds`](Self::odds).
    pub fn deduce(&mut self, known: &Constraints) -> Result<Vec<Option<bool>>, SolveError> {
        self.solve(known, |known, _, Deducer { mut cells, .. }, _| {
            let count = |kind| cells.iter().filter(|&&cell| cell == kind).count() as u64;
            let prior = Prior::of(known.mines, count(None), count(Some(true)), false)?;
            if matches!(prior, Prior::Total { mines: 0, .. }) {
                cells.iter_mut().for_each(|cell| *cell = cell.or(Some(false)));
            }
            Ok(cells)
        })
    }

    /// Applies the rules for one number and for two, and leaves the rest to `finish`, which also
    /// gets the sets of each cell.
    fn solve<T>(
        &self,
        known: &Constraints,
        finish: fn(&Constraints, &Lists, Deducer<'_>, &mut Budget) -> Result<T, Stop>,
    ) -> Result<T, SolveError> {
        let (sets_of, mut budget) = (known.sets.inverse(known.cells)?, Budget::new(self.budget));
        let mut deducer = Deducer::new(&known.sets, &sets_of)?;
        known.numbers.iter().enumerate().for_each(|(set, &mines)| deducer.learn(set, mines.into()));
        let solve = || {
            while let Some(work) = deducer.step().map_err(Stop::Unsatisfiable)? {
                budget.spend(work)?;
            }
            finish(known, &sets_of, deducer, &mut budget)
        };
        let row = Frame::new(Size::new(1, known.cells));
        solve().map_err(|stop| stop.into_error(row, known.mines, self.budget))
    }
}

/// Counts the layouts of the cells that are still undecided.
fn risks(
    known: &Constraints,
    sets_of: &Lists,
    Deducer { cells, rests, safe, .. }: Deducer<'_>,
    budget: &mut Budget,
) -> Result<Vec<f64>, Stop> {
    let mut links = Links::new(rests.iter().map(|it| (it.undecided, it.lacking as u8)))?;
    let (mut frontier, mut undecided) = (Vec::new(), 0);
    for cell in (0..known.cells).filter(|&cell| cells[cell].is_none()) {
        undecided += 1;
        let clues = sets_of.get(cell).iter().copied().filter(|&set| rests[set as usize].is_clue);
        if let Some(group) = links.add_cell(clues)? {
            memory::push(&mut frontier, (cell, group))?;
        }
    }
    let (mut builder, mut diagrams) = (DiagramBuilder::new(links)?, Vec::new());
    while let Some(diagram) = builder.build_next(budget)? {
        memory::push(&mut diagrams, diagram)?;
    }

    let found = (known.cells - safe.len()) as u64 - undecided;
    let is_one_safe = (safe.len() as u64) < known.fewest_safe && frontier.is_empty();
    let prior = Prior::of(known.mines, undecided, found, is_one_safe)?;
    let odds = Odds::new(&memory::collect(&diagrams)?, prior, budget)?;

    let mut by_group = memory::filled(odds.risks.len() as u64, 0.0)?;
    let mut in_order = odds.risks.iter();
    for diagram in &diagrams {
        diagram.layers.iter().zip(&mut in_order).for_each(|(it, &risk)| by_group[it.group] = risk);
    }
    let mut risks = memory::collect(cells.iter().map(|it| it.map_or(odds.interior, f64::from)))?;
    frontier.into_iter().for_each(|(cell, group)| risks[cell] = by_group[group]);
    Ok(risks)
}

/// [`Constraints`] cannot hold what they were given.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ConstraintError {
    /// The cells are past [`Constraints::MAX_CELLS`].
    #[error("{cells} cells are too many (at most {})", Constraints::MAX_CELLS)]
    #[non_exhaustive]
    TooManyCells {
        /// The count given.
        cells: usize,
    },
    /// The probability is below 0, above 1 or not a number.
    #[error("{probability} is not a probability (0 to 1)")]
    #[non_exhaustive]
    Probability {
        /// The value given.
        probability: f64,
    },
    /// A cell is out of range.
    #[error(transparent)]
    NoSuchCell(#[from] NoSuchCell),
    /// A set lists a cell twice.
    #[error("cell {cell} is listed twice")]
    #[non_exhaustive]
    Repeated {
        /// The cell.
        cell: usize,
    },
    /// A set has more than 255 cells.
    #[error("a set has too many cells (at most 255)")]
    SetTooLarge,
    /// There is no memory for another set.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

impl ConstraintError {
    /// The stable [code](crate#error-codes) of this kind of error.
    #[must_use]
    pub const fn code(&self) -> &'static str {
        match self {
            Self::TooManyCells { .. } => "too-large",
            Self::Probability { .. } => "probability",
            Self::NoSuchCell(_) => "out-of-bounds",
            Self::Repeated { .. } => "repeated-cell",
            Self::SetTooLarge => "set-too-large",
            Self::OutOfMemory(_) => "out-of-memory",
        }
    }
}
