//! From a file's bytes to its text.

use alloc::borrow::Cow;
use alloc::string::String;

use crate::memory::OutOfMemory;

/// The text of a file in UTF-8 or UTF-16, less its byte order mark.
///
/// Bytes that are neither become U+FFFD. That does no harm in a title from an
/// old code page, and is refused in a row like any other stray character.
pub(in crate::format) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, OutOfMemory> {
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=255, 0, 1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=255, 0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => utf8(rest),
    }
}

fn utf8(bytes: &[u8]) -> Result<Cow<'_, str>, OutOfMemory> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok(text.into());
    }
    collect(bytes.utf8_chunks().flat_map(|chunk| {
        let stray = (!chunk.invalid().is_empty()).then_some(char::REPLACEMENT_CHARACTER);
        chunk.valid().chars().chain(stray)
    }))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>, OutOfMemory> {
    let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit));
    collect(char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)))
}

fn collect<'a>(chars: impl Iterator<Item = char>) -> Result<Cow<'a, str>, OutOfMemory> {
    let mut text = String::new();
    for c in chars {
        text.try_reserve(4).map_err(|_| OutOfMemory::for_items::<u8>(text.len() as u64))?;
        text.push(c);
    }
    Ok(text.into())
}
