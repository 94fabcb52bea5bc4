//! The text of programming contests (UVa 10189): `rows cols`, then the rows.

use alloc::vec::Vec;

use super::kind::Board;
use super::options::{Quota, Reader};
use super::output::Output;
use super::rows;
use super::text::{self, Fault, Lines, expected};
use crate::geometry::Size;
use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};

const HEADER: &str = "a line with the numbers of rows and columns";
/// The header that follows the last board.
pub(super) const END: &[u8] = b"0 0\n";

/// The rows and columns that a line states.
pub(super) fn header(line: &str) -> Option<[u64; 2]> {
    text::whole_numbers(text::fields(line))
}

pub(super) fn read(text: &str, reader: &Reader, quota: &mut Quota) -> Result<Vec<Board>, Fault> {
    let (mut lines, mut boards) = (Lines::new(text), Vec::new());
    while boards.is_empty() || !lines.is_finished() {
        let (line, [rows, cols]) = lines.header(HEADER, header)?;
        if [rows, cols] == [0, 0] && !boards.is_empty() {
            if lines.is_finished() {
                break;
            }
            return Err(expected(lines.rest, "nothing after the closing `0 0`"));
        }
        let shape = quota.claim(rows, cols).map_err(|kind| Fault::new(line, kind))?;
        let body = body(&mut lines, shape.size());
        memory::push(&mut boards, rows::sized_layout(body, (line, shape), reader, false)?.into())?;
    }
    Ok(boards)
}

/// Splits off the lines before the next header. On a numbered board two cells
/// wide a row looks like one, so there the stated height decides.
fn body<'a>(lines: &mut Lines<'a>, size: Size) -> &'a str {
    let (mut seen, mut may_be_numbered) = (0, size.cols == 2);
    lines.take_until(|line| {
        seen += usize::from(!text::is_blank(line));
        may_be_numbered &= seen <= size.rows && !line.contains('.');
        !may_be_numbered && header(line).is_some()
    })
}

pub(super) fn write(layout: &MineLayout, file: &mut Output) -> Result<(), OutOfMemory> {
    writeln!(file, "{} {}", layout.size().rows, layout.size().cols)?;
    file.layout(layout, b'*', b'.')
}
