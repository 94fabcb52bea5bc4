//! What to tell a player who asks for a hint.

use minegrid::solver::{SolveError, Solver};
use minegrid::{Cell, Minefield, Pos};

/// A cell to look at, and why.
pub struct Advice {
    pub pos: Pos,
    /// The open cells whose numbers prove it.
    pub numbers: Vec<Pos>,
    pub sentence: String,
}

/// A certain cell if there is one, and otherwise the best guess. `None` once the game is over.
pub fn advise(solver: &mut Solver, game: &Minefield) -> Result<Option<Advice>, SolveError> {
    let advice = |pos, numbers: &[Pos], mut sentence: String, is_mine: bool| {
        if !is_mine && game.cell(pos) == Some(Cell::Flagged) {
            sentence += " Take its flag off first.";
        }
        Some(Advice { pos, numbers: numbers.to_vec(), sentence })
    };
    match solver.hint(game.view()) {
        Ok(Some(hint)) => {
            return Ok(advice(hint.pos(), hint.numbers(), format!("{hint}."), hint.is_mine()));
        }
        // `best_move` still answers past the budget.
        Ok(None) | Err(SolveError::OverBudget { .. }) => {}
        Err(error) => return Err(error),
    }

    let Some(best) = solver.best_move(game.view())? else { return Ok(None) };
    let (pos, risk) = (best.pos(), best.risk() * 100.0);
    let (pos, sentence) = if best.is_certain() && game.layout().is_none() {
        (pos, format!("{pos} is safe, as the first reveal is protected."))
    } else if best.is_certain() {
        (pos, format!("{pos} is safe."))
    } else if let Some(pos) = way_back_in(game) {
        (pos, format!("{pos} is safe. It is a gift: the numbers on show do not prove it."))
    } else if best.is_exact() {
        (pos, format!("No cell is sure to be safe. The best guess is {pos}, at {risk:.1}% risk."))
    } else {
        (pos, format!("No safe cell was found. A good guess is {pos}, at about {risk:.0}% risk."))
    };
    Ok(advice(pos, &[], sentence, false))
}

/// A covered safe cell of a no-guess game, and a blank if there is one.
///
/// Logic clears such a board only from its first reveal. A player who has taken
/// that back is still owed a game without a guess, so this looks at the mines.
fn way_back_in(game: &Minefield) -> Option<Pos> {
    let layout = game.layout().filter(|_| game.is_no_guess())?;
    let mut safe = game.view().cells().filter_map(|(pos, cell)| {
        (!matches!(cell, Cell::Open(_)) && layout.is_mine(pos) == Some(false)).then_some(pos)
    });
    safe.clone().find(|&pos| layout.number(pos) == Some(0)).or_else(|| safe.next())
}
