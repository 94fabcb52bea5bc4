//! Big-endian fields, and errors that name their byte.

use crate::file::{Place, ReadError, ReadErrorKind};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub rest: &'a [u8],
    /// How many bytes of the file come before `rest`.
    pub offset: usize,
}

impl<'a> Cursor<'a> {
    pub const fn new(file: &'a [u8]) -> Self {
        Self { rest: file, offset: 0 }
    }

    pub const fn error(&self, kind: ReadErrorKind) -> ReadError {
        Place::Byte { offset: self.offset }.error(kind)
    }

    pub const fn expected(&self, what: &'static str) -> ReadError {
        self.error(ReadErrorKind::Expected { what })
    }

    #[cold]
    pub const fn truncated(&self) -> ReadError {
        Place::Byte { offset: self.offset + self.rest.len() }.error(ReadErrorKind::Truncated)
    }

    /// Splits off the next `len` bytes.
    #[inline]
    pub fn section(&mut self, len: usize) -> Result<Self, ReadError> {
        let (rest, after) = self.rest.split_at_checked(len).ok_or_else(|| self.truncated())?;
        let section = Self { rest, offset: self.offset };
        *self = Self { rest: after, offset: self.offset + len };
        Ok(section)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], ReadError> {
        let bytes = *self.rest.first_chunk().ok_or_else(|| self.truncated())?;
        self.section(N).map(|_| bytes)
    }

    #[inline]
    pub fn byte(&mut self) -> Result<u8, ReadError> {
        self.array().map(|[byte]| byte)
    }

    /// An unsigned number of `len` bytes, which are at most four.
    #[inline]
    pub fn number(&mut self, len: usize) -> Result<u32, ReadError> {
        Ok(self.section(len)?.rest.iter().fold(0, |number, &byte| number << 8 | u32::from(byte)))
    }

    /// A signed number of two bytes.
    #[inline]
    pub fn signed(&mut self) -> Result<i32, ReadError> {
        self.array().map(|bytes| i16::from_be_bytes(bytes).into())
    }

    /// Reads a length of `width` bytes, and splits off a section that long.
    pub fn counted(&mut self, width: usize) -> Result<Self, ReadError> {
        let len = self.number(width)?;
        self.section(len as usize)
    }

    /// The bytes before the next `mark`. The cursor moves past the mark too.
    pub fn until(&mut self, mark: &[u8]) -> Result<&'a [u8], ReadError> {
        let len = self.rest.windows(mark.len()).position(|it| it == mark);
        let len = len.ok_or_else(|| self.truncated())?;
        self.section(len + mark.len()).map(|section| &section.rest[..len])
    }
}
