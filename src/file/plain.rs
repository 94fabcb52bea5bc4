//! Reads this crate's plain text directly, when it is exactly as `Display` writes it.
//!
//! With the feature `formats`, any other text is left to the reader of pasted rows.

use super::error::ReadErrorKind;
use super::fault::{Fault, expected};
use super::limits::Quota;
use super::text;
use crate::geometry::{Pos, Topology};
use crate::layout::MineLayout;
use crate::layout::drawing::TOPOLOGY_KEY;
use crate::memory;

/// Lines that have been checked: `height` rows of `*`, `.` and `~` of one `width`, and then at
/// most a topology.
pub(crate) struct Rows<L> {
    lines: L,
    height: usize,
    width: usize,
    topology: Option<Topology>,
}

impl<'a, L: Iterator<Item = &'a str> + Clone> Rows<L> {
    pub fn of(lines: L) -> Result<Self, Fault> {
        let width = lines.clone().next().ok_or(ReadErrorKind::NoBoard)?.len();
        let mut rows = Self { lines: lines.clone(), height: 0, width, topology: None };
        for line in lines {
            let is_row = line.bytes().all(|it| b"*.~".contains(&it)) && !line.is_empty();
            match text::value(line, TOPOLOGY_KEY).map(str::parse) {
                _ if rows.topology.is_some() => return Err(expected(line, NOT_PLAIN)),
                Some(Ok(topology)) if rows.height > 0 => rows.topology = Some(topology),
                _ if !is_row => return Err(expected(line, NOT_PLAIN)),
                _ if line.len() == width => rows.height += 1,
                _ => {
                    let kind = ReadErrorKind::RowLength { found: line.len(), expected: width };
                    return Err(Fault::new(line, kind));
                }
            }
        }
        Ok(rows)
    }

    pub fn to_layout(&self, text: &str, mut quota: Quota) -> Result<MineLayout, Fault> {
        quota.topology = self.topology.unwrap_or(quota.topology);
        let mut shape = quota.claim_at(text, self.height as u64, self.width as u64)?;
        let rows = memory::collect(self.lines.clone().map(str::as_bytes))?;
        let symbol = |pos: Pos| rows[pos.row as usize][pos.col as usize];
        if text.contains('~') {
            shape = shape.with_holes(|pos| symbol(pos) == b'~')?;
        }
        Ok(MineLayout::from_fn(shape, |pos| symbol(pos) == b'*')?)
    }
}

const NOT_PLAIN: &str = "a row of `*`, `.` and `~`; any other text needs the `formats` feature";
