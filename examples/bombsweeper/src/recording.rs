//! The game being played, as a replay.
//!
//! The window has a keyboard, undo and more besides the classic mouse. So a replay gets the
//! clicks that make the moves in effect, each at its time, among the pointer's own movements.

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use minegrid::replay::{Button, Event, Input, Mouse, Replay, ReplayError, ReplayFormat};
use minegrid::{Action, Cell, Minefield, MinefieldBuilder, Pos};

/// The side of a cell in a replay that is saved.
pub const CELL_PIXELS: i32 = 16;

/// Where the pointer has been, in those pixels.
pub type Trail = Vec<(Instant, [i32; 2])>;

/// When each move in effect was made.
#[derive(Default)]
pub struct Recording(Vec<Instant>);

/// The format that a file's name asks for, if it is that of a replay.
pub fn format_of(path: &Path) -> Option<ReplayFormat> {
    path.extension()?.to_str()?.parse().ok()
}

impl Recording {
    pub fn follow(&mut self, game: &Minefield) {
        self.0.resize(game.undo_count(), Instant::now());
    }

    pub fn to_replay(&self, game: &Minefield, trail: &Trail) -> Result<Replay, Box<dyn Error>> {
        let layout = game.layout().ok_or(ReplayError::NoMines)?.clone();
        let mut again = MinefieldBuilder::from_layout(layout).build()?;
        let start = self.0.first().copied().unwrap_or_else(Instant::now);
        let (mut events, mut trail) =
            (Vec::new(), trail.iter().filter(|(time, _)| *time >= start).peekable());
        let mut pointer = [-1; 2];
        for (made, &time) in game.moves().zip(&self.0) {
            while let Some(&(time, [x, y])) = trail.next_if(|(moved, _)| *moved <= time) {
                pointer = [x, y];
                events.push(Event::new(time - start, Input::Move, x, y));
            }
            // Question marks are left out, since most replay formats lose them.
            let is_flagged = |game: &Minefield, pos| game.cell(pos) == Some(Cell::Flagged);
            let near = again.shape().neighbours(made.pos)?.chain([made.pos]);
            let flags: Vec<(Pos, bool)> = near.map(|pos| (pos, is_flagged(&again, pos))).collect();
            // A game with other rules may stop here. `Replay::record` then names them.
            if again.play(made).is_err() {
                break;
            }
            let clicks = flags.into_iter().filter(|&(pos, was)| was != is_flagged(&again, pos));
            let clicks = clicks.map(|(pos, _)| (Button::Right, pos)).chain(match made.action {
                Action::Reveal => Some((Button::Left, made.pos)),
                Action::Chord => Some((Button::Middle, made.pos)),
                _ => None,
            });
            for (button, pos) in clicks {
                let [x, y] = place(pos, pointer)?;
                let inputs = [Input::Press(button), Input::Release(button)];
                events.extend(inputs.map(|input| Event::new(time - start, input, x, y)));
            }
        }
        Ok(Replay::record(game, &Mouse::new(), events)?)
    }
}

/// The pointer if it is on the cell, and otherwise the cell's middle.
fn place(pos: Pos, pointer: [i32; 2]) -> Result<[i32; 2], &'static str> {
    let side = i64::from(CELL_PIXELS);
    if pointer.map(|pixels| i64::from(pixels).div_euclid(side)) == [pos.col, pos.row] {
        return Ok(pointer);
    }
    let middle = |index: i64| {
        (index * side + side / 2).try_into().map_err(|_| "the board is too large for a replay")
    };
    Ok([middle(pos.col)?, middle(pos.row)?])
}
