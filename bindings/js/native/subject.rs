//! Finds the cell or the constraint that an error of the library is about.

use minegrid::format::{LoadError, ReadError, ReadErrorKind, WriteError};
use minegrid::graph::GraphError;
use minegrid::replay::ReplayError;
use minegrid::solver::{ConstraintError, SolveError};
use minegrid::{
    BuildError, PlacementError, Pos, RevealError, SizeError, SnapshotError, TopologyError,
    UpdateError,
};

pub enum Subject {
    Pos(Pos),
    Cell(usize),
    Constraint(usize),
}

pub trait HasSubject {
    fn subject(&self) -> Option<Subject> {
        None
    }
}

impl HasSubject for LoadError {}
impl HasSubject for ReplayError {}
impl HasSubject for SizeError {}
impl HasSubject for TopologyError {}
impl HasSubject for UpdateError {}

impl HasSubject for BuildError {
    fn subject(&self) -> Option<Subject> {
        match self {
            Self::Placement(error) => error.subject(),
            Self::KeepClear(error) => Some(Subject::Pos(error.pos)),
            Self::Start { pos, .. } => Some(Subject::Pos(*pos)),
            Self::Misfit { pos, .. } => pos.map(Subject::Pos),
            Self::NoSuchCell(error) => Some(Subject::Cell(error.cell)),
            _ => None,
        }
    }
}

impl HasSubject for ConstraintError {
    fn subject(&self) -> Option<Subject> {
        match self {
            Self::NoSuchCell(error) => Some(Subject::Cell(error.cell)),
            Self::Repeated { cell, .. } => Some(Subject::Cell(*cell)),
            _ => None,
        }
    }
}

impl HasSubject for GraphError {
    fn subject(&self) -> Option<Subject> {
        match self {
            Self::NoSuchCell(error) => Some(Subject::Cell(error.cell)),
            Self::TooManyNeighbours { cell, .. } | Self::OwnNeighbour { cell, .. } => {
                Some(Subject::Cell(*cell))
            }
            _ => None,
        }
    }
}

impl HasSubject for PlacementError {
    fn subject(&self) -> Option<Subject> {
        match self {
            Self::NeedsGuess { start: pos, .. }
            | Self::Difficulty { start: pos, .. }
            | Self::Disconnected { pos, .. } => Some(Subject::Pos(*pos)),
            Self::GraphNeedsGuess { start, .. } => Some(Subject::Cell(*start)),
            _ => None,
        }
    }
}

impl HasSubject for ReadError {
    fn subject(&self) -> Option<Subject> {
        match &self.kind {
            ReadErrorKind::OutOfBounds(error) => Some(Subject::Pos(error.pos)),
            ReadErrorKind::DuplicateMine { pos, .. } => Some(Subject::Pos(*pos)),
            _ => None,
        }
    }
}

impl HasSubject for RevealError {
    fn subject(&self) -> Option<Subject> {
        match self {
            Self::OutOfBounds(error) => Some(Subject::Pos(error.pos)),
            Self::Hole { pos, .. }
            | Self::Flagged { pos, .. }
            | Self::AlreadyOpen { pos, .. }
            | Self::BeyondLimit { pos, .. }
            | Self::PromisedSafe { pos, .. } => Some(Subject::Pos(*pos)),
            Self::Placement(error) => error.subject(),
            Self::NoSuchCell(error) => Some(Subject::Cell(error.cell)),
            Self::CellFlagged { cell, .. } | Self::CellOpen { cell, .. } => {
                Some(Subject::Cell(*cell))
            }
            _ => None,
        }
    }
}

impl HasSubject for SnapshotError {
    fn subject(&self) -> Option<Subject> {
        match self {
            Self::OutOfBounds(error) => Some(Subject::Pos(error.pos)),
            Self::Hole { pos, .. } | Self::Number { pos, .. } | Self::Start { pos, .. } => {
                Some(Subject::Pos(*pos))
            }
            _ => None,
        }
    }
}

impl HasSubject for SolveError {
    fn subject(&self) -> Option<Subject> {
        match self {
            Self::Contradiction { pos, .. } | Self::NotACell { pos, .. } => {
                Some(Subject::Pos(*pos))
            }
            Self::Unsatisfiable { constraint, .. } => Some(Subject::Constraint(*constraint)),
            _ => None,
        }
    }
}

impl HasSubject for WriteError {
    fn subject(&self) -> Option<Subject> {
        match self {
            Self::Start { pos, .. } | Self::GameOver { pos, .. } => Some(Subject::Pos(*pos)),
            _ => None,
        }
    }
}
