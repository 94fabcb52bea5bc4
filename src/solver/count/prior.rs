//! How mines lie on the undecided cells, before any number is looked at.

use alloc::vec::Vec;

use super::diagram::Diagram;
use super::weight::{Weight, Wide};
use crate::memory;
use crate::rules::{Mines, Status};
use crate::solver::error::Stop;
use crate::view::View;

#[derive(Clone, Copy)]
pub enum Prior {
    /// Every way to put `mines` on `cells` is equally likely.
    Total { cells: u64, mines: u64 },
    /// Each cell has one with this probability, which is neither 0 nor 1.
    Independent(f64),
    /// The same for each of `cells`, given that they do not all have one.
    NotAll { cells: u64, probability: f64 },
}

impl Prior {
    /// The prior of `cells` undecided cells, when `found` mines are known to lie elsewhere.
    ///
    /// A game in play has a safe cell left. That adds information only if no covered cell is proved
    /// safe and `has_clues` is false, since a clue on undecided cells always leaves one of them
    /// safe.
    pub fn new(view: View<'_>, cells: u64, found: u64, has_clues: bool) -> Result<Self, Stop> {
        let is_won = view.status() == Status::Won && matches!(view.mines(), Mines::Probability(_));
        let mines = if is_won { Mines::Count(found + cells) } else { view.mines() };
        let decided_safe = view.shape().cell_count() - found - cells;
        let is_one_safe = view.has_safe_cell_left() && decided_safe == view.open_count();
        Self::of(mines, cells, found, is_one_safe && !has_clues)
    }

    /// The same on any board. `is_one_safe` tells whether the cells are known not all to be mines.
    pub fn of(mines: Mines, cells: u64, found: u64, is_one_safe: bool) -> Result<Self, Stop> {
        let total = match mines {
            Mines::Count(total) => total,
            Mines::Probability(0.0) => 0,
            Mines::Probability(probability) => {
                // Even at 1 no cell is sure to be a mine: it may have been kept clear.
                let probability = probability.min(1_f64.next_down());
                return Ok(if cells > 0 && is_one_safe {
                    Self::NotAll { cells, probability }
                } else {
                    Self::Independent(probability)
                });
            }
        };
        let mines =
            total.checked_sub(found).filter(|&mines| mines <= cells).ok_or(Stop::WrongTotal)?;
        Ok(Self::Total { cells, mines })
    }

    /// The risk of a cell, if nothing else is known.
    pub fn density(self) -> f64 {
        let [mines, others] = self.rest(0, 0);
        match self {
            Self::Independent(probability) => probability,
            _ if mines == 0.0 => 0.0,
            _ if others == 0.0 => 1.0,
            _ => (mines / (mines + others)).min(1_f64.next_down()),
        }
    }

    /// The odds of a mine to a safe cell among the other cells, if `fixed` cells hold `total`
    /// mines.
    pub(super) fn rest(self, fixed: u64, total: u64) -> [f64; 2] {
        match self {
            Self::Total { cells, mines } => {
                [(mines - total) as f64, (cells - fixed - (mines - total)) as f64]
            }
            Self::NotAll { cells, probability } if total == fixed && fixed < cells => {
                let all = geometric_sum(probability, cells - fixed);
                [probability * geometric_sum(probability, cells - fixed - 1) / all, 1.0 / all]
            }
            Self::NotAll { probability, .. } | Self::Independent(probability) => {
                [probability, 1.0 - probability]
            }
        }
    }

    /// How many components must be counted together: all of them, unless mines are independent.
    pub(super) const fn batch_size(self) -> usize {
        if matches!(self, Self::Independent(_)) { 1 } else { usize::MAX }
    }

    /// For each total that some components can hold, the chance that their cells show one
    /// given layout with that many mines.
    pub(super) fn chances(self, capacity: &Capacity) -> Result<Vec<Wide>, Stop> {
        let &Capacity { cells: fixed, fewest_mines: fewest, totals } = capacity;
        let mut chances = memory::filled(totals as u64, Wide::ZERO)?;
        let count = |count: u64| Wide::from(count as f64);
        match self {
            Self::Independent(probability) | Self::NotAll { probability, .. } => {
                let (mine, safe) = (Wide::from(probability), Wide::from(1.0 - probability));
                let mut chance = (0..fixed)
                    .fold(Wide::ONE, |chance, i| chance * if i < fewest { mine } else { safe });
                for slot in &mut chances {
                    (*slot, chance) = (chance, chance * mine.over(safe));
                }
            }
            // Drawing without replacement: the mines first, and then the safe cells.
            Self::Total { cells, mines } => {
                let safe = cells - mines;
                let first = fewest.max(fixed.saturating_sub(safe));
                let possible = first..(fewest + totals as u64).min(mines + 1);
                if !possible.is_empty() {
                    let mut chance = (falling_factorial(mines, first)
                        * falling_factorial(safe, fixed - first))
                    .over(falling_factorial(cells, fixed));
                    for total in possible {
                        chances[(total - fewest) as usize] = chance;
                        chance =
                            (chance * count(mines - total)).over(count(safe + total + 1 - fixed));
                    }
                }
            }
        }
        if let Self::NotAll { cells, probability } = self {
            let any_safe =
                |cells| Wide::from((1.0 - probability) * geometric_sum(probability, cells));
            for (total, chance) in (fewest..).zip(&mut chances) {
                let holds = if total == fixed { any_safe(cells - fixed) } else { Wide::ONE };
                *chance = (*chance * holds).over(any_safe(cells));
            }
        }
        Ok(chances)
    }
}

/// `1 + p + p² + …`, with `terms` terms. Times `1 − p` it is `1 − pⁿ`, without the rounding error
/// of that difference.
fn geometric_sum(p: f64, terms: u64) -> f64 {
    let (mut sum, mut power) = (0.0, 1.0);
    for bit in (0..u64::BITS - terms.leading_zeros()).rev() {
        (sum, power) = (sum + sum * power, power * power);
        if terms >> bit & 1 == 1 {
            (sum, power) = (sum + power, power * p);
        }
    }
    sum
}

/// What some components can hold between them.
pub(super) struct Capacity {
    pub cells: u64,
    pub fewest_mines: u64,
    /// How many totals there are from the fewest mines to the most.
    pub totals: usize,
}

impl Capacity {
    pub fn of(diagrams: &[&Diagram]) -> Self {
        let mut sum = Self { cells: 0, fewest_mines: 0, totals: 1 };
        for diagram in diagrams {
            sum.cells += diagram.cell_count as u64;
            sum.fewest_mines += diagram.end().fewest as u64;
            sum.totals += diagram.end().totals - 1;
        }
        sum
    }
}

/// `top × (top − 1) × …`, with `factors` factors.
pub fn falling_factorial(top: u64, factors: u64) -> Wide {
    // Sixteen factors within the size limit cannot overflow a float.
    let batch = |at: u64| (at..factors.min(at + 16)).map(|i| (top - i) as f64).product::<f64>();
    (0..factors).step_by(16).fold(Wide::ONE, |product, start| product * Wide::from(batch(start)))
}
