//! What is shown of a board whose mines are known.

use std::io::Write;

use minegrid::format::Board;
use minegrid::solver::{SolveError, Solver};
use minegrid::{Cell, MineLayout, Pos, Shape, Topology};

use crate::Result;
use crate::svg::{self, Tile};

/// Prints the measures and the numbered board, which reads back as plain text.
pub fn report(board: &Board, solved: Option<u64>, output: &mut impl Write) -> Result<()> {
    let layout = &board.layout;
    let zini = layout.greedy_zini()?;
    report_size(layout.shape(), output)?;
    let density = 100.0 * layout.mine_count() as f64 / layout.shape().cell_count() as f64;
    writeln!(output, "Mines:       {} ({density:.1}%)", layout.mine_count())?;
    if let Some(Pos { row, col }) = board.start {
        writeln!(output, "First click: row {row}, column {col}")?;
    }
    writeln!(output, "3BV:         {}", layout.three_bv())?;
    if let Some(solved) = solved {
        writeln!(output, "Solved 3BV:  {solved}")?;
    }
    writeln!(output, "Rating:      {}", rating(board)?)?;
    writeln!(output, "Openings:    {}", layout.opening_count())?;
    writeln!(output, "Islands:     {}", layout.island_count())?;
    writeln!(output, "Greedy ZiNi: {zini}\n")?;
    for row in 0..layout.size().rows {
        let symbol = |col| match uncovered(layout, (row, col).into()) {
            None => b'~',
            Some(Cell::Open(0)) => b'.',
            Some(Cell::Open(number)) => b'0' + number,
            Some(_) => b'*',
        };
        output.write_all(&(0..layout.size().cols).map(symbol).chain(*b"\n").collect::<Vec<_>>())?;
    }
    Ok(())
}

/// The level from the board's first click, or else from its first blank or safe cell.
fn rating(Board { layout, start, .. }: &Board) -> Result<String> {
    let first = |most| {
        let is_start =
            |&pos: &Pos| layout.is_mine(pos) == Some(false) && layout.number(pos) <= Some(most);
        layout.shape().positions().find(is_start)
    };
    let Some(start) = start.or_else(|| first(0)).or_else(|| first(8)) else {
        return Ok("none, as no cell is safe".into());
    };
    let level = match Solver::new().rate(layout, start) {
        Err(SolveError::OverBudget { .. }) => "past the solver's budget".into(),
        level => level?.map_or("needs a guess".into(), |level| level.to_string()),
    };
    Ok(format!("{level}, from row {} and column {}", start.row, start.col))
}

fn report_size(shape: &Shape, output: &mut impl Write) -> Result<()> {
    write!(output, "Size:        {} (rows × columns)", shape.size())?;
    if shape.has_holes() {
        write!(output, ", {} cells without the holes", shape.cell_count())?;
    }
    if shape.topology() != Topology::KING {
        write!(output, "\nTopology:    {}", shape.topology())?;
    }
    Ok(writeln!(output)?)
}

pub fn draw(layout: &MineLayout, output: &mut impl Write) -> Result<()> {
    Ok(svg::draw(layout.shape(), |pos| uncovered(layout, pos).map(Tile::of), output)?)
}

fn uncovered(layout: &MineLayout, pos: Pos) -> Option<Cell> {
    Some(if layout.is_mine(pos)? { Cell::Mine } else { Cell::Open(layout.number(pos)?) })
}
