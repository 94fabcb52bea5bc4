//! How a program ends.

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
    // A message may quote an argument or a file, which must not drive the terminal.
    let message = error.to_string().replace(char::is_control, "\u{fffd}");
    let _ = writeln!(io::stderr(), "{program}: {message}");
    ExitCode::FAILURE
}
