//! Each reveal and chord of a game, as the solver sees it.

#[cfg(feature = "serde")]
mod serde_form;
mod verdict;

pub use verdict::{Judgement, Summary, Verdict};

use alloc::vec;
use alloc::vec::Vec;

use super::Replay;
use crate::geometry::Pos;
use crate::memory;
use crate::minefield::{Action, Minefield, Move, RevealError};
use crate::rules::{FirstReveal, Guesses, Mines};
use crate::solver::{MoveRisk, SolveError, Solver};
use crate::view::View;

/// Judges each reveal and chord in a game's history, and each round of auto-open that was a guess.
/// It passes over edits. The reveal that placed the mines under protection is certain, and a first
/// reveal after a restart is not.
///
/// A move that follows from one number or two costs about a microsecond. Any other costs an
/// [analysis](Solver::analyse), and a [best move](Solver::best_move) if no cell was safe.
///
/// ```
/// use minegrid::replay::{Judgement, Summary, review};
/// use minegrid::{Minefield, solver::Solver};
///
/// let mut game = Minefield::from_layout("*...".parse()?);
/// game.reveal((0, 1))?;
/// game.reveal((0, 0))?;
/// let verdicts = review(&game, &mut Solver::new())?;
/// assert_eq!((verdicts[1].judgement, verdicts[1].risk), (Judgement::NeedlessGuess, 0.5));
/// assert_eq!(Summary::of(&verdicts).luck, 0.375);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`SolveError`] if a position is past the solver's budget, or memory runs out.
pub fn review(game: &Minefield, solver: &mut Solver) -> Result<Vec<Verdict>, SolveError> {
    judge_all(game, game.placing_move(), None, solver)
}

impl Replay {
    /// The [`review`] of the game, with times. Its first click is certain if the replay
    /// [says that it was protected](Self::is_protected).
    ///
    /// # Errors
    ///
    /// As [`review`].
    pub fn review(&self, solver: &mut Solver) -> Result<Vec<Verdict>, SolveError> {
        let mut times = Vec::new();
        // One click can make several moves.
        let game = self.play(usize::MAX, |event, _, game| {
            (times.len()..game.undo_count()).try_for_each(|_| memory::push(&mut times, event.time))
        })?;
        let first_reveal = game.moves().enumerate().find(|(_, it)| it.action == Action::Reveal);
        let was_safe =
            |made: Move| self.is_protected && self.layout.is_mine(made.pos) == Some(false);
        let protected = first_reveal.filter(|&(_, it)| was_safe(it)).map(|(index, _)| index);
        let mut verdicts = judge_all(&game, protected, Some(self), solver)?;
        verdicts.iter_mut().for_each(|verdict| verdict.time = times.get(verdict.index).copied());
        Ok(verdicts)
    }
}

