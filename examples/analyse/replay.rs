//! What is shown of a recorded game.

use std::io::Write;

use minegrid::replay::{Judgement, Replay, Summary, Verdict};
use minegrid::solver::{SolveError, Solver};
use minegrid::{Action, Pos};

use crate::Result;
use crate::support::review::{describe, player};

pub fn report(replay: &Replay, output: &mut impl Write) -> Result<()> {
    let stats = replay.stats()?;
    let format = replay.format().map(|format| format.to_string()).unwrap_or_default();
    let result =
        if stats.status().is_over() { stats.status().to_string() } else { "unfinished".into() };
    writeln!(output, "Replay:      {format}, {result}")?;
    writeln!(output, "Player:      {}", player(replay))?;
    let program = Some(replay.program()).filter(|name| !name.is_empty());
    writeln!(output, "Program:     {}", program.unwrap_or("not named"))?;
    writeln!(output, "Date:        {}", replay.date().unwrap_or("not given"))?;
    writeln!(
        output,
        "Level:       {}",
        replay.level().map_or("custom".into(), |it| it.to_string())
    )?;
    writeln!(output, "Mode:        {}", replay.mode())?;
    writeln!(output, "Time:        {:.3} s", stats.time().as_secs_f64())?;
    writeln!(output, "Solved 3BV:  {} of {}", stats.solved_three_bv(), stats.three_bv())?;
    let (left, right, chords) = (stats.left_clicks(), stats.right_clicks(), stats.chords());
    writeln!(
        output,
        "Clicks:      {left} left, {right} right, {chords} chords; {} effective",
        stats.effective_clicks()
    )?;
    writeln!(output, "Flags set:   {}", stats.flags())?;
    writeln!(output, "Path:        {:.1} pixels", stats.path())?;
    for (name, ratio) in [
        ("3BV/s:", stats.three_bv_per_second()),
        ("IOE:", stats.ioe()),
        ("Correctness:", stats.correctness()),
        ("Throughput:", stats.throughput()),
        ("RQP:", stats.rqp()),
        ("STNB:", stats.stnb()),
    ] {
        writeln!(output, "{name:<12} {}", ratio.map_or("none".into(), |it| format!("{it:.3}")))?;
    }
    review(replay.review(&mut Solver::new()), output)
}

pub fn first_reveal(replay: &Replay) -> Result<Option<Pos>> {
    let game = replay.game_at(replay.stats()?.start())?;
    Ok(game.moves().find(|made| made.action == Action::Reveal).map(|made| made.pos))
}

/// Sums up the guesses, and lists them.
pub fn review(verdicts: Result<Vec<Verdict>, SolveError>, output: &mut impl Write) -> Result<()> {
    let verdicts = match verdicts {
        Err(error @ SolveError::OverBudget { .. }) => {
            return Ok(writeln!(output, "Review:      none, as {error}")?);
        }
        verdicts => verdicts?,
    };
    writeln!(output, "Review:      {} moves; {}", verdicts.len(), Summary::of(&verdicts))?;
    for verdict in verdicts.iter().filter(|verdict| verdict.judgement != Judgement::Certain) {
        let when = verdict.time.map_or(format!("move {}", verdict.index + 1), |time| {
            format!("{:.3} s", time.as_secs_f64())
        });
        writeln!(output, "{when:>11}  {}", describe(verdict))?;
    }
    Ok(())
}
