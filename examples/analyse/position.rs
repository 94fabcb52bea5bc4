//! What is shown of a player's position.

use std::io::Write;

use minegrid::{Mines, View};

use crate::svg::{self, Tile};
use crate::{Result, layout};

pub fn report(view: View<'_>, output: &mut impl Write) -> Result<()> {
    writeln!(output, "Position:    {}", view.status())?;
    layout::report_size(view.shape(), output)?;
    match view.mines() {
        Mines::Count(total) => writeln!(output, "Mines:       {total}")?,
        _ => writeln!(output, "Mines:       not known to the player")?,
    }
    writeln!(output, "Open:        {}", view.open_count())?;
    writeln!(output, "Flags:       {}", view.flag_count())?;
    Ok(writeln!(output, "\n{view}")?)
}

pub fn draw(view: View<'_>, output: &mut impl Write) -> Result<()> {
    Ok(svg::draw(view.size(), |pos| view.cell(pos).map(Tile::of), output)?)
}
