//! Why a cell is certain.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::fmt;

use super::budget::Budget;
use super::clue::{Block, Clue, Key};
use super::count::{Builder, Odds, Prior};
use super::error::Stop;
use super::knowledge::{Knowledge, select, shown_at};
use crate::geometry::Pos;
use crate::memory;
use crate::plane::Plane;
use crate::view::{Cell, View};

/// How many clues may be read while they are thinned: so many, and so many more for each.
/// Trying to spare every link of a long chain would take quadratic time.
const READS: (u64, u64) = (20_000, 32);

/// More clues than this are thinned in their order on the board, which drops a whole arm of a
/// chain at once.
const LONG: usize = 256;

/// A covered cell that is certain, and the numbers that make it so.
///
/// The numbers suffice on their own: they need no flag and no earlier hint. None
/// of them can be left out, unless there are a hundred or more, or the budget ran out.
///
/// ```
/// use minegrid::{Pos, Snapshot, solver::Solver};
///
/// let position: Snapshot = "4x1x1\n1HHH".parse()?;
/// let hint = Solver::new().explain(position.view(), (0, 3))?.ok_or("not certain")?;
/// assert_eq!(hint.clues(), [Pos::new(0, 0)]);
/// assert_eq!(hint.to_string(), "(0, 3) is safe, by the number at (0, 0) and the mine total");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hint {
    pos: Pos,
    is_mine: bool,
    #[cfg_attr(feature = "serde", serde(rename = "clues"))]
    numbers: Vec<Pos>,
    uses_total: bool,
    is_flagged: bool,
}

impl Hint {
    /// The cell.
    #[must_use]
    pub const fn pos(&self) -> Pos {
        self.pos
    }

    /// Whether it is a mine. If not, it is safe.
    #[must_use]
    pub const fn is_mine(&self) -> bool {
        self.is_mine
    }

    /// Whether the cell has a flag, which must come off a safe one before it can be revealed.
    #[must_use]
    pub const fn is_flagged(&self) -> bool {
        self.is_flagged
    }

    /// The open cells whose numbers force it, in reading order.
    #[must_use]
    pub fn clues(&self) -> &[Pos] {
        &self.numbers
    }

    /// Whether the argument also needs the total of mines.
    #[must_use]
    pub const fn uses_total(&self) -> bool {
        self.uses_total
    }

    /// Smaller is easier to follow.
    pub(super) fn difficulty(&self) -> (bool, usize) {
        (self.uses_total, self.numbers.len())
    }
}

/// One sentence, which lists up to six numbers and counts more.
impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match (self.is_mine, self.is_flagged) {
            (true, _) => "a mine",
            (false, true) => "flagged but safe",
            (false, false) => "safe",
        };
        write!(f, "{} is {verdict}, by ", self.pos)?;
        match self.numbers.as_slice() {
            [] => return f.write_str("the mine total"),
            [only] => write!(f, "the number at {only}")?,
            [first, rest @ ..] if rest.len() < 6 => {
                write!(f, "the numbers at {first}")?;
                rest.iter().try_for_each(|pos| write!(f, ", {pos}"))?;
            }
            many => write!(f, "{} numbers", many.len())?,
        }
        f.write_str(if self.uses_total { " and the mine total" } else { "" })
    }
}

/// The numbers as a player sees them, with nothing deduced.
pub(super) struct Evidence<'a> {
    view: View<'a>,
    known: &'a Knowledge,
    covered: Plane,
    /// The mines that have exploded.
    exploded: u64,
}

impl<'a> Evidence<'a> {
    pub fn new(view: View<'a>, known: &'a Knowledge) -> Result<Self, Stop> {
        let covered = Plane::from_strips(known.frame(), |strip| {
            let covered = move |line| {
                view.shape().cells_in_word(strip, line) & !known.revealed_word(strip, line)
            };
            (0..known.frame().lines).map(covered)
        })?;
        Ok(Self { view, known, covered, exploded: view.mines_hit })
    }

