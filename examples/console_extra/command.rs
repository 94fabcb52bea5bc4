//! What the player can type.

use std::error::Error;
use std::path::PathBuf;

use minegrid::Pos;

pub const HELP: &str = "\
Commands (rows and columns count from 0):

  ROW COL            reveal a cell; on a number, the same as chord
  r, reveal ROW COL  the same
  f, flag ROW COL    put a flag on a cell, or take it off
  m, mark ROW COL    put a question mark on a cell, or take it off
  a, around ROW COL  flag around a number whose covered neighbours are all mines
  c, chord ROW COL   open around a number whose mines are all flagged
  h, hint            the next step and its reason, or the best guess
  d, countdown       show each number less the flags around it, or stop that
  u, undo            take back a move
  redo               make it again
  moves              list the moves so far
  v, view ROW COL    look at another part of a large board
  save FILE          save the game
  load FILE          load a saved game or a board
  restart            cover this board again
  n, new             play another board of this kind
  ?, help            this list
  q, quit, exit      leave

. is covered, F a flag, ? a question mark, * a mine, X a mine that was hit, ! a wrong flag.";

pub enum Command {
    Reveal(Pos),
    Flag(Pos),
    Question(Pos),
    FlagAround(Pos),
    Chord(Pos),
    Moves,
    Hint,
    Countdown,
    Undo,
    Redo,
    View(Pos),
    Save(PathBuf),
    Load(PathBuf),
    Restart,
    New,
    /// An empty line draws the board again.
    Show,
    Help,
    Quit,
}

impl Command {
    pub fn parse(line: &str) -> Result<Self, Box<dyn Error>> {
        if line.starts_with(|first: char| first.is_ascii_digit() || "(-+".contains(first)) {
            return Ok(Self::Reveal(line.parse()?));
        }
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim();
        let alone = |command| match rest {
            "" => Ok(command),
            _ => Err(format!("{word} takes nothing after it")),
        };
        Ok(match word.to_lowercase().as_str() {
            "r" | "reveal" => Self::Reveal(rest.parse()?),
            "f" | "flag" => Self::Flag(rest.parse()?),
            "m" | "mark" => Self::Question(rest.parse()?),
            "a" | "around" => Self::FlagAround(rest.parse()?),
            "moves" => alone(Self::Moves)?,
            "c" | "chord" => Self::Chord(rest.parse()?),
            "v" | "view" => Self::View(rest.parse()?),
            "save" => Self::Save(path(rest)?),
            "load" => Self::Load(path(rest)?),
            "h" | "hint" => alone(Self::Hint)?,
            "d" | "countdown" => alone(Self::Countdown)?,
            "u" | "undo" => alone(Self::Undo)?,
            "redo" => alone(Self::Redo)?,
            "restart" => alone(Self::Restart)?,
            "n" | "new" => alone(Self::New)?,
            "q" | "quit" | "exit" => alone(Self::Quit)?,
            "?" | "help" => Self::Help,
            "" => Self::Show,
            _ => return Err(format!("{word:?} is not a command; help lists them").into()),
        })
    }
}

/// A name may hold spaces, with or without quotes around it.
fn path(text: &str) -> Result<PathBuf, &'static str> {
    let unquoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    match unquoted('"').or(unquoted('\'')).unwrap_or(text) {
        "" => Err("give the name of a file"),
        name => Ok(name.into()),
    }
}
