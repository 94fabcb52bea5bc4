//! A game or a snapshot: whatever has a view.

use std::io::{self, Write};

use minegrid::{Minefield, Mines, Move, Snapshot, View, format};
use serde_json::{Value, json};

use crate::{Error, Result, buffer, options, parse, records};

#[derive(Clone)]
pub enum Board {
    Game(Box<Minefield>),
    Position(Box<Snapshot>),
}

impl From<Minefield> for Board {
    fn from(game: Minefield) -> Self {
        Self::Game(game.into())
    }
}

impl Board {
    pub fn new(options: &str, fresh_seed: u64) -> Result<Self> {
        Ok(options::builder(options, fresh_seed)?.build()?.into())
    }

    /// `kind` is `saved` for a game, and `text` or `json` for a snapshot.
    pub fn read(kind: &str, file: &[u8], options: &str) -> Result<Self> {
        let reader = options::reader(options)?;
        Ok(match kind {
            "saved" => reader.read_game(file)?.into(),
            "text" => Self::Position(reader.read_snapshot(file)?.into()),
            _ => Self::Position(serde_json::from_slice(file)?),
        })
    }

    /// A saved game, or a snapshot as a `.mine` file.
    pub fn write(&self) -> Result<Vec<u8>> {
        let Self::Game(game) = self else { return Ok(format::write_snapshot(self.view())?) };
        let mut file = File(Vec::new());
        game.write_to(&mut file)?;
        Ok(file.0)
    }

    pub fn view(&self) -> View<'_> {
        match self {
            Self::Game(game) => game.view(),
            Self::Position(position) => position.view(),
        }
    }

    pub fn snapshot(&self) -> Result<Self> {
        Ok(Self::Position(self.view().to_snapshot()?.into()))
    }

    /// With `shows_mines`, a game that is over gives its final view.
    pub fn cells(&self, shows_mines: bool) -> Result<Vec<i8>> {
        let view = match self {
            Self::Game(game) if shows_mines => game.final_view().unwrap_or(game.view()),
            _ => self.view(),
        };
        let mut codes = buffer(view.size(), 0)?;
        view.read_codes(&mut codes)?;
        Ok(codes)
    }

    pub fn call(&mut self, name: &str, arguments: &str) -> Result<String> {
        Ok(self.answer(name, arguments)?.to_string())
    }

    fn answer(&mut self, name: &str, arguments: &str) -> Result<Value> {
        let view = self.view();
        Ok(match name {
            "rows" => view.size().rows.into(),
            "cols" => view.size().cols.into(),
            "topology" => view.shape().topology().to_string().into(),
            "status" => view.status().to_string().into(),
            "mines" => {
                if let Mines::Count(count) = view.mines() {
                    count.into()
                } else {
                    Value::Null
                }
            }
            "mines_left" => view.mines_left().into(),
            "lives" => view.lives().into(),
            "lives_left" => view.lives_left().into(),
            "open_count" => view.open_count().into(),
            "safe_start" => view.safe_start().map(records::pos).into(),
            "text" => text(&view)?.into(),
            "json" => serde_json::to_value(view)?,
            "neighbours" => {
                let around = view.shape().neighbours(parse::<(i64, i64)>(arguments)?);
                around.map_err(minegrid::RevealError::from)?.map(records::pos).collect()
            }
            _ => match self {
                Self::Game(game) => play(game, name, arguments)?,
                Self::Position(seen) if name == "apply" => {
                    seen.apply(&parse::<(_,)>(arguments)?.0)?.into()
                }
                Self::Position(_) => return Err(Error::no_call(name)),
            },
        })
    }
}

fn play(game: &mut Minefield, name: &str, arguments: &str) -> Result<Value> {
    Ok(match name {
        "play" => {
            let (action, row, col): (String, i64, i64) = parse(arguments)?;
            records::outcome(game.play(Move::new(records::action(&action)?, (row, col)))?)
        }
        "toggle_flag" => records::outcome(game.toggle_flag(parse::<(i64, i64)>(arguments)?)?),
        "undo" => game.undo().into(),
        "redo" => game.redo().into(),
        "restart" => {
            game.restart();
            Value::Null
        }
        "moves" => game.moves().map(records::made).collect(),
        "update" => serde_json::to_value(game.update()?)?,
        "seed" => json!(game.seed().map(|seed| seed.to_string())),
        "layout" => json!(game.layout().map(text).transpose()?),
        _ => return Err(Error::no_call(name)),
    })
}

/// `to_string` that reports a lack of memory.
pub(crate) fn text(value: &impl std::fmt::Display) -> Result<String> {
    let mut file = File(Vec::new());
    write!(file, "{value}")?;
    String::from_utf8(file.0).map_err(Error::argument)
}

/// Bytes for which a lack of memory is an error.
struct File(Vec<u8>);

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