/// Plays the game again, and looks at the position each time that cells are about to be revealed.
///
/// Once the mines are placed, a view no longer shows all that the player knew at the time. So the
/// caller names the move whose reveal was `protected`, and the `replay` that holds the rest.
fn judge_all(
    game: &Minefield,
    protected: Option<usize>,
    replay: Option<&Replay>,
    solver: &mut Solver,
) -> Result<Vec<Verdict>, SolveError> {
    let (mut copy, mut verdicts) = (game.rewound()?, Vec::new());
    let mut lives = Lives::new(&copy, game.undo_count());
    for (index, entry) in game.history.entries().take(game.undo_count()).enumerate() {
        let (made, mut is_own) = (entry.to_move(), entry.action.opens());
        let mut judge = |view: View<'_>, cells: &[Pos]| {
            // The move's own reveal comes first, and then those of its assists.
            let (mut view, is_own) = (view, core::mem::take(&mut is_own));
            if let Some(replay) = replay {
                view.promises.start = replay.safe_start.as_ref();
                view.promises.is_opening = replay.is_opening;
                view.mines = replay.mine_chance.unwrap_or(view.mines);
            }
            if is_own && protected == Some(index) {
                view.protection = replay.map_or(game.first_reveal(), |_| FirstReveal::Safe);
            }
            let at_risk = match view.protection() {
                FirstReveal::Unprotected => solver.risk_of(view, cells, lives.most_hits())?,
                _ => MoveRisk::none(),
            };
            if (is_own || at_risk.risk > 0.0)
                && let Some(best) = solver.best_move(view)?
            {
                let judgement = match at_risk.risk {
                    0.0 => Judgement::Certain,
                    ..1.0 if at_risk.is_forced => Judgement::ForcedGuess,
                    // On a board of nothing but mines there is no better move.
                    _ if best.risk() == 1.0 => Judgement::ForcedGuess,
                    _ => Judgement::NeedlessGuess,
                };
                let risk = at_risk.risk;
                let survival = lives.risk(&hits_under(game.guesses().given(view.mines()), at_risk));
                let verdict = Verdict { made, index, time: None, judgement, risk, best, survival };
                memory::push(&mut verdicts, verdict)?;
            }
            Ok::<_, SolveError>(())
        };
        let mut judged = Ok(());
        let remade = copy.remake(made, entry.fair_flips(), &mut |view, cells| {
            if judged.is_ok() {
                judged = judge(view, cells);
            }
        });
        // The game has made this move before, so only a lack of memory can stop it.
        if let Err(RevealError::OutOfMemory(error)) = remade {
            return Err(error.into());
        }
        judged?;
    }
    Ok(verdicts)
}

/// The chances that a guess hits 0, 1, 2 and so on mines, once the rule for `guesses` has moved
/// them.
fn hits_under(guesses: Guesses, MoveRisk { risk, mut hits, is_forced }: MoveRisk) -> Vec<f64> {
    match guesses {
        _ if risk == 0.0 || risk == 1.0 => {}
        Guesses::Forgiven | Guesses::Strict if is_forced => hits = vec![1.0],
        Guesses::Strict => {
            hits[0] = 0.0;
            hits.iter_mut().for_each(|chance| *chance /= risk);
        }
        _ => {}
    }
    hits
}

/// How many lives the guesses so far might have cost a player who survived them.
struct Lives {
    /// The lives that there were to lose, or `None` if they outnumber the mines.
    at_start: Option<usize>,
    /// The chances that 0, 1, 2 and so on were lost.
    lost: Vec<f64>,
}

impl Lives {
    /// The lives of `game`, with `moves` moves still to play. Any of them may lay one more mine.
    fn new(game: &Minefield, moves: usize) -> Self {
        let most_mines = match game.view().mines() {
            Mines::Count(total) => total + moves as u64,
            Mines::Probability(_) => game.shape().cell_count(),
        };
        let lives = game.lives_left();
        Self {
            at_start: (u64::from(lives) <= most_mines).then_some(lives as usize),
            lost: vec![1.0],
        }
    }

    /// The most mines that one guess can hit and be survived, or 0 if the game cannot be lost.
    fn most_hits(&self) -> usize {
        self.at_start.map_or(0, |lives| lives.saturating_sub(1))
    }

    /// Takes in a guess with these chances of `hits`, and gives the chance of surviving it.
    fn risk(&mut self, hits: &[f64]) -> f64 {
        let Some(lives) = self.at_start.filter(|_| hits[0] < 1.0) else { return 1.0 };
        let mut lost = vec![0.0; lives.min(self.lost.len() + hits.len() - 1)];
        for (before, earlier) in self.lost.iter().enumerate() {
            lost[before..].iter_mut().zip(hits).for_each(|(sum, now)| *sum += earlier * now);
        }
        let survival: f64 = lost.iter().sum();
        if survival > 0.0 {
            lost.iter_mut().for_each(|chance| *chance /= survival);
            self.lost = lost;
        }
        survival.min(1.0)
    }
}
