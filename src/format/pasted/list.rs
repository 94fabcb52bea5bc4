//! Reads rows that are written as a list in JSON or in source code.

use alloc::vec::Vec;

use super::line::{Role, TextLine};
use super::symbols::Alphabet;
use crate::file::{Fault, Lines, expected, text};
use crate::memory;

pub(super) const ROWS: &str = "a list of rows, not one long list of cells";

const OPEN: [char; 2] = ['[', '{'];
const CLOSE: [char; 2] = [']', '}'];
const QUOTES: [char; 2] = ['"', '\''];

/// Where a list of lists or of strings starts in `line`, which is the start of `text`.
pub(super) fn find(line: &str, text: &str) -> Option<usize> {
    let is_object = |text: &str| {
        let key = text.strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix(QUOTES));
        key.and_then(|key| key.split_once(QUOTES)).is_some_and(|(_, rest)| rest.starts_with(':'))
    };
    line.match_indices(['[', '{', '(']).map(|(at, _)| at).find(|&at| {
        let first = text[at + 1..].trim_start_matches(is_filler);
        let first = first.strip_prefix("vec!").unwrap_or(first);
        let is_list =
            text[at..].starts_with(OPEN) && (first.starts_with(OPEN) || first.starts_with(QUOTES));
        starts_with_tuples(first) || (is_list && !is_object(&text[at..]) && !is_object(first))
    })
}

/// Parentheses are brackets only where one pair follows another, as in `(0, 1), (0, 0)`.
fn starts_with_tuples(text: &str) -> bool {
    let end = text.strip_prefix('(').map(|it| it.trim_start_matches(|c| c != '(' && c != ')'));
    end.and_then(|it| it.strip_prefix("),")).is_some_and(|it| it.trim_start().starts_with('('))
}

/// The cells of a line that is one flat list, such as `[0, 1],` or YAML's `- [0, 1]`.
pub(super) fn flat(line: &str) -> Option<&str> {
    let line = text::content(line);
    let inside = line.strip_prefix("- ").unwrap_or(line).strip_prefix(OPEN)?.strip_suffix(CLOSE)?;
    (!inside.contains(OPEN) && !inside.contains("\":")).then_some(inside)
}

/// Adds the rows of the list with which `text` starts, and gives what follows it. Every
/// bracket but those around a row ends a board. `name` is what stands before the list.
pub(super) fn read<'a>(
    name: &str,
    text: &'a str,
    alphabet: &Alphabet<'_>,
    lines: &mut Vec<TextLine<'a>>,
) -> Result<&'a str, Fault> {
    let unclosed = || expected(text, "a closing bracket for this one");
    let key = name.rsplit(',').next().unwrap_or(name).to_ascii_lowercase();
    let may_list_mines = ["mines", "bombs", "pos", "coord"].iter().any(|word| key.contains(word));
    let has_tuples = starts_with_tuples(text[1..].trim_start_matches(is_filler));
    let is_open = |c| OPEN.contains(&c) || (has_tuples && c == '(');
    let is_close = |c| CLOSE.contains(&c) || (has_tuples && c == ')');
    let (mut rest, mut depth) = (text, 0_usize);
    loop {
        let mut line = TextLine { text: &rest[..0], role: Role::Break };
        if let Some(inside) = rest.strip_prefix(is_open) {
            let end = inside.find(|c| is_open(c) || is_close(c)).ok_or_else(unclosed)?;
            let (items, after) = inside.split_at(end);
            if after.starts_with(is_open) {
                (rest, depth) = (inside, depth + 1);
            } else if depth == 0 || holds_rows(items, alphabet) {
                if is_flat(name, items, alphabet) {
                    return Err(expected(rest, ROWS));
                }
                memory::push(lines, line)?;
                rest = skip_filler(items);
                while !rest.is_empty() {
                    let string = rest.strip_prefix(QUOTES).and_then(|it| it.split_once(&rest[..1]));
                    let (row, tail) = string.ok_or(expected(rest, "a row in quotes"))?;
                    memory::push(lines, TextLine { text: row, role: Role::Quoted })?;
                    rest = skip_filler(tail);
                }
                rest = &after[1..];
            } else if may_list_mines && text::fields(items).count() == 2 {
                return Err(expected(rest, "rows of cells, not the coordinates of mines"));
            } else {
                (line, rest) = (TextLine { text: items, role: Role::Items }, &after[1..]);
            }
        } else if let Some(after) = rest.strip_prefix(is_close) {
            (rest, depth) = (after, depth - 1);
        } else if rest.is_empty() {
            return Err(unclosed());
        } else {
            return Err(expected(rest, "the next row, or the end of the list"));
        }
        memory::push(lines, line)?;
        if depth == 0 {
            return Ok(rest);
        }
        rest = skip_filler(rest);
    }
}

/// What stands within quotes among the `items` of a list.
fn strings(items: &str) -> impl Iterator<Item = &str> {
    items.split(QUOTES).skip(1).step_by(2)
}

/// Whether some string of a list is more than one cell, so that the list is a board.
fn holds_rows(items: &str, alphabet: &Alphabet<'_>) -> bool {
    strings(items).any(|string| alphabet.tokens(string).nth(1).is_some() && !alphabet.knows(string))
}

/// Whether the strings of a list are single cells on one line, which may be a flattened board. This
/// crate writes a board of one column in that way, so its exact form is not counted.
fn is_flat(name: &str, items: &str, alphabet: &Alphabet<'_>) -> bool {
    let is_as_written =
        text::is_blank(name) && items.split(", ").all(|item| item == "\"*\"" || item == "\".\"");
    !is_as_written
        && strings(items).all(|string| alphabet.tokens(string).nth(1).is_none())
        && Lines::new(items).any(|line| line.matches(QUOTES).count() > 2)
}

/// Skips what may stand between the parts of a list: commas, comments, the quote marks of a
/// chat, and what Rust puts before a bracket.
fn skip_filler(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_filler);
        if let Some(rest) = text.strip_prefix("vec!") {
            text = rest;
        } else if let Some(comment) = text.strip_prefix("/*") {
            text = comment.split_once("*/").map_or(&comment[comment.len()..], |(_, rest)| rest);
        } else if text.starts_with("//") || text.starts_with("# ") {
            let mut lines = Lines::new(text);
            // Before a bracket, `#` may be a stray cell.
            if lines.next().is_some_and(|line| line.starts_with('#') && line.contains(OPEN)) {
                return text;
            }
            text = lines.rest;
        } else {
            return text;
        }
    }
}

fn is_filler(c: char) -> bool {
    text::is_space(c) || matches!(c, ',' | '&' | '>')
}
