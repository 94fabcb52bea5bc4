//! `.mine` positions: a line `WxHxMines`, then the rows as the player sees them.
//!
//! There are two dialects. JSMinesweeper writes `H` for a covered cell, `F` for a
//! flag, and `?` or `M` for an unflagged mine. The Java program writes `h`, `M`
//! for a flagged mine and `m` for an unflagged one. Lower case tells them apart.

use core::str::FromStr;

use super::reader::Quota;
use super::text::{self, Line, Lines, Rows};
use super::writer::Output;
use super::{Format, Place, ReadError, ReadErrorKind, WriteError};
use crate::grid::Grid;
use crate::layout::{MineLayout, Shape};
use crate::memory::OutOfMemory;
use crate::rules::Mines;
use crate::view::{Cell, Snapshot, SnapshotError, View};

const HEADER: &str = "a line `WxHxMines`, such as 30x16x99";

/// Reads a `.mine` position, as [`read_snapshot`](super::read_snapshot) does.
impl FromStr for Snapshot {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        super::read_snapshot(text.as_bytes())
    }
}

/// The width, the height and the mines that a line states.
pub(super) fn header(line: Line<'_>) -> Option<[u64; 3]> {
    text::whole_numbers(line.content().split(['x', 'X', '×']))
}

pub(super) fn read_layout(lines: Lines<'_>, quota: &mut Quota) -> Result<MineLayout, ReadError> {
    let file = Position::read(lines, quota)?;
    let flags = file.count(is_flag);
    // Flags make up the total only in a file that shows it knows the mines.
    let knows_mines = file.marked > 0 || file.count(|c| matches!(c, 'H' | 'h')) == 0;
    if file.marked == file.total {
        file.layout(is_mine)
    } else if knows_mines && file.marked + flags == file.total {
        file.layout(|c| is_mine(c) || is_flag(c))
    } else if file.marked == 0 {
        Err(ReadErrorKind::PositionOnly.into())
    } else {
        Err(file.wrong_total(file.marked + flags))
    }
}

pub(super) fn read_snapshot(lines: Lines<'_>, quota: &mut Quota) -> Result<Snapshot, ReadError> {
    let file = Position::read(lines, quota)?;
    if file.marked == file.total && file.total > 0 {
        file.layout(is_mine)?;
    }
    let is_java = file.count(char::is_lowercase) > 0;
    let mut cells = file.rows.cells().map(|(_, c)| match text::number(c) {
        Some(number) => Cell::Open(number),
        None if is_flag(c) || (c == 'M' && is_java) => Cell::Flagged,
        None => Cell::Covered,
    });
    let size = file.shape.size();
    let grid = Grid::from_fn(size.rows, size.cols, |_| cells.next());
    let snapshot = Snapshot::new(grid.map_err(ReadErrorKind::of_size)?, Mines::Count(file.total));
    let snapshot = snapshot.map_err(|error| match error {
        SnapshotError::Size(error) => ReadErrorKind::of_size(error).into(),
        SnapshotError::OutOfMemory(error) => error.into(),
        _ => file.too_many_mines(),
    })?;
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
    super::writer::check_shape(view.shape(), Format::Mine)?;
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

/// A file whose rows agree with its header.
struct Position<'a> {
    header: Place,
    shape: Shape,
    rows: Rows<'a>,
    total: u64,
    /// The cells that are marked as mines.
    marked: u64,
}

impl<'a> Position<'a> {
    fn read(mut lines: Lines<'a>, quota: &mut Quota) -> Result<Self, ReadError> {
        let (line, [cols, rows, total]) = lines.header(HEADER, header)?;
        let shape = quota.claim(rows, cols).map_err(|kind| line.error(kind))?;
        let mut body = lines.take_until(|line| line.content().get(..4).is_some_and(is_message));
        let rows = Rows::take(&mut body, shape.size().rows);
        let place = line.place_of(line.content());
        rows.check(shape.size(), place, &body, is_cell)?;
        // Programs sign their files below the rows, but a second board must not be lost.
        let is_board = |&line: &Line<'_>| {
            header(line).is_some() || (!line.is_blank() && line.symbols().all(is_cell))
        };
        if let Some(line) = body.chain(lines).find(is_board) {
            let what = "the end of the file, which holds one position";
            return Err(line.error(ReadErrorKind::Expected { what }));
        }
        let mut file = Self { header: place, shape, rows, total, marked: 0 };
        file.marked = file.count(is_mine);
        if total > file.count(|c| !c.is_ascii_digit()) {
            return Err(file.too_many_mines());
        }
        if file.marked > total {
            return Err(file.wrong_total(file.marked));
        }
        Ok(file)
    }

    fn count(&self, counts: impl Fn(char) -> bool) -> u64 {
        self.rows.cells().filter(|&(_, c)| counts(c)).count() as u64
    }

    fn layout(&self, is_mine: impl Fn(char) -> bool) -> Result<MineLayout, ReadError> {
        let mut mines = self.rows.cells().map(|(_, c)| is_mine(c));
        let layout = MineLayout::from_fn(self.shape.clone(), |_| mines.next() == Some(true))?;
        self.rows.check_numbers(&layout, 0)?;
        Ok(layout)
    }

    fn wrong_total(&self, found: u64) -> ReadError {
        self.header.error(ReadErrorKind::Count { what: "mines", stated: self.total, found })
    }

    fn too_many_mines(&self) -> ReadError {
        self.header.error(ReadErrorKind::Expected { what: "no more mines than covered cells" })
    }
}

fn is_message(start: &str) -> bool {
    start.eq_ignore_ascii_case("msg:")
}
