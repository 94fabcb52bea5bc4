//! The library's errors as Python's exceptions.

use std::fmt::Display;

use minegrid::format::{LoadError, Meaning, ParseError, ReadError, ReadErrorKind, WriteError};
use minegrid::replay::ReplayError;
use minegrid::solver::SolveError;
use minegrid::{
    BuildError, OutOfBounds, OutOfMemory, RevealError, SizeError, SnapshotError, TopologyError,
    UpdateError,
};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

pub type Result<T> = std::result::Result<T, Error>;

/// An exception to raise. A refusal can be made on a thread that Python does not know.
pub enum Error {
    Refused(Box<Refusal>),
    Python(PyErr),
}

pub struct Refusal {
    /// The name of a class in `minegrid.errors`.
    class: &'static str,
    code: &'static str,
    message: String,
    legends: Vec<Vec<(String, Meaning)>>,
}

impl Error {
    pub fn new(class: &'static str, code: &'static str, message: impl Display) -> Self {
        let message = message.to_string();
        Self::Refused(Box::new(Refusal { class, code, message, legends: Vec::new() }))
    }

    pub fn argument(message: impl Display) -> Self {
        Self::new("ArgumentError", "argument", message)
    }

    /// Says which of the caller's arguments is at fault.
    pub fn about(mut self, name: impl Display) -> Self {
        if let Self::Refused(refusal) = &mut self {
            refusal.message = format!("{name}: {}", refusal.message);
        }
        self
    }
}

impl Refusal {
    fn exception(self, py: Python<'_>) -> PyResult<PyErr> {
        if self.code == "out-of-memory" {
            return Ok(PyMemoryError::new_err(self.message));
        }
        let errors = py.import("minegrid.errors")?;
        let exception = errors.call_method1(self.class, (self.message, self.code))?;
        if !self.legends.is_empty() {
            let legends = self.legends.into_iter().map(|legend| {
                legend.into_iter().map(|(token, it)| (token, it.to_string())).into_py_dict(py)
            });
            exception.setattr("legends", legends.collect::<PyResult<Vec<_>>>()?)?;
        }
        Ok(PyErr::from_value(exception))
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::Python(error) => error,
            Error::Refused(it) => Python::attach(|py| it.exception(py).unwrap_or_else(|it| it)),
        }
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        let (code, message) = (error.code(), error.to_string());
        let legends = match error.kind {
            ReadErrorKind::Ambiguous { legends, .. } => legends,
            _ => Vec::new(),
        };
        Self::Refused(Box::new(Refusal { class: "ReadError", code, message, legends }))
    }
}

impl From<OutOfBounds> for Error {
    fn from(error: OutOfBounds) -> Self {
        RevealError::from(error).into()
    }
}

macro_rules! convert {
    ($error:ident; $($type:ty => $class:literal, $code:expr;)*) => {$(
        impl From<$type> for Error {
            fn from($error: $type) -> Self {
                Self::new($class, $code, &$error)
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
    TopologyError => "BuildError", error.code();
    OutOfMemory => "BuildError", "out-of-memory";
    LoadError => "ReadError", error.code();
    WriteError => "WriteError", error.code();
    ReplayError => "WriteError", error.code();
    SolveError => "SolveError", error.code();
    UpdateError => "UpdateError", error.code();
    ParseError => "ArgumentError", "argument";
    // Files are written to memory, so nothing else can fail.
    std::io::Error => "WriteError", "out-of-memory";
}
