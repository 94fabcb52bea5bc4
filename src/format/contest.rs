//! The text of programming contests (UVa 10189): `rows cols`, then the rows.

use alloc::vec::Vec;

use super::reader::Quota;
use super::text::{self, Line, Lines, Rows};
use super::writer::Output;
use super::{Board, ReadError, ReadErrorKind};
use crate::geometry::Size;
use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};

const HEADER: &str = "a line with the numbers of rows and columns";
/// The header that follows the last board.
pub(super) const END: &[u8] = b"0 0\n";

/// The rows and columns that a line states.
pub(super) fn header(line: Line<'_>) -> Option<[u64; 2]> {
    text::whole_numbers(line.text.split(text::is_separator).filter(|field| !field.is_empty()))
}

pub(super) fn read(mut lines: Lines<'_>, quota: &mut Quota) -> Result<Vec<Board>, ReadError> {
    let mut boards = Vec::new();
    while boards.is_empty() || !lines.is_finished() {
        let (line, [rows, cols]) = lines.header(HEADER, header)?;
        if [rows, cols] == [0, 0] && !boards.is_empty() {
            if lines.is_finished() {
                break;
            }
            let what = "nothing after the closing `0 0`";
            return Err(lines.place().error(ReadErrorKind::Expected { what }));
        }
        let shape = quota.claim(rows, cols).map_err(|kind| line.error(kind))?;
        let mut body = body(&mut lines, shape.size());
        let rows = Rows::take(&mut body, shape.size().rows);
        rows.check(shape.size(), line.place(1), &body, text::is_cell)?;
        // What is left of the body can only be the title of the next board.
        if let Some(row) = body.find(|line| line.is_row()) {
            return Err(row.error(ReadErrorKind::Expected { what: HEADER }));
        }
        let layout = rows.layout(shape)?;
        rows.check_numbers(&layout, 0)?;
        memory::push(&mut boards, layout.into())?;
    }
    Ok(boards)
}

/// Splits off the lines before the next header. On a numbered board two cells
/// wide a row looks like one, so there the stated height decides.
fn body<'a>(lines: &mut Lines<'a>, size: Size) -> Lines<'a> {
    let (mut seen, mut may_be_numbered) = (0, size.cols == 2);
    lines.take_until(|line| {
        seen += usize::from(!line.is_blank());
        may_be_numbered &= seen <= size.rows && !line.text.contains('.');
        !may_be_numbered && header(line).is_some()
    })
}

pub(super) fn write(layout: &MineLayout, file: &mut Output) -> Result<(), OutOfMemory> {
    writeln!(file, "{} {}", layout.size().rows, layout.size().cols)?;
    file.layout(layout, b'*', b'.')
}
