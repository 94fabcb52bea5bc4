//! `.mine` positions: a line `WxHxMines`, then the rows as the player sees them.
//!
//! JSMinesweeper writes `H` for a covered cell, `F` for a flag, right or wrong, and `?` or `M`
//! for an unflagged mine. The Java programs write `h`, `M` for a flag, and `m` for an
//! unflagged mine. Lower case tells the two apart. Of the Java programs, Minesweeper Explorer
//! knows no mines, so its flags may be wrong.

use alloc::vec::Vec;

use super::error::{ReadErrorKind, WriteError};
use super::kind::Board;
use super::options::Quota;
use super::output::Output;
use super::rows;
use super::text::{self, Fault, Lines, expected};
use crate::grid::Grid;
use crate::layout::{MineLayout, Shape};
use crate::memory::OutOfMemory;
use crate::rules::Mines;
use crate::view::{Cell, Snapshot, View};

const HEADER: &str = "a line `WxHxMines`, such as 30x16x99";
const EXPLORER: &str = "Game created by Minesweeper Explorer";

/// The width, the height and the mines that a line states.
pub(super) fn header(line: &str) -> Option<[u64; 3]> {
    text::whole_numbers(text::content(line).split(['x', 'X', '×']))
}

pub(super) fn read_layout(text: &str, quota: &mut Quota) -> Result<Vec<Board>, Fault> {
    let file = Position::read(text, quota)?;
    let (marked, flags) = (file.count(is_mine), file.count(is_flag));
    // Flags make up the total only in a file that shows it knows the mines.
    let knows_mines = marked > 0 || file.count(|c| matches!(c, 'H' | 'h')) == 0;
    let layout = if file.is_explorers {
        Err(ReadErrorKind::PositionOnly.into())
    } else if marked == file.total {
        file.layout(is_mine)
    } else if knows_mines && marked + flags == file.total {
        file.layout(|c| is_mine(c) || is_flag(c))
    } else if file.count(|c| file.is_sure_mine(c)) == 0 || marked + flags > file.total {
        // It marks no mine, or some of its flags are wrong.
        Err(ReadErrorKind::PositionOnly.into())
    } else {
        let kind =
            ReadErrorKind::Count { what: "mines", stated: file.total, found: marked + flags };
        Err(Fault::new(file.header, kind))
    };
    Ok(alloc::vec![layout?.into()])
}

pub(super) fn read_snapshot(text: &str, quota: &mut Quota) -> Result<Snapshot, Fault> {
    let file = Position::read(text, quota)?;
    if file.count(|c| file.is_sure_mine(c)) > 0 && file.count(is_mine) == file.total {
        file.layout(is_mine)?;
    }
    let mut cells = file.cells().map(|c| match c.to_digit(9) {
        Some(number) => Cell::Open(number as u8),
        None if is_flag(c) || (c == 'M' && file.is_java) => Cell::Flagged,
        None => Cell::Covered,
    });
    let size = file.shape.size();
    let grid = Grid::from_fn(size.rows, size.cols, |_| cells.next());
    let snapshot = Snapshot::new(grid.map_err(ReadErrorKind::of_size)?, Mines::Count(file.total));
    let snapshot = snapshot.map_err(|error| rows::refusal(error, file.header))?;
    Ok(snapshot.with_topology(file.shape.topology()).map_err(ReadErrorKind::Topology)?)
}

pub(super) fn write_layout(layout: &MineLayout, file: &mut Output) -> Result<(), OutOfMemory> {
    writeln!(file, "{}x{}x{}", layout.size().cols, layout.size().rows, layout.mine_count())?;
    file.layout(layout, b'?', b'H')
}

