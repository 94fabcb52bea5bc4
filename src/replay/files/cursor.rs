//! Reads the big-endian fields of a binary file.

use crate::file::{Fault, ReadErrorKind, expected};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub rest: &'a [u8],
}

impl<'a> Cursor<'a> {
    pub fn expected(self, what: &'static str) -> Fault {
        expected(self.rest, what)
    }

    pub fn truncated(self) -> Fault {
        Fault::new(&self.rest[self.rest.len()..], ReadErrorKind::Truncated)
    }

    /// Splits off the next `len` bytes.
    #[inline]
    pub fn section(&mut self, len: usize) -> Result<Self, Fault> {
        Ok(Self { rest: self.rest.split_off(..len).ok_or_else(|| self.truncated())? })
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        let bytes = *self.rest.first_chunk().ok_or_else(|| self.truncated())?;
        self.section(N).map(|_| bytes)
    }

    #[inline]
    pub fn byte(&mut self) -> Result<u8, Fault> {
        self.array().map(|[byte]| byte)
    }

    /// An unsigned number of `len` bytes, which are at most four.
    #[inline]
    pub fn number(&mut self, len: usize) -> Result<u32, Fault> {
        Ok(self.section(len)?.rest.iter().fold(0, |number, &byte| number << 8 | u32::from(byte)))
    }

    /// A signed number of two bytes.
    #[inline]
    pub fn signed(&mut self) -> Result<i32, Fault> {
        self.array().map(|bytes| i16::from_be_bytes(bytes).into())
    }

    /// Reads a length of `width` bytes, and splits off a section that long.
    pub fn counted(&mut self, width: usize) -> Result<Self, Fault> {
        let len = self.number(width)?;
        self.section(len as usize)
    }

    /// The bytes before the next 0, which ends a string.
    pub fn string(&mut self) -> Result<&'a [u8], Fault> {
        self.until(&[0])
    }

    /// The bytes before the next `mark`. The cursor moves past the mark too.
    pub fn until(&mut self, mark: &[u8]) -> Result<&'a [u8], Fault> {
        let len = self.rest.windows(mark.len()).position(|it| it == mark);
        let len = len.ok_or_else(|| self.truncated())?;
        self.section(len + mark.len()).map(|section| &section.rest[..len])
    }
}
