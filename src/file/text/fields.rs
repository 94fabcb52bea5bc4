//! Separators, and the fields, keys and numbers between them.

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
pub(crate) fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).filter(|field| !field.is_empty())
}

/// Each character that is no separator, as a slice.
pub(crate) fn symbols(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.matches(|c| !is_separator(c))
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

/// Exactly `N` whole numbers.
pub(crate) fn whole_numbers<'a, const N: usize>(
    mut fields: impl Iterator<Item = &'a str>,
) -> Option<[u64; N]> {
    let mut numbers = [0; N];
    for number in &mut numbers {
        *number = whole_number(fields.next()?.trim_matches(is_space))?;
    }
    fields.next().is_none().then_some(numbers)
}
