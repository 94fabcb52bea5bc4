//! Writes the labelled form: facts, a legend, and rows under column labels.
//!
//! It has no reader of its own, since it is one of the notations of pasted rows.

use crate::file::{Meaning, Output};
use crate::geometry::{Pos, Size, Topology};
use crate::layout::{MineLayout, Shape};
use crate::rules::{FirstReveal, Mines};
use crate::view::{Cell, View};

const HOLE: char = '~';

/// The cells of a position that are no numbers, in the order of the legend.
const MARKS: [(Cell, Meaning); 6] = [
    (Cell::Covered, Meaning::Covered),
    (Cell::Flagged, Meaning::Flag),
    (Cell::Questioned, Meaning::QuestionMark),
    (Cell::Exploded, Meaning::Hit),
    (Cell::Mine, Meaning::Mine),
    (Cell::WrongFlag, Meaning::WrongFlag),
];

pub(super) fn write_layout(layout: &MineLayout, start: Option<Pos>, file: &mut Output) {
    write_facts(layout.shape(), Mines::Count(layout.mine_count()), file);
    write_start(start, file);
    write!(file, "Legend: * {}, . {}", Meaning::Mine, Meaning::Safe);
    write_table(layout.shape(), file, &|pos| layout.symbol(pos));
}

pub(super) fn write_position(view: View<'_>, file: &mut Output) {
    write_facts(view.shape(), view.mines(), file);
    writeln!(file, "Status: {}", view.status());
    if view.lives() > 1 {
        writeln!(file, "Lives: {} of {}", view.lives_left(), view.lives());
    }
    if view.protection() != FirstReveal::Unprotected {
        writeln!(file, "Protection: {}", view.protection());
    }
    write_start(view.safe_start(), file);
    let mut joint = "Promised safe:";
    for Pos { row, col } in view.promised_safe().filter(|&pos| Some(pos) != view.safe_start()) {
        write!(file, "{} row {row}, column {col}", core::mem::replace(&mut joint, ";"));
    }
    if joint == ";" {
        writeln!(file);
    }
    write!(file, "Legend: {} {}", Cell::Covered, Meaning::Covered);
    for (mark, meaning) in &MARKS[1..] {
        if view.cells().any(|(_, cell)| cell == *mark) {
            write!(file, ", {mark} {meaning}");
        }
    }
    write_table(view.shape(), file, &|pos| view.cell(pos).map_or(HOLE, Cell::symbol));
}

/// The line names the row and the column, since other programs put x before y.
pub(super) fn write_start(start: Option<Pos>, file: &mut Output) {
    if let Some(Pos { row, col }) = start {
        writeln!(file, "Start: row {row}, column {col}");
    }
}

fn write_facts(shape: &Shape, mines: Mines, file: &mut Output) {
    writeln!(file, "Rows: {}\nColumns: {}", shape.size().rows, shape.size().cols);
    if !shape.topology().is_classic() {
        writeln!(file, "Topology: {}", shape.topology());
    }
    writeln!(file, "Mines: {mines}");
}

/// Ends the line of the legend, and writes the labels and the rows.
fn write_table(shape: &Shape, file: &mut Output, symbol: &dyn Fn(Pos) -> char) {
    if shape.has_holes() {
        write!(file, ", {HOLE} {}", Meaning::Hole);
    }
    let Size { rows, cols } = shape.size();
    let digits = |count: usize| (count - 1).max(1).ilog10() as usize + 1;
    let (margin, width) = (digits(rows), digits(cols));
    write!(file, "\n\n{:margin$} |", "");
    (0..cols).for_each(|col| write!(file, " {col:width$}"));
    for row in 0..rows {
        let is_shifted = shape.topology().kind() == Topology::HEX && row % 2 == 1;
        write!(file, "\n{row:margin$} |{}", if is_shifted { " " } else { "" });
        for col in 0..cols {
            write!(file, " {:>width$}", symbol((row, col).into()));
        }
    }
    writeln!(file);
}
