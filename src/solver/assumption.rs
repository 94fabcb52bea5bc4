//! The odds of a position under assumptions.

use alloc::vec::Vec;

use super::clue::{Clue, Key};
use super::error::Stop;
use super::knowledge::flags;
use super::work::Work;
use super::{Analysis, SolveError, Solver};
use crate::geometry::Pos;
use crate::memory;
use crate::rules::FirstReveal;
use crate::sort;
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
    /// The chance that all `assumptions` hold, and the [analysis](Self::analyse) of the position if
    /// they do. `None` if they cannot. It costs as much as two analyses.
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
        let mut stated = memory::with_capacity(assumptions.len() as u64 + 1)?;
        for &assumption in assumptions {
            let (pos, is_mine, number) = match assumption {
                Assumption::FlagsAreRight => continue,
                Assumption::Mine(pos) => (pos, true, None),
                Assumption::Safe(pos) => (pos, false, None),
                Assumption::Shows(pos, number) => (pos, false, Some(number)),
            };
            let cell = Key::of(view.shape(), pos).ok_or(SolveError::NotACell { pos })?;
            stated.push(Premise { cell, is_mine, number });
        }
        let first_reveal = stated.iter().find(|premise| !premise.is_mine);
        let protected = match view.protection() {
            FirstReveal::Unprotected => None,
            FirstReveal::Safe => first_reveal.map(|&it| Premise { number: None, ..it }),
            FirstReveal::Opening => first_reveal.map(|&it| Premise { number: Some(0), ..it }),
        };
        stated.extend(protected);
        if assumptions.contains(&Assumption::FlagsAreRight) {
            for cell in flags(view)? {
                memory::push(&mut stated, Premise { cell, is_mine: true, number: None })?;
            }
        }
        self.work(view, |work| {
            work.known.deduce_all(view)?;
            let before = Premise::clues(&mut Vec::from_iter(protected), work)?;
            let evidence = work.scope(|work| work.count_assuming(&before))?.odds.evidence;
            let counted = Premise::clues(&mut stated, work).and_then(|it| work.count_assuming(&it));
            let Some(counted) = Stop::unless_impossible(counted)? else { return Ok(None) };
            let chance = f64::from(counted.odds.evidence.over(evidence)).min(1.0);
            let mut known = work.known.clone();
            counted.record_certain(&mut known, 0)?;
            Ok(Some((chance, Analysis::new(&known, counted, view)?)))
        })
    }
}

/// What is taken as true of one cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Premise {
    pub cell: Key,
    pub is_mine: bool,
    pub number: Option<u8>,
}

impl Premise {
    /// What some premises say of the undecided cells. Several may speak of one cell.
    pub fn clues(premises: &mut [Self], work: &Work<'_>) -> Result<Vec<Clue>, Stop> {
        let Work { view, known, .. } = work;
        sort::by(premises, Ord::cmp);
        let mut clues = memory::with_capacity(2 * premises.len() as u64)?;
        for same in premises.chunk_by(|a, b| a.cell == b.cell) {
            // A premise with a number sorts last, and the others must agree with it.
            let last @ Self { cell, is_mine, number } = same[same.len() - 1];
            let mut holds =
                same.iter().all(|&it| Self { number: it.number.or(number), ..it } == last);
            if known.is_undecided(cell) {
                clues.push(Clue::assume(cell, is_mine));
            } else {
                holds &= known.is_mine(cell) == is_mine;
            }
            match (number, view.cell(cell.pos(known.frame()))) {
                (None, _) => {}
                (Some(number), Some(Cell::Open(shown))) => holds &= number == shown,
                (Some(number), _) => {
                    let cells = known.undecided_around(cell).without_centre();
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
