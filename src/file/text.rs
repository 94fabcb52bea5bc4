//! What the text formats share: encodings, lines, separators, and the fields between those.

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
        let (c, rest) = escape(part).unwrap_or_else(|| {
            plain.push_str(mark);
            (None, part)
        });
        plain.extend(c);
        plain.push_str(rest);
    }
    Ok(plain.into())
}

/// The lines of a text, without their Unix, Windows or old Mac endings. Copies are cheap, so
/// readers walk a text again instead of collecting it.
#[derive(Clone)]
pub(crate) struct Lines<'a> {
    pub rest: &'a str,
}

impl<'a> Lines<'a> {
    pub const fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// Splits off the lines before the first that `stops`.
    pub fn take_until(&mut self, mut stops: impl FnMut(&'a str) -> bool) -> &'a str {
        let (start, mut ahead) = (self.rest, self.clone());
        while ahead.next().is_some_and(|line| !stops(line)) {
            self.rest = ahead.rest;
        }
        &start[..start.len() - self.rest.len()]
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        if self.rest.is_empty() {
            return None;
        }
        let end = self.rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (line, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        // `\r\r\n` results from converting a text to Windows line endings twice.
        let endings = ["\r\r\n", "\r\n", "\r", "\n"];
        self.rest = endings.iter().find_map(|ending| rest.strip_prefix(ending)).unwrap_or(rest);
        Some(line)
    }
}

/// White space, and the marks of no width that editors and web pages leave behind.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The vertical line of a table or a border.
pub(crate) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

/// What ends a field of a table. Two in a row enclose an empty field.
pub(crate) fn is_delimiter(c: char) -> bool {
    matches!(c, ',' | ';' | '\t') || is_bar(c)
}

/// What may stand between and around cells.
pub(crate) fn is_separator(c: char) -> bool {
    is_space(c) || is_delimiter(c) || c == '"'
}

/// The text without the separators at its ends.
pub(crate) fn content(line: &str) -> &str {
    line.trim_matches(is_separator)
}

/// What stands between the separators.
pub(crate) fn fields(mut line: &str) -> impl Iterator<Item = &str> + Clone {
    core::iter::from_fn(move || take_field(&mut line, usize::MAX))
}

/// Each character that is no separator, as a slice.
pub(crate) fn symbols(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    core::iter::from_fn(move || take_field(&mut text, 1))
}

/// Splits off the next field, or at `most` that many of its characters.
fn take_field<'a>(text: &mut &'a str, most: usize) -> Option<&'a str> {
    let rest = text.trim_start_matches(is_separator);
    let len = rest.chars().take(most).take_while(|&c| !is_separator(c)).map(char::len_utf8).sum();
    *text = &rest[len..];
    (len > 0).then_some(&rest[..len])
}

pub(crate) fn is_blank(line: &str) -> bool {
    line.chars().all(is_separator)
}

/// Whether a line is a comment or a code fence. It suits only formats in which `#` is not a cell.
pub(crate) fn is_comment(line: &str) -> bool {
    ["#", "//", "```"].iter().any(|mark| content(line).starts_with(mark))
}

/// The rest of `text`, if it begins with `start` in any letter case.
pub(crate) fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    text.split_at_checked(start.len())
        .filter(|(head, _)| head.eq_ignore_ascii_case(start))
        .map(|it| it.1)
}

/// The value of a line `key: value`.
pub(crate) fn value<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let rest = after(line.trim_start_matches(is_separator), key)?;
    rest.trim_start_matches(is_separator).strip_prefix(':').map(content)
}

/// How many bytes `part` starts after `text`, of which it is a slice.
pub(crate) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr().wrapping_sub(text.as_ptr().addr())
}

/// Whether `text` is one of `words`, in any letter case.
pub(crate) fn is_any(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

pub(crate) fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// A whole number in decimal digits, saturating.
pub(crate) fn whole_number(text: &str) -> Option<u64> {
    let append = |number: u64, c: char| {
        Some(number.saturating_mul(10).saturating_add(c.to_digit(10)?.into()))
    };
    text.chars().try_fold(0, append).filter(|_| !text.is_empty())
}

/// What stands between the sides of a size, such as `16x30`.
pub(crate) const TIMES: &[char] = &['x', 'X', '×'];

/// Exactly `N` whole numbers, with one of `marks` between each two.
pub(crate) fn numbers_between<const N: usize>(text: &str, marks: &[char]) -> Option<[u64; N]> {
    whole_numbers(&mut text.split(marks))
}

/// Exactly `N` whole numbers.
pub(crate) fn whole_numbers<const N: usize>(
    fields: &mut dyn Iterator<Item = &str>,
) -> Option<[u64; N]> {
    let mut numbers = [0; N];
    for number in &mut numbers {
        *number = whole_number(fields.next()?.trim_matches(is_space))?;
    }
    fields.next().is_none().then_some(numbers)
}
