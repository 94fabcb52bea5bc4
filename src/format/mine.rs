//! `.mine` positions: a line `WxHxMines`, then the rows as the player sees them.
//!
//! JSMinesweeper writes `H` for a covered cell, `F` for a flag, right or wrong, and `?` or `M`
//! for an unflagged mine. The Java programs write `h`, `M` for a flag, and `m` for an
//! unflagged mine. Lower case tells the two apart. Of the Java programs, Minesweeper Explorer
//! knows no mines, so its flags may be wrong.

use alloc::vec::Vec;

use super::error::WriteError;
use super::kind::{Board, Format};
use super::pasted::{self, Document, Role};
use crate::file::{Fault, Output, ReadErrorKind, expected, text};
use crate::geometry::Size;
use crate::grid::Grid;
use crate::layout::{MineLayout, Shape};
use crate::memory;
use crate::rules::{FirstReveal, Mines};
use crate::view::{Cell, Snapshot, View};

const HEADER: &str = "a line `WxHxMines`, such as 30x16x99";
const SIGNATURE: &str = "Game created by ";
const MINES: &str = "?Mm";

/// The width, the height and the mines that a line states.
pub(super) fn header(line: &str) -> Option<[u64; 3]> {
    text::numbers_between(text::content(line), text::TIMES)
}

pub(super) fn read_layout(document: &Document<'_>) -> Result<Board, Fault> {
    let file = MineFile::read(document)?;
    let (marked, flags) = (file.count(MINES), file.count("Ff"));
    // Flags count as mines only if the file's writer knew the mines: it marks one, or has no `H`.
    let knows_mines = marked > 0 || file.count("Hh") == 0;
    let layout = if file.is_explorers {
        Err(ReadErrorKind::PositionOnly.into())
    } else if marked == file.total {
        file.layout(MINES)
    } else if knows_mines && marked + flags == file.total {
        file.layout("?MmFf")
    } else if file.sure_mines() == 0 || marked + flags > file.total {
        // The file marks no mine, or some of its flags are wrong.
        Err(ReadErrorKind::PositionOnly.into())
    } else {
        let kind =
            ReadErrorKind::Count { what: "mines", stated: file.total, found: marked + flags };
        Err(Fault::new(file.header, kind))
    };
    document.stated.board(layout?.into())
}

pub(super) fn read_position(document: &Document<'_>) -> Result<Snapshot, Fault> {
    let file = MineFile::read(document)?;
    if file.sure_mines() > 0 && file.count(MINES) == file.total {
        file.layout(MINES)?;
    }
    let (size, mut symbols) = (file.shape.size(), file.symbols());
    let cells = Grid::from_fn(size.rows, size.cols, |_| {
        Some(match symbols.next()?.as_bytes()[0] {
            digit @ b'0'..=b'8' => Cell::Open(digit - b'0'),
            b'F' | b'f' => Cell::Flagged,
            b'M' if file.is_java => Cell::Flagged,
            _ => Cell::Covered,
        })
    })?;
    let total = Some(Mines::Count(file.total));
    pasted::snapshot(cells, file.shape.topology(), file.header, total, &document.stated, None)
}

pub(super) fn write_layout(layout: &MineLayout, file: &mut Output) {
    writeln!(file, "{}x{}x{}", layout.size().cols, layout.size().rows, layout.mine_count());
    file.layout(layout, b'?', b'H');
}

pub(super) fn write_position(view: View<'_>, file: &mut Output) -> Result<(), WriteError> {
    let Mines::Count(total) = view.mines() else { return Err(WriteError::UnknownTotal) };
    let (Size { rows, cols }, mut has_question) = (view.size(), false);
    writeln!(file, "{cols}x{rows}x{total}");
    for (pos, cell) in view.cells() {
        has_question |= cell == Cell::Questioned;
        file.push(&[match cell {
            // A game that goes on after a hit has several lives, and is refused for that below.
            Cell::Exploded | Cell::Mine | Cell::WrongFlag if view.status().is_over() => {
                return Err(WriteError::GameOver { pos });
            }
            Cell::Open(number) => b'0' + number,
            Cell::Flagged => b'F',
            _ => b'H',
        }]);
        if pos.col as usize + 1 == cols {
            writeln!(file);
        }
    }
    let extras = [
        (view.lives() > 1, "more lives than one"),
        (has_question, "a question mark"),
        (view.safe_start().is_some(), "a safe start"),
        (view.promised_safe().next().is_some(), "cells that are promised to be safe"),
        (view.protection() != FirstReveal::Unprotected, "a protected first reveal"),
    ];
    let Some(&(_, what)) = extras.iter().find(|(is_there, _)| *is_there) else { return Ok(()) };
    Err(WriteError::CannotHold { format: Format::Mine, what, fits_labelled: true })
}

