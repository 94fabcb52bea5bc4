//! The options that choose a board and its rules. Each program has defaults of its own.

use std::path::PathBuf;

use minegrid::{
    Difficulty, FirstReveal, Guesses, Minefield, MinefieldBuilder, Mines, Pos, Preset,
    RevealStrategy, Size, Topology,
};

use super::command_line::CommandLine;

/// The options of every program that makes random boards. `None` is an option not given.
#[derive(Default)]
pub struct BoardOptions {
    pub preset: Option<Preset>,
    pub size: Option<Size>,
    pub mines: Option<Mines>,
    pub topology: Topology,
    pub first_reveal: Option<FirstReveal>,
    pub no_guess: bool,
    pub seed: Option<u64>,
}

impl BoardOptions {
    pub const USAGE: &str = "  \
  --preset NAME        beginner, intermediate or expert
  --size ROWSxCOLS     another size; a preset's mines stay as dense
  --mines N            a number of mines, or each cell's chance, such as 15%
  --topology NAME      king (the default), orthogonal, hex or knight; to wrap, add
                       -left-right, -top-bottom or -torus
  --first-reveal KIND  unprotected, safe or opening
  --no-guess           a board that logic alone clears
  --seed N             the board of this seed";

    /// Takes `option` with its value, or fails if it is not one of these.
    pub fn take(&mut self, option: &str, line: &mut CommandLine) -> Result<(), String> {
        match option {
            "--preset" => self.preset = Some(line.value()?),
            "--size" => self.size = Some(line.value()?),
            "--mines" => self.mines = Some(line.value()?),
            "--topology" => self.topology = line.value()?,
            "--first-reveal" => self.first_reveal = Some(line.value()?),
            "--no-guess" => self.no_guess = true,
            "--seed" => self.seed = Some(line.number(0..=u64::MAX)?),
            _ => return Err(line.unknown()),
        }
        Ok(())
    }

    /// The board that was asked for. What was not given is as in `default`, with a safe first
    /// reveal.
    pub fn builder(&self, default: Preset) -> MinefieldBuilder {
        let preset = self.preset.unwrap_or(default);
        let size = self.size.unwrap_or(preset.size());
        let mut builder = Minefield::builder(size.rows, size.cols)
            .mines(self.mines.unwrap_or(as_dense_as(preset, size)))
            .topology(self.topology)
            .first_reveal(self.first_reveal.unwrap_or(FirstReveal::Safe))
            .no_guess(self.no_guess);
        if let Some(seed) = self.seed {
            builder = builder.seed(seed);
        }
        builder
    }
}

/// As many mines as give a board of `size` the density of `preset`, rounded down.
pub fn as_dense_as(preset: Preset, size: Size) -> Mines {
    Mines::Count(size.area().saturating_mul(preset.mine_count()) / preset.size().area())
}

/// The options of both games that a person plays.
#[derive(Default)]
pub struct GameOptions {
    pub board: BoardOptions,
    pub strategy: Option<RevealStrategy>,
    pub rules: Rules,
    pub file: Option<PathBuf>,
    /// Whether any option but `--load` was given.
    pub describes_game: bool,
}

impl GameOptions {
    /// What these add to [`BoardOptions::USAGE`].
    pub const USAGE: &str = "  \
  --strategy NAME      iterative, recursive or one-ring
  --difficulty LEVEL   easy, medium or hard: a no-guess board of that level
  --guesses RULE       classic (the default); forgiven, where a forced guess never
                       loses; or strict, where a needless one also always does
  --lives N            how many mines it takes to lose (1)
  --auto-flag          flag the mines that one number proves
  --auto-open          open around every number whose flags are complete
  --start ROW,COL      a safe first cell, so that a seed alone decides the board
  --load FILE          a saved game, a board or a replay, in place of all the above";

    /// Takes `option` with its value, or fails if it is not one of these.
    pub fn take(&mut self, option: &str, line: &mut CommandLine) -> Result<(), String> {
        self.describes_game |= option != "--load";
        match option {
            "--strategy" => self.strategy = Some(line.value()?),
            "--difficulty" => self.rules.difficulty = Some(line.value()?),
            "--guesses" => self.rules.guesses = line.value()?,
            "--lives" => self.rules.lives = line.number(1..=u32::MAX)?,
            "--auto-flag" => self.rules.auto_flag = true,
            "--auto-open" => self.rules.auto_open = true,
            "--start" => self.rules.start = Some(line.value()?),
            "--load" if self.file.is_some() => return Err("--load takes one file".into()),
            "--load" => self.file = Some(line.path()?),
            _ => self.board.take(option, line)?,
        }
        Ok(())
    }

    /// Fails if the command line has more to it, or its options exclude each other.
    pub fn check(&self, line: CommandLine) -> Result<(), String> {
        line.finish()?;
        if self.file.is_some() && self.describes_game {
            return Err("--load takes no other option for the game: the file decides it".into());
        }
        Ok(())
    }
}

/// The rules that go beyond the classic game.
#[derive(Clone, Copy)]
pub struct Rules {
    pub lives: u32,
    pub auto_flag: bool,
    pub auto_open: bool,
    pub start: Option<Pos>,
    pub difficulty: Option<Difficulty>,
    pub guesses: Guesses,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            lives: 1,
            auto_flag: false,
            auto_open: false,
            start: None,
            difficulty: None,
            guesses: Guesses::Classic,
        }
    }
}

impl Rules {
    pub fn apply(self, builder: MinefieldBuilder) -> MinefieldBuilder {
        let mut builder = builder
            .lives(self.lives)
            .auto_flag(self.auto_flag)
            .auto_open(self.auto_open)
            .guesses(self.guesses);
        if let Some(level) = self.difficulty {
            builder = builder.difficulty(level);
        }
        if let Some(start) = self.start {
            builder = builder.start(start);
        }
        builder
    }
}
