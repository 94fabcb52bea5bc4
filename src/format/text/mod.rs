//! What the text formats share: encodings, lines, rows of cells and titles.

mod encoding;
mod lines;
mod rows;
pub(super) mod title;

pub(super) use encoding::decode;
pub(super) use lines::{Line, Lines};
pub(super) use rows::{Gaps, Rows};

/// White space, and the marks of no width that editors and web pages leave behind.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// What ends a field of a table. Two in a row enclose an empty field.
pub(super) fn is_delimiter(c: char) -> bool {
    matches!(c, ',' | ';' | '\t' | '|')
}

/// What may stand between and around cells.
pub(super) fn is_separator(c: char) -> bool {
    is_space(c) || is_delimiter(c) || c == '"'
}

pub(super) fn is_mine(c: char) -> bool {
    matches!(c, '*' | 'x' | 'X' | 'b' | 'B')
}

/// The number that a character shows, if any.
pub(super) fn number(c: char) -> Option<u8> {
    c.to_digit(9).map(|digit| digit as u8)
}

/// A mine, a safe cell with or without its number, or a hole.
pub(super) fn is_cell(c: char) -> bool {
    is_mine(c) || matches!(c, '.' | '~' | '0'..='8')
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
