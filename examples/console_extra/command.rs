//! What the player can type.

use std::error::Error;
use std::num::IntErrorKind::{NegOverflow, PosOverflow};
use std::path::PathBuf;

use minegrid::Pos;

pub const HELP: &str = "\
Commands (rows and columns count from 0):

  ROW COL            reveal a cell; on a number, the same as chord
  r, reveal ROW COL  the same
  f, flag ROW COL    put a flag on a cell, or take it off
  c, chord ROW COL   open around a number whose mines are all flagged
  h, hint            a certain cell and the reason, or the best guess
  u, undo            take back a move
  redo               make it again
  v, view ROW COL    look at another part of a large board
  save FILE          save the game
  load FILE          load a saved game or a board
  restart            cover this board again
  n, new             play another board of this kind
  ?, help            this list
  q, quit, exit      leave

. is covered, F a flag, * a mine, X the mine that was hit, ! a wrong flag.";

pub enum Command {
    Reveal(Pos),
    Flag(Pos),
    Chord(Pos),
    Hint,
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
        let line = line.trim_start_matches('\u{feff}').trim();
        if line.starts_with(|first: char| first.is_ascii_digit() || "(-+".contains(first)) {
            return Ok(Self::Reveal(position(line)?));
        }
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim();
        let alone = |command| match rest {
            "" => Ok(command),
            _ => Err(format!("{word} takes nothing after it")),
        };
        Ok(match word.to_lowercase().as_str() {
            "r" | "reveal" => Self::Reveal(position(rest)?),
            "f" | "flag" => Self::Flag(position(rest)?),
            "c" | "chord" => Self::Chord(position(rest)?),
            "v" | "view" => Self::View(position(rest)?),
            "save" => Self::Save(path(rest)?),
            "load" => Self::Load(path(rest)?),
            "h" | "hint" => alone(Self::Hint)?,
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

/// `3 4`, `3,4`, or `(3, 4)` as a hint prints it.
fn position(text: &str) -> Result<Pos, String> {
    let is_separator = |symbol: char| symbol.is_whitespace() || ",()".contains(symbol);
    let words: Vec<_> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
    let [row, col] = words[..] else { return Err("give a row and a column, such as 3 4".into()) };
    let index = |word: &str| {
        word.parse::<i64>().map_err(|error| match error.kind() {
            PosOverflow | NegOverflow => format!("{word} is far outside the board"),
            _ => format!("{word:?} is not a whole number"),
        })
    };
    Ok(Pos::new(index(row)?, index(col)?))
}

/// A name may hold spaces, with or without quotes around it.
fn path(text: &str) -> Result<PathBuf, &'static str> {
    let unquoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    match unquoted('"').or(unquoted('\'')).unwrap_or(text) {
        "" => Err("give the name of a file"),
        name => Ok(name.into()),
    }
}
