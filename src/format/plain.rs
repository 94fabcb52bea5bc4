//! Reads this crate's plain text directly, when it is exactly as `Display` writes it.
//!
//! Any other text is left to the reader of pasted rows, which also names its faults.

use crate::file::text::{self, Fault, Lines};
use crate::file::{Quota, ReadErrorKind};
use crate::geometry::Pos;
use crate::layout::MineLayout;
use crate::layout::drawing::TOPOLOGY_KEY;
use crate::memory;

/// The layout of a text that is equally long rows of `*`, `.` and `~`, and perhaps a topology.
pub(super) fn read(text: &str, mut quota: Quota) -> Result<Option<MineLayout>, Fault> {
    let mut lines = Lines::new(text);
    let width = lines.clone().next().map_or(0, str::len);
    let is_row = |line: &str| line.len() == width && line.bytes().all(|it| b"*.~".contains(&it));
    let body = lines.take_until(|line| !is_row(line));
    let tag = lines.next().map(|line| text::value(line, TOPOLOGY_KEY)?.parse().ok());
    if width == 0 || body.is_empty() || tag == Some(None) || !lines.rest.is_empty() {
        return Ok(None);
    }
    quota.topology = tag.flatten().unwrap_or(quota.topology);
    let height = Lines::new(body).count();
    let mut shape =
        quota.claim(height as u64, width as u64).map_err(|kind| Fault::new(text, kind))?;
    let rows = memory::collect(Lines::new(body).map(str::as_bytes))?;
    let symbol = |pos: Pos| rows[pos.row as usize][pos.col as usize];
    if body.contains('~') {
        shape = shape.with_holes(|pos| symbol(pos) == b'~').map_err(ReadErrorKind::of_size)?;
    }
    Ok(Some(MineLayout::from_fn(shape, |pos| symbol(pos) == b'*')?))
}
