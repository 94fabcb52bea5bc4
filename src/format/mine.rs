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
use crate::file::text::{self, Fault, expected};
use crate::file::{Output, ReadErrorKind};
use crate::grid::Grid;
use crate::layout::{MineLayout, Shape};
use crate::memory::{self, OutOfMemory};
use crate::rules::{FirstReveal, Mines};
use crate::view::{Cell, Snapshot, View};

const HEADER: &str = "a line `WxHxMines`, such as 30x16x99";
const SIGNATURE: &str = "Game created by ";

/// The width, the height and the mines that a line states.
pub(super) fn header(line: &str) -> Option<[u64; 3]> {
    text::whole_numbers(text::content(line).split(['x', 'X', '×']))
}

pub(super) fn read_layout(document: &Document<'_>) -> Result<Board, Fault> {
    let file = MineFile::read(document)?;
    let (marked, flags) = (file.count(is_mine), file.count(is_flag));
    // Flags count as mines only if the file's writer knew the mines: it marks one, or has no `H`.
    let knows_mines = marked > 0 || file.count(|c| matches!(c, 'H' | 'h')) == 0;
    let layout = if file.is_explorers {
        Err(ReadErrorKind::PositionOnly.into())
    } else if marked == file.total {
        file.layout(is_mine)
    } else if knows_mines && marked + flags == file.total {
        file.layout(|c| is_mine(c) || is_flag(c))
    } else if file.count(|c| file.is_sure_mine(c)) == 0 || marked + flags > file.total {
        // The file marks no mine, or some of its flags are wrong.
        Err(ReadErrorKind::PositionOnly.into())
    } else {
        let kind =
            ReadErrorKind::Count { what: "mines", stated: file.total, found: marked + flags };
        Err(Fault::new(file.header, kind))
    };
    document.stated.board(layout?, None)
}

pub(super) fn read_position(document: &Document<'_>) -> Result<Snapshot, Fault> {
    let file = MineFile::read(document)?;
    if file.count(|c| file.is_sure_mine(c)) > 0 && file.count(is_mine) == file.total {
        file.layout(is_mine)?;
    }
    let mut cells = file.cells().map(|c| match c.to_digit(9) {
        Some(number) => Cell::Open(number as u8),
        None if is_flag(c) || (c == 'M' && file.is_java) => Cell::Flagged,
        None => Cell::Covered,
    });
    let size = file.shape.size();
    let cells = Grid::from_fn(size.rows, size.cols, |_| cells.next());
    let (cells, total) = (cells.map_err(ReadErrorKind::of_size)?, Mines::Count(file.total));
    pasted::snapshot(cells, file.shape.topology(), file.header, Some(total), &document.stated, None)
}

pub(super) fn write_layout(layout: &MineLayout, file: &mut Output) -> Result<(), OutOfMemory> {
    writeln!(file, "{}x{}x{}", layout.size().cols, layout.size().rows, layout.mine_count())?;
    file.layout(layout, b'?', b'H')
}

pub(super) fn write_position(view: View<'_>, file: &mut Output) -> Result<(), WriteError> {
    let Mines::Count(total) = view.mines() else { return Err(WriteError::UnknownTotal) };
    let shows_mine = |cell| matches!(cell, Cell::Exploded | Cell::Mine | Cell::WrongFlag);
    // A game that goes on after a hit has several lives, and is refused for that reason below.
    if view.status().is_over()
        && let Some((pos, _)) = view.cells().find(|&(_, cell)| shows_mine(cell))
    {
        return Err(WriteError::GameOver { pos });
    }
    let extras = [
        (view.lives() > 1, "more lives than one"),
        (view.cells().any(|(_, cell)| cell == Cell::Questioned), "a question mark"),
        (view.safe_start().is_some(), "a safe start"),
        (view.promised_safe().next().is_some(), "cells that are promised to be safe"),
        (view.protection() != FirstReveal::Unprotected, "a protected first reveal"),
    ];
    if let Some((_, what)) = extras.into_iter().find(|&(is_there, _)| is_there) {
        return Err(WriteError::CannotHold { format: Format::Mine, what });
    }
    writeln!(file, "{}x{}x{total}", view.size().cols, view.size().rows)?;
    Ok(file.rows(view.size(), |pos| match view.cell(pos) {
        Some(Cell::Open(number)) => b'0' + number,
        Some(Cell::Flagged) => b'F',
        _ => b'H',
    })?)
}

fn is_mine(c: char) -> bool {
    matches!(c, '?' | 'M' | 'm')
}

fn is_flag(c: char) -> bool {
    matches!(c, 'F' | 'f')
}

fn is_cell(c: char) -> bool {
    is_mine(c) || is_flag(c) || matches!(c, 'H' | 'h' | '0'..='8')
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
        let shape = document.quota().claim(height, cols).map_err(|kind| Fault::new(line, kind))?;
        let mut rows = Vec::new();
        while let Some((row, _)) = lines.next_if(|&(row, is_row)| is_row && header(row).is_none()) {
            check_row(row, shape.size().cols)?;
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
        if total > file.count(|c| !c.is_ascii_digit()) {
            return Err(expected(line, "no more mines than covered cells"));
        }
        let sure = file.count(|c| file.is_sure_mine(c));
        Fault::count(line, "mines", total, sure.max(total))?;
        Ok(file)
    }

    fn is_sure_mine(&self, c: char) -> bool {
        is_mine(c) && !self.is_explorers && !(c == 'M' && self.is_java)
    }

    fn symbols(&self) -> impl Iterator<Item = &'a str> {
        self.rows.iter().flat_map(|row| text::symbols(row))
    }

    fn cells(&self) -> impl Iterator<Item = char> {
        self.symbols().flat_map(str::chars)
    }

    fn count(&self, counts: impl Fn(char) -> bool) -> u64 {
        self.cells().filter(|&c| counts(c)).count() as u64
    }

    fn layout(&self, is_mine: impl Fn(char) -> bool) -> Result<MineLayout, Fault> {
        let mut mines = self.cells().map(is_mine);
        let layout = MineLayout::from_fn(self.shape.clone(), |_| mines.next() == Some(true))?;
        for (pos, symbol) in layout.size().positions().zip(self.symbols()) {
            if let Ok(shown) = symbol.parse() {
                pasted::check_number(&layout, pos, shown).map_err(|it| Fault::new(symbol, it))?;
            }
        }
        Ok(layout)
    }
}

fn check_row(row: &str, expected: usize) -> Result<(), Fault> {
    if let Some(stray) = text::symbols(row).find(|cell| !cell.starts_with(is_cell)) {
        return Err(Fault::stray(stray));
    }
    let found = text::symbols(row).count();
    let place = text::symbols(row).nth(expected).unwrap_or(&row[row.len()..]);
    let fault = Fault::new(place, ReadErrorKind::RowLength { found, expected });
    if found == expected { Ok(()) } else { Err(fault) }
}
