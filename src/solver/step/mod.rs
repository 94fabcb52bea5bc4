//! The easiest thing that a player has yet to find.

mod search;
mod words;

use alloc::vec::Vec;

use super::clue::Key;
use super::knowledge::Knowledge;
use crate::geometry::Pos;
use crate::rules::Difficulty;

/// One piece of reasoning: a few numbers, and the covered cells that follow from them.
///
/// It prints as a sentence or two for a beginner. To word it in another language, match on its
/// [`reason`](Self::reason) and fill in its [`needs`](Self::needs). Every list of cells is in
/// reading order. [`Solver::step`](super::Solver::step) has an example.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Step {
    level: Difficulty,
    reason: Reason,
    clues: Vec<Pos>,
    needs: Vec<Need>,
    mines_left: Option<u64>,
    safe: Vec<Pos>,
    mines: Vec<Pos>,
    wrong_flags: Vec<Pos>,
}

/// Why the cells of a [`Step`] follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Reason {
    /// The view names the cell as its [safe start](crate::View::safe_start). This is easy.
    SafeStart,
    /// The first reveal is protected, and the cell is a good place for it. This is easy.
    Protected,
    /// One number needs no more mines, so its cells are safe. This is easy.
    Satisfied,
    /// One number needs as many mines as it has cells. This is easy.
    Full,
    /// Two numbers share cells, and the first needs all that the second allows there. So the
    /// first's other cells are mines, and the second's are safe. This is medium.
    Pair,
    /// Every way to meet the needs, and perhaps the mine total, agrees on the cells. This is hard.
    Several,
    /// The rules [promise](crate::View::promised_safe) that the cells are safe. This is easy.
    Promised,
    /// The game is not won, and every other covered cell is a known mine. This is hard, as a step
    /// that needs the mine total is.
    LastSafeCell,
}

/// What one number of a [`Step`] still needs, once the known mines around it are taken off.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Need {
    /// The open cell.
    pub pos: Pos,
    /// The number that it shows.
    pub number: u8,
    /// How many of `cells` hold a mine.
    pub mines: u8,
    /// Its covered neighbours that are not known to be mines.
    pub cells: Vec<Pos>,
}

/// What a solver keeps from one step to the next.
#[derive(Clone)]
pub(super) struct StepCache {
    /// What the player has found: the revealed cells, and the flags that are provably right.
    found: Knowledge,
    /// The mines of the last step, which are the likeliest cells to have a new flag.
    last_mines: Vec<Key>,
    /// The flags that are not known to be right.
    unproved: Vec<Key>,
    /// How many flags had been taken off in this game. If that changes, `found` may be out of date.
    flags_removed: u64,
}

impl Step {
    /// How hard it is, on the scale that [rates](super::Solver::rate) a board.
    #[must_use]
    pub const fn level(&self) -> Difficulty {
        self.level
    }

    /// Why its cells follow.
    #[must_use]
    pub const fn reason(&self) -> Reason {
        self.reason
    }

    /// The open cells whose numbers it rests on. The first reveal of a game needs none.
    #[must_use]
    pub fn clues(&self) -> &[Pos] {
        &self.clues
    }

    /// What each of the clues needs, in the order that the [`reason`](Self::reason) speaks of.
    #[must_use]
    pub fn needs(&self) -> &[Need] {
        &self.needs
    }

    /// Whether it also needs the total of mines.
    #[must_use]
    pub const fn uses_total(&self) -> bool {
        self.mines_left.is_some()
    }

    /// The total less the known mines, if it [uses the total](Self::uses_total).
    #[must_use]
    pub const fn mines_left(&self) -> Option<u64> {
        self.mines_left
    }

    /// The covered cells that it proves safe, flagged or not.
    #[must_use]
    pub fn safe(&self) -> &[Pos] {
        &self.safe
    }

    /// The cells that it proves to be mines. None of them has a flag yet.
    #[must_use]
    pub fn mines(&self) -> &[Pos] {
        &self.mines
    }

    /// The safe cells that have a flag, which must come off before they can be revealed.
    #[must_use]
    pub fn wrong_flags(&self) -> &[Pos] {
        &self.wrong_flags
    }
}
