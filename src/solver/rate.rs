//! A board's difficulty, by playing it with the easiest step first.

use super::budget::Budget;
use super::error::Stop;
use super::knowledge::Knowledge;
use super::work::{INTERIOR_BATCH, Work};
use super::{SolveError, Solver};
use crate::geometry::Pos;
use crate::layout::MineLayout;
use crate::plane::Plane;
use crate::rules::{Difficulty, FirstReveal, Mines, Status};
use crate::view::{GamePlanes, Generation, Promises, Source, View};

impl Solver {
    /// The level of a board for a player who starts at `start` and knows the mine total.
    /// `None` if it needs a guess, or `start` is a mine.
    ///
    /// It takes time linear in the cells, and all its hard steps share one budget.
    ///
    /// ```
    /// use minegrid::{Difficulty, solver::Solver};
    ///
    /// assert_eq!(Solver::new().rate(&"..*".parse()?, (0, 0))?, Some(Difficulty::Easy));
    /// assert_eq!(Solver::new().rate(&"..*.".parse()?, (0, 0))?, Some(Difficulty::Hard));
    /// assert_eq!(Solver::new().rate(&"..\n.*".parse()?, (0, 0))?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SolveError`] if `start` is not a cell, or the budget or memory runs out.
    pub fn rate(
        &mut self,
        layout: &MineLayout,
        start: impl Into<Pos>,
    ) -> Result<Option<Difficulty>, SolveError> {
        let pos = start.into();
        let start = layout.shape().spot(pos).ok_or(SolveError::NotACell { pos })?;
        if layout.plane().get(start) {
            return Ok(None);
        }
        let open = Plane::new(layout.shape().frame())?;
        let mut game =
            Playthrough { layout, open, open_count: 1, generation: Generation::default() };
        game.open.flip(start);
        game.play(&mut Budget::new(self.budget)).map_err(|stop| self.error(stop, game.view()))
    }
}

/// A game in which only safe cells are opened, one by one.
struct Playthrough<'a> {
    layout: &'a MineLayout,
    open: Plane,
    open_count: u64,
    generation: Generation,
}

impl Playthrough<'_> {
    fn view(&self) -> View<'_> {
        let planes = [Some(self.layout.plane()), None, None];
        View {
            shape: self.layout.shape(),
            source: Source::Game(GamePlanes::new(&self.open, planes, &self.generation)),
            mines: Mines::Count(self.layout.mine_count()),
            status: Status::Playing,
            protection: FirstReveal::Unprotected,
            promises: Promises::default(),
            open_count: self.open_count,
            flag_count: 0,
            mines_hit: 0,
            lives: 1,
            update_number: None,
        }
    }

    fn play(&mut self, budget: &mut Budget) -> Result<Option<Difficulty>, Stop> {
        let (known, mut level) = (&mut Knowledge::new(self.view(), true)?, Difficulty::Easy);
        while self.open_count < self.layout.safe_count() {
            let view = self.view();
            known.catch_up(view)?;
            known.deduce(view, Difficulty::Easy, |_| false)?;
            if known.safe_cell(view).is_none() {
                level = level.max(Difficulty::Medium);
                known.deduce(view, Difficulty::Medium, |known| known.safe_cell(view).is_some())?;
            }
            if known.safe_cell(view).is_none() {
                level = Difficulty::Hard;
                // Each hard step reads the whole board, so that counts too.
                budget.spend(view.size().area() / 64)?;
                Work { view, known, budget }.prove_by_counting(INTERIOR_BATCH)?;
            }
            let safe = known.safe_cells(view, usize::MAX);
            if safe.is_empty() {
                return Ok(None);
            }
            safe.iter().for_each(|cell| self.open.flip(cell.spot()));
            self.open_count += safe.len() as u64;
            // Asking again drops the opened cells from the list, and notes where they lie.
            known.safe_cell(self.view());
        }
        Ok(Some(level))
    }
}
