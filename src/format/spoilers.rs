//! Writes a board that can be played in a chat: each cell is an emoji code behind a spoiler.
//!
//! It has no reader of its own, since it is one of the notations of pasted rows.

use super::labelled;
use crate::file::Output;
use crate::geometry::Pos;
use crate::layout::MineLayout;
use crate::memory::OutOfMemory;
use crate::minefield::Minefield;
use crate::view::Cell;

/// Discord shows 198 spoilers and emoji in a message, and a hidden cell is one of each. So few cells
/// stay well within its 2,000 characters.
pub(super) const MESSAGE_CELLS: usize = 99;

const NUMBERS: [&str; 9] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"];

/// `start` must be a safe cell.
pub(super) fn write(
    layout: &MineLayout,
    start: Option<Pos>,
    file: &mut Output,
) -> Result<(), OutOfMemory> {
    let game = start.map(|start| opened(layout, start)).transpose()?;
    writeln!(file, "Mines: {}", layout.mine_count())?;
    labelled::write_start(start, file)?;
    for pos in layout.size().positions() {
        let number = layout.number(pos).filter(|_| layout.is_mine(pos) == Some(false));
        let code = number.map_or("bomb", |number| NUMBERS[usize::from(number)]);
        let shown = game.as_ref().and_then(|game| game.view().cell(pos));
        let bars = if shown.is_some_and(Cell::is_revealed) { "" } else { "||" };
        let end = if pos.col as usize + 1 == layout.size().cols { '\n' } else { ' ' };
        write!(file, "{bars}:{code}:{bars}{end}")?;
    }
    Ok(())
}

/// The game after a first reveal at `start`. As that cell is safe, only memory can fail.
fn opened(layout: &MineLayout, start: Pos) -> Result<Minefield, OutOfMemory> {
    let out_of_memory = OutOfMemory::for_items::<u8>(layout.size().area().div_ceil(8));
    let mut game = Minefield::try_from_layout(layout.try_clone()?)?;
    game.reveal(start).map_err(|_| out_of_memory)?;
    Ok(game)
}
