//! A line of a text and its role, and what tells a title or a remark from a row.
//!
//! A row that is mistaken for prose would silently give a different board, while prose that is
//! mistaken for a row only gives an error. So a doubtful line counts as a row.

use super::symbols::Alphabet;
use crate::file::text;

/// A line without the `>` that quotes it in a mail, or one row of a list.
#[derive(Clone, Copy)]
pub(crate) struct TextLine<'a> {
    pub text: &'a str,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// A line that has no word and is not a border. It must be read as cells, labels or a size.
    Row,
    /// What stands between the brackets of a list of cells.
    Items,
    /// What stands between the quotes of a string in a list.
    Quoted,
    /// A line of nothing but separators. It can be a row where spaces or empty fields are cells.
    Blank,
    /// A horizontal line, such as a border.
    Rule,
    /// A code fence or a bracket, which ends a board.
    Break,
    /// A line that starts with a fact, such as `Mines: 10`.
    Facts,
    /// Any other line with a word. It may state facts further on.
    Prose,
}

impl TextLine<'_> {
    pub const fn is_row(&self) -> bool {
        matches!(self.role, Role::Row | Role::Items | Role::Quoted)
    }

    pub const fn has_words(&self) -> bool {
        matches!(self.role, Role::Facts | Role::Prose)
    }
}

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
    let is_date = |it: &str| it.split('-').map(str::len).eq([4, 2, 2]) && it.starts_with("20");
    is_key || has_letters_of_word(line, alphabet) || text::fields(line).next().is_some_and(is_date)
}

/// A word has three different letters side by side, or two outside ASCII. At least one of its
/// letters must not be a symbol for a cell.
fn has_letters_of_word(line: &str, alphabet: &Alphabet<'_>) -> bool {
    let (mut letters, mut count, mut is_foreign) = ([""; 3], 0, false);
    line.contains(char::is_alphabetic)
        && alphabet.tokens(line).any(|token| {
            if !token.starts_with(char::is_alphabetic) {
                (count, is_foreign) = (0, false);
                return false;
            }
            if count < 3 && !letters[..count].iter().any(|seen| seen.eq_ignore_ascii_case(token)) {
                (letters[count], count) = (token, count + 1);
            }
            is_foreign = is_foreign || !alphabet.knows(token);
            is_foreign
                && (count == 3 || (count == 2 && !letters[0].is_ascii() && !token.is_ascii()))
        })
}

/// Whether a line is the `Field #1:` that contest programs print above each board.
pub(super) fn is_contest_title(line: &str) -> bool {
    let number = text::after(text::content(line), "field #");
    number.and_then(|number| text::whole_number(number.trim_end_matches(':'))).is_some()
}
