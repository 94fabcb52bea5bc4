//! Tells a title or a remark from a row.
//!
//! To take a row for prose would give another board without a word, while to take prose for a
//! row only gives an error. So every doubt goes to the row.

use super::symbols::Alphabet;
use crate::file::text;

/// Whether a line has a word, a key such as `3BV:`, or a date.
pub(super) fn has_word(line: &str, alphabet: &Alphabet<'_>) -> bool {
    // `Row 1:` is the label of a row.
    let line = text::after(text::content(line), "row")
        .filter(|rest| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()))
        .unwrap_or(line);
    // A single letter before a colon is the label of a row too.
    let is_key = line.split_once([':', '=']).is_some_and(|(key, _)| {
        let last = key.trim_end_matches([' ', '"']).matches(|_| true).next_back().unwrap_or("0");
        let is_label = key.trim().len() == 1 && line[key.len()..].starts_with(':');
        !is_label && last.starts_with(char::is_alphabetic) && !alphabet.knows(last)
    });
    let is_date =
        |field: &str| field.split('-').map(str::len).eq([4, 2, 2]) && field.starts_with("20");
    is_key || has_letters_of_word(line, alphabet) || text::fields(line).next().is_some_and(is_date)
}

/// A word has three different letters side by side, or two outside ASCII, and not all of them
/// are cells.
fn has_letters_of_word(line: &str, alphabet: &Alphabet<'_>) -> bool {
    let (mut letters, mut count, mut is_foreign) = ([""; 3], 0, false);
    line.contains(char::is_alphabetic)
        && alphabet.glyphs(line).any(|glyph| {
            if !glyph.starts_with(char::is_alphabetic) {
                (count, is_foreign) = (0, false);
                return false;
            }
            if count < 3 && !letters[..count].iter().any(|seen| seen.eq_ignore_ascii_case(glyph)) {
                (letters[count], count) = (glyph, count + 1);
            }
            is_foreign = is_foreign || !alphabet.knows(glyph);
            is_foreign
                && (count == 3 || (count == 2 && !letters[0].is_ascii() && !glyph.is_ascii()))
        })
}

/// Whether a line is the `Field #1:` that contest programs print above each board.
pub(super) fn is_contest_title(line: &str) -> bool {
    let number = text::after(text::content(line), "field #");
    number.and_then(|number| text::whole_number(number.trim_end_matches(':'))).is_some()
}
