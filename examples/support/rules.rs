//! The options for lives, assists, guesses and the start, which both games take.

use lexopt::ValueExt;
use minegrid::{Difficulty, Guesses, MinefieldBuilder, Pos};

pub const USAGE: &str = "  \
  --difficulty LEVEL   easy, medium or hard: a no-guess board of that level
  --guesses RULE       classic (the default); forgiven, where a forced guess never
                       loses; or strict, where a needless one also always does
  --lives N            how many mines it takes to lose (1)
  --auto-flag          flag the mines that one number proves
  --auto-open          open around every number whose flags are complete
  --start ROW,COL      a safe first cell, so that a seed alone decides the board";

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
    /// Takes the long option `name`, and its value from `parser`.
    pub fn parse(&mut self, name: &str, parser: &mut lexopt::Parser) -> Result<(), lexopt::Error> {
        match name {
            "lives" => self.lives = parser.value()?.parse()?,
            "difficulty" => self.difficulty = Some(parser.value()?.parse()?),
            "guesses" => self.guesses = parser.value()?.parse()?,
            "auto-flag" => self.auto_flag = true,
            "auto-open" => self.auto_open = true,
            "start" => self.start = Some(parser.value()?.parse_with(super::position::parse)?),
            _ => return Err(lexopt::Arg::Long(name).unexpected()),
        }
        Ok(())
    }

    pub fn apply(self, builder: MinefieldBuilder) -> MinefieldBuilder {
        let builder = builder.lives(self.lives).auto_flag(self.auto_flag).auto_open(self.auto_open);
        let builder = self
            .difficulty
            .into_iter()
            .fold(builder.guesses(self.guesses), MinefieldBuilder::difficulty);
        self.start.into_iter().fold(builder, MinefieldBuilder::start)
    }
}
