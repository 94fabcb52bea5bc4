//! Bytes as hexadecimal digits, the high digit first.

use alloc::vec::Vec;

use crate::memory::{self, OutOfMemory};

/// Two lower-case digits for each byte.
pub(crate) fn digits(bytes: &[u8]) -> impl Iterator<Item = u8> {
    let halves = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    halves.map(|half| b"0123456789abcdef"[usize::from(half)])
}

/// Decodes digits that the caller has checked. An odd last digit is the high half of its byte.
pub(crate) fn bytes(digits: impl Iterator<Item = char>) -> Result<Vec<u8>, OutOfMemory> {
    let mut halves = digits.map(|digit| digit.to_digit(16).unwrap_or(0) as u8);
    let mut bytes = Vec::new();
    while let Some(high) = halves.next() {
        memory::push(&mut bytes, high << 4 | halves.next().unwrap_or(0))?;
    }
    Ok(bytes)
}

/// Whether `text` is nothing but pairs of hexadecimal digits.
pub(crate) fn is_bytes(text: &str) -> bool {
    text.len().is_multiple_of(2) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
