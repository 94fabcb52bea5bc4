//! Splits a text into lines, with Unix, Windows or old Mac line endings.

/// The lines of a text, without their endings. Copies are cheap, so readers walk a
/// text again instead of collecting it.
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
