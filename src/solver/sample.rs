//! A layout that fits a position, drawn uniformly.

use super::assumption::Premise;
use super::budget::Budget;
use super::clue::NearbyCells;
use super::count::{self, Prior};
use super::counted::Counted;
use super::error::Stop;
use super::knowledge::{Knowledge, select};
use super::{SolveError, Solver, count_uncertain};
use crate::layout::MineLayout;
use crate::memory;
use crate::random::Stream;
use crate::view::{Cell, View};

impl Solver {
    /// One of the layouts that fit the position, each as likely as any other with as many
    /// mines. Marks are ignored, but the [promised cells](View::promised_safe) stay safe, and a
    /// final view keeps its mines.
    ///
    /// The same position and seed give the same layout on every platform, though perhaps not in
    /// every release. It costs at most twice as much as [`analyse`](Self::analyse).
    ///
    /// ```
    /// let position: minegrid::Snapshot = "8x1x2\nH1H1HHHH".parse()?;
    /// let layout = minegrid::solver::Solver::new().sample(position.view(), 7)?;
    /// assert_eq!((layout.mine_count(), layout.number((0, 1))), (2, Some(1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`analyse`](Self::analyse).
    pub fn sample(&mut self, view: View<'_>, seed: u64) -> Result<MineLayout, SolveError> {
        // Only the final view of a game that is over shows mines and wrong flags.
        let shown = view.cells().take_while(|_| view.status().is_over());
        let premises = shown
            .filter(|(_, cell)| matches!(cell, Cell::Mine | Cell::WrongFlag))
            .filter_map(|(pos, cell)| Premise::at(view, pos, cell == Cell::Mine));
        self.work(view, |known, budget| {
            let mut counted = count_uncertain(known, view, budget)?;
            if let more @ [_, ..] = &Premise::clues(premises.clone(), known, view)?[..] {
                drop(counted);
                counted = Counted::assuming(more, known, view, budget)?;
            }
            draw(known, &counted, view, &mut Stream::new(seed, 0), budget)
        })
    }
}

/// Draws the mines of each group, and then those of the interior.
pub(super) fn draw(
    known: &Knowledge,
    counted: &Counted,
    view: View<'_>,
    random: &mut Stream,
    budget: &mut Budget,
) -> Result<MineLayout, Stop> {
    let (frame, mut mines, mut placed) = (&known.frame(), known.mines.try_clone()?, 0);
    let mut interior = known.undecided.try_clone()?;
    let take = |group: NearbyCells, count: u8, random: &mut Stream| {
        let mut is_chosen = random.chooser(count.into(), group.len().into());
        group.cells(frame).for_each(|cell| interior.flip(cell.spot()));
        group.cells(frame).filter(|_| is_chosen()).for_each(|cell| mines.flip(cell.spot()));
        placed += u64::from(count);
    };
    count::draw(&memory::collect(&counted.components)?, counted.prior, random, budget, take)?;
    let cells = select(&interior, |_, _, cells| cells);
    match counted.prior {
        Prior::Total { mines: total, .. } => {
            let mut is_chosen = random.chooser(total - placed, interior.count());
            cells.filter(|_| is_chosen()).for_each(|cell| mines.flip(cell.spot()));
        }
        Prior::Independent(probability) | Prior::NotAll { probability, .. } => {
            // `NotAll` demands a safe cell. Once one is drawn, the other cells are independent.
            let mut prior = counted.prior;
            if placed < counted.frontier.len() as u64 {
                prior = Prior::Independent(probability);
            }
            for (cell, left) in cells.zip((1..=interior.count()).rev()) {
                if let Prior::NotAll { cells, .. } = &mut prior {
                    *cells = left;
                }
                if random.fraction() < prior.density() {
                    mines.flip(cell.spot());
                } else {
                    prior = Prior::Independent(probability);
                }
            }
        }
    }
    Ok(MineLayout::from_plane(view.shape().clone(), mines))
}
