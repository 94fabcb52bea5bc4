//! Decodes the bytes of a file to text.

use alloc::borrow::Cow;
use alloc::string::String;

use crate::memory::OutOfMemory;

/// The text of a file in UTF-8 or, with the feature `encoding`, in the encoding that its byte
/// order mark names.
///
/// Bytes that do not fit become U+FFFD. That does no harm in a title from an old code page, and
/// is refused in a row like any other stray character.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    #[cfg(feature = "encoding")]
    return encoding_rs::UTF_8.decode(bytes).0;
    #[cfg(not(feature = "encoding"))]
    String::from_utf8_lossy(bytes)
}

/// The text as a terminal shows it: without the codes that set a colour.
pub(crate) fn without_colour(text: &str) -> Result<Cow<'_, str>, OutOfMemory> {
    rewrite(text, "\x1b[", |rest| {
        let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        Some((None, rest.strip_prefix('m')?))
    })
}

/// The text with some escapes replaced. For what follows a `mark`, `escape` gives the
/// character that it stands for, if any, and the rest.
pub(crate) fn rewrite<'a>(
    text: &'a str,
    mark: &str,
    escape: impl Fn(&str) -> Option<(Option<char>, &str)>,
) -> Result<Cow<'a, str>, OutOfMemory> {
    let Some((first, rest)) = text.split_once(mark) else { return Ok(text.into()) };
    let mut plain = String::new();
    plain
        .try_reserve_exact(text.len())
        .map_err(|_| OutOfMemory::for_items::<u8>(text.len() as u64))?;
    plain.push_str(first);
    for part in rest.split(mark) {
        match escape(part) {
            Some((c, rest)) => plain.extend(c.into_iter().chain(rest.chars())),
            None => plain.extend([mark, part]),
        }
    }
    Ok(plain.into())
}
