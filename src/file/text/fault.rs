//! Errors that point at their place in a text.

use super::lines::Lines;
use crate::file::error::{Place, ReadError, ReadErrorKind};
use crate::memory::OutOfMemory;

/// A [`ReadError`] whose place is still an address. Working out a line and a column takes a
/// pass over the text, so that is done once, for the fault that is reported.
pub(crate) struct Fault {
    at: Option<usize>,
    pub kind: ReadErrorKind,
}

impl Fault {
    /// A fault at the start of `part`, which is a slice of the text.
    pub fn new(part: &str, kind: ReadErrorKind) -> Self {
        Self { at: Some(part.as_ptr().addr()), kind }
    }

    /// The fault that the first character of `part` is no cell.
    pub fn stray(part: &str) -> Self {
        Self::new(part, ReadErrorKind::NotACell { found: part.chars().next().unwrap_or(' ') })
    }

    /// Fails unless a count that is `stated` at `part` is the one that was `found`.
    pub fn count(part: &str, what: &'static str, stated: u64, found: u64) -> Result<(), Self> {
        if stated == found {
            Ok(())
        } else {
            Err(Self::new(part, ReadErrorKind::Count { what, stated, found }))
        }
    }

    /// The same fault at a place in another text.
    pub fn moved_to(self, part: &str) -> Self {
        Self { at: self.at.map(|_| part.as_ptr().addr()), ..self }
    }

    /// Works out the line and the column in `text`, of which the place must be a slice.
    pub fn locate(self, text: &str) -> ReadError {
        let before = self.at.and_then(|at| text.get(..at.checked_sub(text.as_ptr().addr())?));
        let place = before.map(|before| {
            let (ended, last) =
                before.split_at(before.rfind(['\n', '\r']).map_or(0, |end| end + 1));
            Place::Text { line: Lines::new(ended).count() + 1, column: last.chars().count() + 1 }
        });
        ReadError { place, kind: self.kind }
    }
}

pub(crate) fn expected(part: &str, what: &'static str) -> Fault {
    Fault::new(part, ReadErrorKind::Expected { what })
}

impl From<ReadErrorKind> for Fault {
    fn from(kind: ReadErrorKind) -> Self {
        Self { at: None, kind }
    }
}

impl From<OutOfMemory> for Fault {
    fn from(error: OutOfMemory) -> Self {
        ReadErrorKind::OutOfMemory(error).into()
    }
}
