//! The calls of the solver.

use std::mem;
use std::sync::Arc;

use minegrid::solver::{Analysis, Assumption, Solver};
use minegrid::{MineLayout, Pos, Size, View, replay};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::argument::{self, Argument, Object};
use crate::constraints::Constraints;
use crate::error::{Error, Result};
use crate::graph_game::GraphGame;
use crate::options::Keywords;
use crate::output::{self, Buffer, Text};
use crate::pace::Pace;
use crate::position::Knowledge;
use crate::records::{self, Pair};
use crate::seen::{Game, Seen};

#[pyclass]
pub struct Adviser(Solver);

impl Adviser {
    /// Lends the solver to `work`. An interrupted call keeps it, and a new one takes its place,
    /// which only has to prove again what the old one knew.
    pub fn lend<T: Send + 'static>(
        &mut self,
        py: Python<'_>,
        pace: Pace,
        work: impl FnOnce(&mut Solver) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let spare = Solver::with_budget(self.0.budget());
        let mut solver = mem::replace(&mut self.0, spare);
        let (result, solver) = pace.run(py, move || Ok((work(&mut solver), solver)))?;
        self.0 = solver;
        result
    }

    /// The pace of a call that spends the budget once at most.
    fn pace(&self, cells: u64) -> Pace {
        match self.0.budget() {
            ..=Solver::DEFAULT_BUDGET => Pace::linear(cells).max(Pace::Bounded),
            _ => Pace::Long,
        }
    }

    fn ask<T: Send + 'static>(
        &mut self,
        py: Python<'_>,
        seen: Seen,
        question: impl FnOnce(&mut Solver, View<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let pace = self.pace(seen.view().size().area());
        self.lend(py, pace, move |solver| question(solver, seen.view()))
    }

    fn draw<T: Send + 'static>(
        &mut self,
        seen: Seen,
        seed: &Object<'_>,
        finish: fn(MineLayout) -> Result<T>,
    ) -> Result<T> {
        let (py, seed) = (seed.py(), Argument::new("seed", seed).integer()?);
        self.ask(py, seen, move |solver, view| finish(solver.sample(view, seed)?))
    }

    fn analyse(
        &mut self,
        py: Python<'_>,
        seen: Seen,
        assumed: Arc<[Assumption]>,
    ) -> Result<Analysis> {
        self.ask(py, seen, move |solver, view| {
            if assumed.is_empty() {
                return Ok(solver.analyse(view)?);
            }
            let message = "no layout of mines fits these assumptions";
            let impossible = || Error::new("SolveError", "contradiction", message);
            Ok(solver.suppose(view, &assumed)?.ok_or_else(impossible)?.1)
        })
    }
}

fn assumptions(keywords: &Keywords<'_>) -> Result<Arc<[Assumption]>> {
    let mut assumed = Vec::new();
    for (name, value) in keywords {
        let name: &str = name.extract()?;
        let it = Argument::new(name, &value);
        match name {
            "flags_are_right" => assumed.extend(it.switch()?.then_some(Assumption::FlagsAreRight)),
            "mines" => assumed.extend(it.positions()?.into_iter().map(Assumption::Mine)),
            "safe" => assumed.extend(it.positions()?.into_iter().map(Assumption::Safe)),
            _ => {
                for shown in it.list("a list of (row, col, number)", Ok)? {
                    let expected = "a row, a column and a number";
                    let [row, col, number] = shown.exactly(expected)?;
                    let pos = argument::pos(row.value(), col.value());
                    let pos = pos.map_err(|_| shown.refuse(expected))?;
                    assumed.push(Assumption::Shows(pos, number.integer()?));
                }
            }
        }
    }
    Ok(assumed.into())
}

fn pairs(py: Python<'_>, cells: impl Iterator<Item = Pos>) -> Result<Bound<'_, PyList>> {
    Ok(output::list(py, cells.map(|pos| Ok(Pair::from(pos))))?)
}

fn floats<'py>(py: Python<'py>, values: &[f64]) -> Result<Buffer<'py>> {
    Ok(output::array(py, values.len() as u64, |to| {
        to.copy_from_slice(values);
        Ok(())
    })?)
}

#[pymethods]
impl Adviser {
    #[new]
    fn new(budget: Option<&Object<'_>>) -> Result<Self> {
        let budget = budget.map(|it| Argument::new("budget", it).integer()).transpose()?;
        Ok(Self(budget.map_or_else(Solver::new, Solver::with_budget)))
    }

