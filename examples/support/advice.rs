//! What to tell a player who asks for a hint.

use minegrid::solver::{SolveError, Solver, Step, Suggestion};
use minegrid::{Minefield, Pos};

/// A step on a huge board can settle millions of cells. Only so many of a kind are marked.
const MOST_MARKED: usize = 1000;

/// The cells to look at, and why.
pub struct Advice {
    /// The cell to deal with first.
    pub pos: Pos,
    /// The numbers that prove a step, or the cell to guess.
    pub to_note: Vec<Pos>,
    pub to_reveal: Vec<Pos>,
    pub to_flag: Vec<Pos>,
    pub sentences: String,
}

/// The easiest step that the player has yet to find, or else the best guess. `None` once the
/// game is over.
pub fn advise(solver: &mut Solver, game: &Minefield) -> Result<Option<Advice>, SolveError> {
    match solver.step(game.view()) {
        Ok(Some(step)) => Ok(explain(&step)),
        // `best_move` still answers past the budget.
        Ok(None) | Err(SolveError::OverBudget { .. }) => {
            Ok(solver.best_move(game.view())?.map(suggest))
        }
        Err(error) => Err(error),
    }
}

fn explain(step: &Step) -> Option<Advice> {
    // The solver builds only on the mines that are flagged, so it would repeat this step.
    let next = match (step.safe(), step.mines()) {
        ([], [_]) => " Flag it for the next hint.",
        ([], _) => " Flag them for the next hint.",
        _ => "",
    };
    let marked = |cells: &[Pos]| cells.iter().copied().take(MOST_MARKED).collect();
    Some(Advice {
        pos: *step.wrong_flags().iter().chain(step.safe()).chain(step.mines()).next()?,
        to_note: marked(step.clues()),
        to_reveal: marked(step.safe()),
        to_flag: marked(step.mines()),
        sentences: format!("{step}{next}"),
    })
}

fn suggest(best: Suggestion) -> Advice {
    let (pos, risk) = (best.pos(), best.risk() * 100.0);
    let sentence = if best.is_certain() {
        format!("{pos} is safe.")
    } else if best.is_exact() {
        format!("No cell is sure to be safe. The best guess is {pos}, at {risk:.1}% risk.")
    } else {
        format!("No safe cell was found. A good guess is {pos}, at about {risk:.0}% risk.")
    };
    let sentences = sentence + if best.is_flagged() { " Take its flag off first." } else { "" };
    Advice { pos, to_note: vec![pos], to_reveal: Vec::new(), to_flag: Vec::new(), sentences }
}
