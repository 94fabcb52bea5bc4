//! Each reveal and chord of a game, as the solver sees it.

use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

use super::Replay;
use crate::geometry::Pos;
use crate::memory;
use crate::minefield::{Action, Minefield, Move};
use crate::rules::{FirstReveal, Mines};
use crate::solver::{SolveError, Solver, Stakes, Suggestion};
use crate::view::{Cell, View};

/// What kind of move it was, by what the player could know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Judgement {
    /// It could not hit a mine.
    Certain,
    /// It could, and waiting would not have helped: no cell was certainly safe, or it was a coin
    /// toss that no reveal elsewhere could decide.
    ForcedGuess,
    /// It could, though a certainly safe cell might have told more; or it was bound to.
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
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::rules::probability"))]
    pub risk: f64,
    /// What the solver would have played.
    pub best: Suggestion,
}

/// The guesses of a reviewed game, and the luck that they took.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Summary {
    /// How many guesses were [forced](Judgement::ForcedGuess).
    pub forced_guesses: usize,
    /// How many were [needless](Judgement::NeedlessGuess).
    pub needless_guesses: usize,
    /// The chance that none of the guesses hits a mine, whether or not one did. It is 1 with no
    /// guess, and a win with a low chance took much luck.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::rules::probability"))]
    pub luck: f64,
}

impl Summary {
    /// Sums up a [`review`], or a part of one.
    #[must_use]
    pub fn of(verdicts: &[Verdict]) -> Self {
        let count = |judgement| verdicts.iter().filter(|it| it.judgement == judgement).count();
        Self {
            forced_guesses: count(Judgement::ForcedGuess),
            needless_guesses: count(Judgement::NeedlessGuess),
            luck: verdicts.iter().map(|verdict| 1.0 - verdict.risk).product(),
        }
    }
}

/// `2 forced guesses, 1 needless guess, 33.3% chance to survive them`, or `no guesses`.
impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.forced_guesses == 0 && self.needless_guesses == 0 {
            return f.write_str("no guesses");
        }
        for (count, kind) in [(self.forced_guesses, "forced"), (self.needless_guesses, "needless")]
        {
            write!(f, "{count} {kind} guess{}, ", if count == 1 { "" } else { "es" })?;
        }
        // Rounding must not make a guess look certain either way.
        match 100.0 * self.luck {
            percent if percent > 0.0 && percent < 0.1 => f.write_str("under 0.1"),
            percent => write!(f, "{:.1}", percent.min(99.9)),
        }?;
        f.write_str("% chance to survive them")
    }
}

/// Judges each reveal and chord in a game's history. The reveal that placed the mines under
/// protection is certain, and a first reveal after a restart is not.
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
    let protected_move = game.placing_move();
    let told =
        Told { protected_move, protection: game.first_reveal(), safe_start: None, mines: None };
    judge_all(game.clone(), &told, solver)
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
        let told = Told {
            protected_move: first_reveal.filter(|&(_, it)| was_safe(it)).map(|(index, _)| index),
            protection: FirstReveal::Safe,
            safe_start: self.safe_start,
            mines: self.mine_chance,
        };
        let mut verdicts = judge_all(game, &told, solver)?;
        verdicts.iter_mut().for_each(|verdict| verdict.time = times.get(verdict.index).copied());
        Ok(verdicts)
    }
}

/// What the player knew of a game, where its view no longer shows that once the mines lie.
struct Told {
    /// The place among the moves of the reveal that had `protection`.
    protected_move: Option<usize>,
    protection: FirstReveal,
    safe_start: Option<Pos>,
    mines: Option<Mines>,
}

fn judge_all(
    mut game: Minefield,
    told: &Told,
    solver: &mut Solver,
) -> Result<Vec<Verdict>, SolveError> {
    let (moves, mut verdicts) = (memory::collect(game.moves())?, Vec::new());
    while game.undo() {}
    for (index, made) in moves.into_iter().enumerate() {
        let mut view = game.view();
        view.start = told.safe_start.as_ref().or(view.start);
        view.mines = told.mines.unwrap_or(view.mines);
        if told.protected_move == Some(index) {
            view.protection = told.protection;
        }
        if matches!(made.action, Action::Reveal | Action::Chord)
            && let Some(best) = solver.best_move(view)?
        {
            let Stakes { risk, is_forced } = solver.stakes(view, &at_stake(made, view))?;
            let judgement = match risk {
                0.0 => Judgement::Certain,
                ..1.0 if is_forced => Judgement::ForcedGuess,
                // On a board of nothing but mines there is no better move.
                _ if best.risk() == 1.0 => Judgement::ForcedGuess,
                _ => Judgement::NeedlessGuess,
            };
            let verdict = Verdict { made, index, time: None, judgement, risk, best };
            memory::push(&mut verdicts, verdict)?;
        }
        game.redo();
    }
    Ok(verdicts)
}

/// The covered cells on which a move could hit a mine: its own, or those around an open one.
fn at_stake(made: Move, view: View<'_>) -> Vec<Pos> {
    let opens = |&pos: &Pos| matches!(view.cell(pos), Some(Cell::Covered | Cell::Questioned));
    match opens(&made.pos) {
        _ if view.protection() != FirstReveal::Unprotected => Vec::new(),
        true => [made.pos].into(),
        false => view.shape().around(made.pos).filter(opens).collect(),
    }
}
