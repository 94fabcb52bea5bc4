//! Asks the player a question, on a terminal or through pipes.

use std::io::{self, BufRead, IsTerminal, Read, Write};

/// No more of a line is kept, so that endless input cannot fill memory.
const LONGEST_LINE: u64 = 4096;

/// What the player typed, without the spaces around it, or why it is of no use.
pub type Answer = Result<String, &'static str>;

/// Prints `question` and reads a line. `None` at the end of input.
pub fn ask(question: &str) -> io::Result<Option<Answer>> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    write!(output, "{question}")?;
    output.flush()?;
    let mut line = Vec::new();
    let len = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    // Only a terminal echoes the Enter that ends the question's line.
    if len == 0 || !(input.is_terminal() && output.is_terminal()) {
        writeln!(output)?;
    }
    if len as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err("the line is too long")));
    }
    Ok(match str::from_utf8(&line) {
        Ok("") => None,
        Ok(text) => Some(Ok(text.trim_start_matches('\u{feff}').trim().to_owned())),
        Err(_) => Some(Err("the line is not UTF-8 text")),
    })
}

/// Repeats a question until `parse` accepts the answer. `None` at the end of input.
pub fn ask_until_valid<T>(
    question: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> io::Result<Option<T>> {
    while let Some(answer) = ask(question)? {
        match answer.map_err(|reason| format!("input: {reason}")).and_then(|text| parse(&text)) {
            Ok(value) => return Ok(Some(value)),
            Err(reason) => writeln!(io::stdout(), "Invalid {reason}.")?,
        }
    }
    Ok(None)
}