    /// The reason for a cell that is known to be certain.
    ///
    /// Numbers are gathered outward from the cell until they refute the opposite.
    /// If all that are connected to it do not, the total is needed, and any number
    /// may matter. Then those that can be spared are dropped, the farthest first.
    pub fn explain(&self, cell: Key, is_mine: bool, budget: &mut Budget) -> Result<Hint, Stop> {
        let (frame, opposite) = (&self.known.frame(), Clue::assume(cell, !is_mine));
        let (mut clues, mut uses_total) = (Vec::new(), false);
        let (mut seen, mut expanded) = (BTreeSet::new(), 0);
        let mut gather = |cell: Key, clues: &mut Vec<Clue>| {
            let fresh =
                self.known.open_around(cell).cells(frame).filter(|&number| seen.insert(number));
            fresh.into_iter().try_for_each(|number| memory::push(clues, self.clue(number)))
        };
        gather(cell, &mut clues)?;
        while !self.refute(&clues, opposite, false, budget)? {
            if expanded == clues.len() {
                let numbers = select(&self.known.open, |strip, line, open| {
                    open & self.covered.near_word(strip, line)
                });
                clues = memory::collect(numbers.map(|number| self.clue(number)))?;
                uses_total = true;
                break;
            }
            // Half as many again each time, so that all attempts cost as little as three.
            let goal = clues.len() + clues.len() / 2 + 1;
            while let Some(&clue) = clues.get(expanded).filter(|_| clues.len() < goal) {
                clue.cells.cells(frame).try_for_each(|near| gather(near, &mut clues))?;
                expanded += 1;
            }
        }

        let is_long = clues.len() > LONG;
        clues.sort_unstable_by_key(|clue| {
            (if is_long { 0 } else { cell.distance(clue.cells.centre, frame) }, clue.cells.centre)
        });
        Stop::unless_over_budget(self.thin(&mut clues, opposite, uses_total, budget))?;
        let mut numbers = memory::collect(clues.iter().map(|clue| clue.cells.centre.pos(*frame)))?;
        numbers.sort_unstable();
        let pos = cell.pos(*frame);
        let is_flagged = matches!(self.view.cell(pos), Some(Cell::Flagged | Cell::WrongFlag));
        Ok(Hint { pos, is_mine, numbers, uses_total, is_flagged })
    }

    /// Drops clues from the back, many at a time at first, while the rest suffice.
    fn thin(
        &self,
        clues: &mut Vec<Clue>,
        opposite: Clue,
        uses_total: bool,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let mut batch = clues.len().next_power_of_two();
        let mut reads = Budget::new(READS.0 + READS.1 * clues.len() as u64);
        while batch > 0 {
            let mut end = clues.len();
            while end > 0 {
                let start = end.saturating_sub(batch);
                let rest = memory::collect(clues[..start].iter().chain(&clues[end..]).copied())?;
                reads.spend(rest.len() as u64)?;
                if self.refute(&rest, opposite, uses_total, budget)? {
                    *clues = rest;
                }
                end = start;
            }
            batch /= 2;
        }
        Ok(())
    }

    /// Whether no layout fits both `clues` and `opposite`.
    fn refute(
        &self,
        clues: &[Clue],
        opposite: Clue,
        uses_total: bool,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        budget.spend(32 * clues.len() as u64)?;
        let clues = memory::collect(clues.iter().copied().chain([opposite]))?;
        let fits = budget.scope(|budget| {
            let components = Builder::new(&clues, &self.known.frame())?.build_all(budget)?;
            if uses_total {
                let covered =
                    self.view.shape().cell_count() - self.view.open_count() - self.exploded;
                let prior = Prior::new(self.view, covered, self.exploded)?;
                Odds::new(&memory::collect(&components)?, prior, budget)?;
            }
            Ok(())
        });
        Ok(Stop::unless_impossible(fits)?.is_none())
    }

    fn clue(&self, number: Key) -> Clue {
        let cells = Block { centre: number, mask: self.covered.block(number.spot()) };
        let exploded = (self.known.mines.block(number.spot()) & !cells.mask).count_ones() as u8;
        Clue { cells, mines: shown_at(self.view, number).saturating_sub(exploded) }
    }
}
