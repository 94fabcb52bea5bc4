//! Every error of the library as one type.

use std::fmt::Display;

use minegrid::format::{LoadError, ParseError, ReadError, WriteError};
use minegrid::replay::ReplayError;
use minegrid::solver::SolveError;
use minegrid::{BuildError, OutOfMemory, RevealError, SizeError, SnapshotError, UpdateError};

#[derive(Debug)]
pub struct Error {
    /// The name of the class to raise.
    pub class: &'static str,
    /// The library's stable code.
    pub code: &'static str,
    pub message: String,
}

impl Error {
    pub fn argument(message: impl Display) -> Self {
        Self { class: "ArgumentError", code: "argument", message: message.to_string() }
    }

    pub fn no_call(name: &str) -> Self {
        Self::argument(format_args!("there is no call {name:?} here"))
    }
}

macro_rules! convert {
    ($error:ident; $($type:ty => $class:literal, $code:expr;)*) => {$(
        impl From<$type> for Error {
            fn from($error: $type) -> Self {
                Self { class: $class, code: $code, message: $error.to_string() }
            }
        }
    )*};
}

convert! {
    error;
    RevealError => "RevealError", error.code();
    BuildError => "BuildError", error.code();
    SizeError => "BuildError", error.code();
    SnapshotError => "BuildError", error.code();
    OutOfMemory => "BuildError", "out-of-memory";
    ReadError => "ReadError", error.kind.code();
    LoadError => "ReadError", error.code();
    WriteError => "WriteError", error.code();
    ReplayError => "WriteError", error.code();
    SolveError => "SolveError", error.code();
    UpdateError => "UpdateError", error.code();
    ParseError => "ArgumentError", "argument";
    serde_json::Error => "ArgumentError", "argument";
    std::num::ParseIntError => "ArgumentError", "argument";
    std::time::TryFromFloatSecsError => "ArgumentError", "argument";
    // Files are written to memory, so nothing else can fail.
    std::io::Error => "WriteError", "out-of-memory";
}
