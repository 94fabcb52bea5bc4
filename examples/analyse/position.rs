//! What is shown of a player's position.

use std::io::Write;

use minegrid::format::{Format, write_snapshot_as};
use minegrid::solver::{Analysis, SolveError, Solver};
use minegrid::{Cell, Pos, View};

use crate::Result;
use crate::support::odds::percent;
use crate::svg::{self, Colour, Mark, Tile};

/// How many moves are listed.
const RANKED: usize = 5;
/// No more steps than this are listed.
const MOST_STEPS: usize = 10;

pub fn report(view: View<'_>, output: &mut impl Write) -> Result<()> {
    let mut solver = Solver::new();
    let (analysis, best) = (analyse(&mut solver, view)?, solver.best_move(view)?);
    output.write_all(&write_snapshot_as(view, Format::Labelled)?)?;
    writeln!(output)?;
    steps(view, &mut solver, output)?;
    if let Some(best) = best {
        let about = if best.is_exact() { "" } else { "about " };
        let risk = if best.is_certain() {
            "safe".to_owned()
        } else {
            format!("a guess with a risk of {about}{:.1}%", 100.0 * best.risk())
        };
        let flag = if best.is_flagged() { "; take its flag off first" } else { "" };
        writeln!(output, "Best move:   {}, {risk}{flag}", best.pos())?;
    }
    match &analysis {
        Some(analysis) => {
            for (rank, choice) in (1..).zip(solver.rank(view, RANKED)?) {
                let wins =
                    choice.win_chance().map(|chance| format!(", wins {:.1}%", 100.0 * chance));
                let (pos, risk) = (choice.pos(), 100.0 * choice.risk());
                writeln!(
                    output,
                    "Choice {rank}:    {pos}, risk {risk:.1}%{}",
                    wins.unwrap_or_default()
                )?;
            }
            writeln!(output, "Sure safe:   {}", list(analysis.safe_cells()))?;
            writeln!(output, "Sure mines:  {}", list(analysis.mine_cells()))?;
        }
        None if best.is_some() => {
            writeln!(output, "The position is too hard for exact probabilities.")?
        }
        None => {}
    }
    analysis.map_or(Ok(()), |analysis| table(view, &analysis, output))
}

/// Lists the next steps. Each mine that one finds is flagged for the next. The list ends with
/// the first safe cell, since nobody knows what that will show.
fn steps(view: View<'_>, solver: &mut Solver, output: &mut impl Write) -> Result<()> {
    let mut position = view.to_snapshot()?;
    for number in 1..=MOST_STEPS {
        let step = match solver.step(position.view()) {
            Ok(None) | Err(SolveError::OverBudget { .. }) => break,
            Ok(Some(step)) => step,
            Err(error) => return Err(error.into()),
        };
        // Beside a narrow board, the numbers in a sentence could be taken for a row.
        writeln!(output, "// Step {number}: {step} ({})", step.level())?;
        if !step.safe().is_empty() {
            break;
        }
        step.mines().iter().try_for_each(|&pos| position.set(pos, Cell::Flagged))?;
    }
    Ok(())
}

/// `None` once the game is over, or if the position is past the solver's budget.
fn analyse(solver: &mut Solver, view: View<'_>) -> Result<Option<Analysis>> {
    match solver.analyse(view) {
        Err(SolveError::OverBudget { .. }) => Ok(None),
        analysis => Ok(Some(analysis?).filter(|_| !view.status().is_over())),
    }
}

fn list(cells: impl Iterator<Item = Pos>) -> String {
    let cells: Vec<String> = cells.map(|pos| pos.to_string()).collect();
    if cells.is_empty() { "none".to_owned() } else { cells.join(" ") }
}

/// The risk of a covered cell.
fn risk(view: View<'_>, analysis: &Analysis, pos: Pos) -> Option<f64> {
    analysis.mine_probability(pos).filter(|_| {
        matches!(view.cell(pos), Some(Cell::Covered | Cell::Flagged | Cell::Questioned))
    })
}

/// Each line is a comment, so that the report reads back as one position.
fn table(view: View<'_>, analysis: &Analysis, output: &mut impl Write) -> Result<()> {
    let size = view.size();
    writeln!(output, "\n// Chance of a mine in per cent; 0 and 100 are certain:")?;
    write!(output, "//      ")?;
    (0..size.cols).try_for_each(|col| write!(output, " {:>3}", col % 1000))?;
    for pos in size.positions() {
        if pos.col == 0 {
            write!(output, "\n// {:>3} |", pos.row % 1000)?;
        }
        match risk(view, analysis, pos) {
            Some(risk) => write!(output, " {:>3}", percent(risk))?,
            None => write!(output, "   {}", if view.cell(pos).is_some() { '-' } else { '~' })?,
        }
    }
    Ok(writeln!(output)?)
}

/// A heat map: covered cells show their risk, and the best move is blue.
pub fn draw(view: View<'_>, output: &mut impl Write) -> Result<()> {
    let mut solver = Solver::new();
    let (analysis, best) = (analyse(&mut solver, view)?, solver.best_move(view)?);
    let tile = |pos| {
        let Some(risk) = analysis.as_ref().and_then(|analysis| risk(view, analysis, pos)) else {
            return view.cell(pos).map(Tile::of);
        };
        let is_best = best.is_some_and(|best| best.pos() == pos);
        let (fill, ink) = if is_best { (0x1a56db, 0xffffff) } else { (heat(risk), 0x1f2328) };
        let mark =
            if risk == 1.0 { Mark::Mine } else { Mark::Label(format!("{}%", percent(risk)), ink) };
        Some(Tile { fill, mark })
    };
    Ok(svg::draw(view.shape(), tile, output)?)
}

/// Green for a safe cell; otherwise from pale yellow to red.
fn heat(risk: f64) -> Colour {
    let channel = |low: f64, high: f64| (low + (high - low) * risk) as Colour;
    if risk == 0.0 {
        0x8fd9a0
    } else {
        channel(255.0, 226.0) << 16 | channel(240.0, 74.0) << 8 | channel(170.0, 60.0)
    }
}
