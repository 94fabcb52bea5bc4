//! Writes a board that can be played in a chat: each cell is an emoji code behind a spoiler.
//!
//! It has no reader of its own, since it is one of the notations of pasted rows.

use alloc::string::String;
use alloc::vec::Vec;

use super::labelled;
use crate::file::Output;
use crate::geometry::{Pos, Size};
use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};
use crate::minefield::Minefield;
use crate::view::Cell;

/// Discord shows 198 spoilers and emoji in a message, and a hidden cell is one of each. So few cells
/// stay well within its 2,000 characters.
pub(super) const MESSAGE_CELLS: usize = 99;

const NUMBERS: [&str; 9] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"];

/// Messages of whole rows. One row must fit in a message, and `start` must be a safe cell.
pub(super) fn messages(
    layout: &MineLayout,
    start: Option<Pos>,
) -> Result<Vec<String>, OutOfMemory> {
    let game = start.map(|start| opened(layout, start)).transpose()?;
    let (Size { rows, cols }, mut messages, mut file) =
        (layout.size(), Vec::new(), Output::default());
    writeln!(file, "Mines: {}", layout.mine_count());
    labelled::write_start(start, &mut file);
    for row in 0..rows {
        for col in 0..cols {
            let number =
                layout.number((row, col)).filter(|_| layout.is_mine((row, col)) == Some(false));
            let code = number.map_or("bomb", |number| NUMBERS[usize::from(number)]);
            let shown = game.as_ref().and_then(|game| game.view().cell((row, col)));
            let bars = if shown.is_some_and(Cell::is_revealed) { "" } else { "||" };
            write!(file, "{}{bars}:{code}:{bars}", if col == 0 { "" } else { " " });
        }
        if row + 1 == rows || (row + 1) % (MESSAGE_CELLS / cols) == 0 {
            let text = core::mem::take(&mut file).finish()?;
            memory::push(&mut messages, String::from_utf8(text).unwrap_or_default())?;
        } else {
            writeln!(file);
        }
    }
    Ok(messages)
}

/// The game after a first reveal at `start`. As that cell is safe, only memory can fail.
fn opened(layout: &MineLayout, start: Pos) -> Result<Minefield, OutOfMemory> {
    let out_of_memory = OutOfMemory::for_items::<u8>(layout.size().area().div_ceil(8));
    let mut game = Minefield::try_from_layout(layout.try_clone()?)?;
    game.reveal(start).map_err(|_| out_of_memory)?;
    Ok(game)
}
