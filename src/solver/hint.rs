//! Why a cell is certain.

use alloc::vec::Vec;
use core::fmt;

use super::clue::Key;
use super::error::Stop;
use super::evidence::{Argument, CHOICES, Evidence};
use super::knowledge::Knowledge;
use super::work::{INTERIOR_BATCH, Work};
use super::{SolveError, Solver};
use crate::geometry::Pos;
use crate::memory;
use crate::rules::{Difficulty, FirstReveal};
use crate::view::View;

/// A hint of this many numbers is easy enough, so no other cell is tried.
const FEW_CLUES: usize = 2;

/// A covered cell that is certain, and the numbers that make it so.
///
/// The numbers suffice on their own: they need no flag and no earlier hint, though they may count
/// on the cells that the rules [promise to be safe](View::promised_safe). Such a cell needs no
/// number, and nor does the last that can be safe in a game that is not yet won. No number can be
/// left out, unless there are a hundred or more, or the budget ran out. A [`Step`](super::Step)
/// builds on the player's flags instead, so it is shorter, and it says why.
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

    /// The hint for a cell that is safe because the rules say so.
    fn by_the_rules(view: View<'_>, pos: Pos) -> Self {
        let is_flagged = view.has_flag(pos);
        Self { pos, is_mine: false, numbers: Vec::new(), uses_total: false, is_flagged }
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
            [] if self.uses_total => return f.write_str("the mine total"),
            [] => return f.write_str("the rules of the game"),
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

impl Solver {
    /// A certain cell that is easy to see, with its reason: a safe cell if there is
    /// one, and otherwise a mine that has no flag yet. To teach a player, take a
    /// [`step`](Self::step) instead.
    ///
    /// `None` if there is neither, and once the game is over. Check [`Hint::is_mine`] before
    /// revealing the cell. It costs at most as much as [`analyse`](Self::analyse).
    ///
    /// # Errors
    ///
    /// As [`analyse`](Self::analyse).
    pub fn hint(&mut self, view: View<'_>) -> Result<Option<Hint>, SolveError> {
        if view.status().is_over() {
            return Ok(None);
        }
        let frame = view.shape().frame();
        if let Some(start) = self.start(view)? {
            return Ok(Some(Hint::by_the_rules(view, start.pos(frame))));
        }
        self.easiest_hint(view, &|work| {
            work.known.catch_up(view)?;
            work.known.deduce(view, Difficulty::Medium, |known| {
                known.is_real_game && known.safe_cells(view, CHOICES).len() == CHOICES
            })?;
            if work.known.safe_cell(view).is_none() {
                work.count_all()?.record_certain(work.known, INTERIOR_BATCH)?;
            } else {
                work.check_snapshot()?;
            }
            // The cells that were proved first have the shortest arguments.
            let safe = work.known.safe_cells(view, usize::MAX);
            let mut cells = safe[..safe.len().min(CHOICES)].to_vec();
            if cells.is_empty() {
                let has_no_flag = |cell: &Key| !view.has_flag(cell.pos(frame));
                cells.extend(work.known.covered_mines().filter(has_no_flag).take(CHOICES));
            }
            Ok(cells)
        })
    }

    /// Why the cell at `pos` is certain. `None` unless it is covered and certain. It costs at most
    /// as much as [`analyse`](Self::analyse).
    ///
    /// # Errors
    ///
    /// As [`analyse`](Self::analyse).
    pub fn explain(
        &mut self,
        view: View<'_>,
        pos: impl Into<Pos>,
    ) -> Result<Option<Hint>, SolveError> {
        let pos = pos.into();
        let Some(cell) = Key::of(view.shape(), pos).filter(|_| !view.revealed().contains(pos))
        else {
            return Ok(None);
        };
        if view.protection() != FirstReveal::Unprotected || self.start(view)? == Some(cell) {
            return Ok(Some(Hint::by_the_rules(view, pos)));
        }
        self.easiest_hint(view, &|work| {
            work.known.deduce_all(view)?;
            if !work.known.is_undecided(cell) {
                work.check_snapshot()?;
            } else if let risk @ (0.0 | 1.0) = work.count_all()?.risk(cell) {
                work.known.decide(cell, risk == 1.0)?;
            }
            Ok(Vec::from_iter((!work.known.is_undecided(cell)).then_some(cell)))
        })
    }

    /// The hint for the easiest of the proved cells that `choose` gives.
    fn easiest_hint(
        &mut self,
        view: View<'_>,
        choose: &dyn Fn(&mut Work<'_>) -> Result<Vec<Key>, Stop>,
    ) -> Result<Option<Hint>, SolveError> {
        let (mut kept, frame) = (self.shown.take(), view.shape().frame());
        let hint = self.work(view, |work| {
            let cells = choose(work)?;
            let shown = Knowledge::follow(kept.take(), view, work.known.trusts_promises)?;
            let shown = kept.insert(shown);
            let Work { known, budget, .. } = work;
            let mut evidence = Evidence { view, granted: shown, proved: known, budget };
            let Some(argument) = evidence.easiest(&cells, FEW_CLUES)? else {
                return Ok(None);
            };
            shown.expect_opened(argument.cell);
            known.expect_opened(argument.cell);
            let mut numbers =
                memory::collect(argument.clues.iter().map(|it| it.cells.centre.pos(frame)))?;
            numbers.sort_unstable();
            let Argument { cell, is_mine, uses_total, .. } = argument;
            let hint = Hint::by_the_rules(view, cell.pos(frame));
            Ok(Some(Hint { is_mine, numbers, uses_total, ..hint }))
        });
        self.shown = kept;
        hint
    }
}
