//! Every error of the library as one type, which is thrown as a `MinegridError`.

use std::fmt::Display;

use minegrid::format::{LoadError, Meaning, ReadError, ReadErrorKind, WriteError};
use minegrid::graph::GraphError;
use minegrid::replay::ReplayError;
use minegrid::solver::{ConstraintError, SolveError};
use minegrid::{
    BuildError, NoSuchCell, OutOfBounds, OutOfMemory, RevealError, SizeError, SnapshotError,
    TopologyError, UpdateError,
};
use wasm_bindgen::prelude::*;

use crate::records;
use crate::subject::{HasSubject, Subject};
use crate::values::{is_exact, object};

pub type Result<T> = std::result::Result<T, Failure>;

pub struct Failure(Box<Details>);

struct Details {
    name: &'static str,
    code: &'static str,
    message: String,
    legends: Vec<Vec<(String, Meaning)>>,
    subject: Option<Subject>,
}

#[wasm_bindgen(raw_module = "../../src/errors.js")]
extern "C" {
    type MinegridError;

    #[wasm_bindgen(constructor)]
    fn new(
        name: &str,
        code: &str,
        message: &str,
        legends: Vec<JsValue>,
        subject: JsValue,
    ) -> MinegridError;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Object, js_name = fromEntries)]
    fn from_entries(entries: Vec<JsValue>) -> JsValue;
}

impl Failure {
    pub fn new(name: &'static str, code: &'static str, message: &dyn Display) -> Self {
        let message = message.to_string();
        Self(Box::new(Details { name, code, message, legends: Vec::new(), subject: None }))
    }

    fn about(mut self, subject: Option<Subject>) -> Self {
        self.0.subject = subject;
        self
    }

    pub fn argument(message: impl Display) -> Self {
        Self::new("ArgumentError", "argument", &message)
    }

    pub fn out_of_memory() -> Self {
        Self::new("BuildError", "out-of-memory", &"there is not enough memory")
    }

    /// Says which argument or option was at fault.
    pub fn of(mut self, argument: &str) -> Self {
        self.0.message = format!("{argument}: {}", self.0.message);
        self
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(details): Failure) -> Self {
        let legend = |entries: &Vec<(String, Meaning)>| {
            let entry = |(token, meaning): &(String, Meaning)| {
                vec![JsValue::from(token), meaning.to_string().into()].into()
            };
            from_entries(entries.iter().map(entry).collect())
        };
        let legends = details.legends.iter().map(legend).collect();
        let subject = match details.subject {
            Some(Subject::Pos(pos)) if is_exact(pos) => object! { cell: records::pos(pos) },
            Some(Subject::Cell(cell)) => object! { cell: cell },
            Some(Subject::Constraint(index)) => object! { constraint: index },
            Some(Subject::Pos(_)) | None => JsValue::UNDEFINED,
        };
        MinegridError::new(details.name, details.code, &details.message, legends, subject).into()
    }
}

macro_rules! convert {
    ($($type:ty => $name:literal,)*) => {$(
        impl From<$type> for Failure {
            fn from(error: $type) -> Self {
                Self::new($name, error.code(), &error).about(error.subject())
            }
        }
    )*};
}

convert! {
    BuildError => "BuildError",
    ConstraintError => "BuildError",
    GraphError => "BuildError",
    LoadError => "ReadError",
    ReplayError => "WriteError",
    RevealError => "RevealError",
    SizeError => "BuildError",
    SnapshotError => "BuildError",
    SolveError => "SolveError",
    TopologyError => "BuildError",
    UpdateError => "UpdateError",
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        let message = error.to_string().replace("write_spoiler_messages", "spoilerMessages");
        Self::new("WriteError", error.code(), &message).about(error.subject())
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        let mut failure = Self::new("ReadError", error.code(), &error).about(error.subject());
        if let ReadErrorKind::Ambiguous { legends, .. } = error.kind {
            failure.0.legends = legends;
        }
        failure
    }
}

impl From<OutOfBounds> for Failure {
    fn from(error: OutOfBounds) -> Self {
        RevealError::from(error).into()
    }
}

impl From<NoSuchCell> for Failure {
    fn from(error: NoSuchCell) -> Self {
        RevealError::from(error).into()
    }
}

impl From<OutOfMemory> for Failure {
    fn from(error: OutOfMemory) -> Self {
        BuildError::from(error).into()
    }
}