pub(super) fn write_snapshot(view: View<'_>, file: &mut Output) -> Result<(), WriteError> {
    let symbol = |cell| match cell {
        Cell::Covered | Cell::Questioned => Some(b'H'),
        Cell::Flagged => Some(b'F'),
        Cell::Open(number) => Some(b'0' + number),
        Cell::Exploded | Cell::Mine | Cell::WrongFlag => None,
    };
    let Mines::Count(total) = view.mines() else { return Err(WriteError::UnknownTotal) };
    if let Some((pos, _)) = view.cells().find(|&(_, cell)| symbol(cell).is_none()) {
        return Err(WriteError::GameOver { pos });
    }
    writeln!(file, "{}x{}x{total}", view.size().cols, view.size().rows)?;
    Ok(file.rows(view.size(), |pos| view.cell(pos).and_then(symbol).unwrap_or(b'H'))?)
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

fn is_row(line: &str) -> bool {
    !text::is_blank(line) && line.chars().all(|c| is_cell(c) || text::is_separator(c))
}

/// A file whose rows agree with its header.
struct Position<'a> {
    header: &'a str,
    shape: Shape,
    rows: &'a str,
    total: u64,
    is_java: bool,
    is_explorers: bool,
}

impl<'a> Position<'a> {
    fn read(text: &'a str, quota: &mut Quota) -> Result<Self, Fault> {
        let mut lines = Lines::new(text);
        let (line, [cols, height, total]) = lines.header(HEADER, header)?;
        let shape = quota.claim(height, cols).map_err(|kind| Fault::new(line, kind))?;
        let mut found = 0;
        let rows = lines.take_until(|line| {
            found += u64::from(!text::is_blank(line));
            found > height || text::value(line, "msg").is_some()
        });
        let filled = |text| Lines::new(text).filter(|line| !text::is_blank(line));
        filled(rows).try_for_each(|row| check_row(row, shape.size().cols))?;
        let found =
            filled(rows).count() + filled(lines.rest).take_while(|line| is_row(line)).count();
        Fault::count(line, "rows", height, found as u64)?;

        // Programs sign their files below the rows, but a second board must not be lost. After
        // its signature, Minesweeper Coach writes a key of digits.
        let mut below = filled(lines.rest);
        let is_signature =
            |line: &str| text::after(text::content(line), "Game created by").is_some();
        let is_signed = below.clone().next().is_some_and(is_signature);
        let is_board = |&line: &&str| {
            header(line).is_some()
                || (is_row(line)
                    && !(is_signed && text::whole_number(text::content(line)).is_some()))
        };
        if let Some(line) = below.clone().find(is_board) {
            return Err(expected(
                text::content(line),
                "the end of the file, which holds one position",
            ));
        }
        let is_explorers = below.any(|line| text::after(text::content(line), EXPLORER).is_some());
        let is_java = is_explorers || rows.contains(char::is_lowercase);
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

    fn cells(&self) -> impl Iterator<Item = char> {
        self.rows.chars().filter(|&c| !text::is_separator(c))
    }

    fn count(&self, counts: impl Fn(char) -> bool) -> u64 {
        self.cells().filter(|&c| counts(c)).count() as u64
    }

    fn layout(&self, is_mine: impl Fn(char) -> bool) -> Result<MineLayout, Fault> {
        let mut mines = self.cells().map(is_mine);
        let layout = MineLayout::from_fn(self.shape.clone(), |_| mines.next() == Some(true))?;
        let shown = text::symbols(self.rows).map(|cell| Some((cell, cell.parse().ok()?)));
        rows::check_numbers(&layout, shown)?;
        Ok(layout)
    }
}

fn check_row(row: &str, expected: usize) -> Result<(), Fault> {
    if let Some(stray) = text::symbols(row).find(|cell| !cell.starts_with(is_cell)) {
        return Err(Fault::stray(stray));
    }
    let (found, extra) = (text::symbols(row).count(), text::symbols(row).nth(expected));
    let fault = Fault::new(
        extra.unwrap_or(&row[row.len()..]),
        ReadErrorKind::RowLength { found, expected },
    );
    if found == expected { Ok(()) } else { Err(fault) }
}
