//! Errors that point at their place in a file.

use alloc::boxed::Box;

use super::error::{Place, ReadError, ReadErrorKind};
use super::text::{self, Lines};
use crate::geometry::SizeError;
use crate::memory::OutOfMemory;

/// A [`ReadError`] whose place is still an address. Working out a line and a column takes a
/// pass over the text, so that is done once, for the fault that is reported.
///
/// Its kind is boxed, since hundreds of places pass a fault on and each would need code to copy it.
pub(crate) struct Fault {
    /// The address of the place, or 0 for the file as a whole.
    at: usize,
    pub kind: Box<ReadErrorKind>,
}

impl Fault {
    /// A fault at the start of `part`, which is a slice of the text or the bytes.
    #[cold]
    pub fn new(part: impl AsRef<[u8]>, kind: ReadErrorKind) -> Self {
        Self { at: part.as_ref().as_ptr().addr(), ..kind.into() }
    }

    /// The fault that the first character of `part` is no cell.
    pub fn stray(part: &str) -> Self {
        Self::new(part, ReadErrorKind::NotACell { found: part.chars().next().unwrap_or(' ') })
    }

    /// Fails unless a count that is `stated` at `part` is the one that was `found`.
    pub fn count(
        part: impl AsRef<[u8]>,
        what: &'static str,
        stated: u64,
        found: u64,
    ) -> Result<(), Self> {
        let kind = ReadErrorKind::Count { what, stated, found };
        if stated == found { Ok(()) } else { Err(Self::new(part, kind)) }
    }

    /// Fails unless `row` has the `expected` number of symbols, and each is one of `cells`.
    pub fn row(row: &str, cells: &str, expected: usize) -> Result<(), Self> {
        if let Some(stray) = text::symbols(row).find(|symbol| !cells.contains(symbol)) {
            return Err(Self::stray(stray));
        }
        let found = text::symbols(row).count();
        if found == expected {
            return Ok(());
        }
        let place = text::symbols(row).nth(expected).unwrap_or(&row[row.len()..]);
        Err(Self::new(place, ReadErrorKind::RowLength { found, expected }))
    }

    /// The same fault at another place, if it has one.
    pub fn moved_to(self, part: impl AsRef<[u8]>) -> Self {
        if self.at == 0 { self } else { Self::new(part, *self.kind) }
    }

    /// How many of `bytes` come before the place, which must be a slice of them.
    pub fn offset(&self, bytes: &[u8]) -> Option<usize> {
        self.at.checked_sub(bytes.as_ptr().addr())
    }

    /// The error that names the byte of a binary file.
    pub fn locate_byte(self, bytes: &[u8]) -> ReadError {
        let place = self.offset(bytes).map(|offset| Place::Byte { offset });
        ReadError { place, kind: *self.kind }
    }

    /// The error that names the line and the column of a text.
    pub fn locate(self, text: &str) -> ReadError {
        let place = self.offset(text.as_bytes()).and_then(|at| text.get(..at)).map(|before| {
            let (ended, last) =
                before.split_at(before.rfind(['\n', '\r']).map_or(0, |end| end + 1));
            Place::Text { line: Lines::new(ended).count() + 1, column: last.chars().count() + 1 }
        });
        ReadError { place, kind: *self.kind }
    }
}

#[cold]
pub(crate) fn expected(part: impl AsRef<[u8]>, what: &'static str) -> Fault {
    Fault::new(part, ReadErrorKind::Expected { what })
}

impl From<ReadErrorKind> for Fault {
    #[cold]
    fn from(kind: ReadErrorKind) -> Self {
        Self { at: 0, kind: Box::new(kind) }
    }
}

impl From<OutOfMemory> for Fault {
    fn from(error: OutOfMemory) -> Self {
        ReadErrorKind::OutOfMemory(error).into()
    }
}

impl From<SizeError> for Fault {
    fn from(error: SizeError) -> Self {
        ReadErrorKind::of_size(error).into()
    }
}
