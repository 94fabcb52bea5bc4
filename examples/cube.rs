//! Minesweeper in three dimensions, shown layer by layer. A cell has up to 26 neighbours.
//!
//! `cargo run --example cube -- --side 5 --mines 6 --seed 1`

mod support;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use minegrid::graph::{Game, Graph};
use minegrid::solver::Solver;
use minegrid::{Cell, FirstReveal, Mines, Status};
use support::command_line::CommandLine;

const USAGE: &str = "usage: cube [--side 3..9] [--mines COUNT] [--seed NUMBER]";
const MOVES: &str = "Type a layer, a row and a column to reveal that cell: 2 0 3
Put f before them to flag it, or c to chord. Or type h for a hint, u to undo, q to quit.";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    support::exit::finish("cube", run())
}

fn run() -> Result<()> {
    let (mut side, mut mines, mut seed) = (5, None, None);
    let mut line = CommandLine::from_env();
    while let Some(option) = line.next_option()? {
        match option.as_str() {
            "--side" => side = line.number(3..=9)?,
            "--mines" => mines = Some(line.number(0..=u64::MAX)?),
            "--seed" => seed = Some(line.number(0..=u64::MAX)?),
            "--help" | "-h" => return Ok(writeln!(io::stdout(), "{USAGE}\n\n{MOVES}")?),
            _ => return Err(line.unknown().into()),
        }
    }
    line.finish()?;
    let mines = Mines::Count(mines.unwrap_or((side * side * side / 20) as u64));
    let builder = Game::builder(Graph::cuboid(&[side; 3])?).mines(mines);
    let builder = builder.first_reveal(FirstReveal::Opening).no_guess(true);
    let game = seed.into_iter().fold(builder, |builder, seed| builder.seed(seed)).build()?;
    play(Cube { game, side })
}

fn play(mut cube: Cube) -> Result<()> {
    let (mut out, mut lines) = (io::stdout().lock(), io::stdin().lines());
    writeln!(out, "{MOVES}\n\n{}", cube.picture())?;
    while cube.game.status() == Status::Playing {
        write!(out, "> ")?;
        out.flush()?;
        let Some(line) = lines.next().transpose()? else { return Ok(()) };
        let line = line.to_lowercase();
        let words: Vec<&str> = line.split([' ', '\t', ',']).filter(|it| !it.is_empty()).collect();
        if words == ["q"] {
            return Ok(());
        }
        writeln!(out, "{}", cube.answer(&words).unwrap_or_else(|error| error.to_string()))?;
    }
    Ok(writeln!(out, "You have {}.", cube.game.status())?)
}

struct Cube {
    game: Game,
    side: usize,
}

impl Cube {
    /// Does what the player typed, and gives the text to show.
    fn answer(&mut self, words: &[&str]) -> Result<String> {
        let (make, place): (fn(&mut Game, usize) -> _, _) = match words {
            ["h"] => return self.hint(),
            ["u"] if self.game.undo() => return Ok(self.picture()),
            ["u"] => return Err("There is no move to undo.".into()),
            ["f", place @ ..] => (Game::toggle_flag, place),
            ["c", place @ ..] => (Game::chord, place),
            place => (Game::reveal, place),
        };
        let cell = self.cell_at(place)?;
        make(&mut self.game, cell).map_err(|error| {
            error.to_string().replace(&format!("cell {cell}"), &self.name(cell))
        })?;
        Ok(self.picture())
    }

    fn cell_at(&self, place: &[&str]) -> Result<usize> {
        let numbers: Option<Vec<usize>> = place.iter().map(|word| word.parse().ok()).collect();
        match numbers.as_deref() {
            Some(&[layer, row, col]) if layer.max(row).max(col) < self.side => {
                Ok((layer * self.side + row) * self.side + col)
            }
            Some([_, _, _]) => Err(format!("Each number is from 0 to {}.", self.side - 1).into()),
            _ => Err(MOVES.into()),
        }
    }

    /// A cell as the player types it.
    fn name(&self, cell: usize) -> String {
        format!(
            "{} {} {}",
            cell / self.side / self.side,
            cell / self.side % self.side,
            cell % self.side
        )
    }

    fn hint(&self) -> Result<String> {
        if self.game.is_mine(0).is_none() {
            return Ok("The first cell is always safe.".into());
        }
        // The board needs no guess, so some covered cell can always be proved safe.
        let is_mine = Solver::new().deduce(&self.game.constraints()?)?;
        let is_covered = |cell| self.game.cell(cell).is_some_and(|it| !it.is_revealed());
        let safe =
            (0..is_mine.len()).find(|&cell| is_mine[cell] == Some(false) && is_covered(cell));
        Ok(format!("{} is safe.", self.name(safe.ok_or("No cell is sure to be safe.")?)))
    }

    /// The layers side by side, as many as fit in 80 columns.
    fn picture(&self) -> String {
        let (side, mut lines) = (self.side, Vec::new());
        let (layers, width): (Vec<usize>, _) = ((0..side).collect(), 3 * side + 4);
        for layers in layers.chunks(80 / width) {
            let line = |part: &dyn Fn(usize) -> String| {
                let parts: String =
                    layers.iter().map(|&it| format!("{:width$}", part(it))).collect();
                parts.trim_end().to_owned()
            };
            let columns = |text: &dyn Fn(usize) -> String| -> String {
                (0..side).map(|col| format!("{:>3}", text(col))).collect()
            };
            lines.push(line(&|layer| format!("layer {layer}")));
            lines.push(line(&|_| format!("  {}", columns(&|col| col.to_string()))));
            for row in 0..side {
                let symbol = |layer, col| self.symbol((layer * side + row) * side + col);
                lines.push(line(&|layer| format!("{row}|{}", columns(&|col| symbol(layer, col)))));
            }
            lines.push(String::new());
        }
        lines.extend(self.game.mines_left().map(|mines| format!("Mines left: {mines}")));
        lines.join("\n")
    }

    fn symbol(&self, cell: usize) -> String {
        let shows_mine = self.game.status().is_over() && self.game.is_mine(cell) == Some(true);
        match self.game.cell(cell) {
            Some(Cell::Covered) if shows_mine => Cell::Mine.to_string(),
            Some(Cell::Open(0)) | None => String::new(),
            Some(shown) => shown.to_string(),
        }
    }
}
