//! Asks the solver whether a fair guess must move mines.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::mine_state::MineState;
use crate::geometry::Pos;
use crate::memory::{self, OutOfMemory};
use crate::plane::Spot;
use crate::rules::{Guesses, Rules};
use crate::solver::{Guess, Solver};
use crate::view::View;

#[derive(Clone, Default)]
pub(super) struct Judge {
    /// The solver is created at the first guess. The box comes from [`memory::boxed`].
    solver: Option<Box<[Solver; 1]>>,
    /// What is left of the one budget that all guesses of a move share.
    units_left: u64,
}

impl Judge {
    pub const fn begin_move(&mut self) -> &mut Self {
        self.units_left = Solver::DEFAULT_BUDGET;
        self
    }

    /// The cells that must gain or lose a mine before `cells` are revealed, and whether the solver
    /// ran past its budget.
    pub fn mines_to_move(
        &mut self,
        view: View<'_>,
        mines: &MineState,
        rules: &Rules,
        cells: &[Pos],
    ) -> Result<(Vec<Spot>, bool), OutOfMemory> {
        let Some(layout) = &mines.layout else { return Ok((Vec::new(), false)) };
        let hits = cells.iter().any(|&pos| layout.plane().contains(pos));
        let guesses = rules.guesses.given(view.mines());
        if guesses == Guesses::Classic || (guesses == Guesses::Forgiven && !hits) {
            return Ok((Vec::new(), false));
        }
        let [solver] = match &mut self.solver {
            Some(solver) => &mut **solver,
            none => none.insert(memory::boxed(Solver::new)?),
        };
        let seed = mines.origin.seed();
        solver.judge(view, &Guess { cells, hits, layout, seed }, &mut self.units_left)
    }
}
