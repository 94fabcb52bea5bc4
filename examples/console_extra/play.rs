//! Carries out commands. One that fails leaves the game as it was.

use std::error::Error;

use minegrid::solver::Solver;
use minegrid::{Cell, Minefield, Outcome, Pos};

use crate::arguments::{Arguments, Start};
use crate::command::Command;
use crate::support::advice::{Advice, advise};
use crate::support::files;

/// The game, and what goes with it.
pub struct Table {
    pub game: Minefield,
    /// The cell to keep in view on a board too large to draw whole.
    pub focus: Pos,
    /// The hint that was just asked for.
    pub advice: Option<Advice>,
    counts_down: bool,
    solver: Solver,
}

/// What to show after a command.
pub enum Reply {
    Board,
    Text(String),
    Help,
    Quit,
}

impl Table {
    pub fn new(Arguments { start, counts_down }: Arguments) -> Result<Self, Box<dyn Error>> {
        let game = match start {
            Start::Random(board) => board.build()?,
            Start::File(path) => files::load(&path)?,
        };
        Ok(Self { game, focus: Pos::default(), advice: None, counts_down, solver: Solver::new() })
    }

    /// Whether numbers count down just now. A hint quotes the true numbers, so it shows them.
    pub fn is_counting_down(&self) -> bool {
        self.counts_down && self.advice.is_none() && !self.game.status().is_over()
    }

    pub fn obey(&mut self, command: Command) -> Result<Reply, Box<dyn Error>> {
        self.advice = None;
        let game = &mut self.game;
        match command {
            Command::Reveal(pos) if !matches!(game.cell(pos), Some(Cell::Open(1..))) => {
                let outcome = game.reveal(pos)?;
                self.follow(pos, outcome, "is open already")?;
            }
            Command::Reveal(pos) | Command::Chord(pos) => {
                let outcome = game.chord(pos)?;
                let fault = "opens nothing: a chord needs a number with exactly that many flags \
                             around it, and a covered neighbour";
                self.follow(pos, outcome, fault)?;
            }
            Command::Flag(pos) => {
                game.toggle_flag(pos)?;
                self.focus = pos;
            }
            Command::Question(pos) => {
                game.set_question(pos, game.cell(pos) != Some(Cell::Questioned))?;
                self.focus = pos;
            }
            Command::FlagAround(pos) => {
                let outcome = game.flag_around(pos)?;
                let fault =
                    "flags nothing: it needs a number whose covered neighbours are all mines";
                self.follow(pos, outcome, fault)?;
            }
            Command::Moves => {
                let moves = game.moves().map(|made| format!("{:?} {}", made.action, made.pos));
                return Ok(Reply::Text(format!("Moves: {}", moves.collect::<Vec<_>>().join(", "))));
            }
            Command::Undo => game.undo().then_some(()).ok_or("there is nothing to undo")?,
            Command::Redo => game.redo().then_some(()).ok_or("there is nothing to redo")?,
            Command::Hint => {
                let advice = advise(&mut self.solver, game)?.ok_or("the game is over")?;
                (self.focus, self.advice) = (advice.pos, Some(advice));
            }
            Command::Countdown => self.counts_down ^= true,
            Command::View(pos) if game.size().contains(pos) => self.focus = pos,
            Command::View(pos) => Err(format!("{pos} is outside the {} board", game.size()))?,
            Command::Save(path) => {
                files::save(game, &path)?;
                return Ok(Reply::Text(format!("Saved to {}.", path.display())));
            }
            Command::Load(path) => (*game, self.focus) = (files::load(&path)?, Pos::default()),
            Command::New => (*game, self.focus) = (game.to_builder().build()?, Pos::default()),
            Command::Restart => game.restart(),
            Command::Show => {}
            Command::Help => return Ok(Reply::Help),
            Command::Quit => return Ok(Reply::Quit),
        }
        Ok(Reply::Board)
    }

    /// Looks where a move was made, or says why it did nothing.
    fn follow(&mut self, pos: Pos, outcome: Outcome, fault: &str) -> Result<(), String> {
        if !outcome.changed() {
            return Err(format!("{pos} {fault}"));
        }
        self.focus = pos;
        Ok(())
    }
}
