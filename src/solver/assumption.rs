//! The odds if something were so.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::census::Census;
use super::clue::{Clue, Key};
use super::error::Stop;
use super::knowledge::Knowledge;
use super::{Analysis, SolveError, Solver, count_all};
use crate::geometry::Pos;
use crate::memory;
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
        let mut facts = Facts::default();
        for &assumption in assumptions {
            match assumption {
                Assumption::FlagsAreRight => {
                    let mut flags =
                        view.cells().filter(|it| matches!(it.1, Cell::Flagged | Cell::WrongFlag));
                    flags.try_for_each(|(pos, _)| facts.add(view, pos, true, None))
                }
                Assumption::Mine(pos) => facts.add(view, pos, true, None),
                Assumption::Safe(pos) => facts.add(view, pos, false, None),
                Assumption::Shows(pos, number) => facts.add(view, pos, false, Some(number)),
            }?;
        }
        self.work(view, |known, budget| {
            let evidence = budget.scope(|budget| count_all(known, view, budget))?.odds.evidence;
            let census = facts
                .clues(known, view)
                .and_then(|more| Census::assuming(&more, known, view, budget));
            let Some(census) = Stop::unless_impossible(census)? else { return Ok(None) };
            let (chance, mut known) = (census.odds.evidence.over(evidence).to_f64(), known.clone());
            census.teach(&mut known, 0)?;
            Ok(Some((chance.min(1.0), Analysis::new(&known, census, view)?)))
        })
    }
}

/// What is taken as true of single cells, each once.
#[derive(Default)]
pub(super) struct Facts {
    /// Whether the cell is a mine, and its number.
    cells: BTreeMap<Key, (bool, Option<u8>)>,
    clash: Option<Key>,
}

impl Facts {
    pub fn add(
        &mut self,
        view: View<'_>,
        pos: Pos,
        is_mine: bool,
        number: Option<u8>,
    ) -> Result<(), SolveError> {
        let cell = Key::at(view.shape().spot(pos).ok_or(SolveError::NotACell { pos })?);
        let fact = self.cells.entry(cell).or_insert((is_mine, number));
        fact.1 = fact.1.or(number);
        if *fact != (is_mine, number.or(fact.1)) {
            self.clash = Some(cell);
        }
        Ok(())
    }

    /// What they say of the undecided cells.
    pub fn clues(&self, known: &Knowledge, view: View<'_>) -> Result<Vec<Clue>, Stop> {
        let mut clues = memory::with_capacity(2 * self.cells.len() as u64)?;
        for (&cell, &(is_mine, number)) in &self.cells {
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
