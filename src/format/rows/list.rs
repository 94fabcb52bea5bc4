//! A frame: rows in the brackets of JSON or of source code.

use crate::format::text::{self, Fault, Lines, expected};

const OPEN: [char; 2] = ['[', '{'];
const CLOSE: [char; 2] = [']', '}'];
const QUOTES: [char; 2] = ['"', '\''];
/// What languages put before a bracket.
const PREFIXES: [&str; 2] = ["vec!", "&"];

/// A list of lists of cells, or of strings.
#[derive(Clone, Copy)]
pub(super) struct List<'a> {
    /// From its first bracket to its last.
    text: &'a str,
    pub is_nested: bool,
}

/// The lines above a list, and the text from its first bracket on.
pub(super) fn find(text: &str) -> Option<(&str, &str)> {
    let mut lines = Lines::new(text);
    loop {
        let from_line = lines.rest;
        let line = lines.next()?;
        // Before `=` stand a name and a type, which may have brackets of its own.
        let value = line.find('=').unwrap_or(0);
        let mut lists = line[value..].match_indices(OPEN).map(|(at, _)| &from_line[value + at..]);
        if let Some(list) = lists.find(|list| starts_list(list)) {
            // Flat lists, one below the other, are lines of cells.
            let is_flat = line.matches(OPEN).count() == 1 && text::content(line).ends_with(CLOSE);
            let is_line = is_flat && lines.rest.trim_start().starts_with(OPEN);
            return (!is_line).then_some((&text[..text.len() - from_line.len()], list));
        }
    }
}

fn starts_list(list: &str) -> bool {
    let first = skip_prefix(list[1..].trim_start());
    let is_key =
        list.starts_with('{') && first.split('"').nth(2).is_some_and(|it| it.starts_with(':'));
    first.starts_with(OPEN) || (first.starts_with(QUOTES) && !is_key)
}

fn skip_prefix(text: &str) -> &str {
    PREFIXES.iter().find_map(|prefix| text.strip_prefix(prefix)).unwrap_or(text)
}

impl<'a> List<'a> {
    /// The list with which `text` starts, and the lines below it. Whatever lies in it is
    /// either in a row or refused.
    pub fn read(text: &'a str) -> Result<(Self, &'a str), Fault> {
        let (mut depth, mut deepest) = (0_usize, 0);
        let end =
            text.match_indices(|c| OPEN.contains(&c) || CLOSE.contains(&c)).find(|(_, bracket)| {
                depth = if bracket.starts_with(OPEN) { depth + 1 } else { depth - 1 };
                deepest = deepest.max(depth);
                depth == 0
            });
        let (end, _) = end.ok_or(expected(text, "a closing bracket for this one"))?;
        if deepest > 2 {
            return Err(expected(text, "a list of rows, not a list of boards"));
        }
        let list = Self { text: &text[1..end], is_nested: deepest == 2 };
        let (mut parts, mut last) = (list.parts(), text);
        while let Some(between) = parts.next() {
            let rest = skip_prefix(between.trim_start_matches(|c| text::is_space(c) || c == ','));
            if !rest.is_empty() {
                return Err(expected(rest, "the next row, or the end of the list"));
            }
            last = parts.next().unwrap_or(&text[..0]);
        }
        if !last.is_empty() {
            return Err(expected(last, "a closing quote for this row"));
        }
        let mut below = Lines::new(&text[end + 1..]);
        let rest = below.next().unwrap_or_default().trim_start_matches([' ', ')', '}', ';', ',']);
        if !rest.is_empty() && !text::is_comment(rest) {
            return Err(expected(rest, "the end of the line after the list"));
        }
        Ok((list, below.rest))
    }

    /// What lies between rows, and rows, in turns.
    fn parts(self) -> impl Iterator<Item = &'a str> + Clone {
        let nested = self.is_nested;
        self.text.split(move |c| {
            if nested { OPEN.contains(&c) || CLOSE.contains(&c) } else { QUOTES.contains(&c) }
        })
    }

    pub fn rows(self) -> impl Iterator<Item = &'a str> + Clone {
        self.parts().skip(1).step_by(2)
    }
}

/// The cells of a line that is one flat list.
pub(super) fn unwrap(line: &str) -> Option<&str> {
    text::content(line).strip_prefix('[')?.strip_suffix(']')
}
