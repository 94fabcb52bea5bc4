//! The odds of a position under assumptions.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::budget::Budget;
use super::clue::{Clue, Key};
use super::counted::Counted;
use super::error::Stop;
use super::knowledge::Knowledge;
use super::{Analysis, SolveError, Solver};
use crate::geometry::Pos;
use crate::memory;
use crate::rules::FirstReveal;
use crate::view::{Cell, View};

/// Something to take as true in [`Solver::suppose`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Assumption {
    /// Every flag is on a mine.
    FlagsAreRight,
    /// The cell holds a mine.
    Mine(Pos),
    /// The cell holds none.
    Safe(Pos),
    /// The cell is safe, and has this number.
    Shows(Pos, u8),
}

impl Solver {
    /// The chance that all `assumptions` hold, and the [analysis](Self::analyse) of the
    /// position if they do. `None` if they cannot. It costs twice what an analysis does.
    ///
    /// Before a protected first reveal, the first cell that is assumed to be safe or to show a
    /// number is taken to be that reveal.
    ///
    /// ```
    /// use minegrid::solver::{Assumption, Solver};
    ///
    /// let position: minegrid::Snapshot = "4x1x2\nF1HH".parse()?;
    /// let supposed = Solver::new().suppose(position.view(), &[Assumption::FlagsAreRight])?;
    /// let (chance, analysis) = supposed.ok_or("impossible")?;
    /// assert!((chance - 0.5).abs() < 1e-9);
    /// assert_eq!(analysis.mine_probability((0, 2)), Some(0.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`analyse`](Self::analyse), and [`SolveError::NotACell`].
    pub fn suppose(
        &mut self,
        view: View<'_>,
        assumptions: &[Assumption],
    ) -> Result<Option<(f64, Analysis)>, SolveError> {
        let mut premises = Premises::default();
        for &assumption in assumptions {
            match assumption {
                Assumption::FlagsAreRight => {
                    let mut flags =
                        view.cells().filter(|it| matches!(it.1, Cell::Flagged | Cell::WrongFlag));
                    flags.try_for_each(|(pos, _)| premises.add(view, pos, true, None))
                }
                Assumption::Mine(pos) => premises.add(view, pos, true, None),
                Assumption::Safe(pos) => premises.add(view, pos, false, None),
                Assumption::Shows(pos, number) => premises.add(view, pos, false, Some(number)),
            }?;
        }
        let mut protected = Premises::default();
        let first = assumptions.iter().find_map(|assumption| match *assumption {
            Assumption::Safe(pos) | Assumption::Shows(pos, _) => Some(pos),
            _ => None,
        });
        if let Some(pos) = first.filter(|_| view.protection() != FirstReveal::Unprotected) {
            let number = (view.protection() == FirstReveal::Opening).then_some(0);
            protected.add(view, pos, false, number)?;
            premises.add(view, pos, false, number)?;
        }
        self.work(view, |known, budget| {
            known.deduce_all(view)?;
            let given = |premises: &Premises, budget: &mut Budget| {
                Counted::assuming(&premises.clues(known, view)?, known, view, budget)
            };
            let evidence = budget.scope(|budget| given(&protected, budget))?.odds.evidence;
            let counted = given(&premises, budget);
            let Some(counted) = Stop::unless_impossible(counted)? else { return Ok(None) };
            let (chance, mut known) =
                (counted.odds.evidence.over(evidence).to_f64(), known.clone());
            counted.teach(&mut known, 0)?;
            Ok(Some((chance.min(1.0), Analysis::new(&known, counted, view)?)))
        })
    }
}

/// What is taken as true of single cells, each once.
#[derive(Default)]
pub(super) struct Premises {
    cells: BTreeMap<Key, Premise>,
    /// A cell of which two things are assumed that cannot both hold.
    clash: Option<Key>,
}

#[derive(PartialEq)]
struct Premise {
    is_mine: bool,
    number: Option<u8>,
}

impl Premises {
    pub fn add(
        &mut self,
        view: View<'_>,
        pos: Pos,
        is_mine: bool,
        number: Option<u8>,
    ) -> Result<(), SolveError> {
        let cell = Key::at(view.shape().spot(pos).ok_or(SolveError::NotACell { pos })?);
        let premise = self.cells.entry(cell).or_insert(Premise { is_mine, number });
        premise.number = premise.number.or(number);
        if *premise != (Premise { is_mine, number: number.or(premise.number) }) {
            self.clash = Some(cell);
        }
        Ok(())
    }

    /// What the premises say of the undecided cells.
    pub fn clues(&self, known: &Knowledge, view: View<'_>) -> Result<Vec<Clue>, Stop> {
        let mut clues = memory::with_capacity(2 * self.cells.len() as u64)?;
        for (&cell, &Premise { is_mine, number }) in &self.cells {
            let mut holds = self.clash != Some(cell);
            if known.is_undecided(cell) {
                clues.push(Clue::assume(cell, is_mine));
            } else {
                holds &= known.mines.get(cell.spot()) == is_mine;
            }
            match (number, view.cell(cell.pos(known.frame()))) {
                (None, _) => {}
                (Some(number), Some(Cell::Open(shown))) => holds &= number == shown,
                (Some(number), _) => {
                    let cells = known.undecided_around(cell).ring();
                    let mines = number.wrapping_sub(known.mines.count_around(cell.spot()));
                    holds &= number <= 8 && mines <= cells.len();
                    clues.extend((!cells.is_empty()).then_some(Clue { cells, mines }));
                }
            }
            if !holds {
                return Err(Stop::Contradiction(cell));
            }
        }
        Ok(clues)
    }
}
