//! Lines, whatever ends them.

use super::{Fault, content, expected, is_blank, is_comment, is_plain_row};

/// The lines of a text, without their endings. Copies are cheap, so readers walk a
/// text again instead of collecting it.
#[derive(Clone)]
pub(in crate::format) struct Lines<'a> {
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

    /// Splits off the lines up to the last that `belongs`.
    pub fn take_through_last(&mut self, mut belongs: impl FnMut(&'a str) -> bool) -> &'a str {
        let (start, mut ahead) = (self.rest, self.clone());
        while let Some(line) = ahead.next() {
            if belongs(line) {
                self.rest = ahead.rest;
            }
        }
        &start[..start.len() - self.rest.len()]
    }

    /// Skips titles, and gives the header that `parse` finds with its line.
    /// `what` describes a header, for the error if a row or the end comes first.
    pub fn header<T>(
        &mut self,
        what: &'static str,
        parse: impl Fn(&'a str) -> Option<T>,
    ) -> Result<(&'a str, T), Fault> {
        let start = self.rest;
        let line = self.find(|&line| parse(line).is_some() || is_plain_row(line));
        let line = line.ok_or(expected(start, what))?;
        Ok((content(line), parse(line).ok_or(expected(content(line), what))?))
    }

    /// Skips blank lines and comments, and says whether nothing else is left.
    pub fn is_finished(&mut self) -> bool {
        self.take_until(|line| !is_blank(line) && !is_comment(line));
        self.rest.is_empty()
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
        // The first is what a second conversion to Windows line endings leaves.
        let endings = ["\r\r\n", "\r\n", "\r", "\n"];
        self.rest = endings.iter().find_map(|ending| rest.strip_prefix(ending)).unwrap_or(rest);
        Some(line)
    }
}
