//! Each reveal and chord of a game, as the solver sees it.

use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

use super::Replay;
use crate::geometry::Pos;
use crate::memory;
use crate::minefield::{Action, Minefield, Move};
use crate::rules::FirstReveal;
use crate::solver::{Assumption, SolveError, Solver, Suggestion};
use crate::view::{Cell, View};

/// What kind of move it was, by what the player could know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Judgement {
    /// It could not hit a mine.
    Certain,
    /// It could, and no cell was certainly safe.
    ForcedGuess,
    /// It could, though some cell was certainly safe; or it was bound to.
    NeedlessGuess,
}

/// `certain`, `forced guess` or `needless guess`.
impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Certain => "certain",
            Self::ForcedGuess => "forced guess",
            Self::NeedlessGuess => "needless guess",
        })
    }
}

/// The review of one reveal or chord.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Verdict {
    /// The move.
    pub made: Move,
    /// Its place among the game's [moves](Minefield::moves), from 0.
    pub index: usize,
    /// In a replay, the time of its event.
    pub time: Option<Duration>,
    /// Whether it was a guess.
    pub judgement: Judgement,
    /// The exact chance that it would hit a mine. Flags count for nothing in this.
    pub risk: f64,
    /// What the solver would have played.
    pub best: Suggestion,
}

/// Judges each reveal and chord in a game's history. A protected first reveal is certain.
///
/// Each move costs an [analysis](Solver::analyse) and a [best move](Solver::best_move).
///
/// ```
/// use minegrid::replay::{Judgement, review};
/// use minegrid::{Minefield, solver::Solver};
///
/// let mut game = Minefield::from_layout("*...".parse()?);
/// game.reveal((0, 1))?;
/// game.reveal((0, 0))?;
/// let verdicts = review(&game, &mut Solver::new())?;
/// assert_eq!((verdicts[1].judgement, verdicts[1].risk), (Judgement::NeedlessGuess, 0.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`SolveError`] if a position is past the solver's budget, or memory runs out.
pub fn review(game: &Minefield, solver: &mut Solver) -> Result<Vec<Verdict>, SolveError> {
    let is_protected = game.first_reveal() != FirstReveal::Unprotected && game.start().is_none();
    judge_all(
        game.clone(),
        if is_protected { game.first_reveal() } else { FirstReveal::Unprotected },
        solver,
    )
}

impl Replay {
    /// The [`review`] of the game, with times. The first click of a file counts as protected.
    ///
    /// # Errors
    ///
    /// As [`review`].
    pub fn review(&self, solver: &mut Solver) -> Result<Vec<Verdict>, SolveError> {
        let mut times = Vec::new();
        let game = self.play(usize::MAX, |event, click, _| {
            click
                .and_then(|click| click.made)
                .map_or(Ok(()), |_| memory::push(&mut times, event.time))
        })?;
        let protection =
            if self.is_protected { FirstReveal::Safe } else { FirstReveal::Unprotected };
        let mut verdicts = judge_all(game, protection, solver)?;
        verdicts.iter_mut().for_each(|verdict| verdict.time = times.get(verdict.index).copied());
        Ok(verdicts)
    }
}

fn judge_all(
    mut game: Minefield,
    protection: FirstReveal,
    solver: &mut Solver,
) -> Result<Vec<Verdict>, SolveError> {
    let (moves, mut verdicts) = (memory::collect(game.moves())?, Vec::new());
    while game.undo() {}
    for (index, made) in moves.into_iter().enumerate() {
        let mut view = game.view();
        // The game has kept its mines, and so forgotten that they were not there yet.
        let is_first = view.open_count() + view.mines_hit == 0
            && view.safe_start().is_none_or(|it| it == made.pos);
        if is_first && game.layout().and_then(|layout| layout.is_mine(made.pos)) == Some(false) {
            view.protection = protection;
        }
        if matches!(made.action, Action::Reveal | Action::Chord)
            && let Some(best) = solver.best_move(view)?
        {
            let risk = risk(view, made.pos, solver)?;
            let judgement = match risk {
                0.0 => Judgement::Certain,
                _ if best.is_certain() || (risk == 1.0 && best.risk() < 1.0) => {
                    Judgement::NeedlessGuess
                }
                _ => Judgement::ForcedGuess,
            };
            memory::push(
                &mut verdicts,
                Verdict { made, index, time: None, judgement, risk, best },
            )?;
        }
        game.redo();
    }
    Ok(verdicts)
}

/// The chance that opening `pos`, or around it if it is open, hits a mine.
fn risk(view: View<'_>, pos: Pos, solver: &mut Solver) -> Result<f64, SolveError> {
    if view.protection() != FirstReveal::Unprotected || view.safe_start() == Some(pos) {
        return Ok(0.0);
    }
    let opens = |&pos: &Pos| matches!(view.cell(pos), Some(Cell::Covered | Cell::Questioned));
    let cells: Vec<Pos> =
        if opens(&pos) { [pos].into() } else { view.shape().around(pos).filter(opens).collect() };
    let analysis = solver.analyse(view)?;
    let most = cells.iter().filter_map(|&pos| analysis.mine_probability(pos)).fold(0.0, f64::max);
    if most == 0.0 || cells.len() == 1 {
        return Ok(most);
    }
    let all_safe: Vec<Assumption> = cells.into_iter().map(Assumption::Safe).collect();
    Ok(solver.suppose(view, &all_safe)?.map_or(1.0, |(chance, _)| (1.0 - chance).max(most)))
}
