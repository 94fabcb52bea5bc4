//! The library's errors as Python's exceptions.

use std::fmt::Display;

use minegrid::format::{LoadError, Meaning, ParseError, ReadError, ReadErrorKind, WriteError};
use minegrid::graph::GraphError;
use minegrid::replay::ReplayError;
use minegrid::solver::{ConstraintError, SolveError};
use minegrid::{
    BuildError, NoSuchCell, OutOfBounds, OutOfMemory, PlacementError, Pos, RevealError, SizeError,
    SnapshotError, TopologyError, UpdateError,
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
    place: Option<Place>,
}

/// What a refusal is about.
pub enum Place {
    Cell(Pos),
    Numbered(i64),
    Constraint(usize),
}

impl Place {
    fn numbered(cell: usize) -> Self {
        Self::Numbered(cell.try_into().unwrap_or(i64::MAX))
    }

    fn of_placement(error: &PlacementError) -> Option<Self> {
        use PlacementError::*;
        match *error {
            NeedsGuess { start, .. } | Difficulty { start, .. } => Some(Self::Cell(start)),
            Disconnected { pos, .. } => Some(Self::Cell(pos)),
            GraphNeedsGuess { start, .. } => Some(Self::numbered(start)),
            _ => None,
        }
    }
}

impl Error {
    pub fn new(class: &'static str, code: &'static str, message: impl Display) -> Self {
        let message = message.to_string();
        Self::Refused(Box::new(Refusal { class, code, message, legends: Vec::new(), place: None }))
    }

    pub fn argument(message: impl Display) -> Self {
        Self::new("ArgumentError", "argument", message)
    }

    /// Says which cell or constraint is at fault.
    pub fn at(mut self, place: Option<Place>) -> Self {
        if let Self::Refused(refusal) = &mut self {
            refusal.place = place;
        }
        self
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
        match self.place {
            Some(Place::Cell(pos)) => exception.setattr("cell", (pos.row, pos.col))?,
            Some(Place::Numbered(cell)) => exception.setattr("cell", cell)?,
            Some(Place::Constraint(index)) => exception.setattr("constraint", index)?,
            None => {}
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
        let place = match error.kind {
            ReadErrorKind::OutOfBounds(OutOfBounds { pos, .. })
            | ReadErrorKind::DuplicateMine { pos, .. } => Some(Place::Cell(pos)),
            _ => None,
        };
        let legends = match error.kind {
            ReadErrorKind::Ambiguous { legends, .. } => legends,
            _ => Vec::new(),
        };
        Self::Refused(Box::new(Refusal { class: "ReadError", code, message, legends, place }))
    }
}

impl From<OutOfBounds> for Error {
    fn from(error: OutOfBounds) -> Self {
        RevealError::from(error).into()
    }
}

impl From<WriteError> for Error {
    fn from(error: WriteError) -> Self {
        let place = match error {
            WriteError::Start { pos, .. } | WriteError::GameOver { pos, .. } => Some(pos),
            _ => None,
        };
        let message = error.to_string().replace("write_spoiler_messages", "spoiler_messages");
        Self::new("WriteError", error.code(), message).at(place.map(Place::Cell))
    }
}

/// Each entry has a type, its class and its code, and then the places that its variants name.
macro_rules! convert {
    ($error:ident; $($type:ty => $class:literal, $code:expr $(, $variant:pat => $place:expr)*;)*) => {$(
        impl From<$type> for Error {
            fn from($error: $type) -> Self {
                let refusal = Self::new($class, $code, &$error);
                $(if let $variant = $error {
                    return refusal.at($place.into());
                })*
                refusal
            }
        }
    )*};
}

convert! {
    error;
    RevealError => "RevealError", error.code(),
        RevealError::OutOfBounds(OutOfBounds { pos, .. })
        | RevealError::Hole { pos, .. }
        | RevealError::Flagged { pos, .. }
        | RevealError::AlreadyOpen { pos, .. }
        | RevealError::BeyondLimit { pos, .. }
        | RevealError::PromisedSafe { pos, .. } => Place::Cell(pos),
        RevealError::NoSuchCell(NoSuchCell { cell, .. })
        | RevealError::CellFlagged { cell, .. }
        | RevealError::CellOpen { cell, .. } => Place::numbered(cell),
        RevealError::Placement(cause) => Place::of_placement(&cause);
    BuildError => "BuildError", error.code(),
        BuildError::KeepClear(OutOfBounds { pos, .. })
        | BuildError::Start { pos, .. }
        | BuildError::Misfit { pos: Some(pos), .. } => Place::Cell(pos),
        BuildError::NoSuchCell(NoSuchCell { cell, .. }) => Place::numbered(cell),
        BuildError::Placement(cause) => Place::of_placement(&cause);
    SnapshotError => "BuildError", error.code(),
        SnapshotError::Hole { pos, .. }
        | SnapshotError::Number { pos, .. }
        | SnapshotError::Start { pos, .. } => Place::Cell(pos);
    GraphError => "BuildError", error.code(),
        GraphError::NoSuchCell(NoSuchCell { cell, .. })
        | GraphError::TooManyNeighbours { cell, .. }
        | GraphError::OwnNeighbour { cell, .. } => Place::numbered(cell);
    ConstraintError => "BuildError", error.code(),
        ConstraintError::NoSuchCell(NoSuchCell { cell, .. })
        | ConstraintError::Repeated { cell, .. } => Place::numbered(cell);
    SolveError => "SolveError", error.code(),
        SolveError::Contradiction { pos, .. } | SolveError::NotACell { pos, .. } => Place::Cell(pos),
        SolveError::Unsatisfiable { constraint, .. } => Place::Constraint(constraint);
    SizeError => "BuildError", error.code();
    TopologyError => "BuildError", error.code();
    OutOfMemory => "BuildError", "out-of-memory";
    LoadError => "ReadError", error.code();
    ReplayError => "WriteError", error.code();
    UpdateError => "UpdateError", error.code();
    ParseError => "ArgumentError", "argument";
    // Files are written to memory, so nothing else can fail.
    std::io::Error => "WriteError", "out-of-memory";
}
