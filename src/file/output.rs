//! The buffer into which a file is written.

use alloc::vec::Vec;
use core::fmt;

use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};

/// A byte buffer that does not abort when memory runs out. It then drops what it is given, and
/// [`finish`](Self::finish) fails, so writers need not check each step.
#[derive(Default)]
pub(crate) struct Output {
    bytes: Vec<u8>,
    failure: Option<OutOfMemory>,
}

impl Output {
    pub fn push(&mut self, bytes: &[u8]) {
        if self.reserve(bytes.len()) {
            self.bytes.extend_from_slice(bytes);
        }
    }

    /// Lets `write!` add a text.
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) {
        _ = fmt::write(self, text);
    }

    /// Writes the rows of a board without holes, with these symbols for its cells.
    pub fn layout(&mut self, layout: &MineLayout, mine: u8, safe: u8) {
        let size = layout.size();
        if self.reserve(usize::try_from(size.area() + size.rows as u64).unwrap_or(usize::MAX)) {
            for row in 0..size.rows {
                let symbol =
                    |col| if layout.is_mine((row, col)) == Some(true) { mine } else { safe };
                self.bytes.extend((0..size.cols).map(symbol));
                self.bytes.push(b'\n');
            }
        }
    }

    pub fn finish(self) -> Result<Vec<u8>, OutOfMemory> {
        self.failure.map_or(Ok(self.bytes), Err)
    }

    fn reserve(&mut self, len: usize) -> bool {
        self.failure = self.failure.or_else(|| memory::reserve(&mut self.bytes, len).err());
        self.failure.is_none()
    }
}

impl fmt::Write for Output {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text.as_bytes());
        self.failure.map_or(Ok(()), |_| Err(fmt::Error))
    }
}