    fn probabilities<'py>(
        &mut self,
        py: Python<'py>,
        seen: Seen,
        assumed: &Keywords<'_>,
    ) -> Result<Buffer<'py>> {
        let size = seen.view().size();
        let analysis = self.analyse(py, seen, assumptions(assumed)?)?;
        Ok(output::buffer(py, size, |risks| Ok(analysis.read_probabilities(risks)?))?)
    }

    /// The probabilities of the boards of one size whose codes follow each other in `codes`.
    fn batch_probabilities<'py>(
        &mut self,
        py: Python<'py>,
        size: (usize, usize),
        codes: &[u8],
        known: &Keywords<'_>,
        assumed: &Keywords<'_>,
    ) -> Result<Buffer<'py>> {
        let (known, assumed) = (Knowledge::new(known)?, assumptions(assumed)?);
        let (size, len) = (Size::new(size.0, size.1), (size.0 * size.1).max(1));
        let mut answer = |codes, risks: &mut [f64]| -> Result<()> {
            py.check_signals()?;
            let seen = Seen::Position(known.snapshot(size, codes)?.into());
            Ok(self.analyse(py, seen, Arc::clone(&assumed))?.read_probabilities(risks)?)
        };
        Ok(output::array(py, codes.len() as u64, |risks| {
            let mut boards = codes.chunks(len).zip(risks.chunks_mut(len)).enumerate();
            boards.try_for_each(|(index, (codes, risks))| {
                answer(codes, risks).map_err(|error| error.about(format_args!("board {index}")))
            })
        })?)
    }

    fn safe_cells<'py>(
        &mut self,
        py: Python<'py>,
        seen: Seen,
        assumed: &Keywords<'_>,
    ) -> Result<Bound<'py, PyList>> {
        pairs(py, self.analyse(py, seen, assumptions(assumed)?)?.safe_cells())
    }

    fn mine_cells<'py>(
        &mut self,
        py: Python<'py>,
        seen: Seen,
        assumed: &Keywords<'_>,
    ) -> Result<Bound<'py, PyList>> {
        pairs(py, self.analyse(py, seen, assumptions(assumed)?)?.mine_cells())
    }

    fn best_move<'py>(&mut self, py: Python<'py>, seen: Seen) -> Result<Option<Object<'py>>> {
        let best = self.ask(py, seen, |solver, view| Ok(solver.best_move(view)?))?;
        Ok(best.map(|it| records::suggestion(py, it)).transpose()?)
    }

    fn rank<'py>(&mut self, seen: Seen, count: &Object<'py>) -> Result<Bound<'py, PyList>> {
        let (py, count) = (count.py(), Argument::new("count", count).integer()?);
        let ranked = self.ask(py, seen, move |solver, view| Ok(solver.rank(view, count)?))?;
        Ok(output::list(py, ranked.into_iter().map(|it| records::suggestion(py, it)))?)
    }

    fn hint<'py>(&mut self, py: Python<'py>, seen: Seen) -> Result<Option<Object<'py>>> {
        let hint = self.ask(py, seen, |solver, view| Ok(solver.hint(view)?))?;
        Ok(hint.map(|it| records::hint(py, it)).transpose()?)
    }

    fn explain<'py>(
        &mut self,
        seen: Seen,
        row: &Object<'py>,
        col: &Object<'py>,
    ) -> Result<Option<Object<'py>>> {
        let (py, pos) = (row.py(), argument::pos(row, col)?);
        let hint = self.ask(py, seen, move |solver, view| Ok(solver.explain(view, pos)?))?;
        Ok(hint.map(|it| records::hint(py, it)).transpose()?)
    }

    fn step<'py>(&mut self, py: Python<'py>, seen: Seen) -> Result<Option<Object<'py>>> {
        let step = self.ask(py, seen, |solver, view| Ok(solver.step(view)?))?;
        Ok(step.map(|it| records::step(py, it)).transpose()?)
    }

    fn sample(&mut self, seen: Seen, seed: &Object<'_>) -> Result<Text> {
        self.draw(seen, seed, |layout| output::text(&layout))
    }

    fn sample_array<'py>(&mut self, seen: Seen, seed: &Object<'py>) -> Result<Buffer<'py>> {
        Ok(output::mines(seed.py(), &self.draw(seen, seed, Ok)?)?)
    }

    fn odds<'py>(
        &mut self,
        py: Python<'py>,
        known: &Constraints,
        counts: bool,
    ) -> Result<Buffer<'py>> {
        let (pace, known) = (self.pace(known.work()), Arc::clone(&known.sets));
        floats(py, &self.lend(py, pace, move |solver| odds(solver, &known, counts))?)
    }

    fn graph_odds<'py>(
        &mut self,
        py: Python<'py>,
        game: &GraphGame,
        counts: bool,
    ) -> Result<Buffer<'py>> {
        let (pace, game) = (self.pace(game.cell_count() as u64), Arc::clone(&game.0));
        floats(py, &self.lend(py, pace, move |solver| odds(solver, &game.constraints()?, counts))?)
    }

    fn rate(&mut self, game: &Game, row: &Object<'_>, col: &Object<'_>) -> Result<Option<String>> {
        let (game, start) = (Arc::clone(&game.game), argument::pos(row, col)?);
        self.lend(row.py(), self.pace(game.size().area()), move |solver| {
            let unplaced = || Error::argument("game: the mines are not placed yet");
            let level = solver.rate(game.layout().ok_or_else(unplaced)?, start)?;
            Ok(level.map(|level| level.to_string()))
        })
    }

    fn review<'py>(&mut self, py: Python<'py>, game: &Game) -> Result<Object<'py>> {
        let game = Arc::clone(&game.game);
        let verdicts =
            self.lend(py, Pace::Long, move |solver| Ok(replay::review(&game, solver)?))?;
        Ok(records::review(py, &verdicts)?)
    }
}

/// Each cell's risk. Unless it `counts`, that is NaN where no simple rule decides the cell.
fn odds(
    solver: &mut Solver,
    known: &minegrid::solver::Constraints,
    counts: bool,
) -> Result<Vec<f64>> {
    if counts {
        return Ok(solver.odds(known)?);
    }
    Ok(solver.deduce(known)?.iter().map(|it| it.map_or(f64::NAN, f64::from)).collect())
}
