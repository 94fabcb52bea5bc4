//! What the text formats share: encodings, lines, fields and the place of a fault.

mod encoding;
mod fault;
mod lines;

pub(super) use encoding::decode;
pub(super) use fault::{Fault, expected};
pub(super) use lines::Lines;

use alloc::borrow::Cow;
use alloc::string::String;

use crate::memory::OutOfMemory;

/// White space, and the marks of no width that editors and web pages leave behind.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The upright line of a table or a border.
pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

/// What ends a field of a table. Two in a row enclose an empty field.
pub(super) fn is_delimiter(c: char) -> bool {
    matches!(c, ',' | ';' | '\t') || is_bar(c)
}

/// What may stand between and around cells.
pub(super) fn is_separator(c: char) -> bool {
    is_space(c) || is_delimiter(c) || c == '"'
}

/// The text without the separators at its ends.
pub(super) fn content(line: &str) -> &str {
    line.trim_matches(is_separator)
}

/// What stands between the separators.
pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).filter(|field| !field.is_empty())
}

/// Each character that is no separator, as a slice.
pub(super) fn symbols(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.matches(|c| !is_separator(c))
}

pub(super) fn is_blank(line: &str) -> bool {
    line.chars().all(is_separator)
}

/// Only where a header says that no row starts like this.
pub(super) fn is_comment(line: &str) -> bool {
    ["#", "//", "```"].iter().any(|mark| content(line).starts_with(mark))
}

/// Whether a line has cells of our plain text, and otherwise only separators.
pub(super) fn is_plain_row(line: &str) -> bool {
    !is_blank(line) && line.chars().all(|c| is_separator(c) || "*xXbB.~012345678".contains(c))
}

/// What follows `start`, in any letter case.
pub(super) fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    text.split_at_checked(start.len())
        .filter(|(head, _)| head.eq_ignore_ascii_case(start))
        .map(|it| it.1)
}

/// The value of a line `key: value`.
pub(super) fn value<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let rest = after(line.trim_start_matches(is_separator), key)?;
    rest.trim_start_matches(is_separator).strip_prefix(':').map(content)
}

pub(super) fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// A whole number in decimal digits, saturating.
pub(super) fn whole_number(text: &str) -> Option<u64> {
    let append = |number: u64, c: char| {
        Some(number.saturating_mul(10).saturating_add(c.to_digit(10)?.into()))
    };
    text.chars().try_fold(0, append).filter(|_| !text.is_empty())
}

/// Exactly `N` whole numbers.
pub(super) fn whole_numbers<'a, const N: usize>(
    mut fields: impl Iterator<Item = &'a str>,
) -> Option<[u64; N]> {
    let mut numbers = [0; N];
    for number in &mut numbers {
        *number = whole_number(fields.next()?.trim_matches(is_space))?;
    }
    fields.next().is_none().then_some(numbers)
}

/// The text as a terminal shows it: without the codes that set a colour.
pub(super) fn without_colour(text: &str) -> Result<Cow<'_, str>, OutOfMemory> {
    rewrite(text, "\x1b[", |rest| {
        let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        Some((None, rest.strip_prefix('m')?))
    })
}

/// The text with some escapes replaced. For what follows a `mark`, `escape` gives the
/// character that it stands for, if any, and the rest.
pub(super) fn rewrite<'a>(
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
