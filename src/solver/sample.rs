//! A layout that fits a position, drawn uniformly.

use alloc::vec::Vec;

use super::assumption::Premise;
use super::clue::{Key, NearbyCells};
use super::count::{self, Prior};
use super::counted::Counted;
use super::error::Stop;
use super::knowledge::cells_of;
use super::work::Work;
use super::{SolveError, Solver};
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
        let mut premises = Vec::new();
        for (pos, shown) in view.cells().take_while(|_| view.status().is_over()) {
            if let (Cell::Mine | Cell::WrongFlag, Some(cell)) = (shown, Key::of(view.shape(), pos))
            {
                let is_mine = shown == Cell::Mine;
                memory::push(&mut premises, Premise { cell, is_mine, number: None })?;
            }
        }
        self.work(view, |work| {
            let mut counted = work.count_uncertain()?;
            if let more @ [_, ..] = &Premise::clues(&mut premises, work)?[..] {
                drop(counted);
                counted = work.count_assuming(more)?;
            }
            draw(work, &counted, &mut Stream::new(seed, 0))
        })
    }
}

/// Draws the mines of each group, and then those of the interior.
pub(super) fn draw(
    work: &mut Work<'_>,
    counted: &Counted,
    random: &mut Stream,
) -> Result<MineLayout, Stop> {
    let Work { view, known, budget } = work;
    let (frame, mut mines, mut placed) = (&known.frame(), known.mines.try_clone()?, 0);
    let mut interior = known.undecided.try_clone()?;
    let take = |group: NearbyCells, count: u8, random: &mut Stream| {
        let mut is_chosen = random.chooser(count.into(), group.len().into());
        group.cells(frame).for_each(|cell| interior.flip(cell.spot()));
        group.cells(frame).filter(|_| is_chosen()).for_each(|cell| mines.flip(cell.spot()));
        placed += u64::from(count);
    };
    count::draw(&counted.components, counted.prior, random, budget, take)?;
    let cells = cells_of(&interior);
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
