//! The buffer into which a file is written.

use alloc::vec::Vec;
use core::fmt::{self, Write};

use crate::geometry::{Pos, Size};
use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};

/// A byte buffer that returns an error, and does not abort, when memory runs out.
#[derive(Default)]
pub(crate) struct Output {
    pub bytes: Vec<u8>,
}

impl Output {
    pub fn push(&mut self, bytes: &[u8]) -> Result<(), OutOfMemory> {
        memory::reserve(&mut self.bytes, bytes.len())?;
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    /// Lets `write!` add a short text.
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> Result<(), OutOfMemory> {
        Write::write_fmt(self, text)
            .map_err(|_| OutOfMemory::for_items::<u8>(self.bytes.len() as u64))
    }

    /// Writes one line a row, with a symbol for each position.
    pub fn rows(&mut self, size: Size, symbol: impl Fn(Pos) -> u8) -> Result<(), OutOfMemory> {
        let len = size.area() + size.rows as u64;
        let len = usize::try_from(len).map_err(|_| OutOfMemory::for_items::<u8>(len))?;
        memory::reserve(&mut self.bytes, len)?;
        for row in 0..size.rows {
            self.bytes.extend((0..size.cols).map(|col| symbol((row, col).into())));
            self.bytes.push(b'\n');
        }
        Ok(())
    }

    /// Writes the rows of a board without holes, with one symbol for a mine and one for a safe cell.
    pub fn layout(&mut self, layout: &MineLayout, mine: u8, safe: u8) -> Result<(), OutOfMemory> {
        self.rows(layout.size(), |pos| if layout.is_mine(pos) == Some(true) { mine } else { safe })
    }
}

impl Write for Output {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text.as_bytes()).map_err(|_| fmt::Error)
    }
}
