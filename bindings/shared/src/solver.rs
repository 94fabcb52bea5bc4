//! The solver.

use minegrid::solver::{Assumption, Solver};
use serde_json::Value;

use crate::board::text;
use crate::{Board, Error, Result, buffer, parse, records};

#[derive(Clone)]
pub struct Adviser(pub(crate) Solver);

impl Adviser {
    pub fn new(arguments: &str) -> Result<Self> {
        let (budget,): (Option<u64>,) = parse(arguments)?;
        Ok(Self(budget.map_or_else(Solver::new, Solver::with_budget)))
    }

    /// The arguments are whether the flags are right, and lists of mines, of safe cells, and of
    /// cells with their numbers.
    pub fn probabilities(&mut self, board: &Board, arguments: &str) -> Result<Vec<f64>> {
        type Cells = Vec<(i64, i64)>;
        let (flags, mines, safe, shows): (bool, Cells, Cells, Vec<(i64, i64, u8)>) =
            parse(arguments)?;
        let mut assumptions = Vec::from_iter(flags.then_some(Assumption::FlagsAreRight));
        assumptions.extend(mines.into_iter().map(|pos| Assumption::Mine(pos.into())));
        assumptions.extend(safe.into_iter().map(|pos| Assumption::Safe(pos.into())));
        assumptions.extend(
            shows
                .into_iter()
                .map(|(row, col, number)| Assumption::Shows((row, col).into(), number)),
        );
        let analysis = if assumptions.is_empty() {
            self.0.analyse(board.view())?
        } else {
            let message = "no layout of mines fits these assumptions".into();
            let impossible = Error { class: "SolveError", code: "contradiction", message };
            self.0.suppose(board.view(), &assumptions)?.ok_or(impossible)?.1
        };
        let mut probabilities = buffer(board.view().size(), 0.0)?;
        analysis.read_probabilities(&mut probabilities)?;
        Ok(probabilities)
    }

    pub fn call(&mut self, board: &Board, name: &str, arguments: &str) -> Result<String> {
        let (solver, view) = (&mut self.0, board.view());
        let answer: Value = match (name, board) {
            ("best_move", _) => solver.best_move(view)?.map(records::suggestion).into(),
            ("rank", _) => solver
                .rank(view, parse::<(_,)>(arguments)?.0)?
                .into_iter()
                .map(records::suggestion)
                .collect(),
            ("hint", _) => solver.hint(view)?.map(records::hint).into(),
            ("explain", _) => {
                solver.explain(view, parse::<(i64, i64)>(arguments)?)?.map(records::hint).into()
            }
            ("sample", _) => {
                text(&solver.sample(view, parse::<(String,)>(arguments)?.0.parse()?)?)?.into()
            }
            ("rate", Board::Game(game)) => {
                let layout =
                    game.layout().ok_or(Error::argument("the mines are not placed yet"))?;
                solver
                    .rate(layout, parse::<(i64, i64)>(arguments)?)?
                    .map(|it| it.to_string())
                    .into()
            }
            ("review", Board::Game(game)) => {
                crate::replay::verdicts(minegrid::replay::review(game, solver)?)
            }
            _ => return Err(Error::no_call(name)),
        };
        Ok(answer.to_string())
    }
}
