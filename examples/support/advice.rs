//! What to tell a player who asks for a hint.

use minegrid::solver::{SolveError, Solver};
use minegrid::{Minefield, Pos};

/// A cell to look at, and why.
pub struct Advice {
    pub pos: Pos,
    /// The open cells whose numbers prove it.
    pub numbers: Vec<Pos>,
    pub sentence: String,
}

/// A certain cell if there is one, and otherwise the best guess. `None` once the game is over.
pub fn advise(solver: &mut Solver, game: &Minefield) -> Result<Option<Advice>, SolveError> {
    let advice =
        |pos, numbers: &[Pos], sentence| Some(Advice { pos, numbers: numbers.to_vec(), sentence });
    match solver.hint(game.view()) {
        Ok(Some(hint)) => {
            return Ok(advice(hint.pos(), hint.clues(), format!("{hint}.")));
        }
        // `best_move` still answers past the budget.
        Ok(None) | Err(SolveError::OverBudget { .. }) => {}
        Err(error) => return Err(error),
    }

    let Some(best) = solver.best_move(game.view())? else { return Ok(None) };
    let (pos, risk) = (best.pos(), best.risk() * 100.0);
    let sentence = if best.is_certain() && game.layout().is_none() {
        format!("{pos} is safe, as the first reveal is protected.")
    } else if game.view().safe_start() == Some(pos) {
        format!("{pos} is safe: this board starts there.")
    } else if best.is_certain() {
        format!("{pos} is safe.")
    } else if best.is_exact() {
        format!("No cell is sure to be safe. The best guess is {pos}, at {risk:.1}% risk.")
    } else {
        format!("No safe cell was found. A good guess is {pos}, at about {risk:.0}% risk.")
    };
    Ok(advice(
        pos,
        &[],
        sentence + if best.is_flagged() { " Take its flag off first." } else { "" },
    ))
}
