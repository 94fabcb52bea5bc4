//! Numbered lines, whatever ends them.

use super::{is_cell, is_separator};
use crate::format::{Place, ReadError, ReadErrorKind};

/// One line, without its ending.
#[derive(Clone, Copy)]
pub(in crate::format) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub const fn place(self, column: usize) -> Place {
        Place::Text { line: self.number, column }
    }

    /// The place of `part`, which must be a slice of this line.
    pub fn place_of(self, part: &str) -> Place {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.place(self.text[..offset].chars().count() + 1)
    }

    /// An error at the first thing on the line.
    pub fn error(self, kind: ReadErrorKind) -> ReadError {
        self.place_of(self.content()).error(kind)
    }

    /// The text without the separators at its ends.
    pub fn content(self) -> &'a str {
        self.text.trim_matches(is_separator)
    }

    /// Every character with its place.
    pub fn chars(self) -> impl Iterator<Item = (Place, char)> + Clone {
        (1..).zip(self.text.chars()).map(move |(column, c)| (self.place(column), c))
    }

    /// The characters that are not separators.
    pub fn symbols(self) -> impl Iterator<Item = char> + Clone {
        self.text.chars().filter(|&c| !is_separator(c))
    }

    pub fn is_blank(self) -> bool {
        self.text.chars().all(is_separator)
    }

    /// Whether it has cells, and otherwise only separators.
    pub fn is_row(self) -> bool {
        !self.is_blank() && self.symbols().all(is_cell)
    }

    pub fn is_comment(self) -> bool {
        ["#", "//", "```"].iter().any(|mark| self.content().starts_with(mark))
    }
}

/// The lines of a text or of a part of it. Copies are cheap, so readers walk a
/// text again instead of collecting it.
#[derive(Clone)]
pub(in crate::format) struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    pub const fn new(text: &'a str) -> Self {
        Self { rest: text, number: 1 }
    }

    pub const fn as_str(&self) -> &'a str {
        self.rest
    }

    /// The start of the next line.
    pub const fn place(&self) -> Place {
        Place::Text { line: self.number, column: 1 }
    }

    pub fn peek(&self) -> Option<Line<'a>> {
        self.clone().next()
    }

    /// Splits off the lines before the first that `stops`.
    pub fn take_until(&mut self, mut stops: impl FnMut(Line<'a>) -> bool) -> Self {
        let (start, mut ahead) = (self.clone(), self.clone());
        while ahead.next().is_some_and(|line| !stops(line)) {
            *self = ahead.clone();
        }
        start.before(self)
    }

    /// Splits off the lines up to the last that `belongs`.
    pub fn take_through_last(&mut self, mut belongs: impl FnMut(Line<'a>) -> bool) -> Self {
        let (start, mut ahead) = (self.clone(), self.clone());
        while let Some(line) = ahead.next() {
            if belongs(line) {
                *self = ahead.clone();
            }
        }
        start.before(self)
    }

    /// Skips titles, and gives the header that `parse` finds with its line.
    /// `what` describes a header, for the error if a row or the end comes first.
    pub fn header<T>(
        &mut self,
        what: &'static str,
        parse: impl Fn(Line<'a>) -> Option<T>,
    ) -> Result<(Line<'a>, T), ReadError> {
        let start = self.place();
        let missing = ReadErrorKind::Expected { what };
        match self.find(|&line| parse(line).is_some() || line.is_row()) {
            Some(line) => Ok((line, parse(line).ok_or_else(|| line.error(missing))?)),
            None => Err(start.error(missing)),
        }
    }

    /// Skips blank lines and comments, and says whether nothing else is left.
    pub fn is_finished(&mut self) -> bool {
        self.take_until(|line| !line.is_blank() && !line.is_comment());
        self.rest.is_empty()
    }

    fn before(self, later: &Self) -> Self {
        Self { rest: &self.rest[..self.rest.len() - later.rest.len()], ..self }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = self.rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (text, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        // The first is what a second conversion to Windows line endings leaves.
        let endings = ["\r\r\n", "\r\n", "\r", "\n"];
        self.rest = endings.iter().find_map(|ending| rest.strip_prefix(ending)).unwrap_or(rest);
        self.number += 1;
        Some(Line { number: self.number - 1, text })
    }
}