/// A file whose rows agree with its header.
struct MineFile<'a> {
    header: &'a str,
    shape: Shape,
    rows: Vec<&'a str>,
    total: u64,
    is_java: bool,
    is_explorers: bool,
}

impl<'a> MineFile<'a> {
    fn read(document: &Document<'a>) -> Result<Self, Fault> {
        let start = document.lines.iter().position(|line| line.is_row()).unwrap_or(0);
        let lines = document.lines[start..].iter().filter(|line| line.role != Role::Blank);
        let mut lines = lines.map(|line| (text::content(line.text), line.is_row())).peekable();
        let (line, _) = lines.next().ok_or(ReadErrorKind::NoBoard)?;
        let [cols, height, total] = header(line).ok_or(expected(line, HEADER))?;
        let shape = document.quota().claim_at(line, height, cols)?;
        let mut rows = Vec::new();
        while let Some((row, _)) = lines.next_if(|&(row, is_row)| is_row && header(row).is_none()) {
            Fault::row(row, "012345678?MmFfHh", shape.size().cols)?;
            memory::push(&mut rows, row)?;
        }
        Fault::count(line, "rows", height, rows.len() as u64)?;

        // Programs sign their files below the rows. Minesweeper Coach then adds a key of digits.
        let signature = lines.peek().and_then(|(line, _)| text::after(line, SIGNATURE));
        let is_key = |row| signature.is_some() && text::whole_number(row).is_some();
        if let Some((row, _)) = lines.find(|&(row, is_row)| is_row && !is_key(row)) {
            return Err(expected(row, "the end of the file, which holds one position"));
        }
        let mut names =
            document.lines.iter().filter_map(|it| text::after(text::content(it.text), SIGNATURE));
        let is_explorers = names.any(|name| text::after(name, "Minesweeper Explorer").is_some());
        let is_java = is_explorers || rows.iter().any(|row| row.contains(char::is_lowercase));
        let file = Self { header: line, shape, rows, total, is_java, is_explorers };
        if total > file.count("?MmFfHh") {
            return Err(expected(line, "no more mines than covered cells"));
        }
        Fault::count(line, "mines", total, file.sure_mines().max(total))?;
        Ok(file)
    }

    /// How many cells are marked as mines, and cannot be flags.
    fn sure_mines(&self) -> u64 {
        if self.is_explorers { 0 } else { self.count(if self.is_java { "?m" } else { MINES }) }
    }

    fn symbols(&self) -> impl Iterator<Item = &'a str> {
        self.rows.iter().flat_map(|row| text::symbols(row))
    }

    /// How many cells are one of `symbols`.
    fn count(&self, symbols: &str) -> u64 {
        let count = |row: &&str| row.bytes().filter(|it| symbols.as_bytes().contains(it)).count();
        self.rows.iter().map(count).sum::<usize>() as u64
    }

    /// The layout in which the symbols `mines` are mines, if the numbers agree with it.
    fn layout(&self, mines: &str) -> Result<MineLayout, Fault> {
        let mut symbols = self.symbols();
        let is_mine = |_| symbols.next().is_some_and(|symbol| mines.contains(symbol));
        let layout = MineLayout::from_fn(self.shape.clone(), is_mine)?;
        for (pos, symbol) in layout.size().positions().zip(self.symbols()) {
            if let Ok(shown) = symbol.parse() {
                pasted::check_number(&layout, pos, shown).map_err(|it| Fault::new(symbol, it))?;
            }
        }
        Ok(layout)
    }
}
