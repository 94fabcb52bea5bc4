//! How a program prints a message, and ends.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

/// Ends a program: quietly if it succeeded or its output was closed, and
/// otherwise with the error on standard error.
pub fn finish(program: &str, result: Result<(), Box<dyn Error>>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    if error.downcast_ref::<io::Error>().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "{program}: {}", printable(&error.to_string()));
    ExitCode::FAILURE
}

/// A message may quote the player or a file, which must not drive the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
